/* Every public function that allocates, and every method, with each allocation and each thread failing in turn. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pdb/file/format.h"
#include "src/tables/store.h"
#include "tests/faults/trial.h"
#include "tests/pdb/support.h"

/* Ends a piece of work at its first failure. */
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        slidestar_status tried = (call);                                                                               \
        if (tried != SLIDESTAR_OK)                                                                                     \
            return tried;                                                                                              \
    } while (0)

static uint64_t digest_of(uint64_t digest, const void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++)
        digest = random_mix(digest + ((const uint8_t *)bytes)[index] + 1);
    return digest;
}

static slidestar_status claim_exactly(Claim *claim, uint64_t answer) {
    *claim = (Claim){answer, answer};
    return SLIDESTAR_OK;
}

static slidestar_status claim_text(Claim *claim, char *text) {
    claim_exactly(claim, digest_of(0, text, strlen(text)));
    slidestar_release(text);
    return SLIDESTAR_OK;
}

static Claim claim_of(const slidestar_result *result) {
    if (result->verdict == SLIDESTAR_UNSOLVABLE)
        trial_fail("the position is called unsolvable");
    if (result->verdict == SLIDESTAR_OPTIMAL && result->length != result->lower_bound)
        trial_fail("the optimum is not the bound");
    if (result->verdict == SLIDESTAR_LIMIT && !is_lack_of_memory(result->limit))
        trial_fail(result->message);
    return (Claim){result->lower_bound, result->length < 0 ? UINT64_MAX : (uint64_t)result->length};
}

static slidestar_status claim_result(Claim *claim, slidestar_result *result) {
    *claim = claim_of(result);
    slidestar_release(result);
    return SLIDESTAR_OK;
}

/* ---- Solving ---- */

static slidestar_status solve(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    slidestar_result *result;
    TRY(slidestar_solve(solver, &trial->position, &result, error));
    return claim_result(claim, result);
}

/* The claim is about the cost. */
static slidestar_status solve_with_rules(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                         slidestar_error *error) {
    TRY(slidestar_set_labels(solver, "1 1 2/3 4 0", 0, 0, error));
    TRY(slidestar_set_only(solver, "1,3", error));
    TRY(slidestar_set_costs(solver, "2,3,1,5", error));
    slidestar_solver *clone = slidestar_clone(solver);
    slidestar_result *result;
    slidestar_status status = slidestar_solve(clone ? clone : solver, &trial->position, &result, error);
    slidestar_free(clone);
    TRY(status);
    result->lower_bound = (int)result->cost_bound;
    result->length = (int)result->cost;
    return claim_result(claim, result);
}

static slidestar_status solve_and_free(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                       slidestar_error *error) {
    slidestar_status status = solver ? solve(trial, solver, claim, error) : (error->status = SLIDESTAR_NO_MEMORY);
    slidestar_free(solver);
    return status;
}

static slidestar_status solve_on_new(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                     slidestar_error *error) {
    (void)solver;
    return solve_and_free(trial, slidestar_new(), claim, error);
}

static slidestar_status solve_on_clone(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                       slidestar_error *error) {
    return solve_and_free(trial, slidestar_clone(solver), claim, error);
}

static void write_table(Trial *trial) {
    SpacePool spaces = {0};
    Job job = fastest_job();
    Table table = built_table(&spaces, (Pattern){.rows = 3, .columns = 3, .homes = 0x7e}, job);
    GoalLabel goal = goal_label_of_frame(&table.pattern);
    AtomicFile draft;
    Error error;
    ck_assert(path_format(&trial->file, &error, "%s/table", scratch_folder().text));
    ck_assert(atomic_file_open(&draft, trial->file.text, &error) == ATOMIC_FILE_OPEN &&
              table_write(&table, &goal, CODEC_ZLIB, &draft, &job, &error) && atomic_file_publish(&draft, &error));
    table_release(&table);
    space_pool_release(&spaces);
}

