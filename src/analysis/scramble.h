/* Random positions, and random positions at a proven distance from the goal.
 *
 * A seed must give the same position everywhere. So every choice here depends only on the seed and on true distances:
 * never on which shortest solution a search finds, on the tables at hand or on the clock, which can only make the call
 * fail.
 */
#ifndef ANALYSIS_SCRAMBLE_H
#define ANALYSIS_SCRAMBLE_H

#include "platform/random.h"
#include "src/analysis/oracle.h"

/* Fills in a position at this distance, or any solvable position if `length` is negative. */
bool scramble(DistanceOracle *oracle, Random *random, int length, Tile *tiles);

/* Fills in a position whose distance is in this range, and sets `length` to that distance. */
bool scramble_between(DistanceOracle *oracle, Random *random, int shortest, int longest, Tile *tiles, int *length);

#endif
