/* Brings scattered tiles home on a board that is otherwise solved, where placing would drag them all the way to the
 * core.
 *
 * Four moves round a 2x2 block, a *spin*, exchange its three tiles in a cycle. So a trip gathers three cells in a
 * block: a tile's, its home, and a third whose tile is out of place too. A spin then brings the first tile home. Two
 * tiles that have changed places are often far from any third. Spins carry such a swap along, since they pass it on to
 * the next pair of tiles. */
#ifndef SEARCH_BEAM_GATHER_H
#define SEARCH_BEAM_GATHER_H

#include "src/search/beam/trip.h"

/* Works on the misplaced tile on this cell. If it finds a way, it sets `has_gained` and leaves fewer tiles out of
 * place. Otherwise it leaves as many. False when out of memory. */
bool gather_and_spin(Trip *trip, int cell, bool *has_gained);

#endif
