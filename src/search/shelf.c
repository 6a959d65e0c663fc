#include "src/search/shelf.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pdb/cache.h"
#include "platform/clock.h"
#include "platform/memory.h"

#define SECONDS_BETWEEN_TRIES 0.001

/* Opening checked files is worth this much even past a limit, or a batch with a short one would never get them. */
#define SECONDS_FOR_OPENING 0.02

/* Tables that are built faster than this are not worth a file. */
#define SECONDS_WORTH_KEEPING 0.002

typedef struct HeldTable {
    struct HeldTable *next;
    Table table;
} HeldTable;

void supply_note(const Supply *supply, const char *format, ...) {
    char message[PATH_MAX + sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    supply->note(supply->context, message);
}

void shelf_init(Shelf *shelf) {
    memset(shelf, 0, sizeof *shelf);
    pthread_mutex_init(&shelf->lock, NULL);
}

/* Releases the tables that came after `last`. */
static void drop_tables(Shelf *shelf, const HeldTable *last) {
    while (shelf->tables != last) {
        HeldTable *held = shelf->tables;
        shelf->tables = held->next;
        shelf->bytes -= held->table.size;
        table_release(&held->table);
        free(held);
    }
}

void shelf_release(Shelf *shelf) {
    drop_tables(shelf, NULL);
    space_pool_release(&shelf->spaces);
    pthread_mutex_destroy(&shelf->lock);
}

/* Takes a table over. When out of memory it releases the table instead, and returns NULL. */
static const Table *hold(Shelf *shelf, Table *table, Error *error) {
    HeldTable *held = malloc(sizeof *held);
    if (!held) {
        table_release(table);
        error_no_memory(error);
        return NULL;
    }
    *held = (HeldTable){shelf->tables, *table};
    shelf->tables = held;
    shelf->bytes += table->size;
    return &held->table;
}

/* The newest, which is the copy on huge pages if there is one; or NULL. */
static const Table *find_held(const Shelf *shelf, const Pattern *pattern) {
    for (const HeldTable *held = shelf->tables; held; held = held->next) {
        if (pattern_equals(&held->table.pattern, pattern))
            return &held->table;
    }
    return NULL;
}

size_t table_set_bytes(const TableSet *set) {
    size_t bytes = 0;
    for (int index = 0; index < set->partition.count; index++)
        bytes += set->tables[index]->size;
    return bytes;
}

bool shelf_lock(Shelf *shelf, const Watch *watch) {
    while (pthread_mutex_trylock(&shelf->lock) != 0) {
        if (watch_expired(watch))
            return false;
        clock_sleep(SECONDS_BETWEEN_TRIES);
    }
    return true;
}

void shelf_unlock(Shelf *shelf) {
    pthread_mutex_unlock(&shelf->lock);
}

static double mebibytes(size_t bytes) {
    return (double)bytes / MEBIBYTE;
}

static bool has_room(const Shelf *shelf, size_t bytes, const Supply *supply, Error *error) {
    return shelf->bytes + bytes <= supply->memory_limit ||
           FAIL(error, ERROR_MEMORY_LIMIT, "the tables need %.1f MiB, and the memory limit is %.1f MiB",
                mebibytes(shelf->bytes + bytes), mebibytes(supply->memory_limit));
}

/* One step of work on a table, as a Job's context. */
typedef struct {
    const Supply *supply;
    const char *what; /* NULL if it is not worth showing */
} Work;

static bool follow_work(void *context, double fraction) {
    const Work *work = context;
    if (work->what)
        work->supply->progress(work->supply->context, work->what, fraction);
    return !watch_expired(work->supply->watch);
}

static Job job_of(Work *work) {
    return (Job){work->supply->threads, work->supply->kernel, follow_work, work};
}

/* ---- The user's files ---- */

static bool fits_with(const Partition *others, const TableFile *file, Error *error) {
    for (const Pattern *other = others->patterns; other < others->patterns + others->count; other++) {
        if (!patterns_share_frame(other, &file->table.pattern)) {
            return FAIL(error, ERROR_TABLE_FOREIGN, "%s is for another board or blank home than the tables before it",
                        file->path);
        }
        if (other->homes & file->table.pattern.homes) {
            return FAIL(error, ERROR_TABLE_FOREIGN, "%s overlaps a table before it: a tile would be counted twice",
                        file->path);
        }
    }
    return true;
}

bool shelf_add_file(Shelf *shelf, const char *path, const Supply *supply, Error *error) {
    TableFile file;
    if (!table_file_open(&file, path, KINDS(&one_bit_kind), &shelf->spaces, error))
        return false;
    Work work = {supply, NULL};
    Job job = job_of(&work);
    Table table;
    bool loaded = fits_with(&shelf->given.partition, &file, error) && has_room(shelf, file.table.size, supply, error) &&
                  table_file_load(&file, &table, &job, error);
    table_file_close(&file);
    const Table *held = loaded ? hold(shelf, &table, error) : NULL;
    if (!held)
        return false;
    shelf->given.tables[shelf->given.partition.count] = held;
    partition_add(&shelf->given.partition, &held->pattern);
    return true;
}

/* ---- The cache and the builder ---- */

/* One partition on its way to the shelf. */
typedef struct {
    Shelf *shelf;
    const Supply *supply;
    TableSet set; /* with NULL for the tables still to get */
    Path folder;
    bool has_folder, found_damage;
    bool is_announced;
} Order;

static bool find_folder(const Shelf *shelf, Path *folder, Error *error) {
    if (shelf->cache_choice == CACHE_DEFAULT)
        return cache_default_folder(folder, error);
    return shelf->cache_choice == CACHE_CHOSEN && path_format(folder, error, "%s", shelf->cache.text);
}

bool shelf_has_cached(const Shelf *shelf, const Partition *partition) {
    Path folder;
    Error ignored;
    bool has_folder = find_folder(shelf, &folder, &ignored), has_all = true;
    for (const Pattern *pattern = partition->patterns; has_all && pattern < partition->patterns + partition->count;
         pattern++)
        has_all = find_held(shelf, pattern) || (has_folder && cache_has(folder.text, pattern));
    return has_all;
}

typedef struct {
    double seconds;
    size_t bytes, scratch_bytes;
} Cost;

/* Of the tables that the set lacks. False when out of memory. */
static bool find_cost(Shelf *shelf, const TableSet *set, Cost *cost) {
    *cost = (Cost){0};
    for (int index = 0; index < set->partition.count; index++) {
        if (set->tables[index])
            continue;
        Table table;
        if (!table_init(&table, &set->partition.patterns[index], &shelf->spaces))
            return false;
        TableCost own = table_cost(&table);
        size_t scratch_bytes = own.build_bytes - table.size;
        cost->seconds += own.build_seconds;
        cost->bytes += table.size;
        cost->scratch_bytes = scratch_bytes > cost->scratch_bytes ? scratch_bytes : cost->scratch_bytes;
    }
    return true;
}

double shelf_build_seconds(Shelf *shelf, const Partition *partition) {
    Cost cost;
    find_cost(shelf, &(TableSet){.partition = *partition}, &cost);
    return cost.seconds;
}

/* With NULL for the tables that are not on the shelf. */
static TableSet held_of(const Shelf *shelf, const Partition *partition) {
    TableSet set = {.partition = *partition};
    for (int index = 0; index < partition->count; index++)
        set.tables[index] = find_held(shelf, &partition->patterns[index]);
    return set;
}

bool shelf_could_hold(Shelf *shelf, const Partition *partition, const Supply *supply) {
    TableSet set = held_of(shelf, partition);
    Cost cost;
    Error ignored;
    return find_cost(shelf, &set, &cost) && has_room(shelf, cost.bytes, supply, &ignored);
}

/* Finding no sound table is no failure. */
static bool look_in_cache(Order *order, int index, Error *error) {
    Work work = {order->supply, NULL};
    Job job = job_of(&work);
    Table table;
    if (cache_find(order->folder.text, &order->set.partition.patterns[index], &order->shelf->spaces, &job, &table,
                   error))
        return (order->set.tables[index] = hold(order->shelf, &table, error)) != NULL;
    if (error->code == ERROR_LIMIT || error->code == ERROR_MEMORY)
        return false;
    if (error->code != ERROR_FILE && !order->is_announced) {
        order->found_damage = true;
        supply_note(order->supply, "%s; it will be rebuilt", error->message);
    }
    return true;
}

static void give_up_cache(Order *order, const Error *cause) {
    order->has_folder = false;
    supply_note(order->supply, "%s; the tables are kept in memory for this run only", cause->message);
}

static bool build(Order *order, int index, Error *error) {
    const Partition *partition = &order->set.partition;
    char what[PARTITION_NAME_SIZE + 64];
    snprintf(what, sizeof what, "table %d of %d for %s", index + 1, partition->count, partition->name);
    Work work = {order->supply, order->is_announced ? what : NULL};
    Job job = job_of(&work);
    Table table;
    return (table_init(&table, &partition->patterns[index], &order->shelf->spaces) || FAIL_MEMORY(error)) &&
           pattern_kind(&table.pattern)->build(&table, &job, error) &&
           (order->set.tables[index] = hold(order->shelf, &table, error)) != NULL;
}

static bool build_into_cache(Order *order, int index, Error *error) {
    Work work = {order->supply, NULL};
    Job job = job_of(&work);
    Draft draft;
    if (!cache_claim(order->folder.text, &order->set.partition.patterns[index], &job, &draft, error)) {
        if (error->code == ERROR_LIMIT)
            return false;
        give_up_cache(order, error);
        return build(order, index, error);
    }
    bool looked = look_in_cache(order, index, error);
    if (!looked || order->set.tables[index] || !build(order, index, error)) {
        draft_discard(&draft);
        return order->set.tables[index] != NULL;
    }
    if (!cache_publish(order->set.tables[index], &draft, &job, error) && error->code != ERROR_LIMIT)
        give_up_cache(order, error);
    return true;
}

static void announce(Order *order, const Cost *cost) {
    const Partition *partition = &order->set.partition;
    order->is_announced = true;
    const Pattern *first = &partition->patterns[0];
    char subject[64];
    if (pattern_kind(first)->describe)
        snprintf(subject, sizeof subject, "%s", first->kind->puzzle_name);
    else
        snprintf(subject, sizeof subject, "%dx%d", first->rows, first->columns);
    const char *prefix = pattern_kind(first)->describe ? "" : pattern_kind(first)->prefix;
    supply_note(order->supply, "building the %s%s tables for %s (%.1f MiB) in %s", prefix, partition->name, subject,
                mebibytes(cost->bytes), order->has_folder ? order->folder.text : "memory");
}

static bool fill_order(Order *order, Error *error) {
    const Supply *supply = order->supply;
    Error no_folder = {0};
    order->has_folder = find_folder(order->shelf, &order->folder, &no_folder);
    Cost cost;
    if (!(find_cost(order->shelf, &order->set, &cost) || FAIL_MEMORY(error)) ||
        !has_room(order->shelf, cost.bytes, supply, error))
        return false;
    double start = clock_now();
    for (int index = 0; order->has_folder && index < order->set.partition.count; index++) {
        if (clock_now() > start + SECONDS_FOR_OPENING && watch_expired(supply->watch))
            return FAIL_STOPPED(error);
        if (!order->set.tables[index] && !look_in_cache(order, index, error))
            return false;
    }

    find_cost(order->shelf, &order->set, &cost);
    if (!has_room(order->shelf, cost.bytes + cost.scratch_bytes, supply, error))
        return false;
    if (cost.seconds < SECONDS_WORTH_KEEPING && !order->found_damage) {
        order->has_folder = false;
    } else if (clock_now() + cost.seconds / supply->threads > supply->watch->deadline) {
        return FAIL(error, ERROR_LIMIT, "the tables take about %.2g s to build, which the time limit does not leave",
                    cost.seconds / supply->threads);
    } else {
        if (no_folder.code)
            give_up_cache(order, &no_folder);
        announce(order, &cost);
    }
    for (int index = 0; index < order->set.partition.count; index++) {
        if (!order->set.tables[index] && !(order->has_folder ? build_into_cache : build)(order, index, error))
            return false;
    }
    return true;
}

bool shelf_obtain(Shelf *shelf, const Partition *partition, const Supply *supply, TableSet *set, Error *error) {
    Order order = {.shelf = shelf, .supply = supply, .set = held_of(shelf, partition)};
    const HeldTable *last = shelf->tables;
    bool filled = fill_order(&order, error);
    if (filled)
        *set = order.set;
    else
        drop_tables(shelf, last);
    return filled;
}

static bool copy_bits(Table *copy, const Table *table, const Watch *watch) {
    size_t size = table->size;
    for (size_t done = 0; done < size; done += MEBIBYTE) {
        if (watch_expired(watch))
            return false;
        memcpy(copy->bits + done, table->bits + done, size - done < MEBIBYTE ? size - done : MEBIBYTE);
    }
    return true;
}

void shelf_copy_to_huge_pages(Shelf *shelf, const Supply *supply, TableSet *set) {
    for (int index = 0; index < set->partition.count; index++) {
        const Table *table = set->tables[index], *held;
        Table copy = *table;
        Error ignored;
        if (!table->is_mapped || memory_mapping_is_huge(table->memory) ||
            !has_room(shelf, table->size, supply, &ignored) || !table_allocate(&copy))
            continue;
        if (!copy_bits(&copy, table, supply->watch))
            table_release(&copy);
        else if ((held = hold(shelf, &copy, &ignored)))
            set->tables[index] = held;
    }
}
