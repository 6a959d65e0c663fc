#include "src/search/beam/beam.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"
#include "src/puzzle/solvability.h"
#include "src/search/beam/pass.h"
#include "src/search/engine/engine.h"
#include "src/search/learned/guided.h"
#include "src/search/learned/guided_beam.h"
#include "src/search/memory_account.h"

/* The first beam's width times the Manhattan distance, within bounds: some 25 ms of work on all but large boards. */
enum { FIRST_EFFORT = 100000, MAX_FIRST_WIDTH = 1024 };

/* Each later beam is this many times as wide, as far as time and memory allow. */
enum { GROWTH = 6, MAX_WIDTH = 1 << 22 };

/* Manhattan distance is weak on two rows: a core of 2x6 can take seconds, and one of 2x5 takes milliseconds. */
enum { CORE_CELLS = 12, TWO_WIDE_CORE_CELLS = 10 };

/* Placing uses only the windows of a guide. A larger guide leaves more to its network, so its windows say less. */
enum { PLACING_GUIDE_SIDE = 7 };

/* The share of the time left that a pass is planned to take. */
#define PLANNED_SHARE 0.75

/* The work on one position. */
typedef struct {
    const Task *task;
    const Guide *guide;         /* for the core, or NULL */
    const Guide *placing_guide; /* or NULL */
    CoreSize core_size;
    Result *result;
    bool has_finished_a_pass;
    Error *error;
    int width;                /* of the last pass */
    double seconds_per_width; /* the same */
} Work;

/* On a line or a ring the blank can only keep going. How far it has to, or -1 if it meets the end first. */
static int steps_along(const Puzzle *puzzle, const Tile *start, uint8_t move) {
    Tile tiles[MAX_SIDE];
    memcpy(tiles, start, puzzle->cells * sizeof *tiles);
    int steps = 0;
    for (; !puzzle_is_goal(puzzle, tiles); steps++) {
        if (!puzzle_play(puzzle, tiles, &move, 1))
            return -1;
    }
    return steps;
}

static Outcome solve_line(const Problem *problem, Result *result, Error *error) {
    for (Move move = 0; move < MOVE_COUNT; move++) {
        uint8_t moves[MAX_CELLS];
        int steps = steps_along(problem->puzzle, problem->start, move);
        if (steps >= 0 && !result_offer(result, problem->puzzle, memset(moves, move, steps), steps)) {
            error_no_memory(error);
            return OUTCOME_ERROR;
        }
    }
    return OUTCOME_UNPROVEN;
}

/* Joined edges are used only where the position needs them: to change its parity, by one crossing of a side of odd
 * length. Plays those moves, and returns their number. */
static int cross_odd_join(const Puzzle *puzzle, Tile *tiles, uint8_t *moves) {
    Puzzle plain = *puzzle;
    plain.wrap = WRAP_NONE;
    if (puzzle_is_solvable(&plain, tiles))
        return 0;
    bool sideways = puzzle->wrap & WRAP_LEFT_RIGHT && puzzle->columns % 2;
    int blank = position_blank(tiles), side = sideways ? puzzle->columns : puzzle->rows;
    int place = sideways ? blank % puzzle->columns : blank / puzzle->columns;
    Move back = sideways ? MOVE_LEFT : MOVE_UP;
    bool goes_back = 2 * place < side;
    int count = goes_back ? place + 1 : side - place;
    memset(moves, goes_back ? back : move_opposite(back), count);
    return puzzle_play(puzzle, tiles, moves, count);
}

/* The core as a puzzle of its own, in which the blank is 0 and the other tiles are numbered in the goal's order.
 * `tiles` has room for two positions of the core, and gets the start in the first. */
static Puzzle *cut_out_core(const Board *board, const Puzzle *puzzle, Tile *tiles) {
    const Rectangle *core = &board->core;
    int cells = core->rows * core->columns, blank_home = puzzle->home[0];
    blank_home = board_cell(board, blank_home / puzzle->columns, blank_home % puzzle->columns);
    int corner = board_cell(board, core->top, core->left);
    Tile *goal = tiles + cells, next = 1;
    for (int index = 0; index < cells; index++) {
        int home = corner + index / core->columns * board->stride + index % core->columns;
        int offset = (home == blank_home ? board->blank : board->where[home]) - corner;
        goal[index] = home == blank_home ? 0 : next++;
        tiles[offset / board->stride * core->columns + offset % board->stride] = goal[index];
    }
    return puzzle_new(core->rows, core->columns, WRAP_NONE, goal);
}

/* The memory that stays in use while the core is solved, apart from the core's own guide. */
static size_t held_bytes(const Work *work, const Board *board) {
    return (work->placing_guide ? sizeof(Guide) : 0) + board_bytes(board);
}

static CoreSize engine_core_size(const Puzzle *puzzle) {
    return (CoreSize){.cells = puzzle->rows == 2 || puzzle->columns == 2 ? TWO_WIDE_CORE_CELLS : CORE_CELLS,
                      .side = GUIDE_MAX_SIDE};
}

