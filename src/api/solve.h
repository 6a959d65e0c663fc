/* Solves one position of a public call. slidestar_solve and slidestar_solve_batch share it. */
#ifndef API_SOLVE_H
#define API_SOLVE_H

#include "src/api/call.h"

/* What is asked beyond a solve. With all fields zero, nothing is. */
typedef struct {
    const slidestar_position *goal; /* in place of the solver's */
    size_t positions_waiting;       /* in the same batch */
    bool suggests;
    const char *moves_to_shorten;
} Question;

/* slidestar_solve, for a thread that is counted in `busy_threads`. NULL on failure. */
slidestar_result *solve_position(Call *call, const slidestar_position *position, Question question, Error *error);

#endif
