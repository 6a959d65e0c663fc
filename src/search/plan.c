/* Chooses the method and the tables for a proof, and runs it. */
#include "src/search/plan.h"

#include <math.h>
#include <stdlib.h>

#include "src/search/astar.h"
#include "src/search/climber.h"
#include "src/search/engine/checkpoint.h"
#include "src/search/engine/engine.h"
#include "src/search/ida.h"

/* A node of a textbook search with tables costs as much as this many of the engine's. */
enum { TEXTBOOK_NODE_COST = 10 };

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

Problem plan_remainder(const Plan *plan) {
    Problem problem = plan->problem;
    size_t held = plan->planner->shelf.bytes;
    int sharers = plan->planner->busy_threads;
    problem.memory_limit =
        problem.memory_limit > held ? (problem.memory_limit - held) / (sharers > 1 ? sharers : 1) : 0;
    problem.shortest = plan->solution->answer.lower_bound;
    return problem;
}

static void record_method(Solution *solution, Algorithm algorithm, HeuristicKind kind, const TableSet *set) {
    solution->algorithm = algorithm;
    solution->heuristic = kind;
    solution->tables = kind == HEURISTIC_PDB ? set : NULL;
}

bool plan_fail_damaged(const Plan *plan) {
    return FAIL(plan->error, ERROR_TABLE_DAMAGED, "a table holds wrong values; pdb-builder verify will tell which");
}

/* `set` is only for HEURISTIC_PDB. */
static bool run_textbook(Plan *plan, Algorithm algorithm, HeuristicKind kind, const TableSet *set) {
    Problem problem = plan_remainder(plan);
    Patterns patterns;
    if (set) {
        patterns_init(&patterns, problem.puzzle, set);
        Reading reading;
        for (int view = 0; view < patterns.frame.views; view++) {
            if (!patterns_read(&patterns, problem.tiles, view, &reading))
                return plan_fail_damaged(plan);
        }
    }
    Heuristic *heuristic = heuristic_new(problem.puzzle, kind, set ? &patterns : NULL);
    if (!heuristic)
        return FAIL_MEMORY(plan->error);
    record_method(plan->solution, algorithm, kind, set);
    bool is_best_first = algorithm == ALGORITHM_ASTAR || algorithm == ALGORITHM_BFS;
    Answer *answer = &plan->solution->answer;
    uint8_t *to_beat = answer->moves;
    answer->moves = NULL;
    if (to_beat && answer->length <= problem.longest)
        problem.longest = answer->length - 1;
    Outcome outcome = (is_best_first ? astar_search : ida_search)(&problem, heuristic, answer);
    free(heuristic);
    if (answer->moves) {
        free(to_beat);
        answer->length = answer->lower_bound;
    } else if ((answer->moves = to_beat) && answer->lower_bound >= answer->length) {
        answer->lower_bound = answer->length;
        outcome = OUTCOME_OPTIMAL;
    }
    plan->solution->outcome = outcome;
    return true;
}

static Algorithm algorithm_of(const Plan *plan) {
    return plan->request->algorithm == ALGORITHM_BEAM ? ALGORITHM_AUTO : plan->request->algorithm;
}

/* On up to 16 cells a proof comes about as soon as a beam's answer would. */
static Aim aim_of(const Plan *plan) {
    const Request *request = plan->request;
    bool has_deadline = isfinite(plan->problem.watch->deadline), is_beam = request->algorithm == ALGORITHM_BEAM;
    if (!request->takes_any)
        return AIM_PROOF;
    if (request->is_fast || is_beam)
        return is_beam && has_deadline ? AIM_SHORT : AIM_FIRST;
    return has_deadline || plan->problem.puzzle->cells > NARROW_CELLS ? AIM_BOTH : AIM_PROOF;
}

/* `covers` are the partitions among the set's tables. With an empty set the heuristic is Manhattan distance. */
static bool run_engine(Plan *plan, const TableSet *set, const TableSet *covers, int cover_count, uint64_t allowance) {
    Problem problem = plan_remainder(plan);
    Solution *solution = plan->solution;
    const Supply *supply = &plan->request->supply;
    Engine engine = {.sets = covers,
                     .set_count = cover_count,
                     .aim = aim_of(plan),
                     .kernel = supply->kernel,
                     .threads = supply->threads,
                     .busy_threads = &plan->planner->busy_threads,
                     .allowance = allowance,
                     .slice_nodes = ENGINE_SLICE_NODES,
                     .delegate = plan->planner->delegate,
                     .checkpoint = plan->checkpoint};
    record_method(solution, ALGORITHM_AUTO, set->partition.count ? HEURISTIC_PDB : HEURISTIC_MANHATTAN, set);
    switch (engine_search(&engine, &problem, &solution->outcome, &solution->answer)) {
    case ENGINE_TABLE_WRONG:
        return plan_fail_damaged(plan);
    case ENGINE_TOO_DEEP:
        solution->outcome = OUTCOME_UNPROVEN;
        return engine.aim >= AIM_SHORT ||
               run_textbook(plan, ALGORITHM_IDA, solution->heuristic, solution->tables ? covers : NULL);
    default:
        if (engine.aim >= AIM_SHORT && solution->outcome != OUTCOME_OPTIMAL)
            solution->algorithm = ALGORITHM_BEAM;
        return true;
    }
}

