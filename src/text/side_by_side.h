/* A start and its goal that share their rows, under a heading that names both, with an arrow between them, or where
 * the caller expects pairs:
 *
 *     start      goal
 *     4 1 3      1 3 6
 *     7 2 6  ->  4 2 0
 *     0 5 8      7 5 8
 */
#ifndef TEXT_SIDE_BY_SIDE_H
#define TEXT_SIDE_BY_SIDE_H

#include "src/text/delivery.h"

/* The rows that two such boards take at the head of the queue; or EXTENT_NONE, or EXTENT_WAIT. `plain` is the
 * extent of the sound position there, if there is one. */
int side_by_side_extent(const Delivery *delivery, const RowQueue *queue, int plain);

/* Delivers the left board and then the right one. */
void deliver_side_by_side(Delivery *delivery, const Row *rows, int count);

#endif
