"""Answers without a proof: suggestions, grades, shortening and ranges of lengths."""
import json
import random

from support import ProgramTest, board_text

# The first moves of fast solutions once led from here to a neighbour and back.
LOOPING = "1 8 2 3 4 5/7 20 9 10 11 6/13 15 16 22 18 12/19 14 21 28 0 17/25 26 27 23 29 30/31 32 33 34 35 24"
NEAR = "1 2 3/0 5 6/4 7 8"
OPPOSITE = dict(zip("UDLR", "DURL"))


def play(tiles, side, moves):
    """The tiles after the moves, or None if one is illegal."""
    tiles = list(tiles)
    for move in moves:
        blank = tiles.index(0)
        row, column = blank // side + (move == "D") - (move == "U"), blank % side + (move == "R") - (move == "L")
        if not (0 <= row < side and 0 <= column < side):
            return None
        tiles[blank], tiles[row * side + column] = tiles[row * side + column], 0
    return tiles


def goal(side):
    return [*range(1, side * side), 0]


def wander(side, count):
    """A position and a solution of it: a random walk from the goal, backwards."""
    dice, tiles, moves = random.Random(1), goal(side), " "
    while len(moves) <= count:
        move = dice.choice("UDLR")
        if move != moves[0] and play(tiles, side, move):
            tiles, moves = play(tiles, side, move), OPPOSITE[move] + moves
    return tiles, moves.strip()