static bool run_with_tables(Plan *plan, const TableSet *set, const TableSet *covers, int cover_count,
                            uint64_t allowance) {
    if (algorithm_of(plan) == ALGORITHM_AUTO)
        return run_engine(plan, set, covers, cover_count, allowance);
    if (set->partition.count)
        return run_textbook(plan, algorithm_of(plan), HEURISTIC_PDB, covers);
    return run_textbook(plan, algorithm_of(plan), HEURISTIC_LINEAR_CONFLICT, NULL);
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
    return run_with_tables(plan, set, set, 1, NO_PRICE);
}

/* Only the engine can change tables on the way. */
static bool run_on_rung(void *context, Plan *plan, const Rung *rung, uint64_t allowance) {
    (void)context;
    if (!run_with_tables(plan, &rung->set, rung->covers ? rung->covers : &rung->set,
                         rung->covers ? rung->cover_count : 1, allowance))
        return false;
    if (plan->solution->outcome == OUTCOME_DEFERRED)
        plan_warn_of_long_proof(plan);
    return true;
}

static bool run_on_ladder(Plan *plan, bool wants_tables) {
    Climber climber = {.ladders = &plan->planner->ladders,
                       .wants_tables = wants_tables,
                       .node_cost = algorithm_of(plan) == ALGORITHM_AUTO ? 1 : TEXTBOOK_NODE_COST,
                       .most_nodes = NO_PRICE,
                       .search = run_on_rung};
    return climber_run(&climber, plan);
}

bool plan_is_tuned(const Plan *plan) {
    HeuristicKind kind = plan->request->heuristic;
    return algorithm_of(plan) == ALGORITHM_AUTO && puzzle_takes_tables(plan->problem.puzzle) &&
           (kind == HEURISTIC_AUTO || kind == HEURISTIC_MANHATTAN || kind == HEURISTIC_PDB);
}

static bool prove(Plan *plan) {
    static const TableSet no_tables;
    Algorithm algorithm = algorithm_of(plan);
    HeuristicKind kind = plan->request->heuristic;
    const Puzzle *puzzle = plan->problem.puzzle;
    bool takes_tables = puzzle_takes_tables(puzzle), has_files = plan->planner->shelf.given.partition.count > 0;
    if (!takes_tables && (has_files || kind == HEURISTIC_PDB)) {
        return FAIL(plan->error, has_files ? ERROR_TABLE_FOREIGN : ERROR_ARGUMENT,
                    "pattern databases need a board with no joined edges, two rows and columns or more, and %d cells "
                    "or fewer",
                    GRID_MOST_CELLS);
    }
    if (has_files)
        return run_with_files(plan);
    if (is_uninformed(algorithm))
        return run_textbook(plan, algorithm, HEURISTIC_NONE, NULL);
    if (plan_is_tuned(plan) && kind != HEURISTIC_PDB)
        return kind == HEURISTIC_AUTO ? run_on_ladder(plan, false)
                                      : run_engine(plan, &no_tables, &no_tables, 1, NO_PRICE);
    if (kind == HEURISTIC_PDB || (kind == HEURISTIC_AUTO && takes_tables && puzzle->cells <= NARROW_CELLS))
        return run_on_ladder(plan, true);
    return run_textbook(plan, algorithm == ALGORITHM_AUTO ? ALGORITHM_IDA : algorithm,
                        kind == HEURISTIC_AUTO ? HEURISTIC_LINEAR_CONFLICT : kind, NULL);
}

static bool prove_with_checkpoint(Plan *plan) {
    if (!plan_is_tuned(plan) || aim_of(plan) >= AIM_SHORT) {
        return FAIL(
            plan->error, ERROR_ARGUMENT,
            "a checkpoint needs the tuned engine's proof: a board with no joined edges, two rows and columns or "
            "more and %d cells or fewer, and the heuristic auto, pdb or manhattan",
            GRID_MOST_CELLS);
    }
    Checkpoint checkpoint;
    Solution *solution = plan->solution;
    Answer *answer = &solution->answer;
    const Request *request = plan->request;
    if (!checkpoint_open(&checkpoint, request->checkpoint, &plan->problem, &request->supply, answer, plan->error))
        return false;
    plan->problem.watch->best = answer->length;
    bool is_finished = answer->moves && answer->length == answer->lower_bound;
    if (is_finished) {
        record_method(solution, ALGORITHM_AUTO, HEURISTIC_NONE, NULL);
        solution->outcome = OUTCOME_OPTIMAL;
    } else if (checkpoint.is_resumed) {
        supply_note(&request->supply, "resuming from %s: at least %d moves, with %zu open nodes", request->checkpoint,
                    answer->lower_bound, checkpoint.trail_count);
    }
    plan->checkpoint = &checkpoint;
    bool searched = is_finished || prove(plan);
    plan->checkpoint = NULL;
    checkpoint_release(&checkpoint);
    return searched;
}

bool plan_prove(Plan *plan) {
    return plan->request->checkpoint ? prove_with_checkpoint(plan) : prove(plan);
}
