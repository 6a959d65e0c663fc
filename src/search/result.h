/* The lower bound and the best solution that are known for a position. Both only ever improve, so one search can take
 * over from another. */
#ifndef SEARCH_RESULT_H
#define SEARCH_RESULT_H

#include "src/search/limits.h"
#include "src/search/patterns.h"

typedef struct {
    uint8_t *moves; /* of Move, and followed by a zero byte; NULL if there is no solution */
    int count;      /* of the moves, each of which slides one tile */
    Cost cost;      /* under the puzzle's rules */
} Solution;

/* The moves as a string, which the caller frees; it is empty if there is no solution. NULL when out of memory. */
char *solution_letters(const Solution *solution);

/* A zeroed Result knows nothing. Only the functions below change the bound and the incumbent. */
typedef struct Result {
    Cost lower_bound; /* It is proven that no solution costs less. */
    Solution best;    /* the incumbent */

    uint64_t nodes;       /* children generated */
    uint64_t expanded;    /* nodes whose children were generated */
    size_t peak_memory;   /* of the searches, without tables */
    double setup_seconds; /* spent on getting tables */

    /* The last method that ran, in the words of slidestar_result, and its tables or NULL. */
    const char *algorithm, *heuristic;
    const TableSet *tables;
} Result;

/* Why a search has ended. */
typedef enum {
    OUTCOME_OPTIMAL,
    OUTCOME_WITHIN_TOLERANCE, /* The incumbent is proven to be near enough to the optimum. */
    OUTCOME_EXHAUSTED,        /* No solution is within the iteration's threshold, or within Problem.max_cost. */
    OUTCOME_UNPROVEN,         /* It has a solution, and no proof was wanted of it. */
    OUTCOME_TIME_LIMIT,       /* This includes a cancellation. */
    OUTCOME_MEMORY_LIMIT,     /* This includes a failed allocation. */
    OUTCOME_NODE_LIMIT,
    OUTCOME_PAUSED,  /* An iteration can go on from its open nodes. */
    OUTCOME_GAVE_UP, /* The solutions are longer than the method can hold. */
    OUTCOME_ERROR,   /* The Error says why. */
} Outcome;

/* Keeps a copy of the moves if they cost less than the incumbent. The tiles must have no costs. False when out of
 * memory. */
bool result_offer(Result *result, const Puzzle *puzzle, const uint8_t *moves, int count);

/* The same for moves that lead from the goal to the start: it keeps their inverse. */
bool result_offer_backward(Result *result, const Puzzle *puzzle, const uint8_t *moves, int count);

/* As result_offer, for any moves whose cost is known. */
bool result_offer_at_cost(Result *result, const uint8_t *moves, int count, Cost cost);

/* Offers moves that are proven optimal. Returns OUTCOME_OPTIMAL, or OUTCOME_MEMORY_LIMIT. */
Outcome result_offer_optimum(Result *result, const Puzzle *puzzle, const uint8_t *moves, int count);

static inline void result_raise_bound(Result *result, Cost bound) {
    if (bound > result->lower_bound)
        result->lower_bound = bound;
}

/* Whether the incumbent is proven optimal. */
static inline bool result_is_settled(const Result *result) {
    return result->best.moves && result->best.cost <= result->lower_bound;
}

void result_release(Result *result);

/* Adds the nodes and the time of a search that helped with this one. */
void result_add_work(Result *result, const Result *part);

/* The thread that began a search calls this every millisecond or so. It reports progress when that is due, and returns
 * whether there is time to go on. `expected_nodes` is the predicted count at the end of the iteration, or 0. */
bool limits_poll(const Limits *limits, const Result *result, uint64_t nodes, uint64_t expected_nodes);

/* Names the limit behind OUTCOME_TIME_LIMIT or OUTCOME_MEMORY_LIMIT; `ending` completes the sentence. */
void error_name_limit(Error *error, Outcome outcome, const Limits *limits, const char *ending);
#define FAIL_AT_LIMIT(error, outcome, limits, ending) (error_name_limit(error, outcome, limits, ending), false)

#define FAIL_WRONG_VALUES(error)                                                                                       \
    FAIL(error, SLIDESTAR_TABLE_DAMAGED, "a table holds wrong values; pdb-builder verify will tell which")

#endif
