/* Lays arbitrary bytes over a checkpoint and mends its checksum, so that they reach the checks behind that, and then
 * resumes the search from whatever passes. */
#include <assert.h>
#include <endian.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "pdb/single/builder.h"
#include "src/search/catalogue.h"
#include "src/search/engine/checkpoint.h"
#include "src/search/engine/iteration.h"
#include "src/search/textbook/textbook.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { CELLS = 9, ADVICE_START = 9 * 8, ADVICE_END = 133 * 8, MAX_SLICES = 2000 };
static const Tile goal[] = {1, 2, 3, 4, 5, 6, 7, 8, 0}, tiles[] = {0, 8, 7, 6, 5, 4, 3, 2, 1};

static const char *const drawings[] = {".abcdefgh", ".aabbabcc", ".abaabccb"};
enum { SETS = sizeof drawings / sizeof *drawings };

static Puzzle *puzzle;
static SpacePool spaces;
static Table tables[SETS][CELLS];
static TableSet first_set, mix = {.partition.is_mix = true};
static Catalogue *first_catalogue, *mix_catalogue;
static Result shortest;

static void build_tables(void) {
    for (int index = 0; index < SETS; index++) {
        for (int count = 0; strchr(drawings[index], 'a' + count); count++) {
            Pattern pattern = {3, 3, 0, 0, &one_bit_kind};
            for (int cell = 0; cell < CELLS; cell++)
                pattern.homes |= drawings[index][cell] == 'a' + count ? cell_bit(cell) : 0;
            Table *table = &tables[index][count];
            if (!table_init(table, &pattern, &spaces) || !table_build(table, &(Job){.threads = 1}, &(Error){0}))
                abort();
            mix.tables[mix.partition.count] = table;
            mix.partition.patterns[mix.partition.count++] = pattern;
            if (index == 0) {
                first_set.tables[count] = table;
                partition_add(&first_set.partition, &pattern);
            }
        }
    }
}

static void prepare(void) {
    puzzle = puzzle_new(3, 3, WRAP_NONE, goal);
    build_tables();
    first_catalogue = catalogue_new(&first_set);
    mix_catalogue = catalogue_new(&mix);
    Task task = {.problem = {puzzle, tiles, INT_MAX}, .limits = limits_none(NULL)};
    Heuristic *heuristic = heuristic_new(puzzle, HEURISTIC_MANHATTAN, NULL);
    ida_search(&task, heuristic, &shortest);
    free(heuristic);
}

/* A forged bound can make a search endless. */
typedef struct {
    Distributor distributor;
    int slices;
} Limit;

static bool has_run_out(void *context) {
    return ++((Limit *)context)->slices > MAX_SLICES;
}

static Outcome run_within_limit(Distributor *limit, const Task *task, const RunUntil *until, Worker *worker,
                                Result *result) {
    (void)until;
    RunUntil run_out = {.pause = INFINITY, .must_pause = has_run_out, .context = limit};
    Outcome outcome = iteration_run(task, &run_out, worker, result);
    return outcome == OUTCOME_PAUSED ? OUTCOME_TIME_LIMIT : outcome;
}

static bool solves(const Result *result) {
    Tile played[CELLS];
    memcpy(played, tiles, sizeof played);
    return puzzle_play(puzzle, played, result->best.moves, result->best.count) == result->best.count &&
           puzzle_is_goal(puzzle, played);
}

static Checkpoint blank_checkpoint(void) {
    return (Checkpoint){puzzle, tiles, .path = "/", .due = INFINITY, .interval = INFINITY, .has_warned = true};
}

/* What the engine calls its tables, which it notes even in a search that may not begin. */
static Fingerprint fingerprint_of(Task task) {
    Checkpoint checkpoint = blank_checkpoint();
    task.problem.max_cost = 0;
    task.checkpoint = &checkpoint;
    engine_method.run(&task, &(Result){0}, &(Error){0});
    assert(checkpoint.tables.bytes);
    return checkpoint.tables;
}

/* If only the advice has been changed, the length must still be right. */
static void resume(Task task, const uint8_t *bytes, size_t size, bool is_honest) {
    Checkpoint checkpoint = blank_checkpoint();
    Result result = {0};
    Error error;
    if (!checkpoint_decode(&checkpoint, bytes, size, &result, &error)) {
        assert(!is_honest && !result.best.moves && !checkpoint.open_paths);
        assert(error.status >= SLIDESTAR_CHECKPOINT_DAMAGED && error.status <= SLIDESTAR_CHECKPOINT_FOREIGN);
        return;
    }
    Limit limit = {{run_within_limit, 1}};
    task.distributor = &limit.distributor;
    task.checkpoint = &checkpoint;
    task.limits.max_memory = 1 << 16;
    Outcome outcome = engine_method.run(&task, &result, &error);
    assert(outcome != OUTCOME_ERROR && (!result.best.moves || solves(&result)));
    assert(!is_honest || (outcome == OUTCOME_OPTIMAL && result.best.count == shortest.best.count));
    free(result.best.moves);
    checkpoint_release(&checkpoint);
}

/* The first byte chooses the checkpoint and the task. Each three after it are an offset and the byte to put there. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!puzzle)
        prepare();
    unsigned choice = size ? data[0] : 0;
    atomic_int busy = 1;
    Task task = {.problem = {puzzle, tiles, INT_MAX},
                 .limits = limits_none(&busy),
                 .tables = choice & 1 ? &mix : &first_set,
                 .catalogue = choice & 1 ? mix_catalogue : first_catalogue,
                 .want = choice & 2 ? WANT_BOTH : WANT_PROOF,
                 .slice_nodes = 64};
    resume(task, data, size, false);

    /* Every way from a corner starts with one of these. */
    bool is_backward = choice & 4;
    NodePath open_paths[] = {{1, {is_backward ? MOVE_UP : MOVE_RIGHT}}, {1, {is_backward ? MOVE_LEFT : MOVE_DOWN}}};
    Checkpoint saved = {.puzzle = puzzle,
                        .tiles = tiles,
                        .forecast.threshold = shortest.best.count - (choice & 8 ? 2 : 0),
                        .is_backward = is_backward,
                        .open_paths = open_paths,
                        .open_path_count = 2,
                        .tables = fingerprint_of(task),
                        .view_count = 2,
                        .views = {0, 1}};
    size_t file_size;
    uint8_t *file = checkpoint_encode(&saved, choice & 16 ? &shortest : &(Result){0}, &file_size);
    bool is_honest = true;
    for (size_t index = 1; index + 3 <= size; index += 3) {
        size_t offset = (data[index] + 256U * data[index + 1]) % file_size;
        is_honest &= offset >= ADVICE_START && offset < ADVICE_END;
        file[offset] = data[index + 2];
    }
    uint64_t checksum = htole64(XXH3_64bits(file, file_size - sizeof checksum));
    memcpy(file + file_size - sizeof checksum, &checksum, sizeof checksum);
    resume(task, file, file_size, is_honest);
    free(file);
    return 0;
}
