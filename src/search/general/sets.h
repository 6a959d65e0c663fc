/* Chooses the general tables (pdb/general/kind.h) for a puzzle's rules. */
#ifndef SEARCH_GENERAL_SETS_H
#define SEARCH_GENERAL_SETS_H

#include "src/search/patterns.h"

/* Lists sets from the weakest to the strongest, and returns their number, which may be 0. The board must be one that
 * grid_takes_tables accepts. With `is_plain` all tables are additive, and the classic puzzle gets the patterns and the
 * names of its one-bit sets. */
int general_sets(const Puzzle *puzzle, bool is_plain, Partition sets[MAX_PARTITIONS]);

/* A hash of all that decides those sets, which is far quicker than listing them. A collision would cost only time,
 * since a search checks each table against its puzzle. */
uint64_t general_sets_hash(const Puzzle *puzzle, bool is_plain);

/* What a value of 1 in a table stands for. A table's cost for a move is a byte. */
Cost general_unit(const Puzzle *puzzle);

/* PatternRules.flags for the puzzle, as one of the frame's views shows it. */
unsigned general_flags(const Puzzle *puzzle, const Frame *frame, int view);

#endif
