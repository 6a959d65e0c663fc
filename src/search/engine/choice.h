/* Chooses how to search one position: in which direction, and with which views of a mix.
 *
 * Which views are best depends mostly on the position. So the choice draws random nodes from the tree of the views that
 * it has so far, and adds the view that cuts off most of them for the look-ups that it costs. It stops when no view
 * pays. The search can also run backward from the goal, with the same tables if the blank is on a cell that is
 * symmetric to its home. That tree is often much smaller. */
#ifndef SEARCH_ENGINE_CHOICE_H
#define SEARCH_ENGINE_CHOICE_H

#include "src/search/engine/tree.h"

typedef struct {
    SearchSetup setup;
    double nodes; /* the estimated size of the iteration */
    double time;  /* of the iteration, in units of one look-up for each node */
} Choice;

/* `direction` gives the position and the catalogue. The choice takes about as long as a search of `effort` nodes, and
 * it is the same on every run. False if the time or the memory runs out, or if it has found a solution on the way. */
bool choose_views(const SearchSetup *direction, int threshold, double effort, const Limits *limits, Choice *choice,
                  Result *result);

#endif
