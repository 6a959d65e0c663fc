#include "src/search/planner.h"

#include <stdlib.h>

#include "platform/clock.h"
#include "src/search/astar.h"
#include "src/search/ida.h"

/* A node of a textbook search with tables costs as much as this many of the engine's. */
enum { TEXTBOOK_NODE_COST = 10 };

/* The work on one position. */
typedef struct {
    Planner *planner;
    const Request *request;
    Problem problem;
    Solution *solution;
    Error *error;
} Plan;

void planner_init(Planner *planner) {
    shelf_init(&planner->shelf);
    planner->ladders = NULL;
    planner->busy_threads = 0;
}

void planner_release(Planner *planner) {
    ladders_release(&planner->ladders);
    shelf_release(&planner->shelf);
}

static bool is_uninformed(Algorithm algorithm) {
    return algorithm == ALGORITHM_BFS || algorithm == ALGORITHM_IDDFS;
}

bool planner_accepts(const Planner *planner, Algorithm algorithm, HeuristicKind heuristic, Error *error) {
    bool has_files = planner->shelf.given.partition.count > 0;
    if (is_uninformed(algorithm) && (heuristic != HEURISTIC_AUTO || has_files)) {
        return FAIL(error, ERROR_ARGUMENT, "%s takes no heuristic; with one it is %s",
                    algorithm == ALGORITHM_BFS ? "bfs" : "iddfs", algorithm == ALGORITHM_BFS ? "astar" : "ida");
    }
    if (has_files && heuristic != HEURISTIC_AUTO && heuristic != HEURISTIC_PDB)
        return FAIL(error, ERROR_ARGUMENT, "table files were given, but the heuristic is %s",
                    heuristic_name(heuristic));
    return true;
}

/* What is left of the problem: the bound is as far as it has been proven, and the tables have taken their memory. */
static Problem remaining_problem(const Plan *plan) {
    Problem problem = plan->problem;
    size_t held = plan->planner->shelf.bytes;
    problem.memory_limit = problem.memory_limit > held ? problem.memory_limit - held : 0;
    problem.shortest = plan->solution->answer.lower_bound;
    return problem;
}

static void record_method(Solution *solution, Algorithm algorithm, HeuristicKind kind, const TableSet *set) {
    solution->algorithm = algorithm;
    solution->heuristic = kind;
    solution->tables = kind == HEURISTIC_PDB ? set : NULL;
}

static bool fail_damaged(Error *error) {
    return FAIL(error, ERROR_TABLE_DAMAGED, "a table holds wrong values; pdb-builder verify will tell which");
}

/* `set` is only for HEURISTIC_PDB. */
static bool run_textbook(Plan *plan, Algorithm algorithm, HeuristicKind kind, const TableSet *set) {
    Problem problem = remaining_problem(plan);
    Patterns patterns;
    if (set) {
        patterns_init(&patterns, problem.puzzle, set);
        Reading reading;
        for (int view = 0; view < patterns.frame.views; view++) {
            if (!patterns_read(&patterns, problem.tiles, view, &reading))
                return fail_damaged(plan->error);
        }
    }
    Heuristic *heuristic = heuristic_new(problem.puzzle, kind, set ? &patterns : NULL);
    if (!heuristic)
        return FAIL_MEMORY(plan->error);
    record_method(plan->solution, algorithm, kind, set);
    bool is_best_first = algorithm == ALGORITHM_ASTAR || algorithm == ALGORITHM_BFS;
    plan->solution->outcome = (is_best_first ? astar_search : ida_search)(&problem, heuristic, &plan->solution->answer);
    free(heuristic);
    return true;
}

/* With an empty set the heuristic is Manhattan distance. */
static bool run_engine(Plan *plan, const TableSet *set, uint64_t allowance) {
    Problem problem = remaining_problem(plan);
    const Supply *supply = &plan->request->supply;
    Engine engine = {
        set, 1, supply->kernel, supply->threads, &plan->planner->busy_threads, allowance, ENGINE_SLICE_NODES};
    record_method(plan->solution, ALGORITHM_AUTO, set->partition.count ? HEURISTIC_PDB : HEURISTIC_MANHATTAN, set);
    switch (engine_search(&engine, &problem, &plan->solution->outcome, &plan->solution->answer)) {
    case ENGINE_TABLE_WRONG:
        return fail_damaged(plan->error);
    case ENGINE_TOO_DEEP:
        return run_textbook(plan, ALGORITHM_IDA, plan->solution->heuristic, plan->solution->tables);
    default:
        return true;
    }
}

static bool run_with_tables(Plan *plan, const TableSet *set, uint64_t allowance) {
    Algorithm algorithm = plan->request->algorithm;
    return algorithm == ALGORITHM_AUTO ? run_engine(plan, set, allowance)
                                       : run_textbook(plan, algorithm, HEURISTIC_PDB, set);
}

