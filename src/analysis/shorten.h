/* Shortens a given solution. It cuts out the loops, solves stretches of it anew, and solves the whole position anew. */
#ifndef ANALYSIS_SHORTEN_H
#define ANALYSIS_SHORTEN_H

#include "src/solve/run.h"

/* As slidestar_shorten. The outcome is OUTCOME_OPTIMAL, OUTCOME_UNPROVEN, OUTCOME_ERROR, or after a cancellation
 * OUTCOME_TIME_LIMIT. */
Outcome shorten(Request *request, const Problem *problem, const char *letters, Result *result, Error *error);

#endif
