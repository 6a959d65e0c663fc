"""pdb-builder, and its files as slidestar uses them."""
import fcntl
import os
import random
import re
import resource
import signal
import subprocess

import support
from table_reader import Table, frame_cells

SET_663 = ["4x4-blank0-1.4.5.8.9.12.pdb", "4x4-blank0-2.3.6.7.10.11.pdb", "4x4-blank0-13.14.15.pdb"]
HARDEST_3X3 = "8 6 7/2 5 4/3 0 1\n"  # 31 moves
KORF_2 = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6\n"  # 55 moves to blank-first


def flip(path, offset):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1
    path.write_bytes(data)


class BuilderTest(support.ProgramTest):
    program = "pdb-builder"

    def setUp(self):
        super().setUp()
        self.cache = self.use_empty_cache()

    def build(self, size, tiles, name="table.pdb", *options):
        self.call("build", "--size", size, "--tiles", tiles, "-o", name, *options)
        return self.folder / name

    def build_663(self, *options, **keywords):
        return self.call("build", "--size", "4x4", "--partition", "6-6-3", *options, **keywords)

    def info(self, path):
        return dict(re.findall(r"^(\w+): +(.*)$", self.call("info", path).stdout, re.MULTILINE))

    def files(self):
        return sorted(path.name for path in self.folder.rglob("*") if path.is_file())

    def cached(self):
        return sorted(path.name for path in self.cache.glob("*.pdb"))

    def assert_refused(self, words, *arguments, status=2, **options):
        result = self.call(*arguments, status=status, **options)
        self.assertIn(words, result.stderr)
        return result

    def hold_draft(self, name):
        """Stands in for another process that is writing this table."""
        self.cache.mkdir(exist_ok=True)
        draft = open(self.cache / f"{name}.slidestar-part", "wb")
        self.addCleanup(draft.close)
        fcntl.flock(draft, fcntl.LOCK_EX)
        return draft


