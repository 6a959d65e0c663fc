/* NULL and values out of range, as a binding in another language may pass them. */
#include <math.h>
#include <string.h>

#include "src/slidestar.h"
#include "tests/support.h"

/* Makes a call once for each argument that is marked with MAY_LACK, with NULL for that one. */
#define MAY_LACK(pointer) (lacks() ? NULL : (pointer))
#define REFUSES_NULL(call)                                                                                             \
    for (lacking = 0, marked = 0; lacking == 0 || lacking < marked; lacking++) {                                       \
        marked = 0;                                                                                                    \
        slidestar_status status = call;                                                                                \
        ck_assert_int_eq(status, SLIDESTAR_BAD_ARGUMENT);                                                              \
    }

static int lacking, marked;

static bool lacks(void) {
    return marked++ == lacking;
}

static const uint16_t solved[] = {1, 2, 3, 0};
static const slidestar_position board = {2, 2, solved};

START_TEST(null_is_refused) {
    slidestar_solver *solver = slidestar_new();
    slidestar_result *result;
    slidestar_solvability *solvability;
    slidestar_census *census;
    slidestar_grades *grades;
    slidestar_position *parsed;
    uint16_t tiles[4];
    uint64_t number = 0;
    char *text;
#define SOLVER MAY_LACK(solver)
#define POSITION MAY_LACK(&board)
    REFUSES_NULL(slidestar_set_goal_position(SOLVER, POSITION, NULL));
    REFUSES_NULL(slidestar_set_cache(SOLVER, "tables", NULL));
    REFUSES_NULL(slidestar_set_checkpoint(SOLVER, "file", NULL));
    REFUSES_NULL(slidestar_add_table(SOLVER, MAY_LACK("file"), NULL));
    REFUSES_NULL(slidestar_validate_settings(SOLVER, NULL));
    REFUSES_NULL(slidestar_solve(SOLVER, POSITION, MAY_LACK(&result), NULL));
    REFUSES_NULL(slidestar_suggest(SOLVER, POSITION, MAY_LACK(&result), NULL));
    REFUSES_NULL(slidestar_shorten(SOLVER, POSITION, MAY_LACK(""), MAY_LACK(&result), NULL));
    REFUSES_NULL(slidestar_review(SOLVER, POSITION, MAY_LACK(""), MAY_LACK(&grades), NULL));
    REFUSES_NULL(slidestar_hint(SOLVER, POSITION, MAY_LACK(&text), NULL));
    REFUSES_NULL(slidestar_list_solutions(SOLVER, POSITION, NULL, NULL, MAY_LACK(&number), NULL));
    REFUSES_NULL(slidestar_check(SOLVER, POSITION, MAY_LACK(&solvability), NULL));
    REFUSES_NULL(slidestar_take_census(SOLVER, 2, 2, -1, MAY_LACK(&census), NULL));
    REFUSES_NULL(slidestar_get_goal(SOLVER, 2, 2, MAY_LACK(tiles), NULL));
    REFUSES_NULL(slidestar_play(SOLVER, POSITION, MAY_LACK(""), MAY_LACK(tiles), NULL, NULL));
    REFUSES_NULL(slidestar_grade(SOLVER, POSITION, MAY_LACK(""), MAY_LACK(&(int){0}), NULL));
    REFUSES_NULL(slidestar_scramble(SOLVER, 2, 2, -1, MAY_LACK(&number), MAY_LACK(tiles), NULL));
    REFUSES_NULL(
        slidestar_scramble_between(SOLVER, 2, 2, 1, 3, MAY_LACK(&number), MAY_LACK(tiles), MAY_LACK(&(int){0}), NULL));
    REFUSES_NULL(slidestar_parse_position(MAY_LACK("1 2/3 0"), 0, 0, MAY_LACK(&parsed), NULL));
    REFUSES_NULL(slidestar_format_position(POSITION, MAY_LACK(&text), NULL));
    REFUSES_NULL(slidestar_format_moves(SOLVER, POSITION, MAY_LACK(""), 0, MAY_LACK(&text), NULL));
    REFUSES_NULL(slidestar_parse_moves(SOLVER, POSITION, MAY_LACK(""), 0, MAY_LACK(&text), NULL, NULL));

    slidestar_rubik15 frame = slidestar_rubik15_get_goal(SLIDESTAR_RUBIK15_TOP);
    slidestar_rubik15_facts facts;
    REFUSES_NULL(slidestar_rubik15_parse(MAY_LACK(""), MAY_LACK(&frame), NULL));
    REFUSES_NULL(slidestar_rubik15_check(MAY_LACK(&frame), MAY_LACK(&facts), NULL));
    REFUSES_NULL(slidestar_rubik15_play(MAY_LACK(&frame), MAY_LACK(""), NULL, NULL));
    REFUSES_NULL(slidestar_rubik15_solve(SOLVER, MAY_LACK(&frame), 0, MAY_LACK(&result), NULL));
    REFUSES_NULL(slidestar_rubik15_solve_by_hand(MAY_LACK(&frame), 0, NULL, NULL, MAY_LACK(&result), NULL));
    REFUSES_NULL(slidestar_rubik15_make_magic(SOLVER, MAY_LACK(&frame), NULL, false, MAY_LACK(&result), NULL));

    slidestar_error error;
    result = &(slidestar_result){0};
    ck_assert_int_eq(slidestar_solve(NULL, &board, &result, &error), SLIDESTAR_BAD_ARGUMENT);
    ck_assert_str_eq(error.message, "slidestar_solve was given NULL where it needs a pointer");
    ck_assert_ptr_null(result);
    ck_assert_int_eq(slidestar_solve(solver, &(slidestar_position){2, 2, NULL}, &result, NULL), SLIDESTAR_BAD_ARGUMENT);
    ck_assert_uint_eq(slidestar_solve_batch(solver, &board, 1, NULL, NULL), 0);
    ck_assert_uint_eq(slidestar_solve_pairs(solver, &board, &board, 1, NULL, NULL), 0);
    ck_assert_int_eq(slidestar_reader_set_blank(NULL, "x", NULL), SLIDESTAR_BAD_ARGUMENT);
    ck_assert_int_eq(slidestar_reader_restart(NULL, 0, 0, NULL), SLIDESTAR_BAD_ARGUMENT);
    slidestar_free(solver);
}

