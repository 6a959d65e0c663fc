#include "src/solve/table_choice.h"

#include <stdlib.h>
#include <xxhash.h>

#include "pdb/file/set_file.h"
#include "src/search/general/sets.h"

int list_table_sets(const TableKind *kind, const Puzzle *puzzle, bool is_plain, const char *cache,
                    Partition sets[MAX_PARTITIONS]) {
    if (puzzle && (is_plain || puzzle_needs_general_tables(puzzle)))
        return general_sets(puzzle, is_plain, sets);
    Frame frame = puzzle ? puzzle_frame(puzzle) : (Frame){0};
    return cache_list_sets(cache, kind, &frame, sets);
}

/* Leaves the sets that may be used at the front of the list, and returns their number, or -1 on failure. */
static int list_allowed_sets(const TableStore *store, const TableKind *kind, const Puzzle *puzzle,
                             const SolveSettings *settings, Partition *sets, Error *error) {
    Path room;
    int count = list_table_sets(kind, puzzle, settings->has_plain_tables, store_cache_folder(store, &room), sets);
    if (!*settings->partition)
        return count;
    const Partition *named = partition_named(sets, count, settings->partition, "this puzzle", error);
    if (!named)
        return -1;
    memmove(sets, named, sizeof *sets);
    sets->only_on_request = false;
    return 1;
}

Tiers *choose_tiers(TableStore *store, const TableKind *kind, const Puzzle *puzzle, const SolveSettings *settings,
                    Error *error) {
    TiersKey key = {.kind = kind,
                    .frame = puzzle_frame(puzzle),
                    .choice = kind->has_rules ? general_sets_hash(puzzle, settings->has_plain_tables) : 0};
    if (*settings->partition)
        key.choice = XXH3_64bits_withSeed(settings->partition, strlen(settings->partition), key.choice);
    Tiers *tiers = tiers_find(store, &key);
    if (tiers)
        return tiers;
    Partition *sets = malloc(MAX_PARTITIONS * sizeof *sets);
    int count = sets ? list_allowed_sets(store, kind, puzzle, settings, sets, error) : 0;
    if (sets && count >= 0)
        tiers = tiers_add(store, &key, sets, count);
    free(sets);
    if (!tiers && count >= 0)
        error_no_memory(error);
    return tiers;
}
