/* One position's way from the caller to its result: validate, test solvability, search, replay. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"
#include "src/api/solver.h"
#include "src/puzzle/solvability.h"
#include "src/search/multi/runs.h"

/* In the solver's metric. */
static int length_of(const slidestar_solver *solver, const Answer *answer) {
    return solver->is_multi_tile ? runs_count(answer->moves, answer->length) : answer->length;
}

static bool replays(const slidestar_solver *solver, const Problem *problem, const Solution *solution) {
    const Answer *answer = &solution->answer;
    int excess = length_of(solver, answer) - answer->lower_bound;
    if (excess < 0 || (excess > 0 && solution->outcome == OUTCOME_OPTIMAL))
        return false;
    Tile tiles[MOST_CELLS];
    memcpy(tiles, problem->tiles, problem->puzzle->cells * sizeof *tiles);
    return puzzle_play(problem->puzzle, tiles, answer->moves, answer->length) == answer->length &&
           puzzle_is_goal(problem->puzzle, tiles);
}

/* The caller's own position, or one that a hint or a deal asks about: there only a proof is of use. */
typedef enum { FOR_CALLER, FOR_GAUGE } Purpose;

static bool search(slidestar_solver *solver, Problem problem, Purpose purpose, size_t positions_waiting,
                   Solution *solution, Error *error) {
    *solution = (Solution){0};
    Request request;
    if (!solver_request(solver, problem.watch, &request, error))
        return false;
    request.positions_waiting = positions_waiting;
    if (purpose == FOR_CALLER) {
        request.takes_any = true;
        request.is_fast = solver->is_fast;
        request.checkpoint = solver->checkpoint;
    } else if (request.algorithm == ALGORITHM_BEAM) {
        request.algorithm = ALGORITHM_AUTO;
    }
    problem.memory_limit = request.supply.memory_limit;
    Planner *planner = &solver->planner;
    if (!(solver->is_multi_tile
              ? multi_planner_solve(&solver->multi_planner, planner, &request, &problem, solution, error)
              : planner_solve(planner, &request, &problem, solution, error)))
        return false;
    if (!solution->answer.moves || replays(solver, &problem, solution))
        return true;
    free(solution->answer.moves);
    solution->answer.moves = NULL;
    return FAIL(error, ERROR_INTERNAL,
                "the solution found misses the goal or contradicts its bound: a table is damaged, or it is a bug");
}

bool solver_search(slidestar_solver *solver, const Puzzle *puzzle, const Tile *tiles, int shortest, int longest,
                   Watch *watch, Solution *solution, Error *error) {
    solver->planner.busy_threads++;
    bool searched =
        search(solver, (Problem){puzzle, tiles, shortest, longest, .watch = watch}, FOR_GAUGE, 0, solution, error);
    solver->planner.busy_threads--;
    return searched;
}

/* A result in one block with its strings. */
static slidestar_result *result_new(slidestar_result result, const uint8_t *moves, size_t length, Error *error) {
    slidestar_result *block = malloc(sizeof result + length + strlen(result.message) + strlen(result.partition) + 3);
    if (!block) {
        error_no_memory(error);
        return NULL;
    }
    *block = result;
    char *text = (char *)(block + 1);
    block->moves = text;
    for (size_t index = 0; index < length; index++)
        *text++ = MOVE_LETTERS[moves[index]];
    *text++ = '\0';
    block->message = text;
    text = stpcpy(text, result.message) + 1;
    block->partition = text;
    stpcpy(text, result.partition);
    return block;
}

static slidestar_result *unsolvable_result(const slidestar_solver *solver, const slidestar_position *position,
                                           const Watch *watch, Error *error) {
    slidestar_solvability *solvability;
    if (slidestar_check(solver, position, &solvability, NULL) != SLIDESTAR_OK) {
        error_no_memory(error);
        return NULL;
    }
    slidestar_result *result = result_new((slidestar_result){.verdict = SLIDESTAR_UNSOLVABLE,
                                                             .length = -1,
                                                             .message = solvability->reason,
                                                             .algorithm = "none",
                                                             .heuristic = "none",
                                                             .partition = "",
                                                             .seconds = clock_now() - watch->start},
                                          NULL, 0, error);
    free(solvability);
    return result;
}

static const char *limit_reached(const Solution *solution, const Watch *watch) {
    if (solution->outcome == OUTCOME_OPTIMAL || solution->outcome == OUTCOME_UNPROVEN)
        return "";
    if (solution->outcome == OUTCOME_FULL)
        return "the memory limit was reached";
    return *watch->cancelled ? "the search was cancelled" : "the time limit was reached";
}

static const char *name_heuristic(const Solution *solution, bool is_multi_tile) {
    return is_multi_tile && solution->heuristic == HEURISTIC_AUTO ? "crossings" : heuristic_name(solution->heuristic);
}

static slidestar_result *search_result(const slidestar_solver *solver, const Solution *solution, const Watch *watch,
                                       Error *error) {
    static const char *const algorithms[] = {"tuned", "ida", "astar", "bfs", "iddfs", "beam"};
    const Answer *answer = &solution->answer;
    bool is_optimal = solution->outcome == OUTCOME_OPTIMAL;
    slidestar_result result = {.verdict = is_optimal      ? SLIDESTAR_OPTIMAL
                                          : answer->moves ? SLIDESTAR_SOLVED
                                                          : SLIDESTAR_LIMIT,
                               .length = answer->moves ? length_of(solver, answer) : -1,
                               .lower_bound = answer->lower_bound,
                               .message = limit_reached(solution, watch),
                               .algorithm = algorithms[solution->algorithm],
                               .heuristic = name_heuristic(solution, solver->is_multi_tile),
                               .partition = solution->tables ? solution->tables->partition.name : "",
                               .nodes = answer->nodes,
                               .expanded = answer->expanded,
                               .seconds = clock_now() - watch->start,
                               .setup_seconds = solution->setup_seconds,
                               .peak_memory = answer->peak_memory,
                               .table_memory = solution->tables ? table_set_bytes(solution->tables) : 0};
    return result_new(result, answer->moves, answer->moves ? answer->length : 0, error);
}

slidestar_result *solver_solve(slidestar_solver *solver, const slidestar_position *position, size_t positions_waiting,
                               Error *error) {
    Watch watch = solver_watch(solver);
    Puzzle *puzzle = solver_puzzle_of(solver, position, error);
    if (!puzzle)
        return NULL;
    slidestar_result *result = NULL;
    Solution solution;
    if (!puzzle_is_solvable(puzzle, position->tiles)) {
        result = unsolvable_result(solver, position, &watch, error);
    } else if (search(solver, (Problem){puzzle, position->tiles, .longest = INT_MAX, .watch = &watch}, FOR_CALLER,
                      positions_waiting, &solution, error)) {
        result = search_result(solver, &solution, &watch, error);
        free(solution.answer.moves);
    }
    free(puzzle);
    return result;
}

slidestar_status slidestar_solve(slidestar_solver *solver, const slidestar_position *position,
                                 slidestar_result **result, slidestar_error *error) {
    Error cause;
    solver->planner.busy_threads++;
    *result = solver_solve(solver, position, 0, &cause);
    solver->planner.busy_threads--;
    return *result ? SLIDESTAR_OK : api_fail(&cause, error);
}