/* The engine needs only Manhattan distance here, and finishes whatever the limits, unless the call is cancelled. */
static bool solve_exactly(const Task *given, Result *result, Error *error) {
    Puzzle core = *given->problem.puzzle;
    core.is_multi_tile = false;
    atomic_int busy_threads = 1;
    Task task = {.problem = {.puzzle = &core, .start = given->problem.start, .max_cost = INT_MAX},
                 .limits = limits_none(&busy_threads)};
    task.limits.kernel = given->limits.kernel;
    task.limits.monitor = given->limits.monitor;
    task.limits.hides_progress = true;
    return engine_method.run(&task, result, error) != OUTCOME_MEMORY_LIMIT || FAIL_MEMORY(error);
}

/* Finds no solution only if the call is cancelled, or if the time is up and the board has a solution already. */
static bool solve_core(const Work *work, const Board *board, const Puzzle *core, const Tile *tiles, Result *result) {
    Task task = {.problem = {.puzzle = core, .start = tiles, .max_cost = INT_MAX},
                 .limits = work->task->limits,
                 .want = WANT_FIRST,
                 .guides = work->task->guides};
    task.limits.hides_progress = true;
    size_t held = held_bytes(work, board);
    task.limits.max_memory -= held < task.limits.max_memory ? held : 0;
    if (!work->has_finished_a_pass)
        task.limits.deadline = INFINITY;
    if (core->cells <= engine_core_size(core).cells)
        return solve_exactly(&task, result, work->error);
    if (work->guide &&
        !guided_pass(&task, work->guide, work->width > MIN_GUIDED_WIDTH ? work->width : MIN_GUIDED_WIDTH, result))
        return FAIL_MEMORY(work->error);
    if (result->best.moves || limits_expired(&task.limits))
        return true;
    /* The core of a very large board is not worth a wider beam than the rest had, and with no time it gets the
     * narrowest. */
    if (work->width < MIN_GUIDED_WIDTH)
        task.limits.deadline = 0;
    return beam_search(&task, work->guide, engine_core_size(core), result, work->error) != OUTCOME_ERROR;
}

static bool finish_core(Work *work, Board *board, bool *is_finished) {
    Tile *tiles = calloc((size_t)board->core.rows * board->core.columns, 2 * sizeof *tiles);
    Puzzle *core = tiles ? cut_out_core(board, work->task->problem.puzzle, tiles) : NULL;
    if (!core) {
        free(tiles);
        return FAIL_MEMORY(work->error);
    }
    core->is_multi_tile = work->task->problem.puzzle->is_multi_tile;
    Result result = {0};
    bool is_sound = solve_core(work, board, core, tiles, &result) &&
                    (board_reserve(board, result.best.count) || FAIL_MEMORY(work->error));
    result_add_work(work->result, &result);
    raise_peak(&work->result->peak_memory, held_bytes(work, board) + result.peak_memory);
    for (int index = 0; is_sound && index < result.best.count; index++)
        board_move(board, result.best.moves[index]);
    *is_finished = result.best.moves != NULL;
    result_release(&result);
    free(core);
    free(tiles);
    return is_sound;
}

/* Mending can leave moves that reach the goal early and then come back to it, so they are cut at the first goal. */
static bool offer(Work *work, const uint8_t *opening, int opening_length, const Board *board) {
    const uint8_t *rest = board->moves;
    int rest_length = (int)board->length;
    for (; opening_length > 0 && rest_length > 0 && *rest == move_opposite(opening[opening_length - 1]); rest++) {
        opening_length--;
        rest_length--;
    }
    uint8_t *moves = malloc(opening_length + rest_length + 1);
    if (!moves)
        return FAIL_MEMORY(work->error);
    memcpy(moves, opening, opening_length);
    memcpy(moves + opening_length, rest, rest_length);
    bool has_memory = problem_offer(&work->task->problem, moves, opening_length + rest_length, work->result);
    free(moves);
    work->has_finished_a_pass |= has_memory;
    return has_memory || FAIL_MEMORY(work->error);
}

static size_t pass_bytes(const Work *work, const Board *board, int width) {
    return (work->guide ? sizeof(Guide) : 0) + held_bytes(work, board) + beam_pass_bytes(board, width);
}

static int first_width(const Board *board) {
    int width = FIRST_EFFORT / (board_manhattan(board) + 1);
    return width < PASS_MIN_WIDTH ? PASS_MIN_WIDTH : width > MAX_FIRST_WIDTH ? MAX_FIRST_WIDTH : width;
}

/* Results vary from one width to the next, so a pass may pay even if there is no time for a wider one. 0 for none. */
static int next_width(const Work *work, const Board *board) {
    if (!work->has_finished_a_pass)
        return first_width(board);
    double affordable = PLANNED_SHARE * (work->task->limits.deadline - clock_now()) / work->seconds_per_width;
    int width = (int)fmax(0, fmin(affordable, work->width * GROWTH));
    size_t bytes = pass_bytes(work, board, width) + 3 * (size_t)work->result->best.count;
    return width >= PASS_MIN_WIDTH && width <= MAX_WIDTH && bytes <= work->task->limits.max_memory ? width : 0;
}

