/* Proves a table by a plain flood from the goal, a placement at a time. It finds entries as a search does, and shares
 * nothing else with the builder. */
#include <inttypes.h>

#include "platform/memory.h"
#include "src/rubik15/tables.h"

/* The arrays have a mask of settings for each placement. */
typedef struct {
    const Table *table;
    Numbering numbering;
    uint64_t legal[PUSHES];
    uint64_t *seen, *frontier, *next;
    int level;
    TableFigures figures;
    uint64_t wrong;
} Flood;

static void visit(Flood *flood, const uint8_t *slots) {
    int tiles = flood->numbering.tiles;
    size_t placement = placement_of(&flood->numbering, tiles, slots, in_turn);
    uint64_t fresh = flood->frontier[placement] & ~flood->seen[placement];
    if (!fresh)
        return;
    flood->seen[placement] |= fresh;
    flood->figures.longest = flood->level;
    for (uint64_t left = fresh; left; left &= left - 1) {
        unsigned setting = __builtin_ctzll(left);
        const uint32_t *word = rubik_table_half(flood->table, __builtin_parity(setting)) + placement;
        flood->wrong += word_bit(word, setting) != (flood->level >> 1 & 1U);
        flood->figures.entries++;
        flood->figures.distance_sum += flood->level;
    }
    for (int push = 0; push < PUSHES; push++) {
        uint64_t from = fresh & flood->legal[push];
        int step = 1 << push / 2;
        if (from)
            flood->next[placement_of(&flood->numbering, tiles, slot_after[push], slots)] |=
                push % 2 ? from << step : from >> step;
    }
}

/* Every order of the slots from `first` on. */
static void visit_orders(Flood *flood, uint8_t *slots, int first) {
    if (first + 1 >= flood->numbering.tiles) {
        visit(flood, slots);
        return;
    }
    for (int other = first; other < flood->numbering.tiles; other++) {
        uint8_t one = slots[first], two = slots[other];
        slots[first] = two;
        slots[other] = one;
        visit_orders(flood, slots, first + 1);
        slots[first] = one;
        slots[other] = two;
    }
}

static void start(Flood *flood) {
    const Pattern *pattern = &flood->table->pattern;
    uint8_t homes[RUBIK_MOST_TILES] = {0};
    slots_of_set(pattern->homes, homes);
    uint64_t *goal = flood->frontier + placement_of(&flood->numbering, flood->numbering.tiles, homes, in_turn);
    for (unsigned setting = 0; setting < SETTINGS; setting++) {
        *goal |= (uint64_t)ending_has(pattern->blank_home, setting) << setting;
        for (int lever = 0; lever < LEVERS; lever++)
            flood->legal[lever_push(setting, lever)] |= (uint64_t)lever_is_free(setting, lever) << setting;
    }
}

/* What stays in a frontier from earlier levels has been seen, so frontiers need no clearing. */
static bool prove(Flood *flood, const Job *job, Error *error) {
    start(flood);
    for (; flood->level <= flood->figures.longest + 1; flood->level++) {
        for (Cells set = cell_bit(flood->numbering.tiles) - 1; set < cell_bit(SLOTS); set = mask_next(set)) {
            uint8_t slots[RUBIK_MOST_TILES] = {0};
            slots_of_set(set, slots);
            visit_orders(flood, slots, 0);
            if (!job_continues(job, (double)flood->figures.entries / (8 * (double)flood->table->size)))
                return FAIL_STOPPED(error);
        }
        uint64_t *done = flood->frontier;
        flood->frontier = flood->next;
        flood->next = done;
    }
    const TableFigures *found = &flood->figures, *claimed = &flood->table->figures;
    if (flood->wrong)
        return FAIL(error, ERROR_TABLE_DAMAGED, "%" PRIu64 " of its values are wrong", flood->wrong);
    return (found->entries == claimed->entries && found->distance_sum == claimed->distance_sum &&
            found->longest == claimed->longest) ||
           FAIL(error, ERROR_TABLE_DAMAGED, "the figures in its header are wrong");
}

bool rubik_table_verify(const Table *table, const Job *job, Error *error) {
    Flood flood = {.table = table};
    numbering_init(&flood.numbering, cells_count(table->pattern.homes));
    flood.seen = memory_allocate(3 * table->size);
    if (!flood.seen)
        return FAIL_MEMORY(error);
    flood.frontier = flood.seen + flood.numbering.placements;
    flood.next = flood.frontier + flood.numbering.placements;
    bool sound = prove(&flood, job, error);
    memory_release(flood.seen, 3 * table->size);
    return sound;
}
