#include <stdlib.h>
#include <string.h>

#include "src/puzzle/deal.h"
#include "src/slidestar.h"
#include "tests/support.h"

static const struct {
    int rows, columns;
    Wrap wrap;
    NamedGoal goal;
} boards[] = {
    {1, 5, WRAP_NONE, GOAL_BLANK_LAST},       {5, 1, WRAP_BOTH, GOAL_BLANK_FIRST},
    {2, 2, WRAP_NONE, GOAL_BLANK_LAST},       {3, 3, WRAP_NONE, GOAL_BLANK_LAST},
    {3, 3, WRAP_NONE, GOAL_SPIRAL},           {2, 3, WRAP_LEFT_RIGHT, GOAL_BLANK_LAST},
    {2, 4, WRAP_LEFT_RIGHT, GOAL_BLANK_LAST}, {3, 3, WRAP_BOTH, GOAL_BLANK_FIRST},
};

static void check_hint(slidestar_solver *solver, const Puzzle *puzzle, const Distances *all, const Tile *tiles) {
    int distance = all->distance[rank_of(tiles, puzzle->cells)];
    char expected[9] = "", *moves;
    for (int move = 0; move < MOVE_COUNT; move++) {
        Tile next[9];
        puzzle_play(puzzle, memcpy(next, tiles, puzzle->cells * sizeof *tiles), &(uint8_t){move}, 1);
        if (all->distance[rank_of(next, puzzle->cells)] < distance)
            snprintf(expected + strlen(expected), 3, *expected ? " %c" : "%c", MOVE_LETTERS[move]);
    }
    slidestar_position position = {puzzle->rows, puzzle->columns, tiles};
    ck_assert_int_eq(slidestar_hint(solver, &position, distance, &moves, NULL), SLIDESTAR_OK);
    ck_assert_str_eq(moves, expected);
    slidestar_release(moves);
}

static void check_grade(slidestar_solver *solver, const Puzzle *puzzle, const Distances *all, const Tile *start,
                        Random *random) {
    enum { STEPS = 8 };
    char moves[STEPS + 1] = "";
    int expected[STEPS + 1] = {all->distance[rank_of(start, puzzle->cells)]}, distances[STEPS + 1];
    Tile tiles[9];
    memcpy(tiles, start, puzzle->cells * sizeof *tiles);
    for (int count = 0; count < STEPS;) {
        uint8_t move = random_below(random, MOVE_COUNT);
        if (puzzle_play(puzzle, tiles, &move, 1)) {
            moves[count++] = MOVE_LETTERS[move];
            expected[count] = all->distance[rank_of(tiles, puzzle->cells)];
        }
    }
    slidestar_position position = {puzzle->rows, puzzle->columns, start};
    ck_assert_int_eq(slidestar_grade(solver, &position, moves, distances, NULL), SLIDESTAR_OK);
    ck_assert_mem_eq(distances, expected, sizeof expected);
}

START_TEST(hints_and_grades_agree_with_breadth_first_search) {
    Puzzle *puzzle = named_puzzle(boards[_i].rows, boards[_i].columns, boards[_i].wrap, boards[_i].goal);
    Distances all = all_distances(puzzle);
    slidestar_solver *solver = slidestar_new();
    slidestar_set_wrap(solver, (slidestar_wrap)boards[_i].wrap);
    slidestar_set_goal(solver, (slidestar_goal)boards[_i].goal);
    Random random = {1};
    for (int round = 0; round < 120; round++) {
        Tile tiles[9];
        if (round < 20)
            walk_from_goal(puzzle, &random, round / 4, tiles);
        else
            deal_uniform(puzzle, &random, tiles);
        slidestar_set_algorithm(solver, (slidestar_algorithm)(round % 3));
        check_hint(solver, puzzle, &all, tiles);
        check_grade(solver, puzzle, &all, tiles, &random);
    }
    slidestar_free(solver);
    free(all.distance);
    free(puzzle);
}

START_TEST(what_cannot_be_judged_is_refused) {
    slidestar_solver *solver = slidestar_new();
    const slidestar_position easy = {2, 3, (const uint16_t[]){1, 2, 3, 0, 4, 5}};
    const slidestar_position unsolvable = {2, 3, (const uint16_t[]){2, 1, 3, 4, 5, 0}};
    const slidestar_position malformed = {2, 3, (const uint16_t[]){1, 1, 3, 4, 5, 9}};
    char *moves;
    int distances[4];
    slidestar_error error;
    ck_assert_int_eq(slidestar_hint(solver, &unsolvable, 2, &moves, NULL), SLIDESTAR_BAD_INPUT);
    ck_assert_int_eq(slidestar_hint(solver, &malformed, 2, &moves, NULL), SLIDESTAR_BAD_INPUT);
    for (int length = -1; length < 2; length++)
        ck_assert_int_eq(slidestar_hint(solver, &easy, length, &moves, NULL), SLIDESTAR_BAD_ARGUMENT);
    ck_assert_int_eq(slidestar_grade(solver, &unsolvable, "", distances, NULL), SLIDESTAR_BAD_INPUT);
    ck_assert_int_eq(slidestar_grade(solver, &easy, "R?", distances, NULL), SLIDESTAR_BAD_INPUT);
    ck_assert_int_eq(slidestar_grade(solver, &easy, "RRR", distances, &error), SLIDESTAR_BAD_INPUT);
    ck_assert_str_eq(error.message, "move 3 is not legal");
    slidestar_cancel(solver);
    ck_assert_int_eq(slidestar_hint(solver, &easy, 2, &moves, NULL), SLIDESTAR_OUT_OF_REACH);
    ck_assert_int_eq(slidestar_grade(solver, &easy, "RR", distances, NULL), SLIDESTAR_OUT_OF_REACH);
    slidestar_free(solver);
}

TEST_SUITE("hint") {
    TCase *tests = test_case(suite, "hint", "");
    tcase_add_loop_test(tests, hints_and_grades_agree_with_breadth_first_search, 0, sizeof boards / sizeof *boards);
    tcase_add_test(tests, what_cannot_be_judged_is_refused);
}
