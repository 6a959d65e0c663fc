/* pdb-builder build */
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "pdb/file/cache.h"
#include "pdb/general/kind.h"
#include "platform/clock.h"
#include "src/cli/command/terminal.h"
#include "src/solve/table_choice.h"
#include "tools/pdb-builder/naming.h"
#include "tools/pdb-builder/work.h"

#define SECONDS_TO_COMPRESS_A_BYTE 25e-9

typedef struct {
    const TableKind *kind;
    Puzzle *puzzle; /* NULL for a puzzle without a board */
    GoalLabel goal; /* empty for a puzzle without a board */
    Phrase subject; /* the board, or else the puzzle */
    Partition partition;
    bool into_cache;
    Path folder; /* unless one file was named */
    Path paths[MAX_TABLES];
    Table tables[MAX_TABLES]; /* without bits */
    bool is_there[MAX_TABLES];
} BuildPlan;

/* The folder may not exist yet, and its nearest parent then tells. */
static uint64_t free_bytes_for(Path folder) {
    char *path = folder.text;
    for (size_t length = SIZE_MAX; file_is_missing(path) && strlen(path) < length; path = dirname(path))
        length = strlen(path);
    return file_free_bytes(path);
}

/* Whether a solver could hold the set within the memory limit, and its missing tables could be built and saved. */
static bool set_fits(Work *work, const BuildPlan *plan, const Partition *set) {
    uint64_t bytes = 0, new_bytes = 0, build_bytes = 0;
    for (const Pattern *pattern = set->patterns; pattern < set->patterns + set->count; pattern++) {
        Table table;
        if (!table_init(&table, pattern, &work->spaces))
            return true; /* The plan will fail in the same way, and say so. */
        bytes += table.size;
        if (plan->into_cache && cache_has(plan->folder.text, pattern))
            continue;
        new_bytes += table.size;
        build_bytes = table_cost(&table).build_bytes > build_bytes ? table_cost(&table).build_bytes : build_bytes;
    }
    return work_memory(work, bytes > build_bytes ? bytes : build_bytes) <= work_memory_limit(work) &&
           new_bytes <= free_bytes_for(plan->folder);
}

/* If no set fits, the build of the strongest says what it lacks. */
static const Partition *strongest_that_fits(Work *work, const BuildPlan *plan, const Partition *sets, int count) {
    const Partition *strongest = &sets[count - 1];
    for (int index = count - 1; index >= 0; index--) {
        if (!set_fits(work, plan, &sets[index]))
            continue;
        if (index < count - 1)
            note("the set %s does not fit the memory limit or the disk, so this takes %s", strongest->name,
                 sets[index].name);
        return &sets[index];
    }
    return strongest;
}

static bool choose_partition(Work *work, BuildPlan *plan) {
    const Settings *settings = work->settings;
    Error *error = &work->error;
    Partition partitions[MAX_PARTITIONS];
    int count = list_table_sets(plan->kind, plan->puzzle, settings->shared.plain_tables,
                                plan->into_cache ? plan->folder.text : NULL, partitions);
    if (!count && plan->kind->has_rules)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "%s has no tables for these rules", plan->subject.text);
    if (!count)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "%s has no tables for --metric %s", plan->subject.text,
                    plan->kind->metric_name);
    const Partition *chosen = settings->partition
                                  ? partition_named(partitions, count, settings->partition, plan->subject.text, error)
                                  : strongest_that_fits(work, plan, partitions, count);
    if (chosen)
        plan->partition = *chosen;
    return chosen != NULL;
}

static bool plan_one_table(BuildPlan *plan, const Settings *settings, Error *error) {
    Pattern pattern;
    if (settings->partition)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                    "--tiles builds one table and --partition a set: give only one of them");
    if (plan->kind != &one_bit_kind)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                    "--tiles is only for sliding tiles that move one at a time, under the classic rules");
    if (!pattern_from_tiles(&pattern, &plan->goal, settings->tiles, error))
        return false;
    if (!settings->output)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "--tiles needs -o FILE");
    partition_add(&plan->partition, &pattern);
    return path_format(&plan->paths[0], error, "%s", settings->output);
}

static bool plan_set(Work *work, BuildPlan *plan) {
    const Settings *settings = work->settings;
    plan->into_cache = !settings->output;
    bool planned = (plan->into_cache ? work_cache_folder(work, &plan->folder)
                                     : path_format(&plan->folder, &work->error, "%s", settings->output)) &&
                   choose_partition(work, plan);
    for (int index = 0; planned && index < plan->partition.count; index++)
        planned = cache_path(&plan->paths[index], plan->folder.text, &plan->partition.patterns[index], &work->error);
    return planned;
}

static bool is_in_cache(Work *work, const BuildPlan *plan, int index) {
    Table table;
    work_label(work, "checking the cache");
    if (!cache_find(plan->folder.text, &plan->partition.patterns[index], &work->spaces, &work->job, &table,
                    &work->error))
        return false;
    table_release(&table);
    return true;
}

static bool choose_subject(BuildPlan *plan, const Settings *settings, Error *error) {
    plan->kind = kind_from_options(settings->puzzle, settings->metric, error);
    if (!plan->kind)
        return false;
    if (plan->kind->describe) {
        snprintf(plan->subject.text, sizeof plan->subject.text, "%s", plan->kind->puzzle_name);
        return (!settings->shared.size.rows && !settings->shared.goal && !settings->shared.only &&
                !settings->shared.cost && !settings->shared.plain_tables && !settings->wrap) ||
               FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                    "--puzzle %s takes no --size or --goal, and no rules: one set serves its goals", settings->puzzle);
    }
    plan->puzzle = puzzle_from_options(&settings->shared, settings->wrap, plan->kind != &one_bit_kind, error);
    if (!plan->puzzle)
        return false;
    plan->goal = goal_of_tiles(plan->puzzle->rows, plan->puzzle->columns, plan->puzzle->goal);
    if (puzzle_needs_general_tables(plan->puzzle) || settings->shared.plain_tables)
        plan->kind = general_kinds;
    else if (plan->puzzle->wrap)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                    "under the classic rules, joined edges have no tables but --plain-tables");
    snprintf(plan->subject.text, sizeof plan->subject.text, "%dx%d", plan->goal.rows, plan->goal.columns);
    return true;
}

