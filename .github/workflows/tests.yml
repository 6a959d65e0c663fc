name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: tools/check

  macos:
    runs-on: macos-latest
    env:
      CK_EXCLUDE_TAGS: large slow linux
    steps:
      - uses: actions/checkout@v4
      - run: brew install autoconf automake libtool make pkgconf xxhash jansson check
      - run: mkdir -p m4 && autoreconf --install && ./configure MAKE=gmake && gmake -j3
      - run: gmake -j3 tests/unit tests/slidestar-shared && gmake check-TESTS TESTS=tests/unit
      - run: SLIDESTAR_SOURCE=$PWD SLIDESTAR_BUILD=$PWD tests/cli/run -k test_solve. -k test_commands. -k test_systems.

  windows:
    runs-on: windows-latest
    env:
      CK_EXCLUDE_TAGS: large slow
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: bash
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: MINGW64
          install: make
          pacboy: gcc:p autotools:p pkgconf:p zlib:p xxhash:p jansson:p check:p
      - run: mkdir -p m4 && autoreconf --install && ./configure && make -j4
      - run: make -j4 tests/unit.exe && make check-TESTS TESTS=tests/unit.exe
      - run: test "$(echo '1 2 3/4 0 6/7 5 8' | ./slidestar)" = '2 DR'