/* A solver that has the table from an earlier run refuses it. */
static slidestar_status solve_with_table(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                         slidestar_error *error) {
    slidestar_status status = slidestar_add_table(solver, trial->file.text, error);
    return status && !strstr(error->message, "overlaps") ? status : solve(trial, solver, claim, error);
}

/* Leaves a search that was stopped in the middle, with open nodes and a solution to beat. */
static void write_checkpoint(Trial *trial) {
    Error error;
    ck_assert(path_format(&trial->file, &error, "%s/checkpoint", scratch_folder().text));
    slidestar_solver *solver = trial_solver(trial);
    slidestar_set_checkpoint(solver, trial->file.text, NULL);
    for (double seconds = 1e-3; seconds > 0;) {
        remove(trial->file.text);
        slidestar_result *result;
        slidestar_set_time_limit(solver, seconds);
        ck_assert_int_eq(slidestar_solve(solver, &trial->position, &result, NULL), SLIDESTAR_OK);
        seconds *= result->verdict == SLIDESTAR_OPTIMAL ? 0.6 : result->nodes < 100000 ? 1.5 : 0;
        slidestar_release(result);
    }
    slidestar_free(solver);
}

/* A checkpoint is replaced, never changed, so a link is as good as a copy. A second run finds what the first left. */
static slidestar_status solve_with_checkpoint(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                              slidestar_error *error) {
    Path path;
    Error ignored;
    path_format(&path, &ignored, "%s/checkpoint", trial->folder.text);
    if (trial->prepare && access(path.text, F_OK) != 0 && link(trial->file.text, path.text) != 0)
        trial_fail("cannot link the checkpoint");
    TRY(slidestar_set_checkpoint(solver, path.text, error));
    return solve(trial, solver, claim, error);
}

enum { BATCH = 4 };

typedef struct {
    size_t count;
    Claim *claim;
    slidestar_error *error;
} Receipts;

/* The second position is not a permutation, and the claim is the sum of the others. */
static bool receive(void *context, size_t index, const slidestar_result *result, const slidestar_error *error) {
    Receipts *receipts = context;
    if (index != receipts->count++ || !result == !error || (index == 1 && result))
        trial_fail("the batch is out of order");
    if (error && (index != 1 || error->status != SLIDESTAR_BAD_INPUT))
        *receipts->error = *error;
    if (index != 1) {
        Claim own = result ? claim_of(result) : (Claim){0, UINT64_MAX}, *sum = receipts->claim;
        sum->min += own.min;
        sum->max = sum->max == UINT64_MAX || own.max == UINT64_MAX ? UINT64_MAX : sum->max + own.max;
    }
    return true;
}

static slidestar_status solve_batch(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                    slidestar_error *error) {
    slidestar_position all[BATCH] = {trial->position, {2, 2, (uint16_t[4]){0}}, trial->position, trial->position};
    *claim = (Claim){0};
    Receipts receipts = {0, claim, error};
    slidestar_solve_batch(solver, all, BATCH, receive, &receipts);
    if (receipts.count != BATCH)
        trial_fail("the batch loses a position");
    return error->status;
}

/* ---- Around a solution ---- */

/* It takes 31 moves. */
static const slidestar_position hardest = {3, 3, (const uint16_t[]){8, 6, 7, 2, 5, 4, 3, 0, 1}};

static slidestar_status hint(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    char *moves;
    TRY(slidestar_hint(solver, &trial->position, &moves, error));
    return claim_text(claim, moves);
}

static bool digest_solution(void *digest, const char *moves) {
    *(uint64_t *)digest = digest_of(*(uint64_t *)digest, moves, strlen(moves));
    return true;
}

