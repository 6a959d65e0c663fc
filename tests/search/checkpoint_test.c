/* Searches that are stopped, saved and resumed again and again, against breadth-first search. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/search/engine/checkpoint.h"
#include "src/search/engine/iteration.h"
#include "tests/pdb/support.h"

static const char *const drawings[] = {".........", ".a.aa.b.b", ".aabbabcc", ".abaabccb", ".aabbbccc"};
enum { SETS = sizeof drawings / sizeof *drawings, CELLS = 9 };

typedef struct {
    Delegate delegate;
    Random random;
    Puzzle *puzzle;
    SpacePool spaces;
    int table_count;
    Table tables[3 * SETS];
    TableSet sets[SETS];
    uint8_t *file; /* kept in memory between runs, while the engine's own saves go nowhere */
    size_t size;
    bool has_threads;            /* without them a test runs the same way every time */
    int slices_left, resumed[2]; /* with trails, by end */
} Bench;

static bool has_run_out(void *context) {
    return --((Bench *)context)->slices_left < 0;
}

static Outcome run_briefly(Delegate *delegate, const Engine *engine, const Stint *stint, Walker *walker,
                           Answer *answer) {
    Outcome outcome =
        iteration_run(engine, &(Stint){stint->watch, 0, stint->pause, has_run_out, delegate}, walker, answer);
    return outcome == OUTCOME_DEFERRED ? OUTCOME_STOPPED : outcome;
}

static void bench_init(Bench *bench) {
    *bench = (Bench){{run_briefly, 1}, {7}, named_puzzle(3, 3, WRAP_NONE, GOAL_BLANK_LAST)};
    for (int index = 0; index < SETS; index++) {
        TableSet *set = &bench->sets[index];
        for (char letter = 'a'; strchr(drawings[index], letter); letter++) {
            Pattern pattern = {3, 3, 0, 0};
            for (int cell = 0; cell < CELLS; cell++)
                pattern.homes |= drawings[index][cell] == letter ? cell_bit(cell) : 0;
            bench->tables[bench->table_count] = built_table(&bench->spaces, pattern, fastest_job());
            set->tables[set->partition.count] = &bench->tables[bench->table_count++];
            partition_add(&set->partition, &pattern);
        }
    }
}

static void bench_release(Bench *bench) {
    while (bench->table_count)
        table_release(&bench->tables[--bench->table_count]);
    space_pool_release(&bench->spaces);
    free(bench->puzzle);
    free(bench->file);
}

/* One run, on tables and threads drawn at random. Returns whether it finished. */
static bool run_once(Bench *bench, const Tile *tiles, int distance, int most_slices) {
    Checkpoint checkpoint = {bench->puzzle, tiles, .path = "/", .due = 1e18, .interval = 1e18, .has_warned = true};
    Answer answer = {0};
    Error error;
    if (bench->file && !checkpoint_decode(&checkpoint, bench->file, bench->size, &answer, &error))
        ck_abort_msg("%s", error.message);
    bench->resumed[checkpoint.is_backward] += checkpoint.trail_count > 0;
    int first = (int)random_below(&bench->random, SETS),
        threads = bench->has_threads ? 1 + 2 * (int)random_below(&bench->random, 2) : 1;
    atomic_int busy = 1;
    Engine engine = {bench->sets + first,
                     first < 2 ? 1 : SETS - first,
                     AIM_PROOF,
                     fastest_job().kernel,
                     threads,
                     &busy,
                     ANY_NODES,
                     2,
                     &bench->delegate,
                     &checkpoint};
    bench->slices_left = (int)random_below(&bench->random, most_slices);
    Watch watch = watch_unlimited();
    Problem problem = {bench->puzzle, tiles, answer.lower_bound, INT_MAX, SIZE_MAX, &watch};
    Outcome outcome;
    if (engine_search(&engine, &problem, &outcome, &answer) != ENGINE_DONE || answer.lower_bound > distance)
        ck_abort_msg("a bound of %d for %d moves", answer.lower_bound, distance);
    if (outcome == OUTCOME_OPTIMAL) {
        ck_assert_int_eq(answer.length, distance);
        assert_solves(bench->puzzle, tiles, answer.moves, answer.length);
    }
    free(bench->file);
    bench->file = checkpoint_encode(&checkpoint, &answer, &bench->size);
    checkpoint_release(&checkpoint);
    free(answer.moves);
    return outcome == OUTCOME_OPTIMAL;
}

START_TEST(stopping_anywhere) {
    Bench bench;
    bench_init(&bench);
    bench.has_threads = _i;
    Distances truth = all_distances(bench.puzzle);
    for (size_t rank = 0; rank < truth.count; rank += bench.has_threads ? 1201 : 307) {
        Tile tiles[CELLS];
        position_of_rank(rank, CELLS, tiles);
        while (truth.distance[rank] != UNREACHABLE && !run_once(&bench, tiles, truth.distance[rank], 2 << rank % 6))
            continue;
        free(bench.file);
        bench.file = NULL;
    }
    ck_assert_int_gt(bench.resumed[0], bench.has_threads ? 100 : 1000);
    if (!bench.has_threads)
        ck_assert_int_gt(bench.resumed[1], 100);
    free(truth.distance);
    bench_release(&bench);
}
END_TEST

static ErrorCode refusal(const Bench *bench, const Tile *tiles, size_t size) {
    Checkpoint checkpoint = {bench->puzzle, tiles, .path = "file"};
    Answer answer = {0};
    Error error;
    bool decoded = checkpoint_decode(&checkpoint, bench->file, size, &answer, &error);
    checkpoint_release(&checkpoint);
    free(answer.moves);
    return decoded || answer.lower_bound ? ERROR_NONE : error.code;
}

START_TEST(any_damage_is_refused) {
    static const Tile hardest[] = {8, 6, 7, 2, 5, 4, 3, 0, 1};
    Bench bench;
    bench_init(&bench);
    for (bool finished = false; !finished;) {
        finished = run_once(&bench, hardest, 31, 100);
        ck_assert_int_eq(refusal(&bench, hardest, bench.size), ERROR_NONE);
        ck_assert_int_eq(refusal(&bench, bench.puzzle->goal, bench.size), ERROR_CHECKPOINT_FOREIGN);
        for (size_t index = 0; index < bench.size; index++) {
            bool refuses_cut = refusal(&bench, hardest, index) == ERROR_CHECKPOINT_DAMAGED;
            bool raises_version = index / 8 == 1;
            bench.file[index] ^= 1 << index % 7;
            if (!refuses_cut || refusal(&bench, hardest, bench.size) !=
                                    (raises_version ? ERROR_CHECKPOINT_VERSION : ERROR_CHECKPOINT_DAMAGED))
                ck_abort_msg("damage at byte %zu passes", index);
            bench.file[index] ^= 1 << index % 7;
        }
    }
    bench_release(&bench);
}
END_TEST

TEST_SUITE("checkpoint") {
    TCase *tests = test_case(suite, "checkpoint", "");
    tcase_add_loop_test(tests, stopping_anywhere, 0, 2);
    tcase_add_test(tests, any_damage_is_refused);
}
