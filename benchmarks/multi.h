/* The suites of the multi-tile metric. */
#ifndef BENCHMARKS_MULTI_H
#define BENCHMARKS_MULTI_H

#include "benchmarks/contest.h"

/* Enters the default algorithm with each number of threads, after putting the suite's tables into the cache. */
Entrance multi_enter;

#endif