static bool make_plan(Work *work, BuildPlan *plan) {
    const Settings *settings = work->settings;
    if (!choose_subject(plan, settings, &work->error) ||
        !(settings->tiles ? plan_one_table(plan, settings, &work->error) : plan_set(work, plan)))
        return false;
    for (int index = 0; index < plan->partition.count; index++) {
        if (!table_init(&plan->tables[index], &plan->partition.patterns[index], &work->spaces))
            return FAIL_MEMORY(&work->error);
        if (!plan->into_cache)
            continue;
        plan->is_there[index] = is_in_cache(work, plan, index);
        if (plan->is_there[index] || work->error.status == SLIDESTAR_FILE_ERROR)
            continue;
        if (!cache_should_replace(&work->error))
            return false;
        note("%s; it will be replaced", work->error.message);
    }
    return true;
}

typedef struct {
    int tables;
    uint64_t bytes, memory;
    double seconds;
} BuildCost;

/* Tables are built one at a time. Compressing one takes no more memory than building it. */
static BuildCost cost_of(const Work *work, const BuildPlan *plan) {
    BuildCost cost = {0};
    for (int index = 0; index < plan->partition.count; index++) {
        const Table *table = &plan->tables[index];
        if (plan->is_there[index])
            continue;
        uint64_t memory = work_memory(work, table_cost(table).build_bytes);
        cost.memory = memory > cost.memory ? memory : cost.memory;
        cost.tables++;
        cost.bytes += table->size;
        cost.seconds += table_cost(table).build_seconds;
    }
    if (!plan->into_cache)
        cost.seconds += SECONDS_TO_COMPRESS_A_BYTE * (double)cost.bytes;
    return cost;
}

static void announce(const Work *work, const BuildPlan *plan, BuildCost cost) {
    bool is_set = !work->settings->tiles;
    note("building %s %s for %s in %s", is_set ? "set" : "tiles",
         is_set ? plan->partition.name : phrase_for_tiles(&plan->partition.patterns[0], &plan->goal).text,
         plan->subject.text, is_set ? plan->folder.text : plan->paths[0].text);
    note("it takes about %s of disk, %s of memory and %s of processor time", words_for_bytes((double)cost.bytes).text,
         words_for_bytes((double)cost.memory).text, words_for_seconds(cost.seconds < 0.1 ? 0.1 : cost.seconds).text);
}

/* The file is opened first, so that a place that cannot be written is found before the work is done. */
static bool open_output(Work *work, const BuildPlan *plan, int index, AtomicFile *file) {
    if (!plan->into_cache)
        return atomic_file_open_through_link(file, plan->paths[index].text, &work->error) == ATOMIC_FILE_OPEN;
    work_label(work, "waiting for another process that builds this table");
    return cache_claim(plan->folder.text, &plan->partition.patterns[index], &work->job, file, &work->error);
}

static bool save(Work *work, const BuildPlan *plan, const Table *table, AtomicFile *file) {
    if (plan->into_cache)
        return cache_publish(table, file, &work->job, &work->error);
    if (table_write(table, &plan->goal, CODEC_ZLIB, file, &work->job, &work->error))
        return atomic_file_publish(file, &work->error);
    atomic_file_discard(file);
    return false;
}

static bool build_table(Work *work, const BuildPlan *plan, int index) {
    AtomicFile file;
    if (!open_output(work, plan, index, &file))
        return false;
    if (plan->into_cache && is_in_cache(work, plan, index)) {
        atomic_file_discard(&file);
        return true;
    }
    Table table = plan->tables[index];
    Phrase tiles = phrase_for_tiles(&table.pattern, &plan->goal);
    work_label(work, "building tiles %s", tiles.text);
    if (!table.pattern.kind->build(&table, &work->job, &work->error)) {
        atomic_file_discard(&file);
        return false;
    }
    work_label(work, "%s tiles %s", plan->into_cache ? "saving" : "compressing", tiles.text);
    bool saved = save(work, plan, &table, &file);
    table_release(&table);
    return saved;
}

static bool carry_out(Work *work, const BuildPlan *plan) {
    double start = clock_now();
    BuildCost cost = cost_of(work, plan);
    if (cost.tables) {
        if (!work_fits(work, "the build", cost.memory) ||
            (!work->settings->tiles && !cache_make_folder(plan->folder.text, &work->error)))
            return false;
        announce(work, plan, cost);
    }
    for (int index = 0; index < plan->partition.count; index++) {
        if (!plan->is_there[index] && !build_table(work, plan, index))
            return false;
        work_result("%s", plan->paths[index].text);
    }
    if (cost.tables)
        note("done in %s", words_for_seconds(clock_now() - start).text);
    else
        note("set %s is in the cache already", plan->partition.name);
    return true;
}

static int build(Work *work, const char *operand) {
    (void)operand;
    BuildPlan plan = {0};
    bool is_built = make_plan(work, &plan) && carry_out(work, &plan);
    free(plan.puzzle);
    return is_built ? EXIT_SUCCESS : work_complain(work);
}

int run_build(void *settings, int count, char **operands) {
    return work_run(settings, count, operands, build);
}
