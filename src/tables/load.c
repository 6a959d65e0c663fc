/* Gets a partition's tables into the store: from the cache, or else from the builder and into the cache. */
#include <stdio.h>

#include "pdb/file/cache.h"
#include "platform/clock.h"
#include "platform/memory.h"
#include "src/tables/store.h"

/* Opening checked files is worth this much even past a limit, or a batch with a short one would never get them. */
#define SECONDS_FOR_OPENING 0.02

/* A set that is built faster than this is not worth files. */
#define SECONDS_WORTH_KEEPING 0.002

/* About what the largest set takes that is built unasked. With it, no set is built too early, and none never. */
#define SECONDS_IF_UNKNOWN 10.0

/* One partition on its way to the store. */
typedef struct {
    TableStore *store;
    const Limits *limits;
    TableSet set; /* with NULL for the tables still to get */
    Path folder;
    bool has_folder, found_damage;
    bool is_announced;
} Load;

static bool find_folder(const TableStore *store, Path *folder, Error *error) {
    if (store->cache_choice == CACHE_DEFAULT)
        return cache_default_folder(folder, error);
    return store->cache_choice == CACHE_CHOSEN && path_format(folder, error, "%s", store->cache.text);
}

const char *store_cache_folder(const TableStore *store, Path *room) {
    return find_folder(store, room, &(Error){0}) ? room->text : NULL;
}

bool store_has_cached(const TableStore *store, const Partition *partition) {
    Path room;
    const char *folder = store_cache_folder(store, &room);
    bool has_all = true;
    for (const Pattern *pattern = partition->patterns; has_all && pattern < partition->patterns + partition->count;
         pattern++)
        has_all = store_find(store, pattern) || (folder && cache_has(folder, pattern));
    return has_all;
}

typedef struct {
    double seconds;
    uint64_t bytes, scratch_bytes;
} LoadCost;

/* Of the tables that the set lacks. False when out of memory. */
static bool find_cost(TableStore *store, const TableSet *set, LoadCost *cost) {
    *cost = (LoadCost){0};
    for (int index = 0; index < set->partition.count; index++) {
        if (set->tables[index])
            continue;
        Table table;
        if (!table_init(&table, &set->partition.patterns[index], &store->spaces))
            return false;
        TableCost own = table_cost(&table);
        uint64_t scratch_bytes = own.build_bytes - table.size;
        cost->seconds += own.build_seconds;
        cost->bytes += table.size;
        cost->scratch_bytes = scratch_bytes > cost->scratch_bytes ? scratch_bytes : cost->scratch_bytes;
    }
    return true;
}

double store_build_seconds(TableStore *store, const Partition *partition) {
    LoadCost cost;
    return find_cost(store, &(TableSet){.partition = *partition}, &cost) ? cost.seconds : SECONDS_IF_UNKNOWN;
}

/* With NULL for the tables that are not in the store. */
static TableSet held_of(const TableStore *store, const Partition *partition) {
    TableSet set = {.partition = *partition};
    for (int index = 0; index < partition->count; index++)
        set.tables[index] = store_find(store, &partition->patterns[index]);
    return set;
}

bool store_could_hold(TableStore *store, const Partition *partition, const Limits *limits) {
    TableSet set = held_of(store, partition);
    LoadCost cost;
    Error ignored;
    return find_cost(store, &set, &cost) && store_has_room(store, cost.bytes, limits, &ignored);
}

static bool hold(Load *load, int index, Table *table, Error *error) {
    load->set.tables[index] = store_hold(load->store, table, error);
    return load->set.tables[index] != NULL;
}

/* Finding no sound table is no failure. */
static bool look_in_cache(Load *load, int index, Error *error) {
    JobProgress progress = {.limits = load->limits};
    Job job = limits_job(&progress);
    Table table;
    if (cache_find(load->folder.text, &load->set.partition.patterns[index], &load->store->spaces, &job, &table, error))
        return hold(load, index, &table, error);
    if (error->status == SLIDESTAR_TIME_LIMIT || error->status == SLIDESTAR_NO_MEMORY)
        return false;
    if (cache_should_replace(error) && !load->is_announced) {
        load->found_damage = true;
        limits_note(load->limits, "%s; it will be rebuilt", error->message);
    }
    return true;
}

static void give_up_cache(Load *load, const Error *cause) {
    load->has_folder = false;
    limits_note(load->limits, "%s; the tables are kept in memory for this run only", cause->message);
}

