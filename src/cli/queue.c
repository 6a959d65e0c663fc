#include "src/cli/queue.h"

#include <string.h>

void queue_clear(Queue *queue) {
    queue->count = queue->tiles_used = 0;
}

bool queue_add(Queue *queue, const slidestar_entry *entry) {
    size_t cells = (size_t)entry->position.rows * (size_t)entry->position.columns;
    if (queue->count == QUEUE_ENTRIES || cells > QUEUE_TILES - queue->tiles_used)
        return false;
    slidestar_entry copy = *entry;
    copy.position.tiles = memcpy(queue->tiles + queue->tiles_used, entry->position.tiles, cells * sizeof(uint16_t));
    queue->tiles_used += cells;
    queue->positions[queue->count] = copy.position;
    queue->entries[queue->count++] = copy;
    return true;
}
