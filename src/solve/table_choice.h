/* Which sets of tables a method may use for a puzzle: those of its kind or of the rules, or the one that was named. */
#ifndef SOLVE_TABLE_CHOICE_H
#define SOLVE_TABLE_CHOICE_H

#include "src/solve/settings.h"
#include "src/tables/tiers.h"

/* Lists the sets from the weakest, and returns their number. Rules that need them, and `is_plain`, get general tables.
 * Otherwise the sets are the kind's, and then any that was tuned in the cache. `puzzle` is NULL for a kind without a
 * board, and `cache` may be NULL. */
int list_table_sets(const TableKind *kind, const Puzzle *puzzle, bool is_plain, const char *cache,
                    Partition sets[MAX_PARTITIONS]);

/* NULL on failure. */
Tiers *choose_tiers(TableStore *store, const TableKind *kind, const Puzzle *puzzle, const SolveSettings *settings,
                    Error *error);

#endif
