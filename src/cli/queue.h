/* Positions that have been read and wait to be solved together, in a fixed amount of memory. */
#ifndef CLI_QUEUE_H
#define CLI_QUEUE_H

#include "src/slidestar.h"

/* The largest board has fewer tiles, so any one entry fits an empty queue. */
enum { QUEUE_ENTRIES = 1 << 14, QUEUE_TILES = 1 << 18 };

typedef struct {
    size_t count, tiles_used;
    slidestar_position positions[QUEUE_ENTRIES];
    slidestar_entry entries[QUEUE_ENTRIES];
    uint16_t tiles[QUEUE_TILES];
} Queue;

void queue_clear(Queue *queue);

/* Copies an entry that has a position. False if there is no room. */
bool queue_add(Queue *queue, const slidestar_entry *entry);

#endif
