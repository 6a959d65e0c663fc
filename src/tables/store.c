#include "src/tables/store.h"

#include <stdlib.h>
#include <string.h>

#include "pdb/file/format.h"
#include "platform/clock.h"
#include "platform/memory.h"

#define SECONDS_BETWEEN_TRIES 0.001

typedef struct HeldTable {
    struct HeldTable *next;
    Table table;
} HeldTable;

typedef struct HeldGraph {
    struct HeldGraph *next;
    LineGraph graph;
} HeldGraph;

typedef struct HeldWalk {
    struct HeldWalk *next;
    WalkingTable table;
} HeldWalk;

void store_init(TableStore *store) {
    memset(store, 0, sizeof *store);
    mutex_init(&store->lock);
}

void store_drop_after(TableStore *store, const HeldTable *last) {
    while (store->tables != last) {
        HeldTable *held = store->tables;
        store->tables = held->next;
        store->bytes -= held->table.size;
        table_release(&held->table);
        free(held);
    }
}

void store_release(TableStore *store) {
    free(store->given_catalogue);
    store_drop_after(store, NULL);
    while (store->graphs) {
        HeldGraph *held = store->graphs;
        store->graphs = held->next;
        line_graph_release(&held->graph);
        free(held);
    }
    while (store->walks) {
        HeldWalk *held = store->walks;
        store->walks = held->next;
        walking_table_release(&held->table);
        free(held);
    }
    space_pool_release(&store->spaces);
    mutex_destroy(&store->lock);
}

const Table *store_hold(TableStore *store, Table *table, Error *error) {
    HeldTable *held = malloc(sizeof *held);
    if (!held) {
        table_release(table);
        error_no_memory(error);
        return NULL;
    }
    *held = (HeldTable){.next = store->tables, .table = *table};
    store->tables = held;
    store->bytes += table->size;
    return &held->table;
}

const Table *store_find(const TableStore *store, const Pattern *pattern) {
    for (const HeldTable *held = store->tables; held; held = held->next) {
        if (pattern_equals(&held->table.pattern, pattern))
            return &held->table;
    }
    return NULL;
}

bool store_lock(TableStore *store, const Limits *limits) {
    while (!mutex_try_lock(&store->lock)) {
        if (limits_expired(limits))
            return false;
        clock_sleep(SECONDS_BETWEEN_TRIES);
    }
    return true;
}

void store_unlock(TableStore *store) {
    mutex_unlock(&store->lock);
}

bool store_has_room(const TableStore *store, uint64_t bytes, const Limits *limits, Error *error) {
    uint64_t needed = store->bytes + bytes;
    if (needed > limits->max_memory) {
        return FAIL(error, SLIDESTAR_MEMORY_LIMIT, "the tables need %s, and the memory limit is %s",
                    memory_describe((double)needed).text, memory_describe((double)limits->max_memory).text);
    }
    return needed + limits->min_search_memory <= limits->max_memory ||
           FAIL(error, SLIDESTAR_MEMORY_LIMIT, "the tables would leave the search no room within the memory limit");
}

/* ---- Graphs of the multi-tile metric ---- */

static const LineGraph *find_graph(const TableStore *store, const Pattern *pattern) {
    for (const HeldGraph *held = store->graphs; held; held = held->next) {
        if (held->graph.rows == pattern->rows && held->graph.columns == pattern->columns &&
            held->graph.tiles == cells_count(pattern->homes))
            return &held->graph;
    }
    return NULL;
}

static void add_graph(TableStore *store, const Pattern *pattern, double max_memory) {
    HeldGraph *held = malloc(sizeof *held);
    if (!held || !line_graph_init(&held->graph, pattern->rows, pattern->columns, cells_count(pattern->homes)) ||
        (double)line_graph_bytes(&held->graph) > max_memory || !line_graph_connect(&held->graph)) {
        free(held);
        return;
    }
    store->bytes += line_graph_bytes(&held->graph);
    held->next = store->graphs;
    store->graphs = held;
}

