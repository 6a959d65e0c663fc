"""Labels, partial goals, costs, --within, estimate and chosen tables, as a user meets them."""
import csv
import io
import itertools
import json
import statistics
import xml.etree.ElementTree

from support import ProgramTest, shared, tagged

PAL = "R A T E/Y O U R/M I N D/P A L _"
DEEPEST = "8 6 7/2 5 4/3 0 1"


def korf(*ids: int) -> list[list[str]]:
    rows = [line.split() for line in shared("data/korf100.txt").read_text().splitlines() if not line.startswith("#")]
    return [rows[id - 1] for id in ids]


def lines_of(rows: list[list[str]]) -> str:
    return "".join(" ".join(row) + "\n" for row in rows)


class Labels(ProgramTest):
    def test_rate_your_mind_pal_takes_26(self) -> None:
        result, = self.call_json("--goal", PAL, "--notation", "numbers", input="RATE/YOUR/MIND/PLA_")
        self.assertEqual((result["status"], result["length"], len(result["moves"].split())), ("optimal", 26, 26))
        self.assertEqual("".join(result["labels"]), "RATEYOURMINDPLA_")
        self.assertEqual(sorted(result["tiles"]), list(range(16)))

    def test_each_start_may_have_its_own_goal(self) -> None:
        text = "".join(f"GAMY_EASR\n{goal}\n" for goal in ("YGAA_MSRE", "SAYR_GEMA", "ERSM_AAGY", "AMEG_RYAS"))
        results = self.call_json("--goal", "GAMY_EASR", "--pairs", input=text)
        self.assertEqual([result["length"] for result in results], [18, 24, 22, 20])

    def test_positions_come_in_the_usual_forms(self) -> None:
        text = ("sky sky sun/_ sea sea\n"
                "Start:\n+---+\n| sky | sky | SUN |\n| _ | sea | sea |  # a comment\n\n"
                "sky,sky,sun,0,sea,sea\n"
                '[["sky", "sky", "sun"], ["_", "sea", "sea"]]\n'
                '{"id": 7, "board": ["sky", "sky", "sun", "_", "sea", "sea"]}\n')
        self.assertEqual(self.call("--goal", "sky sky sun/sea sea _", input=text).stdout, "2 RR\n" * 5)

    def test_a_bad_position_is_named_and_does_not_stop_the_rest(self) -> None:
        text = "a b/c _\na a/a _\na b\nb\na b/b _/a b\na b\n\na b/_ b\n"
        result = self.call("--goal", "a b/b _", input=text, status=2)
        self.assertEqual(result.stdout, "error\n" * 5 + "1 R\n")
        for cause in (":1: 'c' is no label", ":2: 'a' appears more often", ":4: a row has 1 label",
                      ":5: the position has 3 rows", ":6: the position has 1 row"):
            self.assertIn(cause, result.stderr)

    def test_numbers_may_repeat_and_old_goals_keep_their_reading(self) -> None:
        self.assertEqual(self.call("--goal", "1 1/2 0", input="2 1/1 0").stdout.split()[0], "4")
        self.assertEqual(self.call("--goal", "0 0/# _", input="0 0/_ #").stdout, "1 R\n")
        self.assertNotIn("labels", self.call_json("--goal", "1 2/3 x", input="1 2/0 3")[0])

    def test_a_bad_goal_is_refused(self) -> None:
        for goal, cause in (("a b/c d", "one blank"), ("a _/b _", "one blank"), ("a b c/d _", "row 2 has 2"),
                            ("a b _", "--size"), ("a" * 32 + " _/b c", "31 bytes")):
            self.assertIn(cause, self.call("--goal", goal, status=2).stderr)

    def test_every_command_shows_the_labels(self) -> None:
        goal = ("--goal", "<é & =1/<é x\\ _")
        shown = self.call(*goal, "--show", "--steps", "--svg", "a.svg", "--notation", "numbers",
                          input="<é & _/<é x\\ =1")
        self.assertEqual(shown.stdout, "1 =1\n1. Slide =1 up\n\nstart\n  <é  &  _\n  <é x\\ =1\n\n"
                                       "move 1 of 1: =1\n  <é  & =1\n  <é x\\  _\n\n")
        texts = [node.text for node in xml.etree.ElementTree.parse(self.folder / "a.svg").iter() if node.text]
        self.assertEqual([text for text in texts if text in ("<é", "&", "x\\")], ["<é", "&", "<é", "x\\"])
        dealt = self.call("scramble", *goal, "--length", 7, "--seed", 1).stdout
        result, = self.call_json(*goal, input=dealt)
        self.assertEqual((result["length"], result["labels"]), (7, dealt.replace("/", " ").split()))
        self.assertIn("valid", self.call("verify", *goal, "--moves", result["moves"], input=dealt).stdout)
        self.assertIn("is " + dealt, self.call("verify", *goal, "--moves", "", input=dealt, status=1).stdout)
        row, = csv.DictReader(io.StringIO(self.call(*goal, "--format", "csv", input="=1 & <é/<é x\\ _").stdout))
        self.assertEqual(row["labels"], "'=1 & <é <é x\\ _")

    def test_moves_may_be_labels_unless_that_is_ambiguous(self) -> None:
        verify = ("verify", "--goal", "a b/a _", "--notation", "numbers", "--moves")
        self.assertIn("valid", self.call(*verify, "b", input="a _/a b").stdout)
        self.assertIn("move 1 (b) is not a tile next", self.call(*verify, "b", input="_ a/a b", status=1).stdout)
        self.assertIn("more than one 'a'", self.call(*verify, "a", input="_ a/a b", status=2).stderr)


