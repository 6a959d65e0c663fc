#include "src/search/planner/plan.h"

Problem plan_remainder(const Plan *plan) {
    Problem problem = plan->problem;
    size_t held = plan->planner->shelf.bytes;
    int sharers = plan->planner->busy_threads;
    problem.memory_limit =
        problem.memory_limit > held ? (problem.memory_limit - held) / (sharers > 1 ? sharers : 1) : 0;
    problem.shortest = plan->solution->answer.lower_bound;
    return problem;
}

bool plan_fail_damaged(const Plan *plan) {
    return FAIL(plan->error, ERROR_TABLE_DAMAGED, "a table holds wrong values; pdb-builder verify will tell which");
}
