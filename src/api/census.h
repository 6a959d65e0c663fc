/* The census, for a call that needs one on its way. */
#ifndef API_CENSUS_H
#define API_CENSUS_H

#include "src/api/call.h"

/* slidestar_take_census within a watch that is running. */
bool take_census(slidestar_solver *solver, const Puzzle *puzzle, int depth, const Watch *watch,
                 slidestar_census **report, Error *error);

#endif