static bool run_with_files(Plan *plan) {
    const TableSet *set = &plan->planner->shelf.given;
    const Pattern *pattern = &set->partition.patterns[0];
    const Puzzle *puzzle = plan->problem.puzzle;
    if (pattern->rows * pattern->columns != puzzle->cells ||
        (pattern->rows != puzzle->rows && pattern->rows != puzzle->columns)) {
        return FAIL(plan->error, ERROR_TABLE_FOREIGN, "the tables are for another board: %dx%d, not %dx%d",
                    pattern->rows, pattern->columns, puzzle->rows, puzzle->columns);
    }
    Frame frame = puzzle_frame(puzzle);
    if (!pattern_is_in_frame(pattern, &frame))
        return FAIL(plan->error, ERROR_TABLE_FOREIGN, "the tables are for a goal with another home for the blank");
    return run_with_tables(plan, set, NO_PRICE);
}

static bool climb(Plan *plan, Ladder *ladder, Rung *rung) {
    double start = clock_now();
    bool climbed = ladder_climb(ladder, rung, &plan->planner->shelf, &plan->request->supply, plan->error);
    plan->solution->setup_seconds += clock_now() - start;
    return climbed;
}

/* Searches on the top rung for as long as that is cheaper than climbing. Only the engine can change tables on the way.
 * If tables are out of reach, it makes do without. */
static bool run_on_ladder(Plan *plan, bool wants_tables) {
    Frame frame = puzzle_frame(plan->problem.puzzle);
    Ladder *ladder = ladder_for(&plan->planner->ladders, &frame);
    if (!ladder)
        return FAIL_MEMORY(plan->error);
    Solution *solution = plan->solution;
    bool is_tuned = plan->request->algorithm == ALGORITHM_AUTO;
    for (bool can_climb = true;;) {
        Rung *rung = ladder->top;
        uint64_t allowance = can_climb ? rung_allowance(rung, plan->request->positions_waiting) : NO_PRICE;
        bool has_tables = rung->set.partition.count > 0;
        if (allowance > 0 && (has_tables || !wants_tables || !can_climb)) {
            uint64_t before = solution->answer.nodes;
            if (!(has_tables || is_tuned
                      ? run_with_tables(plan, &rung->set, allowance)
                      : run_textbook(plan, plan->request->algorithm, HEURISTIC_LINEAR_CONFLICT, NULL)))
                return false;
            if (rung->price != NO_PRICE) {
                rung->nodes += (solution->answer.nodes - before) * (is_tuned ? 1 : TEXTBOOK_NODE_COST);
                rung->positions++;
            }
            if (solution->outcome != OUTCOME_DEFERRED)
                return true;
        }
        can_climb = climb(plan, ladder, rung);
    }
}

static bool prove(Planner *planner, const Request *request, const Problem *problem, Solution *solution, Error *error) {
    *solution = (Solution){.answer.lower_bound = problem->shortest};
    Plan plan = {planner, request, *problem, solution, error};
    Algorithm algorithm = request->algorithm == ALGORITHM_BEAM ? ALGORITHM_AUTO : request->algorithm;
    HeuristicKind kind = request->heuristic;
    bool takes_tables = puzzle_takes_tables(problem->puzzle), has_files = planner->shelf.given.partition.count > 0;
    if (!takes_tables && (has_files || kind == HEURISTIC_PDB)) {
        return FAIL(error, has_files ? ERROR_TABLE_FOREIGN : ERROR_ARGUMENT,
                    "pattern databases need a board with no joined edges, two rows and columns or more, and %d cells "
                    "or fewer",
                    GRID_MOST_CELLS);
    }
    if (has_files)
        return run_with_files(&plan);
    if (is_uninformed(algorithm))
        return run_textbook(&plan, algorithm, HEURISTIC_NONE, NULL);
    if (takes_tables && algorithm == ALGORITHM_AUTO && (kind == HEURISTIC_AUTO || kind == HEURISTIC_MANHATTAN))
        return kind == HEURISTIC_AUTO ? run_on_ladder(&plan, false) : run_engine(&plan, &(TableSet){0}, NO_PRICE);
    if (kind == HEURISTIC_PDB || (kind == HEURISTIC_AUTO && takes_tables && problem->puzzle->cells <= NARROW_CELLS))
        return run_on_ladder(&plan, true);
    return run_textbook(&plan, algorithm == ALGORITHM_AUTO ? ALGORITHM_IDA : algorithm,
                        kind == HEURISTIC_AUTO ? HEURISTIC_LINEAR_CONFLICT : kind, NULL);
}

bool planner_solve(Planner *planner, const Request *request, const Problem *problem, Solution *solution, Error *error) {
    bool searched = prove(planner, request, problem, solution, error);
    solution->answer.length = solution->answer.moves ? solution->answer.lower_bound : 0;
    return searched;
}