static slidestar_status list_solutions(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                       slidestar_error *error) {
    uint64_t digest = 0, listed, counted;
    TRY(slidestar_list_solutions(solver, &trial->position, digest_solution, &digest, &listed, error));
    TRY(slidestar_list_solutions(solver, &trial->position, NULL, NULL, &counted, error));
    return claim_exactly(claim, random_mix(digest + listed) + counted);
}

static slidestar_status grade(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    (void)trial;
    int distances[5] = {0};
    TRY(slidestar_grade(solver, &hardest, "ULUR", distances, error));
    return claim_exactly(claim, digest_of(0, distances, sizeof distances));
}

/* Two legal moves that undo each other. */
static const char *there_and_back(const slidestar_position *position) {
    return position_blank(position->tiles) < position->columns ? "DU" : "UD";
}

static slidestar_status review(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    slidestar_grades *grades;
    TRY(slidestar_review(solver, &trial->position, there_and_back(&trial->position), &grades, error));
    if (!*grades->better[0] == !*grades->better[1] || grades->distances[2] != grades->distances[0])
        trial_fail("exactly one of the moves must lose ground");
    *claim = (Claim){grades->lower_bound, grades->distances[0]};
    slidestar_release(grades);
    return SLIDESTAR_OK;
}

/* The second call finds the plan of the first. */
static slidestar_status suggest(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    for (int call = 0; call < 2; call++) {
        slidestar_result *result;
        TRY(slidestar_suggest(solver, &trial->position, &result, error));
        if (result->moves && result->suggestion[0] != result->moves[0])
            trial_fail("the suggestion is not the first move");
        claim_result(claim, result);
    }
    return SLIDESTAR_OK;
}

static slidestar_status shorten(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    (void)trial;
    const slidestar_position near = {3, 3, (const uint16_t[]){1, 2, 3, 0, 5, 6, 4, 7, 8}};
    slidestar_result *result;
    TRY(slidestar_shorten(solver, &near, "UDURDLURDLURDLDRULDRULDRULDRR", &result, error));
    return claim_result(claim, result);
}

static slidestar_status scramble_between(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                         slidestar_error *error) {
    uint16_t tiles[MAX_CELLS];
    uint64_t seed = 1;
    int length;
    TRY(slidestar_scramble_between(solver, trial->rows, trial->columns, 5, trial->steps, &seed, tiles, &length, error));
    return claim_exactly(claim, digest_of(seed + length, tiles, sizeof *tiles * trial->rows * trial->columns));
}

/* The same seed must deal the same, or nothing. */
static slidestar_status scramble(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    uint16_t tiles[MAX_CELLS];
    uint64_t seed = 1;
    TRY(slidestar_scramble(solver, trial->rows, trial->columns, trial->steps ? trial->steps : -1, &seed, tiles, error));
    return claim_exactly(claim, digest_of(seed, tiles, sizeof *tiles * trial->rows * trial->columns));
}

static slidestar_status take_census(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                    slidestar_error *error) {
    slidestar_census *census;
    TRY(slidestar_take_census(solver, trial->rows, trial->columns, trial->steps ? trial->steps : -1, &census, error));
    claim_exactly(claim, digest_of(census->deepest_count, census->counts, sizeof(uint64_t) * (census->longest + 1)));
    slidestar_release(census);
    return SLIDESTAR_OK;
}

/* ---- Without a search ---- */

static slidestar_status explain(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    (void)trial;
    uint16_t tiles[9];
    size_t played;
    TRY(slidestar_set_goal_position(solver, &hardest, error));
    TRY(slidestar_get_goal(solver, 3, 3, tiles, error));
    slidestar_position position = {3, 3, tiles};
    TRY(slidestar_play(solver, &position, "UU", tiles, &played, error));
    tiles[7] = hardest.tiles[8];
    tiles[8] = hardest.tiles[4];

    slidestar_solvability *solvability;
    TRY(slidestar_check(solver, &position, &solvability, error));
    uint64_t digest = digest_of(played, solvability->explanation, strlen(solvability->explanation));
    slidestar_release(solvability);
    slidestar_result *result;
    TRY(slidestar_solve(solver, &position, &result, error));
    if (result->verdict != SLIDESTAR_UNSOLVABLE)
        trial_fail("the position is not called unsolvable");
    claim_exactly(claim, digest_of(digest, result->message, strlen(result->message)));
    slidestar_release(result);
    return SLIDESTAR_OK;
}

