#include <math.h>
#include <stdlib.h>

#include "src/puzzle/random_position.h"
#include "src/search/beam/beam.h"
#include "src/search/learned/guide.h"
#include "tests/support.h"

static Result checked_pass(const Task *task, int width) {
    Result result = {0};
    ck_assert(beam_guided_pass(task, width, &result));
    ck_assert_ptr_nonnull(result.best.moves);
    assert_solves(task->problem.puzzle, task->problem.start, result.best.moves, result.best.count);
    return result;
}

static int cost_of_pass(const Puzzle *puzzle, const Tile *tiles, int width) {
    Task task = task_for(puzzle, tiles);
    ck_assert(kernel_choose(&task.limits.kernel, &(Error){0}));
    Result result = checked_pass(&task, width);
    int cost = result.best.cost;
    result_release(&result);
    return cost;
}

static int count_in(const int32_t *values, int count, int32_t value) {
    int found = 0;
    for (int index = 0; index < count; index++)
        found += values[index] == value;
    return found;
}

/* The change must list, window for window, the difference between the features before and after the move. */
START_TEST(a_move_changes_the_features_that_it_lists) {
    Geometry geometry;
    geometry_init(&geometry);
    Shape shape;
    shape_init(&shape, _i, 12 - _i, place_at(_i / 3, 0));
    Features before, after;
    features_init(&before, &geometry, &shape);
    Random random = {_i};
    for (int step = 0, blank = shape.blank_home; step < 2000; step++) {
        int from = shape.neighbour[blank][random_below(&random, MOVE_COUNT)];
        if (from == NO_PLACE)
            continue;
        FeatureChange change;
        features_change(&before, from, blank, &change);
        uint8_t tiles[PLACES];
        memcpy(tiles, before.tiles, sizeof tiles);
        tiles[blank] = tiles[from];
        tiles[from] = BLANK_TILE;
        features_init(&after, &geometry, &shape);
        features_assign(&after, tiles);
        int faults = features_conflicts(&after) - features_conflicts(&before) != change.conflicts;
        for (int index = 0; index < 2 * CHANGED_WINDOWS; index++) {
            int32_t value = (index % 2 ? change.after : change.before)[index / 2];
            int set = value / WINDOW_VALUES;
            faults += count_in(after.windows[set], WINDOW_PLACES, value) -
                          count_in(before.windows[set], WINDOW_PLACES, value) !=
                      count_in(change.after, CHANGED_WINDOWS, value) - count_in(change.before, CHANGED_WINDOWS, value);
        }
        features_assign(&before, tiles);
        ck_assert(faults == 0 && memcmp(before.windows, after.windows, sizeof after.windows) == 0);
        blank = from;
    }
}
END_TEST

START_TEST(the_built_in_guides_are_sound) {
    for (int side = 2; side <= GUIDE_MAX_SIDE; side++) {
        const GuideFile *file = guide_file_for(side);
        ck_assert_int_ge(file->side, side);
        ck_assert(guide_file_is_sound(file, guide_file_size(file->side)));
    }
    uint16_t *class_of = malloc(WINDOW_VALUES * sizeof *class_of);
    windows_classify(class_of);
    ck_assert_int_eq(class_of[WINDOW_VALUES - 1], WINDOW_CLASSES - 1);
    free(class_of);
}
END_TEST

START_TEST(a_guide_is_unpacked_once) {
    GuideStore store = {.by_side = {NULL}};
    const Guide *first, *second, *none;
    ck_assert(guide_store_get(&store, 9, 4, SIZE_MAX, &first) && guide_store_get(&store, 30, 30, SIZE_MAX, &second));
    ck_assert(first && first == second);
    ck_assert(guide_store_get(&store, 10, 10, 1 << 20, &none) && !none);
    guide_store_release(&store);
}
END_TEST

START_TEST(kernels_and_threads_give_the_same_moves) {
    static const int sides[] = {5, 9}, widths[] = {2500, 150};
    Puzzle *puzzle = named_puzzle(sides[_i], sides[_i], WRAP_NONE, SLIDESTAR_BLANK_LAST);
    Tile tiles[100];
    random_position(puzzle, &(Random){1}, tiles);
    Task task = task_for(puzzle, tiles);
    Result plain = checked_pass(&task, widths[_i]);
    task.limits.threads = 3;
    ck_assert(kernel_choose(&task.limits.kernel, &(Error){0}));
    Result fast = checked_pass(&task, widths[_i]);
    ck_assert_uint_eq(fast.nodes, plain.nodes);
    ck_assert_int_eq(fast.best.count, plain.best.count);
    ck_assert_mem_eq(fast.best.moves, plain.best.moves, plain.best.count);
    result_release(&plain);
    result_release(&fast);
    free(puzzle);
}
END_TEST

