#include "src/cli/queue.h"

#include <string.h>

void queue_clear(Queue *queue) {
    queue->count = queue->tiles_used = queue->id_bytes_used = 0;
}

bool queue_add(Queue *queue, const slidestar_entry *entry) {
    size_t cells = (size_t)entry->position.rows * (size_t)entry->position.columns;
    size_t id_bytes = entry->id ? strlen(entry->id) + 1 : 0;
    if (queue->count == QUEUE_ENTRIES || cells > QUEUE_TILES - queue->tiles_used ||
        id_bytes > QUEUE_ID_BYTES - queue->id_bytes_used)
        return false;
    slidestar_entry copy = *entry;
    copy.position.tiles = memcpy(queue->tiles + queue->tiles_used, entry->position.tiles, cells * sizeof(uint16_t));
    if (entry->id)
        copy.id = memcpy(queue->ids + queue->id_bytes_used, entry->id, id_bytes);
    queue->tiles_used += cells;
    queue->id_bytes_used += id_bytes;
    queue->positions[queue->count] = copy.position;
    queue->entries[queue->count++] = copy;
    return true;
}