START_TEST(what_has_no_status_does_nothing) {
    slidestar_cancel(NULL);
    slidestar_resume(NULL);
    slidestar_free(NULL);
    slidestar_release(NULL);
    slidestar_reader_expect_pairs(NULL);
    slidestar_reader_finish(NULL);
    slidestar_reader_free(NULL);
    ck_assert_ptr_null(slidestar_clone(NULL));
    ck_assert_ptr_null(slidestar_reader_new(0, 0, false, NULL, NULL));
    ck_assert(!slidestar_reader_feed(NULL, "1", 1));
    ck_assert(!slidestar_reader_pause(NULL));
    ck_assert_int_eq(slidestar_label_role(NULL), SLIDESTAR_ROLE_NONE);
    ck_assert_uint_eq(slidestar_rubik15_count_cells(NULL), 0);
    ck_assert_int_eq(slidestar_rubik15_list_magic(NULL), 0);
    slidestar_rubik15 frames[] = {slidestar_rubik15_scramble(NULL), slidestar_rubik15_get_goal(2)};
    for (int index = 0; index < 2; index++)
        ck_assert_int_eq(slidestar_rubik15_play(&frames[index], "", NULL, NULL), SLIDESTAR_BAD_INPUT);
}

START_TEST(setters_refuse_no_solver_and_values_out_of_range) {
    slidestar_solver *solver = _i ? slidestar_new() : NULL;
    int beyond = _i == 0 ? 0 : _i == 1 ? -1 : 1 << 20;
    const slidestar_status statuses[] = {slidestar_set_goal(solver, beyond),
                                         slidestar_set_wrap(solver, beyond),
                                         slidestar_set_numbering(solver, (slidestar_numbering){.first = beyond}),
                                         slidestar_set_metric(solver, beyond),
                                         slidestar_set_algorithm(solver, beyond),
                                         slidestar_set_heuristic(solver, beyond),
                                         slidestar_set_threads(solver, beyond),
                                         slidestar_set_time_limit(solver, _i == 2 ? NAN : (double)beyond),
                                         slidestar_set_cache(solver, "", NULL),
                                         slidestar_set_checkpoint(solver, "", NULL),
                                         slidestar_set_fast(NULL, true),
                                         slidestar_set_proof_only(NULL, true),
                                         slidestar_set_hints(NULL, true),
                                         slidestar_set_memory_limit(NULL, 0),
                                         slidestar_set_observer(NULL, NULL, NULL),
                                         slidestar_set_canceller(NULL, NULL, NULL)};
    for (size_t index = 0; index < sizeof statuses / sizeof *statuses; index++)
        ck_assert_msg(statuses[index] == SLIDESTAR_BAD_ARGUMENT, "setter %zu", index);
    slidestar_free(solver);
}

START_TEST(each_status_has_a_name_and_the_code_of_that_name) {
    const slidestar_status codes[] = {SLIDESTAR_OK,
                                      SLIDESTAR_BAD_ARGUMENT,
                                      SLIDESTAR_BAD_INPUT,
                                      SLIDESTAR_ILLEGAL_MOVE,
                                      SLIDESTAR_NO_SOLUTION,
                                      SLIDESTAR_CANCELLED,
                                      SLIDESTAR_TIME_LIMIT,
                                      SLIDESTAR_MEMORY_LIMIT,
                                      SLIDESTAR_OUT_OF_REACH,
                                      SLIDESTAR_NO_MEMORY,
                                      SLIDESTAR_FILE_ERROR,
                                      SLIDESTAR_TABLE_DAMAGED,
                                      SLIDESTAR_TABLE_VERSION,
                                      SLIDESTAR_TABLE_FOREIGN,
                                      SLIDESTAR_CHECKPOINT_DAMAGED,
                                      SLIDESTAR_CHECKPOINT_VERSION,
                                      SLIDESTAR_CHECKPOINT_FOREIGN,
                                      SLIDESTAR_INTERNAL_ERROR,
                                      -1,
                                      1000};
    char names[512], *end = names;
    for (size_t index = 0; index < sizeof codes / sizeof *codes; index++)
        end = stpcpy(stpcpy(end, " "), slidestar_status_name((slidestar_status)codes[index]));
    ck_assert_str_eq(names, " ok bad-argument bad-input illegal-move no-solution cancelled time-limit memory-limit"
                            " out-of-reach no-memory file-error table-damaged table-version table-foreign"
                            " checkpoint-damaged checkpoint-version checkpoint-foreign internal-error unknown unknown");
}

TEST_SUITE("arguments") {
    TCase *tests = test_case(suite, "arguments", "");
    tcase_add_test(tests, null_is_refused);
    tcase_add_test(tests, what_has_no_status_does_nothing);
    tcase_add_loop_test(tests, setters_refuse_no_solver_and_values_out_of_range, 0, 3);
    tcase_add_test(tests, each_status_has_a_name_and_the_code_of_that_name);
}