static slidestar_status translate(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    (void)trial;
    uint64_t digest = 0;
    for (slidestar_notation notation = 0; notation <= SLIDESTAR_NOTATION_NUMBERS; notation++) {
        char *text, *moves;
        TRY(slidestar_format_moves(solver, &hardest, "UULD", notation, &text, error));
        digest = digest_of(digest, text, strlen(text));
        slidestar_status status = slidestar_parse_moves(solver, &hardest, text, notation, &moves, NULL, error);
        slidestar_release(text);
        TRY(status);
        digest = digest_of(digest, moves, strlen(moves));
        slidestar_release(moves);
    }
    return claim_exactly(claim, digest);
}

/* This goes through a reader, which allocates only when it is made. */
static slidestar_status parse(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    (void)trial, (void)solver;
    slidestar_position *position;
    TRY(slidestar_parse_position("[[8, 6, 7],\n [2, 5, 4],\n [3, _, 1]]", 0, 0, &position, error));
    char *text;
    slidestar_status status = slidestar_format_position(position, &text, error);
    slidestar_release(position);
    return status ? status : claim_text(claim, text);
}

/* ---- Rubik's Fifteen ---- */

/* A walk of about `steps` pushes. */
static slidestar_rubik15 lever_position(const Trial *trial) {
    slidestar_rubik15 position = slidestar_rubik15_get_goal(SLIDESTAR_RUBIK15_STANDARD);
    Random random = {1};
    for (size_t pushes = 0, played; pushes < (size_t)trial->steps; pushes += played)
        slidestar_rubik15_play(&position, (char[]){"ABCMTDabcmtd"[random_below(&random, 12)], 0}, &played, NULL);
    return position;
}

static slidestar_status solve_levers(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                     slidestar_error *error) {
    slidestar_rubik15 position = lever_position(trial);
    slidestar_result *result;
    TRY(slidestar_rubik15_solve(solver, &position, SLIDESTAR_RUBIK15_STANDARD, &result, error));
    return claim_result(claim, result);
}

static slidestar_status solve_by_hand(const Trial *trial, slidestar_solver *solver, Claim *claim,
                                      slidestar_error *error) {
    (void)solver;
    slidestar_rubik15 position = lever_position(trial);
    slidestar_result *result;
    TRY(slidestar_rubik15_solve_by_hand(&position, SLIDESTAR_RUBIK15_STANDARD, NULL, NULL, &result, error));
    return claim_result(claim, result);
}

static slidestar_status make_magic(const Trial *trial, slidestar_solver *solver, Claim *claim, slidestar_error *error) {
    slidestar_rubik15 position = lever_position(trial);
    slidestar_result *result;
    slidestar_rubik15_square squares[SLIDESTAR_RUBIK15_SQUARES];
    slidestar_rubik15_list_magic(squares);
    TRY(slidestar_rubik15_make_magic(solver, &position, squares, false, &result, error));
    return claim_result(claim, result);
}

/* ---- Prices ---- */

START_TEST(lack_of_memory_makes_no_tables_look_cheap) {
    Frame frame = frame_of(4, 4, 0);
    Partition sets[MAX_PARTITIONS];
    const Partition *strongest = &sets[one_bit_kind.sets(&frame, sets) - 1];
    TableStore store;
    store_init(&store);
    fault_arm((Fault){FAULT_MEMORY, 0, true});
    double guess = store_build_seconds(&store, strongest);
    ck_assert(fault_disarm());
    ck_assert_double_ge(guess, store_build_seconds(&store, strongest));
    store_release(&store);
}

