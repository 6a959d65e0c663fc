#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/puzzle/solvability.h"
#include "src/search/beam/beam.h"
#include "src/search/beam/gather.h"
#include "src/search/beam/pass.h"
#include "src/search/beam/place.h"
#include "tests/support.h"

static const CoreSize small_core = {.cells = 6, .side = 6};

/* The length of a solution that has been checked. A deadline that has passed makes the beam its narrowest. Small boards
 * are placed without the guide, as they are after it has stalled. */
static int reduced_length(const Puzzle *puzzle, const Tile *tiles, bool hurries, size_t memory_to_persist) {
    Task task = task_for(puzzle, tiles);
    task.want = memory_to_persist ? WANT_SHORT : WANT_FIRST;
    task.limits.deadline = hurries ? 0 : memory_to_persist ? 1e18 : INFINITY;
    task.limits.max_memory = memory_to_persist ? memory_to_persist : SIZE_MAX;
    Result result = {0};
    Error error;
    bool is_small = puzzle->rows > 1 && puzzle->columns > 1 && puzzle->cells <= 64;
    Outcome outcome =
        is_small ? beam_search(&task, NULL, small_core, &result, &error) : beam_method.run(&task, &result, &error);
    ck_assert_int_eq(outcome, OUTCOME_UNPROVEN);
    Solution reduced = result.best;
    assert_solves(puzzle, tiles, reduced.moves, reduced.count);
    int undone = 0;
    for (int index = 1; index < reduced.count; index++)
        undone += reduced.moves[index] == move_opposite(reduced.moves[index - 1]);
    ck_assert_int_eq(undone, 0);
    if (memory_to_persist)
        ck_assert_uint_le(result.peak_memory, memory_to_persist);
    free(reduced.moves);
    return reduced.count;
}

static void deal(const Puzzle *puzzle, Random *random, Tile *tiles) {
    if (puzzle->rows == 1 || puzzle->columns == 1) {
        walk_from_goal(puzzle, random, (int)random_below(random, 100), tiles);
        return;
    }
    do {
        shuffle_tiles(random, puzzle->cells, tiles);
    } while (!puzzle_is_solvable(puzzle, tiles));
}

START_TEST(any_board_goal_and_joins) {
    Random random = {_i};
    for (int shape = 0; shape < 8 * 8 * 4; shape++) {
        Puzzle *puzzle = shuffled_puzzle(&random, 1 + shape % 8, 1 + shape / 8 % 8, (Wrap)_i);
        Tile tiles[64];
        deal(puzzle, &random, tiles);
        reduced_length(puzzle, tiles, true, 0);
        ck_assert_int_eq(reduced_length(puzzle, puzzle->goal, true, 0), 0);
        free(puzzle);
    }
}
END_TEST

START_TEST(the_longest_sides) {
    static const int shapes[][2] = {{1, 100}, {100, 1}, {2, 100}, {100, 2}, {3, 100}, {100, 100}};
    Random random = {_i};
    Puzzle *puzzle = shuffled_puzzle(&random, shapes[_i][0], shapes[_i][1], WRAP_NONE);
    Tile tiles[MAX_CELLS];
    deal(puzzle, &random, tiles);
    double max = puzzle->cells == MAX_CELLS ? 2 : 3.2;
    ck_assert_double_le(reduced_length(puzzle, tiles, false, 0), max * manhattan_distance(puzzle, tiles));
    free(puzzle);
}
END_TEST

/* The beam leaves few tasks to the plain way, so it is tried alone. */
START_TEST(the_plain_way_places_every_line) {
    Random random = {1};
    for (int round = 0; round < 36 * 20; round++) {
        Puzzle *puzzle = shuffled_puzzle(&random, 2 + round % 6, 2 + round / 6 % 6, WRAP_NONE);
        Tile tiles[49];
        shuffle_tiles(&random, puzzle->cells, tiles);
        Board board;
        ck_assert(board_open(&board, puzzle, tiles, (CoreSize){.cells = 4, .side = 2}));
        for (int rank = 0; (rank = board_next_task(&board, rank)) < board.task_count;)
            ck_assert(place_task(&board, rank) && board_next_task(&board, 0) > rank);
        ck_assert_int_eq(puzzle_play(puzzle, tiles, board.moves, (int)board.length), board.length);
        int misplaced = 0;
        for (int cell = 0; cell < puzzle->cells; cell++) {
            int rank = board.rank[board_cell(&board, cell / puzzle->columns, cell % puzzle->columns)];
            misplaced += rank < board.task_count && tiles[cell] != puzzle->goal[cell];
        }
        ck_assert_int_eq(misplaced, 0);
        board_close(&board);
        free(puzzle);
    }
}
END_TEST

