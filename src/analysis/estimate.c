#include "src/analysis/estimate.h"

#include "src/puzzle/solvability.h"
#include "src/search/learned/guided.h"

enum { MAX_CELLS_FOR_TABLES_UNASKED = 16 };

static HeuristicKind choose_heuristic(const Puzzle *puzzle, bool is_solvable) {
    bool is_general = puzzle_needs_general_tables(puzzle);
    bool takes_tables = is_general ? grid_takes_tables(puzzle->rows, puzzle->columns) : puzzle_takes_tables(puzzle);
    if (puzzle->is_multi_tile)
        return HEURISTIC_AUTO;
    if (is_solvable && takes_tables && puzzle->cells <= MAX_CELLS_FOR_TABLES_UNASKED)
        return HEURISTIC_PDB;
    return is_general ? HEURISTIC_MANHATTAN : HEURISTIC_LINEAR_CONFLICT;
}

/* IDA* begins by taking h as its bound. Told that no cost is of interest, it does nothing else, so an estimate is
 * always the value that a search would start from. */
static bool find_first_bound(const Request *request, const Puzzle *puzzle, const Tile *tiles, Result *result,
                             Error *error) {
    SolveSettings settings = *request->settings;
    bool wants_tables = settings.heuristic == HEURISTIC_PDB || settings_name_tables(&settings) ||
                        request->state->store.given.partition.count;
    bool is_solvable = puzzle_is_solvable(puzzle, tiles);
    if (wants_tables && puzzle->is_multi_tile)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "in the multi-tile metric an estimate takes no tables");
    if (wants_tables && !is_solvable)
        return FAIL(error, SLIDESTAR_NO_SOLUTION, "the position is unsolvable, and tables have no value for it");
    if (settings.heuristic == HEURISTIC_AUTO && !wants_tables)
        settings.heuristic = choose_heuristic(puzzle, is_solvable);
    settings.algorithm = SLIDESTAR_IDA;
    settings.is_fast = false;
    settings.tolerance = 0;
    settings.checkpoint = NULL;
    Request own = *request;
    own.settings = &settings;
    Outcome outcome = solve_problem(&own, &(Problem){.puzzle = puzzle, .start = tiles, .max_cost = -1}, result, error);
    if (outcome == OUTCOME_ERROR)
        return false;
    /* A search goes on without tables that are out of reach, unless they were named. An estimate would then be of
     * another heuristic. */
    bool lacks_tables = wants_tables && !result->tables && !settings_name_tables(&settings);
    if (outcome != OUTCOME_TIME_LIMIT && outcome != OUTCOME_MEMORY_LIMIT && lacks_tables)
        outcome =
            isfinite(own.limits.deadline) || limits_cancelled(&own.limits) ? OUTCOME_TIME_LIMIT : OUTCOME_MEMORY_LIMIT;
    return outcome == OUTCOME_OPTIMAL || outcome == OUTCOME_EXHAUSTED ||
           FAIL_AT_LIMIT(error, outcome, &own.limits, " before the tables were ready");
}

static bool ask_guide(const Request *request, const Problem *problem, Estimation *estimation, Error *error) {
    const Puzzle *puzzle = problem->puzzle;
    if (puzzle_rules(puzzle) || puzzle->rows < 2 || puzzle->columns < 2 || !guide_fits(puzzle))
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                    "the learned heuristic needs the classic rules, and sides of 2 to %d", GUIDE_MAX_SIDE);
    const Guide *guide;
    if (!guide_store_get(&request->state->guides, puzzle->rows, puzzle->columns, request->limits.max_memory, &guide))
        return FAIL_MEMORY(error);
    if (!guide)
        return FAIL_AT_LIMIT(error, OUTCOME_MEMORY_LIMIT, &request->limits, "");
    *estimation =
        (Estimation){.value = guided_estimate(problem, guide), .heuristic = heuristic_name(HEURISTIC_LEARNED)};
    return true;
}

bool estimate_position(const Request *request, const Puzzle *puzzle, const Tile *tiles, Estimation *estimation,
                       Error *error) {
    if (request->settings->heuristic == HEURISTIC_LEARNED)
        return ask_guide(request, &(Problem){.puzzle = puzzle, .start = tiles}, estimation, error);
    Result result = {0};
    bool is_known = find_first_bound(request, puzzle, tiles, &result, error);
    *estimation = (Estimation){.value = (double)result.lower_bound, .heuristic = result.heuristic};
    result_release(&result);
    return is_known;
}