/* ---- The trials ---- */

#define TABLES .heuristic = SLIDESTAR_PDB
#define NO_TABLES .heuristic = SLIDESTAR_MANHATTAN
#define MULTI .metric = SLIDESTAR_MULTI_TILE

static const Trial quick_trials[] = {
    {"the engine", solve, 4, 4, 30, NO_TABLES},
    {"a new solver, on the goal", solve_on_new, 3, 3, 0},
    {"tables in memory", solve, 2, 4, 50, TABLES},
    {"a cache that is read", solve, 3, 4, 60, TABLES, .cache = FULL_CACHE},
    {"a clone", solve_on_clone, 2, 4, 50, TABLES},
    {"an added table", solve_with_table, 3, 3, 50, .prepare = write_table},
    {"a new checkpoint", solve_with_checkpoint, 4, 4, 30, NO_TABLES},
    {"a batch", solve_batch, 3, 3, 30, NO_TABLES, .threads = 3},
    {"ida", solve, 3, 3, 20, .algorithm = SLIDESTAR_IDA, .heuristic = SLIDESTAR_LINEAR_CONFLICT},
    {"ida with tables", solve, 2, 4, 50, .algorithm = SLIDESTAR_IDA},
    {"other rules", solve_with_rules, 2, 3, 9, TABLES},
    {"other rules by astar", solve_with_rules, 2, 3, 9, .algorithm = SLIDESTAR_ASTAR},
    {"walking distance", solve, 2, 3, 9, .heuristic = SLIDESTAR_WALKING_DISTANCE},
    {"iddfs", solve, 3, 3, 10, .algorithm = SLIDESTAR_IDDFS},
    {"astar", solve, 3, 3, 20, .algorithm = SLIDESTAR_ASTAR, NO_TABLES},
    {"bfs", solve, 3, 3, 10, .algorithm = SLIDESTAR_BFS},
    {"joined edges", solve, 3, 3, 14, .wrap = SLIDESTAR_WRAP_BOTH},
    {"a ring", solve, 1, 9, 20, .wrap = SLIDESTAR_WRAP_BOTH, .is_fast = true},
    {"multi-tile ida", solve, 3, 3, 14, MULTI, .algorithm = SLIDESTAR_IDA},
    {"multi-tile tables", solve, 2, 3, 50, MULTI, TABLES},
    {"a hint", hint, 3, 3, 50, NO_TABLES},
    {"a hint with tables", hint, 2, 4, 50, TABLES},
    {"a multi-tile hint", hint, 3, 3, 12, MULTI},
    {"all solutions", list_solutions, 3, 3, 10, NO_TABLES},
    {"all multi-tile solutions", list_solutions, 3, 3, 12, MULTI},
    {"a grade", grade, NO_TABLES},
    {"a review", review, 3, 3, 20, NO_TABLES},
    {"a suggestion", suggest, 3, 3, 20, NO_TABLES},
    {"shortening", shorten, NO_TABLES, .time_limit = 1000},
    {"a deal in a range", scramble_between, 3, 3, 12, NO_TABLES},
    {"a random deal", scramble, 4, 4, 0},
    {"a deal of one length", scramble, 3, 3, 20},
    {"a deal on a large board", scramble, 8, 8, 40},
    {"a multi-tile deal", scramble, 3, 3, 10, MULTI},
    {"a census by bits", take_census, 2, 3, 0},
    {"a census by layers", take_census, 4, 4, 7},
    {"a census of a ring", take_census, 1, 5, 0, .wrap = SLIDESTAR_WRAP_BOTH},
    {"solvability", explain},
    {"notations", translate},
    {"the reader", parse},
    {"the hand method", solve_by_hand, .steps = 30},
    {"levers", solve_levers, .steps = 30, .cache = FULL_CACHE},
};

