#include "src/search/engine/engine.h"

#include <stdlib.h>

#include "src/search/engine/iteration.h"

/* Each iteration outgrows the one before it by about the same factor, but the first few are too small to tell. */
#define GREATEST_GROWTH 8.0

static uint64_t foresee(uint64_t nodes, uint64_t previous_nodes) {
    double growth = previous_nodes ? (double)nodes / (double)previous_nodes : GREATEST_GROWTH;
    return (uint64_t)((double)nodes * (growth < GREATEST_GROWTH ? growth : GREATEST_GROWTH));
}

/* All solutions have lengths of one parity, which is the estimate's, so the bound rises by 2. */
static Outcome deepen(const Engine *engine, const Problem *problem, Tree *tree, Walker *walker, Answer *answer) {
    uint64_t start = answer->nodes, previous_nodes = 0, foreseen = 0;
    for (;; answer->lower_bound += 2) {
        if (answer->lower_bound > problem->longest)
            return OUTCOME_LONGER;
        if (answer->lower_bound == 0)
            return (answer->moves = malloc(1)) ? OUTCOME_OPTIMAL : OUTCOME_FULL;
        if (answer->lower_bound > LONGEST_PATH || answer->nodes - start + foreseen > engine->allowance)
            return OUTCOME_DEFERRED;
        if (watch_expired(problem->watch))
            return OUTCOME_STOPPED;
        walker->bound = answer->lower_bound;
        if (!walker_add(walker, tree_root(tree, walker->bound)))
            return OUTCOME_FULL;
        uint64_t before = answer->nodes;
        Outcome outcome = iteration_run(engine, problem->watch, walker, foreseen ? before + foreseen : 0, answer);
        if (outcome != OUTCOME_LONGER)
            return outcome;
        foreseen = foresee(answer->nodes - before, previous_nodes);
        previous_nodes = answer->nodes - before;
    }
}

EngineEnd engine_search(const Engine *engine, const Problem *problem, const Patterns *patterns, Outcome *outcome,
                        Answer *answer) {
    Tree tree;
    if (!tree_init(&tree, patterns, problem->tiles))
        return ENGINE_TABLE_WRONG;
    int estimate = tree_estimate(&tree);
    answer->lower_bound =
        estimate >= problem->shortest ? estimate : problem->shortest + (problem->shortest - estimate) % 2;
    Walker walker;
    walker_init(&walker, &tree, answer->lower_bound);
    *outcome = deepen(engine, problem, &tree, &walker, answer);
    walker_release(&walker);
    return *outcome == OUTCOME_DEFERRED && answer->lower_bound > LONGEST_PATH ? ENGINE_TOO_DEEP : ENGINE_DONE;
}
