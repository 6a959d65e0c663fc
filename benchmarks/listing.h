/* What it costs to count every shortest solution, and to list them, beside finding one. */
#ifndef BENCHMARKS_LISTING_H
#define BENCHMARKS_LISTING_H

#include "benchmarks/contest.h"

Entrance listing_enter;

#endif
