/* Solves one problem: it makes the schedule, runs the stages, and replays the solution. */
#ifndef SOLVE_RUN_H
#define SOLVE_RUN_H

#include "src/search/learned/guide.h"
#include "src/solve/schedule.h"
#include "src/tables/store.h"

/* What lasts from one position to the next. Any number of threads may share it. */
typedef struct {
    TableStore store;
    GuideStore guides;
    atomic_int busy_threads;
    atomic_bool has_warned;
    struct Distributor *distributor; /* for the engine, or NULL */
} SolveState;

void solve_state_init(SolveState *state);
void solve_state_release(SolveState *state);

/* How to solve. The calling thread must be counted in `busy_threads`. */
typedef struct {
    const SolveSettings *settings;
    SolveState *state;
    Limits limits;            /* Its memory limit covers the tables too, and request_check chooses its kernel. */
    bool is_for_distance;     /* Only a proof is then sought, with no checkpoint, whatever the settings say. */
    size_t positions_waiting; /* in the same batch */
} Request;

/* Fails if the settings contradict each other, or if the environment names a kernel that cannot run. */
bool request_check(Request *request, Error *error);

/* What the tables leave of the limits, for one of the searches that are running. */
Limits limits_for_search(const Limits *limits, const TableStore *store);

/* A copy of the limits that expires after this share of the time left. */
Limits limits_for_share(const Limits *limits, double share);

/* The result may hold a bound already, and the caller releases it. The outcome is OUTCOME_OPTIMAL,
 * OUTCOME_WITHIN_TOLERANCE, OUTCOME_EXHAUSTED, OUTCOME_UNPROVEN, OUTCOME_TIME_LIMIT, OUTCOME_MEMORY_LIMIT or
 * OUTCOME_ERROR. */
Outcome solve_problem(Request *request, const Problem *problem, Result *result, Error *error);

#endif
