"""What the tests of the programs share. `make check` sets the SLIDESTAR_ variables that this reads."""
import fcntl
import fnmatch
import json
import os
import pathlib
import pty
import select
import struct
import subprocess
import tempfile
import termios
import unittest

SOURCE = pathlib.Path(os.environ["SLIDESTAR_SOURCE"])
BUILD = pathlib.Path(os.environ["SLIDESTAR_BUILD"])

# No test is timed. This only keeps a program that hangs from holding up the rest.
PATIENCE = 120


def shared(name):
    """The path of a file under $SLIDESTAR_SHARED. Without it the test is skipped."""
    path = pathlib.Path(os.environ.get("SLIDESTAR_SHARED", ""), name)
    if not path.exists():
        raise unittest.SkipTest(f"needs {name} under $SLIDESTAR_SHARED")
    return path


def tagged(tag):
    """Marks a test "large" or "slow", as in tests/support.h, or as one that needs "linux". $CK_EXCLUDE_TAGS leaves it
    out, as it does there."""
    return unittest.skipIf(tag in os.environ.get("CK_EXCLUDE_TAGS", "slow").split(), f"tagged {tag}")


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def board_text(tiles, columns):
    return "/".join(" ".join(map(str, tiles[start:start + columns])) for start in range(0, len(tiles), columns))


class Terminal:
    """A pseudo-terminal of 24 by 100, from the side of the person at it."""

    def __init__(self):
        self.near, self.far = pty.openpty()
        fcntl.ioctl(self.far, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
        self.process = None
        self.bytes = b""

    @property
    def text(self):
        return self.bytes.decode(errors="replace").replace("\r\n", "\n")

    def type(self, text):
        os.write(self.near, text.encode())

    def read_more(self):
        """False once the program has closed the terminal."""
        if not select.select([self.near], [], [], PATIENCE)[0]:
            raise AssertionError(f"nothing follows {self.text!r}")
        try:
            more = os.read(self.near, 65536)
        except OSError:
            more = b""
        self.bytes += more
        return bool(more)

    def wait_for(self, text):
        while text not in self.text:
            if not self.read_more():
                raise AssertionError(f"{text!r} is not in {self.text!r}")

    def finish(self):
        """Reads to the end, and returns the exit status."""
        while self.read_more():
            pass
        return self.process.wait(PATIENCE)


class ProgramTest(unittest.TestCase):
    """Each test runs in a new folder, self.folder, with self.environment, which has the built programs on PATH."""

    program = "slidestar"

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)
        self.environment = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}", "TERM": "xterm"}
        self.environment.pop("NO_COLOR", None)

    def use_empty_cache(self):
        """Tests share one table cache unless they call this. Returns the new one's path."""
        self.environment["SLIDESTAR_TABLES"] = str(self.folder / "tables")
        return self.folder / "tables"

    def command(self, arguments, program):
        return [str(BUILD / (program or self.program)), *map(str, arguments)]

    def call(self, *arguments, input="", status=0, program=None, **options):
        """Runs the program to its end and asserts its exit status. The result has .stdout and .stderr as text."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        result = subprocess.run(self.command(arguments, program), input=input, cwd=self.folder, env=self.environment,
                                encoding="utf-8", timeout=PATIENCE, **options)
        self.assertEqual(result.returncode, status, f"{result.args}\n{result.stderr}")
        return result

    def call_json(self, *arguments, **options):
        """The same with --format json; returns the objects."""
        return json_lines(self.call(*arguments, "--format", "json", **options).stdout)

    def read(self, text, *options):
        """What `check` reads in a text: for each result "START", "START > GOAL" or "!LINE: cause", after any "ID: "."""
        result = subprocess.run(self.command(["check", "--format", "json", *options], None), input=text.encode(),
                                capture_output=True, timeout=PATIENCE)
        self.assertIn(result.returncode, range(3), result.stderr)
        return [(f"{found['id']}: " if "id" in found else "") +
                (f"!{found['line']}: {found['message']}" if found["status"] == "error" else
                 " > ".join(board_text(found[key], found["columns"]) for key in ("tiles", "goal") if key in found))
                for found in json_lines(result.stdout.decode())]

    def assert_reads(self, samples):
        """Each sample is a text, the results that read() should give with * for any text, and then options."""
        for text, expected, *options in samples:
            with self.subTest(text=text[:200], options=options):
                found = self.read(text, *options)
                self.assertTrue(len(found) == len(expected) and all(map(fnmatch.fnmatchcase, found, expected)), found)

    def start(self, *arguments, program=None, **options):
        """Starts the program on pipes. It is killed if it outlives the test."""
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(self.command(arguments, program), cwd=self.folder, env=self.environment,
                                   encoding="utf-8", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def start_at_terminal(self, *arguments, **options):
        """Starts the program with a Terminal as its own, and as each stream that the options do not name."""
        terminal = Terminal()
        self.addCleanup(os.close, terminal.near)
        options = {"stdin": terminal.far, "stdout": terminal.far, "stderr": terminal.far, **options}
        terminal.process = self.start(*arguments, start_new_session=True,
                                      preexec_fn=lambda: fcntl.ioctl(terminal.far, termios.TIOCSCTTY, 0), **options)
        os.close(terminal.far)
        return terminal
