/* A zero-aware pattern database at one bit an entry (Clausecker and Reinefeld 2019).
 *
 * An entry's *distance* is the fewest moves of the pattern's tiles that bring them home with the blank in its home's
 * region; other tiles move for free. So the distances of disjoint patterns add up to a lower bound. A move changes
 * the distance by exactly 1, and the occupied cells' chessboard colours give its parity. So only its bit 1 is
 * stored, which tells a step up from a step down. Entries that cannot be reached, and unused lanes, hold 0. */
#ifndef PDB_SINGLE_TABLE_H
#define PDB_SINGLE_TABLE_H

#include "pdb/kind.h"

extern const TableKind one_bit_kind;

/* Lists the ready-made partitions of a frame, from the weakest to the strongest, and returns how many there are. */
int partitions_of(const Frame *frame, Partition partitions[MAX_PARTITIONS]);

static inline bool table_bit(const Table *table, uint64_t entry) {
    return table->bits[entry / 8] >> entry % 8 & 1;
}

static inline bool table_is_odd(const Table *table, Cells occupied) {
    return __builtin_parity((occupied ^ table->home.occupied) & table->space->grid.dark);
}

/* Whether the move to a neighbouring entry raises the distance. From an even distance, a step up keeps bit 1. */
static inline bool table_rises(const Table *table, Cells occupied, uint64_t entry, uint64_t neighbour) {
    return (table_bit(table, entry) != table_bit(table, neighbour)) == table_is_odd(table, occupied);
}

/* The distance of an entry, from the distance of one of its neighbours. */
static inline int table_distance_after(const Table *table, int neighbours_distance, uint64_t entry) {
    return neighbours_distance + 1 - (((neighbours_distance + 1) ^ 2 * table_bit(table, entry)) & 2);
}

/* Finds the whole distance by following moves that lower it until the goal. The result is negative if the bits lead
 * nowhere, which in a sound table means that the entry cannot be reached. */
int table_distance(const Table *table, Placement placement, int blank);

typedef struct {
    const Table *table;
    Placement placement;
    int blank;
    int distance; /* the answer */
} TableQuery;

/* The same for several entries, which is faster than finding each in turn. */
void table_find_distances(TableQuery *queries, int count);

#endif
