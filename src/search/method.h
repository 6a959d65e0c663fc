/* The interface that every search method has. src/solve/schedule.c says which methods run for a position. */
#ifndef SEARCH_METHOD_H
#define SEARCH_METHOD_H

#include <math.h>

#include "src/search/heuristic.h"
#include "src/search/result.h"

typedef struct {
    const Puzzle *puzzle;
    const Tile *start; /* a solvable position */
    Cost max_cost;     /* The search ends once it is proven that every solution costs more. */
    double tolerance;  /* Above 1, a solution will do once it is proven to cost at most this times the optimum. */
} Problem;

/* Plays moves from the start as far as the first goal, and sets `count` to the number played. Returns their cost, or -1
 * if they reach no goal. */
Cost problem_replay(const Problem *problem, const uint8_t *moves, int *count);

/* Offers moves as far as the first goal, if they reach one. False when out of memory. */
bool problem_offer(const Problem *problem, const uint8_t *moves, int count, Result *result);

/* A product or quotient with the tolerance is trusted to this share of its size. */
#define TOLERANCE_ROUNDING 1e-13

/* Beyond this, a weight on h makes the numbers larger and the search no different. */
#define MAX_WEIGHT_ON_H 100.0

/* Whether the incumbent is optimal, or near enough. */
static inline bool problem_is_answered(const Problem *problem, const Result *result) {
    double allowed = problem->tolerance * (double)result->lower_bound * (1 + 2 * TOLERANCE_ROUNDING);
    return result_is_settled(result) ||
           (problem->tolerance > 1 && result->best.moves && (double)result->best.cost <= allowed);
}

/* The outcome of a search whose problem is answered. */
static inline Outcome outcome_of_answer(const Result *result) {
    return result_is_settled(result) ? OUTCOME_OPTIMAL : OUTCOME_WITHIN_TOLERANCE;
}

/* A weighted search (Pohl 1970) takes f to be g plus this. */
static inline Cost problem_weigh(const Problem *problem, Cost h) {
    if (problem->tolerance <= 1)
        return h;
    double weighted = (problem->tolerance < MAX_WEIGHT_ON_H ? problem->tolerance : MAX_WEIGHT_ON_H) * (double)h;
    return weighted < (double)MAX_COST ? (Cost)weighted : MAX_COST;
}

/* No node on an optimal path has an f above the weight times the optimum. So if one of them has an f of at least this,
 * the result is a lower bound. */
static inline Cost problem_bound_from(const Problem *problem, Cost f) {
    if (problem->tolerance <= 1)
        return f;
    double weight = problem->tolerance < MAX_WEIGHT_ON_H ? problem->tolerance : MAX_WEIGHT_ON_H;
    return (Cost)ceil((double)f / weight * (1 - TOLERANCE_ROUNDING));
}

typedef enum {
    WANT_PROOF, /* Only an optimal solution is of use. */
    WANT_BOTH,  /* A short solution comes first, then better ones and higher bounds until the two meet. */
    WANT_SHORT, /* the shortest solution that the time allows */
    WANT_FIRST, /* a short solution at once */
} Want;

/* All that a method is given for one run. */
typedef struct Task {
    Problem problem;
    Limits limits;
    Want want;
    HeuristicKind heuristic;           /* for a run without tables */
    const TableSet *tables;            /* or NULL */
    const struct Catalogue *catalogue; /* the views of one-bit tables, and otherwise NULL */
    struct TableStore *store;          /* It holds the tables. */
    struct GuideStore *guides;         /* The beam takes its learned guides from here. */

    uint64_t slice_nodes;            /* how many nodes are worth another thread; only tests change this from 0 */
    struct Checkpoint *checkpoint;   /* for the engine to resume from and keep up to date, or NULL */
    struct Distributor *distributor; /* for the engine to share its iterations with other processes, or NULL */

    /* The engine looks for solutions with this, which returns false if it does not serve the board. It may be NULL. */
    bool (*guided_beam)(const struct Task *task, size_t width, Result *result);
} Task;

typedef struct {
    const char *name;
    unsigned rules;          /* The method is sound under these RULE_ bits, and is refused a puzzle with any other. */
    const TableKind *tables; /* the kind that it can use, or NULL */
    int node_cost;           /* the time of a node with tables, in nodes of the engine */
    bool can_switch_tables;  /* It stops between iterations for a node limit, so little is lost by running it again. */

    /* Improves the result, which may hold a bound and a solution already. A method keeps nothing between runs. */
    Outcome (*run)(const Task *task, Result *result, Error *error);
} Method;

/* Whether wider beams follow the first: until the deadline, or until the solution is within the tolerance. */
static inline bool task_widens_beam(const Task *task) {
    return task->want == WANT_SHORT && (isfinite(task->limits.deadline) || task->problem.tolerance > 1);
}

/* Every deepening loop calls this before an iteration, with the threshold that it has proven to be a lower bound.
 * Returns whether to run the iteration, and otherwise sets the outcome. */
static inline bool task_needs_iteration(const Task *task, Result *result, Cost threshold, Outcome *outcome) {
    result_raise_bound(result, threshold);
    if (result->lower_bound > task->problem.max_cost)
        *outcome = OUTCOME_EXHAUSTED;
    else if (problem_is_answered(&task->problem, result))
        *outcome = outcome_of_answer(result);
    else if (limits_expired(&task->limits))
        *outcome = OUTCOME_TIME_LIMIT;
    else
        return true;
    return false;
}

/* Each iteration of IDA* outgrows the one before it by about the same factor. The first few iterations are too small to
 * tell, so the factor has a cap, which also serves while only one count is known. */
static inline double growth_between(uint64_t previous_nodes, uint64_t nodes, double max_growth) {
    double growth = previous_nodes ? (double)nodes / (double)previous_nodes : max_growth;
    return growth < max_growth ? growth : max_growth;
}

#endif