static bool build(Load *load, int index, Error *error) {
    const Partition *partition = &load->set.partition;
    char title[PARTITION_NAME_SIZE + 64];
    snprintf(title, sizeof title, "table %d of %d for %s", index + 1, partition->count, partition->name);
    JobProgress progress = {.limits = load->limits, .title = load->is_announced ? title : NULL};
    Job job = limits_job(&progress);
    Table table;
    if (!table_init(&table, &partition->patterns[index], &load->store->spaces))
        return FAIL_MEMORY(error);
    return table.pattern.kind->build(&table, &job, error) && hold(load, index, &table, error);
}

static bool build_into_cache(Load *load, int index, Error *error) {
    JobProgress progress = {.limits = load->limits};
    Job job = limits_job(&progress);
    AtomicFile file;
    if (!cache_claim(load->folder.text, &load->set.partition.patterns[index], &job, &file, error)) {
        if (error->status == SLIDESTAR_TIME_LIMIT)
            return false;
        give_up_cache(load, error);
        return build(load, index, error);
    }
    bool looked = look_in_cache(load, index, error);
    if (!looked || load->set.tables[index] || !build(load, index, error)) {
        atomic_file_discard(&file);
        return load->set.tables[index] != NULL;
    }
    if (!cache_publish(load->set.tables[index], &file, &job, error) && error->status != SLIDESTAR_TIME_LIMIT)
        give_up_cache(load, error);
    return true;
}

PartitionTitle partition_title(const Partition *partition) {
    const Pattern *first = &partition->patterns[0];
    PartitionTitle title;
    if (first->kind->describe)
        snprintf(title.text, sizeof title.text, "the %s tables for %s", partition->name, first->kind->puzzle_name);
    else
        snprintf(title.text, sizeof title.text, "the %s%s tables for %dx%d", first->kind->prefix, partition->name,
                 first->rows, first->columns);
    return title;
}

static void announce(Load *load, const LoadCost *cost) {
    load->is_announced = true;
    limits_note(load->limits, "building %s (%s) in %s", partition_title(&load->set.partition).text,
                memory_describe((double)cost->bytes).text, load->has_folder ? load->folder.text : "memory");
}

static bool take_cached(Load *load, Error *error) {
    double start = clock_now();
    for (int index = 0; load->has_folder && index < load->set.partition.count; index++) {
        if (clock_now() > start + SECONDS_FOR_OPENING && limits_expired(load->limits))
            return FAIL_STOPPED(error);
        if (!load->set.tables[index] && !look_in_cache(load, index, error))
            return false;
    }
    return true;
}

static bool build_missing(Load *load, Error *error) {
    for (int index = 0; index < load->set.partition.count; index++) {
        if (!load->set.tables[index] && !(load->has_folder ? build_into_cache : build)(load, index, error))
            return false;
    }
    return true;
}

static bool load_all(Load *load, Error *error) {
    const Limits *limits = load->limits;
    Error no_folder = {0};
    load->has_folder = find_folder(load->store, &load->folder, &no_folder);
    LoadCost whole, rest;
    if (!find_cost(load->store, &load->set, &whole))
        return FAIL_MEMORY(error);
    if (!store_has_room(load->store, whole.bytes, limits, error) || !take_cached(load, error))
        return false;
    find_cost(load->store, &load->set, &rest);
    if (!rest.bytes)
        return true;
    Limits while_building = *limits;
    while_building.min_search_memory = 0; /* The builder frees its scratch memory before the search begins. */
    if (!store_has_room(load->store, rest.bytes + rest.scratch_bytes, &while_building, error))
        return false;
    if (rest.seconds >= SECONDS_WORTH_KEEPING && clock_now() + rest.seconds / limits->threads > limits->deadline) {
        return FAIL(error, SLIDESTAR_TIME_LIMIT,
                    "the tables take about %.2g s to build, which the time limit does not leave",
                    rest.seconds / limits->threads);
    }
    /* The last small table of a set is worth a file, since only a complete set counts as cached. */
    if (whole.seconds < SECONDS_WORTH_KEEPING && !load->found_damage) {
        load->has_folder = false;
    } else {
        if (no_folder.status)
            give_up_cache(load, &no_folder);
        announce(load, &rest);
    }
    return build_missing(load, error);
}

bool store_obtain(TableStore *store, const Partition *partition, const Limits *limits, TableSet *set, Error *error) {
    Load load = {.store = store, .limits = limits, .set = held_of(store, partition)};
    const struct HeldTable *last = store->tables;
    bool filled = load_all(&load, error);
    if (filled)
        *set = load.set;
    else
        store_drop_after(store, last);
    return filled;
}
