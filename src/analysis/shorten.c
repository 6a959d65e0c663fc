#include "src/analysis/shorten.h"

#include <stdlib.h>
#include <string.h>

#include "src/analysis/hint.h"
#include "src/analysis/unproven.h"
#include "src/search/beam/beam.h"
#include "src/search/textbook/textbook.h"

/* The shares of the time left for the given solution's stretches, and then for the whole position. */
#define STRETCHES_SHARE 0.25
#define WHOLE_SHARE 0.8

enum {
    FIRST_STRETCH = 16,   /* Each later round has stretches half as long again. */
    EXACT_STRETCH = 54,   /* A longer stretch goes to the beam, */
    EXACT_NODES = 20000,  /* and a shorter one gets this many nodes of IDA*. */
    MAX_BEAM_CELLS = 400, /* The beam's first solution ignores the deadline, so its board must be small. */
};

/* Drops the moves between any two visits of one position. A table too large for the memory limit is done without. */
static bool cut_loops(const Problem *problem, const Limits *limits, uint8_t *moves, int *count) {
    size_t slots = 2 * (size_t)*count + 2;
    if (slots * sizeof(uint64_t) > limits->max_memory)
        return true;
    uint64_t *hashes = calloc((size_t)*count + 1, sizeof *hashes); /* by the number of moves kept */
    int *visits = calloc(slots, sizeof *visits); /* a hash table of indexes of `hashes`, plus 1; stale above `kept` */
    Tile *tiles = malloc(problem->puzzle->cells * sizeof *tiles);
    bool has_memory = hashes && visits && tiles;
    if (has_memory) {
        Walker walker = walker_start(problem->puzzle, problem->start, tiles);
        int kept = 0;
        for (int played = 0;; played++) {
            size_t slot = walker.hash % slots;
            while (visits[slot] && (visits[slot] > kept || hashes[visits[slot] - 1] != walker.hash))
                slot = (slot + 1) % slots;
            if (visits[slot])
                kept = visits[slot] - 1;
            visits[slot] = kept + 1;
            hashes[kept] = walker.hash;
            if (played == *count)
                break;
            walker_step(&walker, moves[played]);
            moves[kept++] = moves[played];
        }
        *count = kept;
    }
    free(tiles);
    free(visits);
    free(hashes);
    return has_memory;
}

/* The smallest rectangle that holds the blank's way, and the blank's first cell in it. */
typedef struct {
    int rows, columns, blank;
} Box;

static Box box_around(const uint8_t *moves, int count) {
    int row = 0, column = 0, top = 0, bottom = 0, left = 0, right = 0;
    for (int index = 0; index < count; index++) {
        row += (moves[index] == MOVE_DOWN) - (moves[index] == MOVE_UP);
        column += (moves[index] == MOVE_RIGHT) - (moves[index] == MOVE_LEFT);
        top -= row < top;
        bottom += row > bottom;
        left -= column < left;
        right += column > right;
    }
    return (Box){.rows = bottom - top + 1, .columns = right - left + 1, .blank = -top * (right - left + 1) - left};
}

/* Looks for other moves with the same effect. Which tiles they move does not matter, so the stretch is a puzzle of its
 * own on its box. A search that fails only leaves the stretch as it is. */
static void solve_stretch(const Task *whole, const uint8_t *moves, int count, Result *found) {
    const Puzzle *board = whole->problem.puzzle;
    Box box = box_around(moves, count);
    int cells = box.rows * box.columns;
    bool is_exact = count <= EXACT_STRETCH;
    if (box.rows < 2 || box.columns < 2 || box.rows > board->rows || box.columns > board->columns ||
        (!is_exact && cells > MAX_BEAM_CELLS))
        return;
    Tile *start = calloc(cells, 2 * sizeof *start);
    if (!start)
        return;
    Tile *goal = start + cells;
    for (int cell = 0; cell < cells; cell++)
        start[cell] = goal[cell] = cell == box.blank ? 0 : cell + (cell < box.blank);
    const int steps[] = {[MOVE_UP] = -box.columns, [MOVE_LEFT] = -1, [MOVE_RIGHT] = 1, [MOVE_DOWN] = box.columns};
    for (int index = 0, blank = box.blank; index < count; index++) {
        goal[blank] = goal[blank + steps[moves[index]]];
        blank += steps[moves[index]];
        goal[blank] = 0;
    }
    Puzzle *puzzle = puzzle_new(box.rows, box.columns, WRAP_NONE, goal);
    if (puzzle) {
        puzzle->is_multi_tile = board->is_multi_tile && !is_exact;
        Task task = {.problem = {.puzzle = puzzle, .start = start, .max_cost = count - 1},
                     .limits = whole->limits,
                     .guides = whole->guides,
                     .want = is_exact ? WANT_PROOF : WANT_FIRST,
                     .heuristic = HEURISTIC_LINEAR_CONFLICT};
        task.limits.max_nodes = is_exact ? EXACT_NODES : ANY_NODES;
        task.limits.hides_progress = true;
        Error ignored;
        (is_exact ? &ida_method : &beam_method)->run(&task, found, &ignored);
    }
    free(puzzle);
    free(start);
}