class PartialGoals(ProgramTest):
    def test_one_free_tile_lifts_parity_only_on_its_colour(self) -> None:
        text = "".join(" ".join(tiles) + "\n" for tiles in itertools.permutations("012345"))
        for only, solvable, status, words in (("1,2,3,5", 720, 0, "same colour"), ("1-4", 360, 1, "different colours"),
                                              ("1-3", 720, 0, "tiles 4 and 5 may take each other's cells")):
            result = self.call("check", "--size", "2x3", "--only", only, input=text, status=status)
            self.assertEqual(result.stdout.split().count("solvable"), solvable)
            self.assertIn(words, result.stderr)

    def test_the_census_has_the_known_counts(self) -> None:
        options = {"rows": ("--goal", "rows"), "fringe": ("--goal", "fringe")}
        for line in shared("data/other-rules.txt").read_text().splitlines():
            words = line.split()
            if "x" not in words[1] or words[0] == "#":
                continue
            rules = ("--only", f"1-{words[1][0]}") if "." in words[2] else options.get(words[0], ("--goal", words[2]))
            census, = self.call_json("census", "--size", words[1], *rules)
            self.assertEqual([int(census["reachable"]), census["longest"], *census["counts"]],
                             list(map(int, words[3:])))

    def test_the_census_begins_as_the_counts_of_larger_boards_do(self) -> None:
        for line in shared("data/depth-counts-16-cells.txt").read_text().splitlines():
            metric, size, home, _, *counts = line.split()
            if home == "corner":
                depth = 8 if metric == "MTM" else 13
                census, = self.call_json("census", "--size", size, "--depth", depth,
                                         "--metric", "multi" if metric == "MTM" else "single")
                self.assertEqual(census["counts"], list(map(int, counts[:depth + 1])), line[:12])

    def test_rows_hints_and_all_solutions(self) -> None:
        self.assertEqual(self.call_json("--goal", "rows", input=DEEPEST)[0]["length"], 23)
        self.assertEqual(self.call("--only", "0", "--all", input="0 1/2 3").stdout, "2 RD\n2 DR\n\n")
        self.assertEqual(self.call("--only", "1", "--hint", input="2 1/3 0").stdout, "3 LUR\nhint: L\n")

    def test_the_users_numbers_count(self) -> None:
        result, = self.call_json("--blank", 9, "--only", "1-3", "--cost", "heavy", input="1 2 9/4 5 3/7 8 6")
        self.assertEqual((result["moves"], result["cost"]), ("D", 3))
        self.assertEqual(self.call("--blank", 8, "--only", "0", input="8 0 2/3 4 5/6 7 1").stdout, "1 R\n")

    def test_a_loose_goal_is_proven_on_a_large_board(self) -> None:
        """The blank needs 17 moves to reach tile 1, which then needs 1, and 3 for each further step."""
        tiles = [0, *range(2, 100), 1]
        result, = self.call_json("--only", 1, input=" ".join(map(str, tiles)))
        self.assertEqual((result["status"], result["length"]), ("optimal", 17 + 1 + 3 * 17))

    def test_any_board_gets_a_solution(self) -> None:
        board = self.call("scramble", "--size", "7x9", "--seed", 1).stdout
        for rules in (("--goal", "rows"), ("--only", "1-9"), ("--cost", "sqrt"),
                      ("--goal", "fringe", "--metric", "multi")):
            for option, status in ((("--fast",), 0), (("--time-limit", "0.01"), 3)):
                result, = self.call_json(*rules, *option, input=board, status=status)
                self.assertEqual(result["status"], "solved")
                self.call("verify", *rules, "--moves", result["moves"], input=board)