static const Trial large_trials[] = {
    {"a cache that is filled", solve, 3, 4, 60, TABLES, .cache = EMPTY_CACHE},
    {"the beam", solve, 5, 5, 100, NO_TABLES, .is_fast = true},
    {"a large board", solve, 6, 6, 400, .is_fast = true},
    {"a suggestion without a proof", suggest, 6, 6, 400, .is_fast = true, .time_limit = 1e-6},
    {"a review without a proof", review, 6, 6, 400, .is_fast = true, .time_limit = 1e-6},
    {"a board that is mended", solve, 14, 14, 120, .is_fast = true, .time_limit = 1e-6},
};

static const Trial slow_trials[] = {
    {"the engine's threads", solve, 4, 4, 50, NO_TABLES, .threads = 3},
    {"a resumed checkpoint", solve_with_checkpoint, 4, 4, 70, NO_TABLES, .prepare = write_checkpoint},
    {"tables as they pay", solve, 3, 5, 400, .threads = 2, .cache = EMPTY_CACHE},
    {"a proof beside beams", solve, 3, 6, 70, .time_limit = 1000, TABLES, .cache = FULL_CACHE},
    {"a large board until the deadline", solve, 6, 6, 400, .time_limit = 0.05},
    {"a large multi-tile board", solve, 6, 6, 400, MULTI, .is_fast = true},
    {"a multi-tile cache", solve, 3, 4, 40, MULTI, TABLES, .cache = EMPTY_CACHE},
    {"a deal near the longest", scramble, 3, 3, 31},
    {"lever tables that are built", solve_levers, .steps = 30, .cache = EMPTY_CACHE},
    {"fast levers", solve_levers, .steps = 200, .is_fast = true, .cache = FULL_CACHE},
    {"a magic square", make_magic, .steps = 30, .cache = FULL_CACHE},
};

static const Trial thread_trials[] = {
    {"the engine", solve, 4, 4, 50, NO_TABLES, .threads = 3},
    {"a batch", solve_batch, 3, 3, 30, NO_TABLES, .threads = 4},
};

static const Trial slow_thread_trials[] = {
    {"a cache that is filled", solve, 3, 4, 60, TABLES, .threads = 3, .cache = EMPTY_CACHE},
    {"a cache that is read", solve, 4, 4, 60, TABLES, .threads = 3, .cache = FULL_CACHE},
    {"a resumed checkpoint", solve_with_checkpoint, 4, 4, 70, NO_TABLES, .threads = 3, .prepare = write_checkpoint},
    {"multi-tile tables", solve, 3, 4, 200, MULTI, TABLES, .threads = 2, .cache = EMPTY_CACHE, .skips = 10},
    {"a census", take_census, 2, 5, 0, .threads = 2},
    {"lever tables", solve_levers, .steps = 30, .threads = 2, .cache = EMPTY_CACHE, .skips = 10},
};

#define TRIALS(trials, kind)                                                                                           \
    START_TEST(trials##_survive) {                                                                                     \
        trial_run((trials)[_i], kind);                                                                                 \
    }

TRIALS(quick_trials, FAULT_MEMORY)
TRIALS(large_trials, FAULT_MEMORY)
TRIALS(slow_trials, FAULT_MEMORY)
TRIALS(thread_trials, FAULT_THREADS)
TRIALS(slow_thread_trials, FAULT_THREADS)

#define ADD(trials, tags)                                                                                              \
    tcase_add_loop_test(test_case(suite, #trials, tags), trials##_survive, 0, sizeof(trials) / sizeof *(trials))

TEST_SUITE("faults") {
    tcase_add_test(test_case(suite, "prices", ""), lack_of_memory_makes_no_tables_look_cheap);
    ADD(quick_trials, "");
    ADD(large_trials, "large");
    ADD(slow_trials, "slow");
    ADD(thread_trials, "threads");
    ADD(slow_thread_trials, "slow");
}