START_TEST(random_boards_take_less_than_twice_the_bound) {
    int side = _i ? 30 : 10, length = 0, bound = 0;
    Puzzle *puzzle = named_puzzle(side, side, WRAP_NONE, SLIDESTAR_BLANK_LAST);
    Random random = {1};
    for (int sample = 0; sample < (_i ? 2 : 8); sample++) {
        Tile tiles[900];
        deal(puzzle, &random, tiles);
        length += reduced_length(puzzle, tiles, false, 0);
        bound += manhattan_distance(puzzle, tiles);
    }
    ck_assert_double_le(length, 2 * bound);
    free(puzzle);
}
END_TEST

START_TEST(a_board_near_its_goal_gets_a_short_answer) {
    enum { STEPS = 40 };
    Puzzle *puzzle = named_puzzle(40, 40, WRAP_NONE, (slidestar_goal)_i);
    Random random = {_i};
    for (int sample = 0; sample < 10; sample++) {
        Tile tiles[1600];
        walk_from_goal(puzzle, &random, STEPS, tiles);
        ck_assert_int_le(reduced_length(puzzle, tiles, false, 0), 2 * STEPS);
    }
    free(puzzle);
}
END_TEST

/* Such a walk crosses itself many times, and placing alone takes three times its length. */
START_TEST(a_long_trail_is_mended) {
    enum { STEPS = 1000, SAMPLES = 4 };
    Puzzle *puzzle = named_puzzle(30, 30, WRAP_NONE, (slidestar_goal)_i);
    Random random = {_i};
    int length = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        Tile tiles[900];
        walk_from_goal(puzzle, &random, STEPS, tiles);
        length += reduced_length(puzzle, tiles, false, 0);
    }
    ck_assert_double_le(length, 1.5 * STEPS * SAMPLES);
    free(puzzle);
}
END_TEST

/* The drift and its sweep leave thousands of tiles here, and placing those takes seven times the walk's length. */
START_TEST(a_very_long_trail_is_mended) {
    enum { STEPS = 20000 };
    Puzzle *puzzle = named_puzzle(100, 100, WRAP_NONE, SLIDESTAR_BLANK_LAST);
    Tile tiles[MAX_CELLS];
    walk_from_goal(puzzle, &(Random){1}, STEPS, tiles);
    ck_assert_int_le(reduced_length(puzzle, tiles, false, 0), 2 * STEPS);
    free(puzzle);
}
END_TEST

START_TEST(gathering_solves_scattered_swaps) {
    Random random = {_i};
    Puzzle *puzzle = shuffled_puzzle(&random, _i, 20, WRAP_NONE);
    Tile tiles[200];
    memcpy(tiles, puzzle->goal, puzzle->cells * sizeof *tiles);
    for (int swaps = 0; swaps < 4;) {
        Tile *one = &tiles[random_below(&random, puzzle->cells - 1)], tile = *one;
        if (one[0] && one[1]) {
            one[0] = one[1];
            one[1] = tile;
            swaps++;
        }
    }
    Board board;
    ck_assert(board_open(&board, puzzle, tiles, small_core));
    Trip trip = {.board = &board};
    for (int cell; (cell = board_nearest_misplaced(&board, board.blank, board.blank)) != WALL;) {
        int misplaced = board_count_misplaced(&board, board.blank, puzzle->columns);
        bool has_gained = false;
        ck_assert(gather_and_spin(&trip, cell, &has_gained) && has_gained);
        ck_assert_int_lt(board_count_misplaced(&board, board.blank, puzzle->columns), misplaced);
    }
    ck_assert(trip_undo(&trip));
    assert_solves(puzzle, tiles, board.moves, (int)board.length);
    trip_release(&trip);
    board_close(&board);
    free(puzzle);
}
END_TEST

