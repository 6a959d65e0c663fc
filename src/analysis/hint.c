#include "src/analysis/hint.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/puzzle/solvability.h"

static bool write_best_moves(DistanceOracle *oracle, const Tile *tiles, int length, char *moves) {
    Run known = oracle->first;
    char *end = moves;
    for (Run run = {0}; run.way < MOVE_COUNT && length > 0; run.way++) {
        for (run.reach = 1; run.reach <= run_max_reach(oracle->puzzle); run.reach++) {
            bool best = run.way == known.way && run.reach == known.reach;
            if (!best && !oracle_is_best(oracle, tiles, length, run, &best))
                return false;
            if (best && end > moves)
                *end++ = ' ';
            for (int step = 0; best && step < run.reach; step++)
                *end++ = MOVE_LETTERS[run.way];
        }
    }
    *end = '\0';
    return true;
}

char *hint_best_moves(DistanceOracle *oracle, const Tile *tiles, int length) {
    char *moves = malloc((size_t)MOVE_COUNT * run_max_reach(oracle->puzzle) * (run_max_reach(oracle->puzzle) + 1));
    if (!moves)
        error_no_memory(&oracle->error);
    else if (write_best_moves(oracle, tiles, length, moves))
        return moves;
    free(moves);
    return NULL;
}

Run read_run(const Puzzle *puzzle, const char **moves) {
    const char *letter = strchr(MOVE_LETTERS, **moves);
    Run run = {.way = letter ? (Move)(letter - MOVE_LETTERS) : MOVE_COUNT, .reach = 1};
    while (puzzle->is_multi_tile && run.reach < MAX_SIDE && (*moves)[run.reach] == **moves)
        run.reach++;
    *moves += run.reach;
    return run;
}

/* Only the blank is followed: run_apply looks for it each time, which takes seconds for a large board's solution. */
bool check_moves(const Puzzle *puzzle, const Tile *start, const char *moves, Error *error) {
    int blank = position_blank(start);
    for (size_t number = 1; *moves; number++) {
        Run run = read_run(puzzle, &moves);
        bool is_letter = run.way != MOVE_COUNT;
        for (int step = 0; is_letter && step < run.reach && blank != NO_CELL; step++)
            blank = puzzle->neighbour[blank][run.way];
        if (!is_letter || blank == NO_CELL)
            return FAIL(error, is_letter ? SLIDESTAR_ILLEGAL_MOVE : SLIDESTAR_BAD_INPUT, "move %zu is not legal",
                        number);
    }
    return true;
}

/* The distance of a neighbour of a position at `before`. Only with an odd cycle, such as three runs in one line, or
 * with a blank that has several homes can the two be equal. */
static bool distance_after(DistanceOracle *oracle, const Tile *tiles, int before, int *after) {
    int max = oracle->puzzle->is_multi_tile || !puzzle_fixes_parity(oracle->puzzle) ? before : before - 1;
    if (max >= 0 && !oracle_distance(oracle, tiles, before > 0 ? before - 1 : 0, max, after))
        return false;
    if (max < 0 || *after > max)
        *after = before + 1;
    return true;
}

bool hint_grade(DistanceOracle *oracle, const Tile *start, const char *moves, int *distances) {
    if (!check_moves(oracle->puzzle, start, moves, &oracle->error))
        return false;
    Tile tiles[MAX_CELLS];
    memcpy(tiles, start, oracle->puzzle->cells * sizeof *tiles);
    bool proven = oracle_distance(oracle, tiles, 0, INT_MAX, distances);
    for (size_t index = 0; proven && *moves; index++) {
        run_apply(oracle->puzzle, tiles, read_run(oracle->puzzle, &moves));
        proven = distance_after(oracle, tiles, distances[index], &distances[index + 1]);
    }
    return proven;
}
