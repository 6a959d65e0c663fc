/* Pins which methods run for each kind of board and settings. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/puzzle/random_position.h"
#include "src/solve/schedule.h"
#include "src/text/rules.h"
#include "tests/support.h"

enum { TEXT_SIZE = 512 };

#define APPEND(text, ...) snprintf((text) + strlen(text), TEXT_SIZE - strlen(text), __VA_ARGS__)

static void describe(const Stage *stages, char *text) {
    static const char *const conditions[] = {"",          "if no solution, ", "if gave up, ",
                                             "if long, ", "if not long, ",    "if time, "};
    static const char *const tables[] = {"", " + files", " + tiers", " + tables"};
    static const char *const wants[] = {"", " (both)", " (short)", " (first)"};
    for (const Stage *stage = stages; stage->method; stage++) {
        APPEND(text, "%s%s%s%s", stage == stages ? "" : "; ", conditions[stage->condition],
               stage->is_classic ? "classic " : "", stage->method->name);
        if (stage->heuristic != HEURISTIC_AUTO)
            APPEND(text, " %s", heuristic_name(stage->heuristic));
        APPEND(text, "%s%s", tables[stage->tables], wants[stage->want]);
        if (stage->max_nodes)
            APPEND(text, " to %d nodes", (int)stage->max_nodes);
        if (stage->time_share > 0)
            APPEND(text, " for %.0f%%", 100 * stage->time_share);
    }
}

static const struct {
    int rows, columns;
    SolveSettings settings;
    const char *stages;
} cases[] = {
    {4, 4, {0}, "engine manhattan + tiers; if gave up, ida manhattan + tiers"},
    {4, 4, {.heuristic = HEURISTIC_MANHATTAN}, "engine manhattan; if gave up, ida manhattan"},
    {4, 4, {.heuristic = HEURISTIC_PDB}, "engine manhattan + tables; if gave up, ida manhattan + tables"},
    {4, 4, {.heuristic = HEURISTIC_MISPLACED}, "ida misplaced"},
    {4, 4, {.algorithm = SLIDESTAR_ASTAR}, "astar linear-conflict + tables"},
    {4, 4, {.algorithm = SLIDESTAR_BFS}, "astar none"},
    {4, 4, {.is_fast = true}, "engine manhattan + tiers (first); if no solution, beam (first)"},
    {4, 4, {.wrap = WRAP_BOTH}, "ida linear-conflict"},
    {4, 4, {.wrap = WRAP_BOTH, .is_fast = true}, "ida linear-conflict (first) to 100000 nodes; beam (first)"},
    {5,
     5,
     {0},
     "engine manhattan + tiers (both); if gave up, ida manhattan + tiers (both); if no solution, beam (first)"},
    {5, 5, {.is_proof_only = true}, "engine manhattan + tiers; if gave up, ida manhattan + tiers"},
    {5, 5, {.algorithm = SLIDESTAR_IDA}, "ida linear-conflict (both)"},
    {5, 5, {.algorithm = SLIDESTAR_BEAM, .time_limit = 1}, "engine manhattan to 100000 nodes; beam (short)"},
    {3,
     6,
     {.time_limit = 1},
     "engine manhattan + tiers (both) to 100000 nodes; beam (first); "
     "if long, beam (short) to 30000000 nodes for 25%; if time, engine manhattan + tiers (both); "
     "if gave up, ida manhattan + tiers (both)"},
    {3,
     6,
     {.checkpoint = "file"},
     "engine manhattan + tiers (both); if gave up, ida manhattan + tiers (both); if no solution, beam (first)"},
    {6,
     6,
     {0},
     "ida linear-conflict (both) to 100000 nodes; if long, beam (short); if not long, beam (short) for 25%; "
     "if time, ida linear-conflict (both)"},
    {6, 6, {.is_proof_only = true}, "ida linear-conflict"},
    {6, 6, {.algorithm = SLIDESTAR_BEAM}, "ida linear-conflict (first) to 100000 nodes; beam (short)"},
    {4,
     4,
     {.tolerance = 1.5},
     "engine manhattan + tiers (both); if gave up, ida manhattan + tiers (both); if no solution, beam (first)"},
    {5,
     5,
     {.tolerance = 1.5},
     "engine manhattan + tiers (both) to 100000 nodes; beam (first); engine manhattan + tiers (both); if gave up, ida "
     "manhattan + tiers (both)"},
    {4, 4, {.named_goal = SLIDESTAR_ROWS}, "general ida + tiers; classic beam (first)"},
    {4, 4, {.named_goal = SLIDESTAR_ROWS, .algorithm = SLIDESTAR_BFS}, "general astar none"},
    {4,
     4,
     {.named_goal = SLIDESTAR_ROWS, .is_fast = true},
     "general ida + tiers to 1000000 nodes; classic beam (first)"},
    {5,
     5,
     {.named_goal = SLIDESTAR_ROWS},
     "general ida + tiers to 1000000 nodes; classic beam (first); general ida + tiers"},
    {6,
     6,
     {.named_goal = SLIDESTAR_ROWS, .time_limit = 1},
     "general ida to 100000 nodes; classic beam (short) for 75%; general ida"},
    {4, 4, {.has_plain_tables = true, .heuristic = HEURISTIC_PDB, .algorithm = SLIDESTAR_IDA}, "general ida + tables"},
    {6, 6, {.is_multi_tile = true, .tolerance = 3}, "multi to 20000 nodes; beam (first); multi"},
    {6, 6, {.is_multi_tile = true}, "multi to 20000 nodes; beam (first); multi"},
    {4, 4, {.is_multi_tile = true}, "multi + tiers; beam (first)"},
    {4, 4, {.is_multi_tile = true, .algorithm = SLIDESTAR_IDDFS}, "multi none"},
    {4, 4, {.is_multi_tile = true, .is_fast = true}, "multi + tiers to 4000000 nodes; beam (first)"},
    {5, 5, {.is_multi_tile = true, .is_fast = true, .time_limit = 100}, "multi to 20000 nodes; beam (first)"},
    {10, 10, {.is_multi_tile = true, .time_limit = 1}, "multi for 25%; beam (short)"},
};

START_TEST(each_case_has_its_stages) {
    const SolveSettings *settings = &cases[_i].settings;
    Puzzle *puzzle = named_puzzle(cases[_i].rows, cases[_i].columns, settings->wrap, SLIDESTAR_BLANK_LAST);
    puzzle->is_multi_tile = settings->is_multi_tile;
    ck_assert(rules_apply(&(Rules){0}, settings->named_goal, puzzle, &(Error){0}));
    Tile tiles[MAX_CELLS];
    random_position(puzzle, &(Random){1}, tiles);
    Schedule schedule;
    ck_assert(schedule_make(&schedule, settings, &(Problem){puzzle, tiles, INT_MAX}, settings->time_limit > 0,
                            &(Partition){0}, &(Error){0}));
    char text[TEXT_SIZE] = "";
    describe(schedule.stages, text);
    ck_assert_str_eq(text, cases[_i].stages);
    free(puzzle);
}

START_TEST(a_rule_that_a_method_does_not_list_is_refused) {
    const Method method = {.name = "ringwise", .rules = RULE_JOINED_EDGES};
    const Stage stages[] = {{.method = &method}, {0}};
    Error error;
    ck_assert(schedule_check_rules(stages, RULE_JOINED_EDGES, &error));
    ck_assert(!schedule_check_rules(stages, RULE_JOINED_EDGES | 1U << 30, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "ringwise"));
}

TEST_SUITE("schedule") {
    TCase *tests = test_case(suite, "schedule", "");
    tcase_add_loop_test(tests, each_case_has_its_stages, 0, sizeof cases / sizeof *cases);
    tcase_add_test(tests, a_rule_that_a_method_does_not_list_is_refused);
}
