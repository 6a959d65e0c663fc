/* A method measured through the public API, from a new solver to the last result of one batch. */
#ifndef BENCHMARKS_LIBRARY_H
#define BENCHMARKS_LIBRARY_H

#include "benchmarks/contest.h"

Trial library_try;

/* A solver with the settings of the run's contestant; NULL on failure. */
slidestar_solver *library_solver(const Run *run, Error *error);

#endif
