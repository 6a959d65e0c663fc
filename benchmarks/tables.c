#include "benchmarks/tables.h"

#include <stdlib.h>
#include <string.h>

#include "benchmarks/isolate.h"
#include "pdb/builder.h"
#include "pdb/cache.h"
#include "platform/clock.h"
#include "platform/resources.h"
#include "src/api/solver.h"
#include "src/cli/command/terminal.h"

/* A built-in suite that needs none ignores the option, so that it can be given to the whole standard set. */
static const char *partition_name(const Contest *contest) {
    const Suite *suite = &contest->suite;
    const char *asked = contest->settings->partition;
    return asked && (suite->partition || suite->is_file) ? asked : suite->partition;
}

static bool find_partition(const Contest *contest, Partition *partition, Error *error) {
    const slidestar_position *first = contest->positions.items;
    BoardSize size = first ? (BoardSize){first->rows, first->columns} : contest->suite.size;
    Puzzle *puzzle = solver_puzzle(contest->rules, size.rows, size.columns, error);
    if (!puzzle)
        return false;
    Partition partitions[MOST_PARTITIONS];
    int count = 0;
    if (grid_takes_tables(size.rows, size.columns)) {
        Frame frame = frame_of(size.rows, size.columns, puzzle->home[0]);
        count = partitions_of(&frame, partitions);
    }
    free(puzzle);
    char names[MOST_PARTITIONS * (PARTITION_NAME_SIZE + 2)] = "none";
    for (int index = 0, used = 0; index < count; index++) {
        *partition = partitions[index];
        if (strcmp(partition->name, partition_name(contest)) == 0)
            return true;
        used += sprintf(names + used, "%s%s", used ? ", " : "", partition->name);
    }
    return FAIL(error, ERROR_ARGUMENT, "%dx%d has no partition '%s': it has %s", size.rows, size.columns,
                partition_name(contest), names);
}

/* Adds its figures to `values`. The search is the builder's breadth-first search. */
static bool build_and_save(const Pattern *pattern, const char *folder, int threads, double *values, Error *error) {
    Job job = {.threads = threads};
    SpacePool spaces = {0};
    Table table = {0};
    Draft draft;
    bool sound = kernel_choose(&job.kernel, error) && (table_init(&table, pattern, &spaces) || FAIL_MEMORY(error));
    double start = clock_now();
    sound = sound && table_build(&table, &job, error);
    if (sound) {
        values[MEASURE_SEARCH] += clock_now() - start;
        values[MEASURE_NODES] += (double)table.figures.entries;
        values[MEASURE_TABLE_MEMORY] += (double)space_bytes(table.space);
        sound = cache_claim(folder, pattern, &job, &draft, error) && cache_publish(&table, &draft, &job, error);
    }
    table_release(&table);
    space_pool_release(&spaces);
    return sound;
}

static bool try_building(const Run *run, Sample *sample, Error *error) {
    Partition partition;
    if (!find_partition(run->contest, &partition, error))
        return false;
    double *values = sample->values, start = clock_now();
    values[MEASURE_SEARCH] = values[MEASURE_NODES] = values[MEASURE_TABLE_MEMORY] = 0;
    for (int index = 0; index < partition.count; index++) {
        if (!build_and_save(&partition.patterns[index], run->scratch, run->contestant->threads, values, error))
            return false;
    }
    values[MEASURE_SECONDS] = clock_now() - start;
    values[MEASURE_SETUP] = values[MEASURE_SECONDS] - values[MEASURE_SEARCH];
    values[MEASURE_PEAK_MEMORY] = own_peak_memory();
    memcpy(sample->partition, partition.name, sizeof partition.name);
    return true;
}

bool tables_enter(Contest *contest, Error *error) {
    NumberList threads = suite_lineup(&contest->suite, contest->settings).threads;
    for (int index = 0; index < threads.count; index++) {
        Contestant builder = {.name = "build", .trial = try_building, .threads = threads.items[index]};
        if (!contest_add(contest, &builder, error))
            return false;
    }
    return true;
}

static bool fill_cache(const void *context, const char *scratch, void *result, Error *error) {
    (void)scratch, (void)result;
    const Contest *contest = context;
    const char *folder = contest->settings->shared.tables;
    Path usual;
    Partition partition;
    if (!find_partition(contest, &partition, error) || (!folder && !cache_default_folder(&usual, error)))
        return false;
    folder = folder ? folder : usual.text;
    for (int index = 0; index < partition.count; index++) {
        const Pattern *pattern = &partition.patterns[index];
        if (cache_has(folder, pattern))
            continue;
        note("building table %d of %s in %s", index + 1, partition.name, folder);
        if (!build_and_save(pattern, folder, resources_cpus(), (double[MEASURE_COUNT]){0}, error))
            return false;
    }
    return true;
}

bool tables_warm_cache(const Contest *contest, Error *error) {
    return !partition_name(contest) || isolate(fill_cache, contest, NULL, 0, error);
}
