/* Ctrl-C. During work it cancels the solver, so that what has been proven is still reported. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include "src/slidestar.h"

/* The solver to cancel. Pass NULL before freeing it. */
void interrupt_cancels(slidestar_solver *solver);

/* While the program waits for input there is nothing to report, and Ctrl-C ends it at once. */
void interrupt_set_waiting(bool waiting);

bool interrupted(void);

#endif