class Suggestions(ProgramTest):
    def test_text(self):
        self.assertEqual(self.call("--suggest", "--hint", input=NEAR).stdout, "3 DRR\nsuggestion: D\nhint: D\n")
        self.assertEqual(self.call("--suggest", input="1 2/3 0").stdout, "0\nsuggestion: none\n")
        self.assertEqual(self.call("--suggest", input="2 1/3 0", status=1).stdout, "unsolvable\n")
        self.assertIn("--suggest", self.call("--suggest", "--all", input=NEAR, status=2).stderr)

    def test_notations(self):
        for options, expected in ((["--notation", "numbers"], "7"), (["--metric", "multi"], "R2")):
            [result] = self.call_json("--suggest", *options, input="1 2 3/4 5 6/0 7 8")
            self.assertEqual(result["suggestion"], expected)

    def test_one_comes_when_the_search_finds_nothing(self):
        [result] = self.call_json("--suggest", "--algorithm", "bfs", "--time-limit", 0.01, input=LOOPING, status=3)
        self.assertEqual((result["status"], result["suggestion"]), ("solved", result["moves"][0]))

    def start_solver(self):
        """With so little memory each search is a poor one, and they disagree widely."""
        self.process = self.start("--suggest", "--fast", "--memory-limit", "1M", "--format", "json")

    def ask(self, tiles):
        print(board_text(tiles, 6), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        self.assertEqual(play(tiles, 6, answer["moves"]), goal(6))
        return tiles, answer

    def take_turn(self, player, strays=False):
        tiles, before = player
        move = next(move for move in "UDLR" if (move != before["suggestion"]) == strays and play(tiles, 6, move))
        tiles, after = self.ask(play(tiles, 6, move))
        self.assertLessEqual(after["length"], before["length"] + (1 if strays else -1))
        return tiles, after

    def test_following_gains_and_straying_costs_one_move(self):
        self.start_solver()
        player = self.ask(wander(6, 600)[0])
        for turn in range(12):
            player = self.take_turn(player, strays=turn % 3 == 2)

    def test_a_game_at_the_goal_leaves_the_others_alone(self):
        self.start_solver()
        player = self.ask(wander(6, 600)[0])
        for turn in range(12):
            self.assertEqual(self.ask(play(goal(6), 6, "L" * (turn % 2)))[1]["length"], turn % 2)
            player = self.take_turn(player)

    def test_a_player_who_is_behind_on_the_same_puzzle(self):
        self.start_solver()
        ahead = self.ask(wander(6, 600)[0])
        for _ in range(6):
            behind = self.ask(ahead[0])
            for turn in range(6):
                ahead = self.take_turn(ahead, strays=turn == 4)
            self.take_turn(behind)

    def test_fifteen_players_wait_while_one_plays_on(self):
        self.start_solver()
        players = [self.ask(wander(6, 600 + 50 * number)[0]) for number in range(16)]
        for _ in range(2):
            for turn in range(20):
                players[0] = self.take_turn(players[0], strays=turn % 3 == 2)
            players = [self.take_turn(player) for player in players]


class Shortening(ProgramTest):
    def test_a_small_board_gets_its_optimum(self):
        self.assertEqual(self.call("shorten", "--moves", "UDDRUDR", "--time-limit", 100, input=NEAR).stdout, "3 DRR\n")
        self.assertEqual(self.call("shorten", "--moves", "1 1 4 7 8", input=NEAR).stdout, "3 4 7 8\n")

    def test_a_long_solution_is_replaced_however_short_the_time(self):
        tiles, moves = wander(4, 5000)
        [result] = self.call_json("shorten", "--moves", moves, "--time-limit", 0.001, input=board_text(tiles, 4))
        self.assertLess(result["length"], 200)
        self.assertEqual(play(tiles, 4, result["moves"]), goal(4))

    def test_loops_go_however_short_the_time(self):
        tiles, moves = wander(12, 500)
        loop = "ULDR" * 3
        [result] = self.call_json("shorten", "--moves", moves[:-1] + OPPOSITE[moves[-2]] + moves[-2:] + loop,
                                  "--time-limit", 0.001, input=board_text(tiles, 12))
        self.assertLessEqual(result["length"], len(moves))
        self.assertEqual(play(tiles, 12, result["moves"]), goal(12))

    def test_moves_that_are_no_solution(self):
        for moves, cause in ("DR", "do not reach the goal"), ("DL", "move 2"), ("DX", "X"):
            result = self.call("shorten", "--moves", moves, input=NEAR, status=2)
            self.assertEqual(result.stdout, "error\n")
            self.assertIn(cause, result.stderr)
        self.assertEqual(self.call("shorten", "--moves", "U", input="2 1/3 0", status=1).stdout, "unsolvable\n")


class Grades(ProgramTest):
    def test_a_proof_is_given_if_it_comes_in_time(self):
        [result] = self.call_json("verify", "--grade", "--fast", "--time-limit", 100, "--moves", "UDDRRLR", input=NEAR)
        self.assertEqual([result[key] for key in ("best", "lower_bound", "optimum", "proven", "lost_ground", "better")],
                         [3, 3, 3, True, [1, 6], ["D", "none"]])

    def test_without_a_proof(self):
        tiles, moves = wander(7, 900)
        [result] = self.call_json("verify", "--grade", "--fast", "--time-limit", 0.2, "--moves", moves,
                                  input=board_text(tiles, 7))
        distances = result["distances"]
        self.assertNotIn("optimum", result)
        self.assertEqual((result["proven"], distances[0], distances[-1]), (False, result["best"], 0))
        self.assertIn(result["best"], range(result["lower_bound"] + 1, len(moves)))
        self.assertEqual({abs(after - before) for before, after in zip(distances, distances[1:])}, {1})
        self.assertEqual(len(result["better"]), (len(moves) - result["best"]) // 2)
        for number, better in zip(result["lost_ground"], result["better"]):
            self.assertNotEqual(better, moves[number - 1])
            self.assertTrue(play(tiles, 7, moves[:number - 1] + better))

    def test_every_goal_on_the_way_counts_however_short_the_time(self):
        loop = "ULDR" * 3
        [result] = self.call_json("verify", "--grade", "--fast", "--time-limit", 0.000001, "--moves",
                                  loop + "R" + loop + "ULDR", input="1 2 3/4 5 6/7 0 8", status=1)
        self.assertEqual(result["distances"][11:], [2, 1, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0, 1, 2, 3, 4])

    def test_fast_needs_grade(self):
        self.assertIn("--grade", self.call("verify", "--fast", "--moves", "DRR", input=NEAR, status=2).stderr)


class Ranges(ProgramTest):
    def test_the_optimum_is_in_range(self):
        for size, shortest, longest in ("3", 5, 9), ("3", 25, 1000), ("2", 3, 50), ("1x5", 2, 9), ("6", 10, 20):
            deals = self.call_json("scramble", "--size", size, "--length", f"{shortest}-{longest}",
                                   "-n", 6, "--seed", 1)
            text = "".join(board_text(deal["tiles"], deal["columns"]) + "/\n" for deal in deals)
            lengths = [result["length"] for result in self.call_json(input=text)]
            self.assertEqual(lengths, [deal["length"] for deal in deals])
            self.assertLessEqual(set(lengths), set(range(shortest, longest + 1)))
            self.assertGreater(len(set(lengths)), 1)

    def test_a_length_beyond_the_monotone_walks(self):
        deal = self.call("scramble", "--size", "4x5", "--length", 74, "--seed", 1).stdout
        self.assertEqual(self.call_json(input=deal)[0]["length"], 74)

    def test_refusals(self):
        for text in "9-5", "-5", "5-", "1-2-3":
            self.assertIn("a range such as", self.call("scramble", "--size", 3, f"--length={text}", status=2).stderr)
        refusal = self.call("scramble", "--size", 4, "--length", "81-90", status=2)
        self.assertIn("none needs more than 80", refusal.stderr)
