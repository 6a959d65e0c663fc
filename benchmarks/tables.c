/* Builds a partition's tables, either as the work that is measured or to fill the cache beforehand. */
#include <stdlib.h>
#include <string.h>

#include "benchmarks/entries.h"
#include "benchmarks/isolate.h"
#include "benchmarks/library.h"
#include "pdb/file/cache.h"
#include "platform/clock.h"
#include "platform/resources.h"
#include "src/api/solver.h"
#include "src/cli/command/terminal.h"
#include "src/rubik15/tables.h"
#include "src/solve/table_choice.h"

/* A built-in suite that needs none ignores the option, so that it can be given to the whole standard set. */
static const char *partition_name(const Benchmark *benchmark) {
    const Suite *suite = &benchmark->suite;
    const char *asked = benchmark->settings->partition;
    if (asked && (suite->partition || suite->is_file))
        return asked;
    /* The usual set would take minutes and gigabytes to build as plain tables. */
    bool is_plain =
        benchmark->settings->shared.plain_tables && suite->partition && strcmp(suite->partition, "7-8") == 0;
    return is_plain ? "6-6-3" : suite->partition;
}

TableChoice tables_chosen(const Benchmark *benchmark, const Entry *entry) {
    const Settings *settings = benchmark->settings;
    const Suite *suite = &benchmark->suite;
    if (!entry_takes_tables(entry) || suite->kind == &rubik_kind || (suite->kind && entry->algorithm == SLIDESTAR_IDA))
        return (TableChoice){0};
    return (TableChoice){.partition = settings->partition ? partition_name(benchmark) : NULL,
                         .is_plain = settings->shared.plain_tables,
                         .files = settings->table_files.items,
                         .file_count = settings->table_files.count};
}

/* The suite's sets, from the weakest, for the board of its first position. */
typedef struct {
    Partition all[MAX_PARTITIONS];
    int named;
} Sets;

static bool find_sets(const Benchmark *benchmark, Sets *sets, Error *error) {
    const slidestar_position *first = benchmark->positions.items;
    BoardSize size = first ? (BoardSize){.rows = first->rows, .columns = first->columns} : benchmark->suite.size;
    Puzzle *puzzle = solver_puzzle(benchmark->rules, size.rows, size.columns, error);
    if (!puzzle)
        return false;
    const TableKind *kind = benchmark->suite.kind ? benchmark->suite.kind : &one_bit_kind;
    bool is_plain = benchmark->settings->shared.plain_tables;
    int count =
        grid_takes_tables(size.rows, size.columns) ? list_table_sets(kind, puzzle, is_plain, NULL, sets->all) : 0;
    free(puzzle);
    const Partition *named = partition_named(sets->all, count, partition_name(benchmark), benchmark->suite.name, error);
    sets->named = named ? (int)(named - sets->all) : 0;
    return named != NULL;
}

/* Adds its figures to `values`. The search is the builder's breadth-first search. */
static bool build_and_save(const Pattern *pattern, const char *folder, int threads, double *values, Error *error) {
    Job job = {.threads = threads};
    SpacePool spaces = {0};
    Table table = {0};
    AtomicFile file;
    bool sound = kernel_choose(&job.kernel, error) && (table_init(&table, pattern, &spaces) || FAIL_MEMORY(error));
    double start = clock_now();
    sound = sound && pattern->kind->build(&table, &job, error);
    if (sound) {
        values[MEASURE_SEARCH] += clock_now() - start;
        values[MEASURE_NODES] += (double)table.stats.entries;
        values[MEASURE_TABLE_MEMORY] += (double)table.size;
        sound = cache_claim(folder, pattern, &job, &file, error) && cache_publish(&table, &file, &job, error);
    }
    table_release(&table);
    space_pool_release(&spaces);
    return sound;
}

static bool try_building(const Run *run, Sample *sample, Error *error) {
    Sets sets;
    if (!find_sets(run->benchmark, &sets, error))
        return false;
    const Partition *partition = &sets.all[sets.named];
    double *values = sample->values, start = clock_now();
    values[MEASURE_SEARCH] = values[MEASURE_NODES] = values[MEASURE_TABLE_MEMORY] = 0;
    for (int index = 0; index < partition->count; index++) {
        if (!build_and_save(&partition->patterns[index], run->scratch, run->entry->threads, values, error))
            return false;
    }
    double seconds = clock_now() - start;
    library_clock(sample, seconds, seconds - values[MEASURE_SEARCH]);
    memcpy(sample->partition, partition->name, sizeof partition->name);
    return true;
}

bool tables_enter(Benchmark *benchmark, Error *error) {
    NumberList threads = suite_lineup(&benchmark->suite, benchmark->settings).threads;
    for (int index = 0; index < threads.count; index++) {
        Entry builder = {.name = "build", .trial = try_building, .threads = threads.items[index]};
        if (!benchmark_add(benchmark, &builder, error))
            return false;
    }
    return true;
}

static bool add_set(const Partition *partition, const char *folder, Error *error) {
    for (int index = 0; index < partition->count; index++) {
        const Pattern *pattern = &partition->patterns[index];
        if (cache_has(folder, pattern))
            continue;
        note("building table %d of %s in %s", index + 1, partition->name, folder);
        if (!build_and_save(pattern, folder, resources_cpus(), (double[MEASURE_COUNT]){0}, error))
            return false;
    }
    return true;
}

static bool fill_cache(const void *context, const char *scratch, void *result, Error *error) {
    (void)scratch, (void)result;
    const Benchmark *benchmark = context;
    const char *folder = benchmark->settings->shared.tables;
    Path usual;
    Sets sets;
    if (!find_sets(benchmark, &sets, error) || (!folder && !cache_default_folder(&usual, error)))
        return false;
    /* The solver of Rubik's Fifteen uses the weaker sets too. */
    for (int index = benchmark->suite.kind == &rubik_kind ? 0 : sets.named; index <= sets.named; index++) {
        if (!add_set(&sets.all[index], folder ? folder : usual.text, error))
            return false;
    }
    return true;
}

bool tables_warm_cache(const Benchmark *benchmark, Error *error) {
    return !partition_name(benchmark) || benchmark->settings->table_files.count ||
           isolate(fill_cache, benchmark, NULL, 0, error);
}