/* A mended solution once went on from the goal with three spins, and was refused when it was replayed. */
START_TEST(moves_count_only_as_far_as_the_first_goal) {
    Puzzle *puzzle = named_puzzle(2, 2, WRAP_NONE, SLIDESTAR_BLANK_LAST);
    Problem problem = {.puzzle = puzzle, .start = (Tile[]){1, 2, 0, 3}};
    Result result = {0};
    ck_assert(problem_offer(&problem, (uint8_t[]){MOVE_UP}, 1, &result) && !result.best.moves);
    ck_assert(problem_offer(&problem, (uint8_t[]){MOVE_RIGHT, MOVE_UP, MOVE_DOWN}, 3, &result));
    ck_assert_int_eq(result.best.count, 1);
    result_release(&result);
    free(puzzle);
}
END_TEST

START_TEST(wider_beams_improve_within_the_memory_limit) {
    Puzzle *puzzle = named_puzzle(8, 8, WRAP_NONE, SLIDESTAR_BLANK_LAST);
    Random random = {1};
    int gain = 0;
    for (int sample = 0; sample < 3; sample++) {
        Tile tiles[64];
        deal(puzzle, &random, tiles);
        int first = reduced_length(puzzle, tiles, false, 0), last = reduced_length(puzzle, tiles, false, 1 << 20);
        ck_assert_int_le(last, first);
        gain += first - last;
    }
    ck_assert_int_gt(gain, 0);
    free(puzzle);
}
END_TEST

static bool has_filled_a_level(void *context) {
    const BeamPass *pass = context;
    return pass->expanded >= (uint64_t)pass->width;
}

START_TEST(a_wide_beam_is_cancelled_within_a_level) {
    Puzzle *puzzle = named_puzzle(8, 8, WRAP_NONE, SLIDESTAR_BLANK_LAST);
    Tile tiles[64];
    deal(puzzle, &(Random){1}, tiles);
    Limits limits = limits_none(NULL);
    BeamPass pass = {.width = 4096, .limits = &limits, .must_finish = true};
    limits.monitor = &(Monitor){.is_cancelled = has_filled_a_level, .context = &pass};
    Board board;
    ck_assert(board_open(&board, puzzle, tiles, small_core) && beam_pass_run(&board, &pass));
    ck_assert(pass.is_abandoned);
    ck_assert_uint_le(pass.expanded, 2 * (uint64_t)pass.width);
    board_close(&board);
    free(puzzle);
}
END_TEST

TEST_SUITE("beam") {
    TCase *tests = test_case(suite, "beam", "");
    tcase_add_loop_test(tests, any_board_goal_and_joins, WRAP_NONE, WRAP_BOTH + 1);
    tcase_add_loop_test(tests, the_longest_sides, 0, 5);
    tcase_add_test(tests, the_plain_way_places_every_line);
    tcase_add_loop_test(tests, a_board_near_its_goal_gets_a_short_answer, 0, GOAL_COUNT);
    tcase_add_test(tests, a_wide_beam_is_cancelled_within_a_level);
    tcase_add_test(tests, wider_beams_improve_within_the_memory_limit);
    tcase_add_loop_test(tests, gathering_solves_scattered_swaps, 2, 11);
    tcase_add_test(tests, moves_count_only_as_far_as_the_first_goal);
    tests = test_case(suite, "long beams", "long");
    tcase_add_loop_test(tests, random_boards_take_less_than_twice_the_bound, 0, 2);
    tcase_add_loop_test(tests, a_long_trail_is_mended, 0, GOAL_COUNT);
    tests = test_case(suite, "largest", "large");
    tcase_add_loop_test(tests, the_longest_sides, 5, 6);
    tcase_add_test(tests, a_very_long_trail_is_mended);
}
