"""The installed package, as a user calls it."""
import concurrent.futures
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import unittest
from xml.etree import ElementTree

import numpy

import slidestar

EASY = "1 2 3/4 0 6/7 5 8"
HARDEST_3X3 = "8 6 7/2 5 4/3 0 1"
UNSOLVABLE = "2 1 3/4 5 6/7 8 0"
HARD = "17 1 20 9 16/2 22 19 14 5/15 21 0 3 24/23 18 13 12 7/10 8 6 4 11"


class Solving(unittest.TestCase):
    def test_every_form_of_a_position(self):
        rows = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
        for board in (EASY, rows, sum(rows, []), numpy.array(rows), numpy.array(rows, dtype=float), map(iter, rows),
                      [[1, 2, 3], [4, None, 6], [7, 5, 8]]):
            self.assertEqual(slidestar.solve(board).moves, "DR")
        self.assertEqual(slidestar.solve([1, 2, 3, 4, 0, 5], size=(2, 3)).moves, "R")
        self.assertEqual(slidestar.solve([[1, 0, 2, 3]]).moves, "RR")

    def test_results(self):
        result = slidestar.solve(HARDEST_3X3)
        self.assertEqual((result.status, result.length, result.lower_bound, result.cost), ("optimal", 31, 31, 31))
        self.assertEqual(pickle.loads(pickle.dumps(result)), result)
        result = slidestar.solve(UNSOLVABLE)
        self.assertEqual((result.status, result.length, result.moves), ("unsolvable", None, None))
        self.assertIsNone(result._repr_svg_())
        result = slidestar.solve(HARD, fast=True)
        self.assertEqual(result.status, "solved")
        self.assertTrue(slidestar.verify(HARD, result.moves))

    def test_other_rules(self):
        self.assertEqual(slidestar.solve(EASY, cost="heavy").cost, 13)
        self.assertEqual(slidestar.solve(EASY, cost=[1, 1, 1, 1, 2.5, 1, 1, 4]).cost, 6.5)
        self.assertEqual(slidestar.solve(EASY, only=[5]).moves, "D")
        self.assertEqual(slidestar.solve("1 2 3/4 5 6/0 7 8", metric="multi").moves, "R2")
        self.assertEqual(slidestar.solve("1 2 3/4 5 6/0 8 7", wrap="left-right").moves, "L")
        self.assertEqual(slidestar.solve("1 2 3/4 5 6/7 8 0", goal=EASY).moves, "LU")
        self.assertEqual(slidestar.verify([["A", "B"], [None, "A"]], "", goal="A B/A _").end, (("A", "B"), ("_", "A")))

    def test_questions(self):
        self.assertEqual(slidestar.estimate(HARDEST_3X3, heuristic="manhattan"), 21)
        self.assertEqual(slidestar.Solver().count_solutions(HARDEST_3X3), 40)
        self.assertEqual(slidestar.hint(EASY, notation="words"), ("down",))
        self.assertGreater(*(slidestar.estimate(HARD, heuristic=name) for name in ("learned", "linear-conflict")))
        found = slidestar.check(UNSOLVABLE)
        self.assertEqual((found.inversions, sorted(found.swap), slidestar.check(EASY).swap), (1, [1, 2], ()))
        self.assertEqual(slidestar.scramble((3, 4), seed=7), slidestar.scramble((3, 4), seed=7))
        self.assertTrue(slidestar.verify(EASY, [5, 8]))
        attempt = slidestar.verify(EASY, "DD")
        self.assertEqual((attempt.status, attempt.length, attempt.illegal_move), ("illegal", 1, "D"))
        self.assertEqual(slidestar.grade(EASY, "UDDR").distances, (2, 3, 2, 1, 0))

    def test_answers_without_a_proof(self):
        solver = slidestar.Solver(fast=True, time_limit=0.1, notation="numbers")
        result = solver.suggest(HARD)
        self.assertEqual((result.status, result.suggestion), ("solved", result.moves.split()[0]))
        self.assertEqual((solver.suggest("1 2/3 0").suggestion, solver.solve(EASY).suggestion), ("", None))
        grade = solver.grade(HARD, result.moves)
        self.assertEqual((grade.proven, grade.optimum, grade.distances[-1]), (False, None, 0))
        grade = slidestar.grade(EASY, "UDDR")
        self.assertEqual((grade.proven, grade.optimum, grade.better), (True, 2, ("D", "", "", "")))
        self.assertEqual(solver.shorten(EASY, [2, 2, 5, 8]).moves, "5 8")
        self.assertRaisesRegex(slidestar.InputError, "move 3", slidestar.shorten, EASY, "DRR")
        self.assertIn(slidestar.solve(slidestar.scramble(3, length=(5, 9))).length, range(5, 10))

    def test_a_result_draws_itself(self):
        picture = ElementTree.fromstring(slidestar.solve("< &/_ <", goal="< &/< _")._repr_svg_())
        self.assertIn("Shortest solution: 1 move", picture.itertext())
        self.assertIn("&", picture.itertext())

    def test_errors_name_the_cause(self):
        for board, options, cause in (("1 2 3/4 0 6/7 5 5", {}, "5"), ("", {}, "found 0"), (EASY + "\0", {}, "NUL"),
                                      (f"{EASY}\n{EASY}", {}, "found 2"), ([[1, 2], [0]], {}, "lengths"),
                                      (EASY, {"metric": "double"}, "single, multi"),
                                      (EASY, {"size": 2**32 + 3}, "size"),
                                      (EASY, {"time_limit": 0}, "time_limit"), (EASY, {"goal": "last"}, "goal"),
                                      (EASY, {"threads": 2**32 + 1}, "threads"), (EASY, {"within": 0.5}, "within")):
            with self.subTest(cause), self.assertRaisesRegex(slidestar.InputError, cause):
                slidestar.solve(board, **options)
        self.assertRaises(slidestar.UnsolvableError, slidestar.hint, UNSOLVABLE)
        self.assertRaises(slidestar.LimitError, slidestar.hint, HARD, heuristic="manhattan", time_limit=0.01)
        with self.assertRaisesRegex(slidestar.FileError, "missing.pdb"):
            slidestar.Solver(pdb=["missing.pdb"])

    def test_the_folder_for_tables(self):
        with tempfile.TemporaryDirectory() as folder:
            slidestar.solve(slidestar.scramble(4, seed=1), tables=folder, partition="5-5-5")
            self.assertTrue(any(name.endswith(".pdb") for name in os.listdir(folder)))