class Costs(ProgramTest):
    def test_the_named_costs_have_the_known_optima(self) -> None:
        boards = "8 0 6 5 4 7 2 3 1\n8 7 6 5 4 3 2 1 0\n"
        for name, costs in (("unit", (31, 28)), ("heavy", (131, 128)), ("1,2,3,4,5,6,7,8", (131, 128)),
                            ("inverse", (8292 / 840, 8292 / 840)), ("sqrt", (60.9325, 57.224)), ("reverse", (136, 124)),
                            ("2.5," * 7 + "2.5", (77.5, 70))):
            for result, cost in zip(self.call_json("--goal", "blank-first", "--cost", name, input=boards), costs):
                self.assertEqual((result["status"], result["cost_bound"]), ("optimal", result["cost"]))
                self.assertAlmostEqual(result["cost"], cost, places=4)
                self.assertEqual(result["length"], len(result["moves"]))

    def test_the_cost_ends_the_line(self) -> None:
        self.assertEqual(self.call("--cost", "heavy", input="1 2 3/4 0 6/7 5 8\n123456780").stdout,
                         "2 DR (cost 13)\n0 (cost 0)\n")
        self.assertEqual(self.call("--cost", "inverse", input="1 2/0 3").stdout, "1 R (cost 0.3333333333)\n")
        self.assertIn("(cost 9)", self.call("verify", "--cost", "heavy", "--moves", "RLR", input="1 2/0 3").stdout)

    def test_what_is_not_supported_is_refused_by_name(self) -> None:
        for options, words in ((("--cost", "heavy", "--metric", "multi"),
                                "multi-tile metric does not go with tile costs"),
                               (("--cost", "heavy", "--hint"), "do not go with tile costs"),
                               (("--cost", "heavy", "--all"), "--all does not go with --cost"),
                               (("--cost", "1,2"), "lists 2 numbers, but a 2x2 board has 3 tiles"),
                               (("--cost", "1,0,2"), "above 0"), (("--cost", "1,nan,2"), "cost"),
                               (("--cost", "light"), "--cost takes"),
                               (("--cost", "1e-9,1,1e9"), "too far apart"),
                               (("--only", "1-4"), "'1-4' is neither a tile nor a range"),
                               (("--only", "3-1"), "'3-1'"), (("--only", ""), "--only takes"),
                               (("--only", "1", "--goal", "rows"), "lists tile 1 but not tile 2"),
                               (("--only", "1", "--checkpoint", "file"), "cannot keep a checkpoint"),
                               (("--only", "1", "--heuristic", "linear-conflict"), "linear-conflict does not go with"),
                               (("--plain-tables", "--metric", "multi"), "multi-tile"),
                               (("--plain-tables", "--heuristic", "manhattan"), "the heuristic is manhattan"),
                               (("--partition", "7-8"), "no partition '7-8' for this puzzle; it has 3"),
                               (("--within", "0.9"), "a factor of 1 or more"),
                               (("--within", "2", "--algorithm", "bfs"), "no heuristic to weight")):
            with self.subTest(options=options):
                self.assertIn(words, self.call(*options, input="1 2/0 3", status=2).stderr)
        self.assertIn("tile 'a' no cost",
                      self.call("--goal", "ab/c_", "--cost", "heavy", input="ab_c", status=2).stderr)

    @tagged("large")
    def test_pdb_builder_makes_the_tables_that_the_solver_uses(self) -> None:
        self.use_empty_cache()
        rules = ("--goal", "blank-first", "--cost", "heavy", "--partition", "small")
        files = self.call("build", "--size", 4, *rules, "-o", "set", program="pdb-builder").stdout.split()
        self.assertIn("a 11, b 12, c 13, d 14, e 15, others 0",
                      self.call("info", files[0], program="pdb-builder").stdout)
        self.call("verify", files[0], program="pdb-builder")
        self.call("install", *files, program="pdb-builder")
        self.assertEqual(self.call("list", program="pdb-builder").stdout.count(" general "), len(files))
        solved = self.call(*rules, "--format", "json", input=lines_of(korf(79)))
        self.assertEqual(solved.stderr, "")
        plain, = self.call_json(*rules[:4], "--algorithm", "astar", "--heuristic", "manhattan",
                                input=lines_of(korf(79)))
        self.assertEqual((json.loads(solved.stdout)["partition"], json.loads(solved.stdout)["cost"]),
                         ("small", plain["cost"]))
        self.call("remove", "general", program="pdb-builder")
        self.assertEqual(self.call("list", program="pdb-builder").stdout, "")