/* Goes once along the moves, in stretches that overlap by half. Returns the new count. */
static int shorten_stretches(const Task *task, int stretch, uint8_t *moves, int count, Result *work) {
    const Puzzle *puzzle = task->problem.puzzle;
    int kept = 0, next = 0;
    while (next < count && !limits_expired(&task->limits)) {
        int length = stretch < count - next ? stretch : count - next;
        Result found = {0};
        solve_stretch(task, moves + next, length, &found);
        const Solution *other = &found.best;
        if (other->moves && other->count < length &&
            puzzle_cost(puzzle, other->moves, other->count) <= puzzle_cost(puzzle, moves + next, length)) {
            next += length - other->count;
            memcpy(moves + next, other->moves, other->count);
        } else {
            int passed = next + length == count ? length : length / 2;
            memmove(moves + kept, moves + next, passed);
            kept += passed;
            next += passed;
        }
        result_add_work(work, &found);
        result_release(&found);
    }
    memmove(moves + kept, moves + next, count - next);
    return kept + count - next;
}

/* Improves the incumbent until the limits expire, or the stretches are as long as it is. */
static bool polish(const Request *request, const Problem *problem, double share, Result *result) {
    int count = result->best.count;
    uint8_t *moves = malloc((size_t)count + 1);
    if (!moves)
        return false;
    memcpy(moves, result->best.moves, count);
    Limits timed = limits_for_share(&request->limits, share);
    Task task = {.problem = *problem,
                 .limits = limits_for_search(&timed, &request->state->store),
                 .guides = &request->state->guides};
    bool has_memory = cut_loops(problem, &task.limits, moves, &count) && problem_offer(problem, moves, count, result);
    for (int stretch = FIRST_STRETCH; has_memory && stretch < count && !limits_expired(&timed);
         stretch += stretch / 2) {
        count = shorten_stretches(&task, stretch, moves, count, result);
        has_memory = problem_offer(problem, moves, count, result);
    }
    free(moves);
    return has_memory;
}

static bool offer_letters(const Problem *problem, const char *letters, Result *result, Error *error) {
    if (!check_moves(problem->puzzle, problem->start, letters, error))
        return false;
    size_t count = strlen(letters);
    uint8_t *moves = malloc(count + 1);
    for (size_t index = 0; moves && index < count; index++)
        moves[index] = (uint8_t)(strchr(MOVE_LETTERS, letters[index]) - MOVE_LETTERS);
    bool has_memory = moves && problem_offer(problem, moves, (int)count, result);
    free(moves);
    if (!has_memory)
        return FAIL_MEMORY(error);
    return result->best.moves || FAIL(error, SLIDESTAR_BAD_INPUT, "the moves do not reach the goal");
}

/* The search starts with no incumbent, since with one it would skip the methods that serve when it has none. */
static bool solve_anew(const Request *request, const Problem *problem, double share, Result *result, Error *error) {
    Result given = *result;
    *result = (Result){0};
    bool is_sound = solve_unproven(request, problem, share, result, error) != OUTCOME_ERROR &&
                    (problem_offer(problem, given.best.moves, given.best.count, result) || FAIL_MEMORY(error));
    result_add_work(result, &given);
    result_release(&given);
    return is_sound;
}

Outcome shorten(Request *request, const Problem *problem, const char *letters, Result *result, Error *error) {
    set_default_deadline(&request->limits);
    if (!request_check(request, error) || !offer_letters(problem, letters, result, error))
        return OUTCOME_ERROR;
    bool is_small = problem->puzzle->cells <= QUICKLY_PROVEN_CELLS;
    bool has_memory = polish(request, problem, is_small ? 0 : STRETCHES_SHARE, result);
    if (has_memory && !solve_anew(request, problem, is_small ? 1 : WHOLE_SHARE, result, error))
        return OUTCOME_ERROR;
    if (!has_memory || (!result_is_settled(result) && !polish(request, problem, 1, result))) {
        error_no_memory(error);
        return OUTCOME_ERROR;
    }
    if (result_is_settled(result))
        return OUTCOME_OPTIMAL;
    return limits_cancelled(&request->limits) ? OUTCOME_TIME_LIMIT : OUTCOME_UNPROVEN;
}
