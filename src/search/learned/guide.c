#include "src/search/learned/guide.h"

#include <stdlib.h>

#include "platform/memory.h"
#include "src/search/learned/built_in.h"

void row_index_init(RowIndex *index, int side) {
    *index = (RowIndex){0};
    for (int cell = 0; cell < side * side; cell++) {
        int place = place_at(cell / side, cell % side), mirrored = place_at(cell % side, cell / side);
        index->of_place[0][place] = index->of_place[1][mirrored] = cell;
        index->of_tile[0][place] = index->of_tile[1][mirrored] = cell * side * side;
    }
    index->of_tile[0][BLANK_TILE] = index->of_tile[1][BLANK_TILE] = side * side * side * side;
}

bool guide_file_is_sound(const void *bytes, size_t size) {
    const GuideFile *file = bytes;
    return size >= sizeof *file && memcmp(file->magic, GUIDE_MAGIC, sizeof file->magic) == 0 &&
           file->side <= GUIDE_MAX_SIDE && size == guide_file_size(file->side);
}

void guide_copy_weights(void *to, const void *from) {
    size_t swaps = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    for (size_t index = 0; index < sizeof(GuideWeights); index++)
        ((uint8_t *)to)[index] = ((const uint8_t *)from)[index ^ swaps];
}

static Guide *guide_new(const GuideFile *file) {
    enum { CACHE_LINE = 64 };
    Guide *guide = memory_allocate_aligned(CACHE_LINE, (sizeof *guide / CACHE_LINE + 1) * CACHE_LINE);
    if (!guide)
        return NULL;
    guide_copy_weights(&guide->weights, file->weights);
    guide->rows = file->rows;
    row_index_init(&guide->row_index, file->side);
    geometry_init(&guide->geometry);
    uint16_t *class_of = malloc(WINDOW_VALUES * sizeof *class_of);
    if (!class_of) {
        memory_free_aligned(guide);
        return NULL;
    }
    windows_classify(class_of);
    for (int value = 0; value < WINDOW_VALUES; value++) {
        guide->windows[value] = file->windows[WINDOWS_BY_PLACE][class_of[value]];
        guide->windows[WINDOW_VALUES + value] = file->windows[WINDOWS_BY_HOME][class_of[value]];
    }
    free(class_of);
    return guide;
}

const GuideFile *guide_file_for(int side) {
    return (const GuideFile *)built_in_guide(side);
}

bool guide_store_get(GuideStore *store, int rows, int columns, size_t max_memory, const Guide **guide) {
    *guide = NULL;
    if (max_memory < sizeof(Guide) + WINDOW_VALUES * sizeof(uint16_t))
        return true;
    int side = rows > columns ? rows : columns;
    const GuideFile *file = guide_file_for(side < GUIDE_MAX_SIDE ? side : GUIDE_MAX_SIDE);
    if (!file)
        return true;
    _Atomic(Guide *) *kept = &store->by_side[file->side];
    if (!*kept) {
        Guide *unpacked = guide_new(file), *none = NULL;
        if (!atomic_compare_exchange_strong(kept, &none, unpacked))
            memory_free_aligned(unpacked); /* Another thread was faster. */
    }
    *guide = *kept;
    return *guide != NULL;
}

void guide_store_release(GuideStore *store) {
    for (int side = 0; side <= GUIDE_MAX_SIDE; side++)
        memory_free_aligned(store->by_side[side]);
}