class ForAPaper(ProgramTest):
    def test_estimates(self) -> None:
        for heuristic, value in (("misplaced", 7), ("manhattan", 21), ("linear-conflict", 23), ("pdb", 31),
                                 ("auto", 31)):
            self.assertEqual(self.call("estimate", "--heuristic", heuristic, input=DEEPEST).stdout, f"{value}\n")
        result, = self.call_json("estimate", "--heuristic", "manhattan", "--cost", "heavy", input="1 2 3/4 0 6/7 5 8")
        self.assertEqual((result["estimate"], result["heuristic"]), (13, "manhattan"))
        self.assertEqual(self.call("estimate", "--heuristic", "manhattan", input="2 1/3 0").stdout, "2\n")
        self.assertEqual(self.call("estimate", "--heuristic", "pdb", input="2 1/3 0", status=1).stdout, "unsolvable\n")

    def test_one_tile_needs_no_plain_table(self) -> None:
        """Tile 1 is four steps from its cell, and the tile that is there must leave."""
        self.assertEqual(self.call("estimate", "--plain-tables", "--only", 1, input=DEEPEST).stdout, "5\n")

    def test_the_learned_estimate_follows_the_optimum_more_closely_than_manhattan_distance(self) -> None:
        rows = korf(*range(1, 101))
        spread = {}
        for heuristic in ("manhattan", "learned"):
            found = self.call("estimate", "--goal", "blank-first", "--heuristic", heuristic, input=lines_of(rows))
            errors = [float(value) - int(row[-1]) for value, row in zip(found.stdout.split(), rows, strict=True)]
            spread[heuristic] = statistics.stdev(errors)
        self.assertLess(spread["learned"], 0.7 * spread["manhattan"])
        learned = ("estimate", "--heuristic", "learned")
        self.assertEqual(self.call(*learned, input="1 2 3/4 5 6/7 8 0").stdout, "0\n")
        self.assertIn("classic rules", self.call(*learned, "--only", 1, input=DEEPEST, status=2).stderr)
        self.call("--heuristic", "learned", input=DEEPEST, status=2)

    def test_walking_distance_reaches_70_on_the_turned_board(self) -> None:
        turned = "0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1"
        self.assertEqual(self.call("estimate", "--heuristic", "walking-distance", input=turned).stdout, "70\n")
        result, = self.call_json("--heuristic", "walking-distance", input=DEEPEST)
        self.assertEqual((result["length"], result["heuristic"]), (31, "walking-distance"))
        board = self.call("scramble", "--size", 5).stdout
        self.assertIn("16 cells",
                      self.call("estimate", "--heuristic", "walking-distance", input=board, status=2).stderr)

    def test_weighted_searches_keep_their_promise_with_fewer_nodes(self) -> None:
        rows = korf(79, 12, 42)
        for algorithm, heuristic in (("ida", "manhattan"), ("astar", "manhattan"), ("astar", "walking-distance")):
            options = ("--goal", "blank-first", "--algorithm", algorithm, "--heuristic", heuristic)
            exact = self.call_json(*options, "--within", 1, input=lines_of(rows))
            weighted = self.call_json(*options, "--within", 2, input=lines_of(rows))
            self.assertEqual([result["length"] for result in exact], [int(row[-1]) for row in rows])
            self.assertLess(sum(result["nodes"] for result in weighted), sum(result["nodes"] for result in exact))
            for result, row in zip(weighted, rows):
                self.assertTrue(result["lower_bound"] <= int(row[-1]) <= result["length"] <= 2 * result["lower_bound"])

    def test_within_ends_on_boards_that_have_no_proof(self) -> None:
        for size, factor, rules in ((5, 1.6, ()), (8, 3, ()), (8, 30, ("--metric", "multi")),
                                    (7, 4, ("--cost", "heavy"))):
            board = self.call("scramble", "--size", size, "--seed", 1).stdout
            result, = self.call_json("--within", factor, *rules, input=board)
            self.assertEqual(result["status"], "solved")
            self.assertLessEqual(result.get("cost", result["length"]),
                                 factor * result.get("cost_bound", result["lower_bound"]))
        self.call("--within", 1.01, "--time-limit", 0.01, input=board, status=3)

    @tagged("large")
    def test_a_partition_is_used_whatever_the_cache_holds(self) -> None:
        self.use_empty_cache()
        self.call("build", "--size", 4, "--partition", "6-6-3", program="pdb-builder")
        rows = korf(79, 12)
        for options in ((), ("--plain-tables",), ("--algorithm", "astar"), ("--algorithm", "astar", "--plain-tables")):
            results = self.call_json("--goal", "blank-first", "--partition", "5-5-5", *options, input=lines_of(rows))
            self.assertEqual([(result["partition"], result["length"]) for result in results],
                             [("5-5-5", 42), ("5-5-5", 45)])
        result, = self.call_json("--goal", "blank-first", "--partition", "7-8", "--algorithm", "ida", "--memory-limit",
                                 "8M",
                                 input=lines_of(rows[:1]), status=3)
        self.assertEqual((result["status"], result["nodes"]), ("limit", 0))

        (self.folder / "two").write_text(lines_of(rows))
        bench = ("two", "--goal", "blank-first", "--repeats", 1, "--warm-up", 0)
        each = self.call_json(*bench, "--partition", "5-5-5", "--per-position", program="slidestar-bench")
        self.assertEqual([(row["position"], row["length"], row["partition"]) for row in each],
                         [(1, 42, "5-5-5"), (2, 45, "5-5-5")])
        total, = self.call_json(*bench, "--partition", "5-5-5", program="slidestar-bench")
        self.assertEqual(total["nodes"], sum(row["nodes"] for row in each))
        self.call("build", "--size", 4, "--goal", "blank-first", "--tiles", "1-4", "-o", "a.pdb", program="pdb-builder")
        self.assertEqual(self.call_json(*bench, "--pdb", "a.pdb", program="slidestar-bench")[0]["partition"], "4")