static bool pass_and_finish(Work *work, Board *board, const uint8_t *opening, int opening_length) {
    Result *result = work->result;
    double start = clock_now();
    BeamPass pass = {.width = work->width,
                     .guide = work->placing_guide,
                     .counts_runs = work->task->problem.puzzle->is_multi_tile,
                     .limits = &work->task->limits,
                     .spare_seconds = 2 * PASS_MIN_WIDTH * work->seconds_per_width,
                     .must_finish = !work->has_finished_a_pass};
    if (!beam_pass_run(board, &pass))
        return FAIL_MEMORY(work->error);
    result->nodes += pass.nodes;
    result->expanded += pass.expanded;
    size_t bytes = pass_bytes(work, board, work->width) + board->length;
    raise_peak(&result->peak_memory, bytes);
    bool is_finished = false;
    if (!pass.is_abandoned && !finish_core(work, board, &is_finished))
        return false;
    work->seconds_per_width = (clock_now() - start) / work->width;
    return !is_finished || offer(work, opening, opening_length, board);
}

/* Leaves the width at 0 if there is no room for a pass. */
static bool run_pass(Work *work) {
    const Puzzle *puzzle = work->task->problem.puzzle;
    Tile *tiles = malloc(puzzle->cells * sizeof *tiles); /* Passes nest, and the caller's stack may be small. */
    if (!tiles)
        return FAIL_MEMORY(work->error);
    memcpy(tiles, work->task->problem.start, puzzle->cells * sizeof *tiles);
    uint8_t opening[MAX_SIDE];
    int opening_length = cross_odd_join(puzzle, tiles, opening);
    Board board;
    bool passed = board_open(&board, puzzle, tiles, work->core_size) || FAIL_MEMORY(work->error);
    if (passed) {
        work->width = next_width(work, &board);
        passed = work->width == 0 || pass_and_finish(work, &board, opening, opening_length);
    }
    board_close(&board);
    free(tiles);
    return passed;
}

Outcome beam_search(const Task *task, const Guide *guide, CoreSize core_size, Result *result, Error *error) {
    Work work = {.task = task, .guide = guide, .core_size = core_size, .result = result, .error = error};
    bool widens = task_widens_beam(task);
    size_t room = guide && task->limits.max_memory > sizeof *guide ? task->limits.max_memory - sizeof *guide : 0;
    if (!guide_store_get(task->guides, PLACING_GUIDE_SIDE, PLACING_GUIDE_SIDE, room, &work.placing_guide)) {
        error_no_memory(error);
        return OUTCOME_ERROR;
    }
    bool passed = run_pass(&work);
    while (passed && widens && work.width > 0 && !problem_is_answered(&task->problem, result) &&
           !limits_expired(&task->limits))
        passed = run_pass(&work);
    /* A lack of memory for a wider beam takes nothing from the solution in hand. */
    if (!passed && !work.has_finished_a_pass)
        return OUTCOME_ERROR;
    return result->best.moves ? OUTCOME_UNPROVEN : OUTCOME_TIME_LIMIT;
}

static bool get_guide(const Task *task, const Guide **guide) {
    const Puzzle *puzzle = task->problem.puzzle;
    return guide_store_get(task->guides, puzzle->rows, puzzle->columns, task->limits.max_memory, guide);
}

bool beam_guided_pass(const Task *task, size_t width, Result *result) {
    const Guide *guide;
    if (!guide_fits(task->problem.puzzle) || !get_guide(task, &guide) || !guide)
        return false;
    return guided_pass(task, guide, width < MAX_GUIDED_WIDTH ? (int)width : MAX_GUIDED_WIDTH, result);
}

static Outcome run(const Task *task, Result *result, Error *error) {
    const Puzzle *puzzle = task->problem.puzzle;
    result->algorithm = "beam";
    if (puzzle->rows == 1 || puzzle->columns == 1)
        return solve_line(&task->problem, result, error);
    const Guide *guide;
    bool has_memory = get_guide(task, &guide);
    if (guide && (puzzle->wrap || !guide_fits(puzzle)))
        return beam_search(task, guide, (CoreSize){.cells = MAX_CELLS, .side = GUIDE_MAX_SIDE}, result, error);
    if (guide)
        has_memory = guided_search(task, guide, result);
    if (result->best.moves)
        return OUTCOME_UNPROVEN;
    if (has_memory)
        return beam_search(task, guide, engine_core_size(puzzle), result, error);
    error_no_memory(error);
    return OUTCOME_ERROR;
}

const Method beam_method = {.name = "beam", .rules = RULE_JOINED_EDGES | RULE_MULTI_TILE, .run = run};