class Building(BuilderTest):
    def test_files_are_as_specified(self):
        for size, goal, tiles in [("2x3", "blank-first", [1, 2]), ("3x3", "spiral", [1, 4, 7]),
                                  ("4x2", "blank-last", [1, 2, 3, 5, 6, 7]), ("2x4", "1 0 2 3/7 6 5 4", range(1, 8)),
                                  ("6x3", "spiral", [2, 17])]:
            with self.subTest(size=size):
                table = Table(self.build(size, ",".join(map(str, tiles)), "table.pdb", "--goal", goal))
                rows, columns, goal_tiles = table.goal
                cells = frame_cells(rows, columns, goal_tiles.index(0))
                self.assertEqual(f"{rows}x{columns}", size)
                self.assertEqual(table.blank_home, cells[goal_tiles.index(0)])
                self.assertEqual(list(table.homes), sorted(cells[goal_tiles.index(tile)] for tile in tiles))
                distances = table.distances()
                self.assertEqual((table.entries, table.longest, table.distance_sum),
                                 (len(distances), max(distances.values()), sum(distances.values())))
                expected = bytearray(len(table.bits))
                for entry, distance in distances.items():
                    expected[entry // 8] |= (distance >> 1 & 1) << entry % 8
                self.assertEqual(table.bits, expected)

    def test_the_example_of_the_specification(self):
        self.assertEqual(Table(self.build("2x3", "1,2")).numbering()((4, 1), 5), 1304)

    def test_tiles_are_named_in_the_terms_of_the_goal(self):
        first = self.build("4x4", "1,4,5,8,9,12", "first.pdb", "--goal", "blank-first")
        last = self.build("4", "15, 11-12,7-8,4", "last.pdb")
        self.assertEqual(Table(first).bits, Table(last).bits)
        figures = {"entries": "11816640", "longest": "28", "mean": "17.7778", "set": "6-6-3", "board": "4x4"}
        self.assertLessEqual({**figures, "goal": "blank-first", "tiles": "1,4,5,8,9,12"}.items(),
                             self.info(first).items())
        self.assertLessEqual({**figures, "goal": "blank-last", "tiles": "4,7,8,11,12,15"}.items(),
                             self.info(last).items())

    def test_a_goal_gives_the_size(self):
        self.call("build", "--goal", "5 0/1 2/4 3", "--tiles", "4,5", "-o", "table.pdb")
        self.assertLessEqual({"board": "3x2", "goal": "5 0/1 2/4 3", "tiles": "4,5"}.items(),
                             self.info("table.pdb").items())

    def test_bytes_depend_on_neither_kernel_nor_threads(self):
        for size, tiles in [("4x4", "1-5"), ("4x4", "1-6"), ("3x4", "1-7")]:
            contents = set()
            for kernel, threads in [("portable", 1), ("portable", 3), ("", 1), ("", 4)]:
                self.environment["SLIDESTAR_CPU"] = kernel
                contents.add(self.build(size, tiles, "table.pdb", "--threads", threads).read_bytes())
            self.assertEqual(len(contents), 1)

    def test_a_set_goes_into_the_cache_once(self):
        result = self.build_663()
        self.assertEqual(result.stdout.split(), [str(self.cache / name) for name in SET_663])
        self.assertRegex(result.stderr, r"3\.01 MiB of disk, .* of memory and .* of processor time")
        self.assertNotIn("\r", result.stderr)
        inodes = [(self.cache / name).stat().st_ino for name in SET_663]
        self.assertIn("already", self.build_663("--goal", "blank-first").stderr)
        flip(self.cache / SET_663[1], -1)
        self.assertIn("damaged", self.build_663().stderr)
        self.assertEqual([(self.cache / name).stat().st_ino == inode for name, inode in zip(SET_663, inodes)],
                         [True, False, True])

    def test_bad_requests_name_their_cause_and_write_nothing(self):
        for tiles, words in [("1,2,1", "tile 1 appears twice"), ("1-4,3", "tile 3 appears twice"),
                             ("0", "out of range"),
                             ("16", "1 to 15"), ("9" * 30, "out of range"), ("1-9", "at most 8"), ("5-3", "backwards"),
                             *((text, "a list such as")
                               for text in ["", "1,", "1,,2", "-1", "1-", "1x", "1.5", "1-2-3"])]:
            self.assert_refused(words, "build", "--size", 4, f"--tiles={tiles}", "-o", "table.pdb")
        for arguments, words in [("--size 4 --tiles 1", "-o FILE"), ("--tiles 1 -o t", "--size"),
                                 ("--size 4 --tiles 1 --partition 7-8 -o t", "only one"),
                                 ("--size 4 --partition 9-6", "5-5-5, 6-6-3, 7-8"), ("--size 6", "at most 25 cells"),
                                 ("--size 1x5", "sides of 2"), ("--size 3 --goal nowhere", "--goal"),
                                 ("--size 3 --goal 1,2/3,0", "--goal"), ("--size 3 --tiles 1 -o no/t", "no/t"),
                                 ("--size 3 --tiles 1 -o .", "not a regular file"),
                                 ("--size 4 --partition 7-8 --memory-limit 300M", "the limit is 300 MiB")]:
            self.assert_refused(words, "build", *arguments.split())
        self.assertEqual(self.files(), [])

    @support.tagged("linux")
    def test_the_memory_that_it_names_is_enough(self):
        arguments = ["build", "--size", "3x4", "--tiles", "1-8", "-o", "table.pdb", "--threads", 1]
        refusal = self.assert_refused("of memory", *arguments, "--memory-limit", "1M").stderr
        needed = float(re.search(r"needs ([\d.]+) MiB", refusal)[1]) + 0.1
        process = self.start(*arguments, "--memory-limit", f"{needed:.1f}M")
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        if "-fsanitize" not in (support.BUILD / "Makefile").read_text():
            own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # a child's peak starts at its parent's
            self.assertLessEqual(usage.ru_maxrss, max(needed * 1024, own))

    @support.tagged("linux")
    def test_a_signal_leaves_no_litter(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            self.addCleanup(signal.signal, number, signal.signal(number, signal.SIG_DFL))  # we may run under nohup
            terminal = self.start_at_terminal("build", "--size", 4, "--tiles", "1-8", "-o", "table.pdb", "--threads", 1,
                                              stdin=subprocess.DEVNULL)
            terminal.wait_for("%  building tiles 1,2,3,4,5,6,7,8")
            terminal.process.send_signal(number)
            self.assertEqual(terminal.finish(), -number)
            self.assertTrue(terminal.text.endswith("\r\033[K"))
            self.assertEqual(self.files(), [])

    @support.tagged("linux")
    def test_it_waits_for_another_writer_and_takes_over_what_that_left(self):
        draft = self.hold_draft(SET_663[0])
        draft.write(b"half a table")
        terminal = self.start_at_terminal("build", "--size", 4, "--partition", "6-6-3")
        terminal.wait_for("waiting for another process")
        draft.close()
        self.assertEqual(terminal.finish(), 0)
        self.assertEqual(self.files(), sorted(SET_663))
        self.call("info", *self.cache.iterdir())

    @support.tagged("large")
    def test_seven_tiles_compress_to_a_bit_an_entry(self):
        path = self.build("4x4", "1-7", "table.pdb", "--goal", "blank-first")
        self.assertLessEqual(8 * path.stat().st_size / 139849920, 1.02)


class Checking(BuilderTest):
    def test_verify_tells_sound_from_damaged_from_trouble(self):
        path = self.build("3x4", "1-4")
        sound = path.read_bytes()
        self.assertEqual(self.call("verify", "table.pdb").stdout, "table.pdb: sound\n")
        for data, words in [(b"", "empty"), (sound[:50], "truncated"), (sound[:-1], "truncated"),
                            (sound + b"x", "after"),
                            (sound[:-9] + bytes([sound[-9] ^ 4]) + sound[-8:], "checksum"),
                            (b"1 2 3\n", "not a slidestar")]:
            (self.folder / "bad.pdb").write_bytes(data)
            result = self.assert_refused(words, "verify", "bad.pdb", "table.pdb", status=1)
            self.assertEqual(result.stdout, "bad.pdb: damaged\ntable.pdb: sound\n")
            self.assert_refused(words, "info", "bad.pdb")
            self.assert_refused(words, "install", "bad.pdb")
        self.assert_refused("missing.pdb", "verify", "missing.pdb", "bad.pdb")
        self.assert_refused("not a regular file", "verify", ".")
        self.assert_refused("the limit is", "verify", "table.pdb", "--memory-limit", "1M")
        self.assertEqual(self.files(), ["bad.pdb", "table.pdb"])

    def test_verify_finds_a_wrong_value_behind_right_checksums(self):
        path = self.build("3x4", "1-4")
        table = Table(path)
        table.write(path)
        self.call("verify", path)
        table.bits[1600] ^= 1
        table.write(path)
        self.call("info", path)
        self.assert_refused("1 of its entries", "verify", path, status=1)

    def test_a_later_version_is_not_called_damaged(self):
        table = Table(self.build("2x2", "1"))
        table.header[8] = 2
        table.write(self.folder / "later.pdb")
        self.assert_refused("version 2", "verify", "later.pdb")

    @support.tagged("linux")
    def test_verify_has_decay_in_the_cache_repaired(self):
        self.build_663()
        path, stamp = self.cache / SET_663[2], self.cache / f"{SET_663[2]}.checked"
        flip(path, -1)
        status = path.stat()
        times = ["%d.%09d" % divmod(time, 10**9) for time in (status.st_mtime_ns, status.st_ctime_ns)]
        stamp.write_text(f"{status.st_ino} {status.st_size} {times[0]} {times[1]}\n")
        self.assertIn("already", self.build_663().stderr)
        self.call("verify", path, status=1)
        self.assertIn("damaged", self.build_663().stderr)
        self.call("verify", path)


class Inventory(BuilderTest):
    def test_installing_gives_the_bytes_that_building_does(self):
        packed = self.build_663("-o", "new/folder").stdout.split()
        self.assertFalse(self.cache.exists())
        self.assertEqual(self.call("install", *packed).stderr, "")
        self.build_663("--tables", "built")
        for name in SET_663:
            self.assertEqual((self.cache / name).read_bytes(), (self.folder / "built" / name).read_bytes())
        self.assertIn("only with --pdb", self.call("install", self.build("4x4", "1")).stderr)

    def test_list(self):
        self.assertEqual(self.call("list").stdout, "")
        self.build_663()
        self.call("build", "--size", "3x2")
        (self.cache / SET_663[0]).write_bytes(b"")
        lines = self.call("list", "--size", 4, "--goal", "blank-first").stdout.splitlines()
        self.assertEqual([line.split()[0] for line in lines], SET_663)
        self.assertIn("(damaged)", lines[0])
        self.assertRegex(lines[2], r"10\.0 KiB +6-6-3 +tiles 13,14,15 of blank-first$")
        self.assertEqual(len(self.call("list").stdout.splitlines()), 4)
        self.assert_refused("--goal", "list", "--goal", "nowhere")

    def test_list_keeps_its_columns_with_long_names(self):
        self.build_663()
        (self.cache / "rubik15-goal0-0.3.6.9.15.pdb").touch()
        (self.cache / "5x5-blank0-10.11.12.13.14.15.16.17.pdb").touch()
        lines = self.call("list").stdout.splitlines()
        self.assertEqual((len(lines), len({line.index(" tiles ") for line in lines})), (5, 1))

    def test_remove_leaves_other_complete_sets_whole(self):
        """The smallest 5x5 mix has the tables of 6-6-6-6."""
        weakest, mix, *_ = re.search(r"it has (.*)", self.call("build", "--size", 5, "--partition", "none",
                                                               status=2).stderr)[1].split(", ")
        self.cache.mkdir()
        homes = {".".join(str(cell) for cell, letter in enumerate(drawing) if letter == wanted)
                 for drawing in re.findall(r'"(\.[a-d]{24})"',
                                           (support.SOURCE / "pdb/single/partitions.c").read_text())[:9]
                 for wanted in "abcd"}
        self.assertEqual(mix, f"mix-{len(homes)}")

        def left_after(*names, missing=()):
            for name in homes.difference(missing):
                (self.cache / f"5x5-blank0-{name}.pdb").touch()
            note = self.call("remove", *names).stderr
            left = len(self.cached())
            self.call("remove", "all")
            return left, "kept 4 tables" in note
        self.assertEqual(left_after(weakest), (len(homes), True))
        self.assertEqual(left_after(mix), (4, True))
        self.assertEqual(left_after(weakest, mix), (0, False))
        self.assertEqual(left_after(weakest, missing=["1.2.3.5.6.7"]), (len(homes) - 5, False))

    @support.tagged("linux")
    def test_remove_takes_tables_sets_and_nothing_else(self):
        self.build_663()
        self.build_663()
        self.call("build", "--size", 4, "--partition", "5-5-5")
        self.call("build", "--size", "3x2")
        outside = self.build("2x2", "1", "2x2-blank0-1.pdb")
        (self.cache / "protein.pdb").write_text("ATOM")
        for name in ["7-8", "", "4x4", "protein.pdb", f"../{outside.name}", outside]:
            self.assert_refused("there is no table or set", "remove", name)
        self.call("remove", SET_663[0].removesuffix(".pdb"), "5-5-5")
        self.call("remove", "--size", "3x2", "all")
        self.assertEqual(self.cached(), sorted([*SET_663[1:], "protein.pdb"]))
        draft = self.hold_draft(SET_663[0])
        self.assertIn("(unfinished)", self.call("list").stdout)
        self.assert_refused("another process", "remove", "6-6-3")
        draft.close()
        self.call("remove", "all")
        self.assertEqual(self.files(), [outside.name, "protein.pdb"])


class Solving(BuilderTest):
    def solve(self, positions, *options, **keywords):
        return self.call(*options, input=positions, program="slidestar", **keywords)

    def lengths(self, positions, *options):
        return [int(line.split()[0]) for line in self.solve(positions, *options).stdout.splitlines()]

    def test_any_disjoint_tables_give_the_lengths_of_breadth_first_search(self):
        generator = random.Random(2)
        for rows, columns in [(3, 3), (3, 3), (3, 3), (2, 4), (4, 2), (3, 2)] * 2:
            tiles = generator.sample(range(rows * columns), rows * columns)
            board = ["--size", f"{rows}x{columns}", "--goal", " ".join(map(str, tiles))]
            tiles.remove(0)
            generator.shuffle(tiles)
            middle, end = sorted(generator.sample(range(1, len(tiles) + 1), 2))
            with self.subTest(board=board, tiles=(tiles[:middle], tiles[middle:end])):
                for name, part in ("a.pdb", tiles[:middle]), ("b.pdb", tiles[middle:end]):
                    self.call("build", *board, "--tiles", ",".join(map(str, part)), "-o", name)
                positions = self.solve("", "scramble", *board, "--count", 8, "--seed", 1).stdout
                shortest = self.lengths(positions, *board, "--algorithm", "bfs")
                self.assertEqual(len(shortest), 8)
                for algorithm in "auto", "ida", "astar":
                    self.assertEqual(self.lengths(positions, *board, "--algorithm", algorithm, "--pdb", "a.pdb",
                                                  "--pdb", "b.pdb"), shortest)

    def test_a_set_of_files_serves_another_goal_and_leaves_the_cache_alone(self):
        options = [f"--pdb={path}" for path in self.build_663("-o", "set").stdout.split()]
        self.assertEqual(self.lengths(KORF_2, "--goal", "blank-first", *options), [55])
        self.assertEqual(self.lengths(KORF_2, "--goal", "blank-first", *options[:2]), [55])
        self.assertFalse(self.cache.exists())

    def test_unfit_files_are_refused(self):
        sound = self.build("3x3", "1-4", "sound.pdb").read_bytes()
        self.build("3x3", "4,5", "overlap.pdb")
        self.build("2x4", "5", "board.pdb")
        self.build("3x3", "5", "home.pdb", "--goal", "spiral")
        (self.folder / "short.pdb").write_bytes(sound[:-1])
        flip(self.build("3x3", "5", "flipped.pdb"), -6)
        other = Table(self.build("3x3", "5"))
        other.header[13] = 1
        other.write(self.folder / "metric.pdb")
        for names, words in [("sound overlap", "overlap"), ("sound sound", "overlap"), ("board", "2x4"),
                             ("sound board", "board"), ("home", "blank"), ("sound home", "blank"), ("metric", "metric"),
                             ("short", "truncated"), ("flipped", "checksum"), ("missing", "missing.pdb")]:
            with self.subTest(names):
                result = self.solve(HARDEST_3X3, *(f"--pdb={name}.pdb" for name in names.split()), status=2)
                self.assertIn(words, re.sub(r"(overlap|board|metric)\.pdb", "", result.stderr))
                self.assertIn(result.stdout, ["", "error\n"])

    def test_a_damaged_table_in_the_cache_is_rebuilt(self):
        self.build_663()
        path = self.cache / SET_663[0]
        sound = path.read_bytes()
        for damage in (lambda: flip(path, 5000), lambda: os.truncate(path, 4096),
                       lambda: path.write_bytes((self.cache / SET_663[1]).read_bytes())):
            self.assertEqual(self.solve(KORF_2, "--goal", "blank-first", "--heuristic", "pdb").stderr, "")
            damage()
            result = self.solve(KORF_2, "--goal", "blank-first", "--heuristic", "pdb")
            self.assertRegex(result.stdout, "^55 ")
            self.assertIn("rebuilt", result.stderr)
            self.assertEqual(path.read_bytes(), sound)
