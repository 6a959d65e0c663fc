/* A plan is the solution behind a suggestion. Searches without a proof disagree from one position to the next, so a
 * player who followed them could go round in circles. What is left of the last plan rules that out. */
#ifndef ANALYSIS_PLANS_H
#define ANALYSIS_PLANS_H

#include "platform/threads.h"
#include "src/solve/run.h"

/* This many games can take turns on one solver. */
enum { MAX_GAMES = 16 };

typedef struct Game Game;

/* Any thread may use them. */
typedef struct {
    Mutex lock;
    Game *latest[MAX_GAMES]; /* The one that was last asked about is first, and unused places are NULL. */
} Plans;

void plans_init(Plans *plans);
void plans_release(Plans *plans);

/* Solves as slidestar_suggest does, and keeps the solution as a plan. The outcomes are those of solve_problem. */
Outcome plans_solve(Plans *plans, Request *request, const Problem *problem, Result *result, Error *error);

#endif