class Batches(unittest.TestCase):
    solver = slidestar.Solver()

    def test_a_batch_agrees_with_single_calls(self):
        boards = numpy.array([self.solver.scramble(3, seed=seed) for seed in range(30)])
        for batch in boards, boards.astype(numpy.uint8)[::2], numpy.asfortranarray(boards), boards.tolist():
            distances, moves = self.solver.distances_and_moves(batch)
            self.assertEqual(list(distances), [self.solver.solve(board).length for board in batch])
            self.assertEqual(moves, [self.solver.hint(board) for board in batch])
        self.assertEqual(self.solver.distances(boards[:0]).shape, (0,))

    def test_a_bad_board_is_named(self):
        for tile in 1, 65536 + 3, -7:
            with self.assertRaisesRegex(slidestar.InputError, "board 1"):
                self.solver.distances(numpy.array([[[1, 2], [3, 0]], [[1, 2], [tile, 0]]]))

    def test_a_length_without_a_proof_is_no_distance(self):
        self.assertRaises(slidestar.LimitError, slidestar.Solver(fast=True).distances, [HARD])

    def test_numpy_is_optional(self):
        code = "import sys; sys.modules['numpy'] = None; " \
            "from slidestar import *; print(Solver().distances(['1 2/0 3']))"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", code], text=True), "[1]\n")

    def test_threads_share_a_solver(self):
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual({result.length for result in pool.map(self.solver.solve, [HARDEST_3X3] * 8)}, {31})


class Stopping(unittest.TestCase):
    def test_ctrl_c(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for solve in slidestar.Solver.solve, lambda solver, board: solver.distances([board]):
            signals = [signal.SIGINT]
            solver = slidestar.Solver(heuristic="manhattan",
                                      progress=lambda _: signals and os.kill(os.getpid(), signals.pop()))
            self.assertRaises(KeyboardInterrupt, solve, solver, HARD)
            self.assertEqual(solver.solve(EASY).status, "optimal")

    def test_an_exception_in_the_observer_ends_the_call(self):
        def refuse(progress):
            if progress.moves:
                raise ZeroDivisionError(slidestar.verify(HARD, progress.moves).status)

        solver = slidestar.Solver(heuristic="manhattan", progress=refuse)
        self.assertRaisesRegex(ZeroDivisionError, "valid", solver.solve, HARD)
        self.assertEqual(solver.solve(EASY).status, "optimal")