const LineGraph *store_line_graph(TableStore *store, const Pattern *pattern, const Limits *limits) {
    if (!find_graph(store, pattern) && store_lock(store, limits)) {
        if (!find_graph(store, pattern))
            add_graph(store, pattern, (double)limits->max_memory * *limits->busy_threads);
        store_unlock(store);
    }
    return find_graph(store, pattern);
}

/* ---- Walking distance ---- */

static const WalkingTable *find_walk(const TableStore *store, WalkingAxis axis) {
    for (const HeldWalk *held = store->walks; held; held = held->next) {
        if (memcmp(&held->table.axis, &axis, sizeof axis) == 0)
            return &held->table;
    }
    return NULL;
}

static void add_walk(TableStore *store, WalkingAxis axis, const Limits *limits) {
    HeldWalk *held = malloc(sizeof *held);
    if (!held || !walking_table_build(&held->table, axis, limits)) {
        free(held);
        return;
    }
    store->bytes += held->table.account.held;
    held->next = store->walks;
    store->walks = held;
}

const WalkingTable *store_walking_table(TableStore *store, WalkingAxis axis, const Limits *limits) {
    if (!find_walk(store, axis) && store_lock(store, limits)) {
        if (!find_walk(store, axis))
            add_walk(store, axis, limits);
        store_unlock(store);
    }
    return find_walk(store, axis);
}

/* ---- The user's files ---- */

static bool fits_with(const Partition *others, const TableFile *file, Error *error) {
    for (const Pattern *other = others->patterns; other < others->patterns + others->count; other++) {
        if (!patterns_share_frame(other, &file->table.pattern)) {
            return FAIL(error, SLIDESTAR_TABLE_FOREIGN,
                        "%s is for another board or blank home than the tables before it", file->path);
        }
        if (other->homes & file->table.pattern.homes) {
            return FAIL(error, SLIDESTAR_TABLE_FOREIGN, "%s overlaps a table before it: a tile would be counted twice",
                        file->path);
        }
    }
    return true;
}

/* On failure the given tables stay as they were. */
static bool add_to_given(TableStore *store, const Table *table, Error *error) {
    TableSet before = store->given;
    store->given.tables[store->given.partition.count] = table;
    partition_add(&store->given.partition, &table->pattern);
    Catalogue *catalogue = catalogue_new(&store->given);
    if (!catalogue) {
        store->given = before;
        return FAIL_MEMORY(error);
    }
    free(store->given_catalogue);
    store->given_catalogue = catalogue;
    return true;
}

bool store_add_file(TableStore *store, const char *path, const Limits *limits, Error *error) {
    TableFile file;
    if (!table_file_open(&file, path, KINDS(&one_bit_kind), &store->spaces, error))
        return false;
    JobProgress progress = {.limits = limits};
    Job job = limits_job(&progress);
    Table table;
    bool loaded = fits_with(&store->given.partition, &file, error) &&
                  store_has_room(store, file.table.size, limits, error) && table_file_load(&file, &table, &job, error);
    table_file_close(&file);
    const Table *held = loaded ? store_hold(store, &table, error) : NULL;
    return held && add_to_given(store, held, error);
}

/* ---- Huge pages ---- */

static bool copy_bits(Table *copy, const Table *table, const Limits *limits) {
    size_t size = table->size;
    for (size_t done = 0; done < size; done += MEBIBYTE) {
        if (limits_expired(limits))
            return false;
        memcpy(copy->bits + done, table->bits + done, size - done < MEBIBYTE ? size - done : MEBIBYTE);
    }
    return true;
}

void store_copy_to_huge_pages(TableStore *store, const Limits *limits, TableSet *set) {
    for (int index = 0; index < set->partition.count; index++) {
        const Table *table = set->tables[index];
        Table copy = *table;
        Error ignored;
        if (!table->is_mapped || memory_mapping_is_huge(table->memory) ||
            !store_has_room(store, table->size, limits, &ignored) || !table_allocate(&copy))
            continue;
        if (!copy_bits(&copy, table, limits)) {
            table_release(&copy);
            return;
        }
        const Table *held = store_hold(store, &copy, &ignored);
        if (held)
            set->tables[index] = held;
    }
}
