/* Shares the time between a proof and a quick solution, on boards where the tuned engine cannot do both. */
#include "src/search/planner.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "src/search/plan.h"
#include "src/search/reduce/reduce.h"

/* Of the time limit, for improving a solution before a proof that may be within reach. */
#define SHARE_BEFORE_PROOF 0.25

enum {
    QUICK_PROOF_NODES = 100000, /* enough for a position near its goal */
    LONG_PROOF_BOUND = 60, /* beyond this, a proof that is not quick may take years; with tables, half as far again */
    CORE_CELLS = 12,
    LONG_BOARD_WIDTH = 3,
};

void planner_init(Planner *planner) {
    shelf_init(&planner->shelf);
    planner->ladders = (Ladders){.kind = &one_bit_kind};
    planner->busy_threads = 0;
    planner->has_warned = false;
    planner->delegate = NULL;
}

void planner_release(Planner *planner) {
    ladders_release(&planner->ladders);
    shelf_release(&planner->shelf);
}

static bool proof_may_be_long(const Plan *plan) {
    const Puzzle *puzzle = plan->problem.puzzle;
    return puzzle->cells > NARROW_CELLS && puzzle->rows > 1 && puzzle->columns > 1 &&
           plan->solution->answer.lower_bound > LONG_PROOF_BOUND * (plan_is_tuned(plan) ? 1.4 : 1);
}

void plan_warn_of_long_proof(const Plan *plan) {
    if (plan->request->takes_any && !seeks_no_proof(plan->request) && !isfinite(plan->problem.watch->deadline) &&
        proof_may_be_long(plan) && !atomic_exchange(&plan->planner->has_warned, true)) {
        supply_note(&plan->request->supply,
                    "a proof for this position %s; --fast or --time-limit gives a short solution without one",
                    plan_is_tuned(plan) ? "may take hours or more" : "is probably far out of reach");
    }
}

/* The core is small enough for Manhattan distance, and must be solved whatever the limits. */
static bool solve_core(void *context, const Puzzle *core, const Tile *tiles, uint8_t **moves, int *length,
                       Error *error) {
    const Plan *whole = context;
    Watch watch = watch_unlimited();
    Request request = {.heuristic = HEURISTIC_MANHATTAN, .supply = whole->request->supply};
    request.supply.threads = 1;
    Planner planner;
    planner_init(&planner);
    planner.busy_threads = 1; /* or the search would take on a helper */
    Solution solution = {0};
    bool solved = plan_prove(&(Plan){
                      &planner, &request, {core, tiles, 0, INT_MAX, SIZE_MAX, &watch}, &solution, .error = error}) &&
                  (solution.outcome == OUTCOME_OPTIMAL || FAIL_MEMORY(error));
    planner_release(&planner);
    *moves = solution.answer.moves;
    *length = solution.answer.length;
    return solved;
}

/* Finds a solution by placing rows and columns, and improves it for this share of the time that is left. */
static bool reduce(Plan *plan, double share) {
    Problem problem = plan_remainder(plan);
    Watch watch = *problem.watch;
    problem.watch = &watch;
    bool persists = share > 0 && isfinite(watch.deadline);
    if (persists)
        watch.deadline -= (1 - share) * (watch.deadline - clock_now());
    Reduced reduced;
    if (!reduce_search(&(Reduction){CORE_CELLS, solve_core, plan, persists}, &problem, &reduced, plan->error))
        return false;
    Solution *solution = plan->solution;
    Answer *answer = &solution->answer;
    answer->moves = reduced.moves;
    plan->problem.watch->best = answer->length = reduced.length;
    answer->nodes += reduced.nodes;
    answer->expanded += reduced.expanded;
    answer->peak_memory = reduced.peak_memory > answer->peak_memory ? reduced.peak_memory : answer->peak_memory;
    solution->algorithm = ALGORITHM_BEAM;
    if (answer->length == answer->lower_bound)
        solution->outcome = OUTCOME_OPTIMAL;
    else if (seeks_no_proof(plan->request))
        solution->outcome = OUTCOME_UNPROVEN;
    return true;
}

static bool reduce_before_proof(Plan *plan, bool wants_any) {
    Watch *watch = plan->problem.watch;
    watch->most_nodes = QUICK_PROOF_NODES;
    bool searched = plan_prove(plan);
    watch->most_nodes = 0;
    if (!searched || plan->solution->outcome == OUTCOME_OPTIMAL)
        return searched;
    if (seeks_no_proof(plan->request))
        return reduce(plan, plan->request->is_fast ? 0 : 1);
    plan_warn_of_long_proof(plan);
    double share = plan_is_tuned(plan) ? 0 : proof_may_be_long(plan) ? 1 : SHARE_BEFORE_PROOF;
    if (wants_any && !reduce(plan, share))
        return false;
    return plan->solution->outcome == OUTCOME_OPTIMAL || watch_expired(watch) || plan_prove(plan);
}

/* On a long board the engine's beams often find nothing, since its paths are limited, and a reduction that begins after
 * the deadline is a poor one. */
static bool beams_may_fail(const Puzzle *puzzle) {
    return puzzle->cells > NARROW_CELLS && (puzzle->rows <= LONG_BOARD_WIDTH || puzzle->columns <= LONG_BOARD_WIDTH);
}

static bool solve(Plan *plan) {
    const Request *request = plan->request;
    if (!request->takes_any || (request->algorithm != ALGORITHM_AUTO && request->algorithm != ALGORITHM_BEAM))
        return plan_prove(plan);
    bool wants_any = seeks_no_proof(request) || isfinite(plan->problem.watch->deadline);
    if (!plan_is_tuned(plan))
        return wants_any || plan->problem.puzzle->cells > NARROW_CELLS ? reduce_before_proof(plan, wants_any)
                                                                       : plan_prove(plan);
    if (wants_any && !seeks_no_proof(request) && !request->checkpoint && beams_may_fail(plan->problem.puzzle))
        return reduce_before_proof(plan, true);
    if (!plan_prove(plan))
        return false;
    bool lacks_solution = !plan->solution->answer.moves && (wants_any || plan->problem.puzzle->cells > NARROW_CELLS);
    return !lacks_solution || reduce(plan, seeks_no_proof(request) && !request->is_fast ? 1 : 0);
}

bool planner_solve(Planner *planner, const Request *request, const Problem *problem, Solution *solution, Error *error) {
    *solution = (Solution){.answer.lower_bound = problem->shortest};
    if (solve(&(Plan){planner, request, *problem, solution, .error = error}))
        return true;
    free(solution->answer.moves);
    solution->answer.moves = NULL;
    return false;
}