START_TEST(random_boards_come_near_their_manhattan_distance) {
    static const struct {
        int rows, columns;
        slidestar_goal goal;
        double max_ratio;
    } cases[] = {{5, 5, SLIDESTAR_BLANK_LAST, 1.47},
                 {7, 7, SLIDESTAR_BLANK_FIRST, 1.47},
                 {6, 6, SLIDESTAR_SPIRAL, 1.5},
                 {10, 10, SLIDESTAR_BLANK_LAST, 1.65},
                 {8, 3, SLIDESTAR_BLANK_LAST, 1.7}};
    Puzzle *puzzle = named_puzzle(cases[_i].rows, cases[_i].columns, WRAP_NONE, cases[_i].goal);
    Random random = {1};
    int length = 0, bound = 0;
    for (int sample = 0; sample < 5; sample++) {
        Tile tiles[100];
        random_position(puzzle, &random, tiles);
        length += cost_of_pass(puzzle, tiles, 200);
        bound += manhattan_distance(puzzle, tiles);
    }
    ck_assert_double_le(length, cases[_i].max_ratio * bound);
    free(puzzle);
}
END_TEST

START_TEST(counting_runs_beats_recounting) {
    Puzzle *puzzle = named_puzzle(6, 6, WRAP_NONE, SLIDESTAR_BLANK_LAST);
    Tile tiles[36];
    random_position(puzzle, &(Random){1}, tiles);
    Task task = task_for(puzzle, tiles);
    Result single = checked_pass(&task, 200);
    puzzle->is_multi_tile = true;
    ck_assert_double_lt(cost_of_pass(puzzle, tiles, 200),
                        0.9 * puzzle_cost(puzzle, single.best.moves, single.best.count));
    result_release(&single);
    free(puzzle);
}
END_TEST

/* With all the time in the world, the search ends once the memory allows no wider beam in either direction. The smaller
 * limit has no room for the guide, so placing takes over. */
START_TEST(the_beam_keeps_to_the_memory_limit) {
    Random random = {_i};
    Puzzle *puzzle = shuffled_puzzle(&random, 4, 6, WRAP_NONE);
    Tile tiles[24];
    random_position(puzzle, &random, tiles);
    Task task = task_for(puzzle, tiles);
    task.want = WANT_SHORT;
    task.limits.deadline = 1e18;
    task.limits.max_memory = _i ? 5 << 19 : 1 << 19;
    Result result = {0};
    ck_assert_int_eq(beam_method.run(&task, &result, &(Error){0}), OUTCOME_UNPROVEN);
    assert_solves(puzzle, tiles, result.best.moves, result.best.count);
    ck_assert_uint_le(result.peak_memory, task.limits.max_memory);
    ck_assert_uint_gt(result.peak_memory, task.limits.max_memory / 2);
    result_release(&result);
    free(puzzle);
}
END_TEST

START_TEST(every_shape_and_goal_is_solved) {
    Random random = {_i};
    for (int columns = 1; columns <= 12; columns++) {
        Puzzle *puzzle = shuffled_puzzle(&random, _i, columns, columns % 4 ? WRAP_NONE : WRAP_BOTH);
        puzzle->is_multi_tile = random_below(&random, 3) == 0;
        Tile tiles[144];
        walk_from_goal(puzzle, &random, columns % 5 ? 1000 : 0, tiles);
        Task task = task_for(puzzle, tiles);
        task.limits.deadline = 0;
        Result result = {0};
        ck_assert_int_eq(beam_method.run(&task, &result, &(Error){0}), OUTCOME_UNPROVEN);
        assert_solves(puzzle, tiles, result.best.moves, result.best.count);
        result_release(&result);
        free(puzzle);
    }
}
END_TEST

TEST_SUITE("learned") {
    TCase *tests = test_case(suite, "learned", "");
    tcase_add_loop_test(tests, a_move_changes_the_features_that_it_lists, 2, 11);
    tcase_add_test(tests, the_built_in_guides_are_sound);
    tcase_add_test(tests, a_guide_is_unpacked_once);
    tcase_add_test(tests, counting_runs_beats_recounting);
    tcase_add_loop_test(test_case(suite, "threads", "threads"), kernels_and_threads_give_the_same_moves, 0, 2);
    tests = test_case(suite, "lengths", "large");
    tcase_add_loop_test(tests, random_boards_come_near_their_manhattan_distance, 0, 5);
    tcase_add_loop_test(tests, the_beam_keeps_to_the_memory_limit, 0, 2);
    tcase_add_loop_test(tests, every_shape_and_goal_is_solved, 2, 13);
}
