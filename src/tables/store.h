/* The table store holds the tables that a solver has loaded, of any kind (pdb/kind.h). They come from the user's files,
 * the cache or the builder. A table stays until the store is released, so searches read it without a lock. */
#ifndef TABLES_STORE_H
#define TABLES_STORE_H

#include "pdb/multi/graph.h"
#include "platform/file.h"
#include "platform/threads.h"
#include "src/search/catalogue.h"
#include "src/search/limits.h"
#include "src/search/patterns.h"
#include "src/search/walking_distance.h"

typedef enum { CACHE_DEFAULT, CACHE_CHOSEN, CACHE_NONE } CacheChoice;

typedef struct TableStore {
    Mutex lock;
    CacheChoice cache_choice;
    Path cache; /* with CACHE_CHOSEN */
    SpacePool spaces;
    struct HeldTable *tables;
    _Atomic(struct HeldGraph *) graphs; /* This list and the next two only grow, so any thread may read them. */
    _Atomic(struct HeldWalk *) walks;
    _Atomic(struct Tiers *) tiers; /* for each kind of table and frame; see tiers.h */
    atomic_size_t bytes;           /* of all the tables and graphs */
    TableSet given;                /* the user's files */
    Catalogue *given_catalogue;    /* of those, or NULL if there are none */
} TableStore;

void store_init(TableStore *store);
void store_release(TableStore *store);

/* What the tables leave of a memory limit. It needs no lock. */
static inline size_t store_memory_left(const TableStore *store, size_t limit) {
    size_t held = store->bytes;
    return limit > held ? limit - held : 0;
}

/* Reads a one-bit table into store->given. It must be for the same frame as the others there, and share no tile with
 * them. */
bool store_add_file(TableStore *store, const char *path, const Limits *limits, Error *error);

/* The graph that a multi-tile table is read with. Every search shares the graph, so it may take the memory of them all.
 * NULL if it does not fit, or if the limits expire. */
const LineGraph *store_line_graph(TableStore *store, const Pattern *pattern, const Limits *limits);

/* The same for a table of walking distance. */
const WalkingTable *store_walking_table(TableStore *store, WalkingAxis axis, const Limits *limits);

/* The cache's folder, written in `room`; or NULL if there is none. */
const char *store_cache_folder(const TableStore *store, Path *room);

/* Waits for the lock, which the functions below need. False if the limits expire first. */
bool store_lock(TableStore *store, const Limits *limits);
void store_unlock(TableStore *store);

/* Takes a table over. When out of memory it releases the table instead, and returns NULL. */
const Table *store_hold(TableStore *store, Table *table, Error *error);

/* The newest, which is the copy on huge pages if there is one; or NULL. */
const Table *store_find(const TableStore *store, const Pattern *pattern);

/* Releases the tables that came since `last` was store->tables. No search may have seen them. */
void store_drop_after(TableStore *store, const struct HeldTable *last);

/* Fails with SLIDESTAR_MEMORY_LIMIT unless so many more bytes fit the memory limit. */
bool store_has_room(const TableStore *store, uint64_t bytes, const Limits *limits, Error *error);

/* Whether each pattern has a table in the store or a file, sound or not, in the cache. */
bool store_has_cached(const TableStore *store, const Partition *partition);

/* The time that building the tables would take on one thread; a long time if there is no memory to work it out. */
double store_build_seconds(TableStore *store, const Partition *partition);

/* Whether the tables, once built, would fit the memory limit beside those in the store. */
bool store_could_hold(TableStore *store, const Partition *partition, const Limits *limits);

/* Gets a partition's tables from the store or the cache, building those that are missing or damaged. Fails with
 * SLIDESTAR_MEMORY_LIMIT if they do not fit, and SLIDESTAR_TIME_LIMIT if the time that is left is too short. */
bool store_obtain(TableStore *store, const Partition *partition, const Limits *limits, TableSet *set, Error *error);

/* A partition as the notes name it: "the 7-8 tables for 4x4". */
typedef struct {
    char text[PARTITION_NAME_SIZE + 64];
} PartitionTitle;
PartitionTitle partition_title(const Partition *partition);

/* Copies the tables that are mapped on small pages to huge ones, where look-ups are about twice as fast. */
void store_copy_to_huge_pages(TableStore *store, const Limits *limits, TableSet *set);

#endif
