/* The worth of moves: the best next ones, and the distance after each of a person's. A move changes the distance by 1
 * at most, so each takes a search to one known bound, not a whole solve. */
#include <limits.h>
#include <string.h>

#include "src/api/gauge.h"
#include "src/puzzle/solvability.h"

static bool find_best_moves(Gauge *gauge, const Tile *tiles, int length, char *moves) {
    int count = 0;
    for (Move move = 0; move < MOVE_COUNT && length > 0; move++) {
        bool best;
        if (!gauge_is_best(gauge, tiles, length, move, &best))
            return false;
        if (best)
            moves[count++] = MOVE_LETTERS[move];
    }
    moves[count] = '\0';
    if (count == 0 && (length != 0 || !puzzle_is_goal(gauge->puzzle, tiles)))
        return FAIL(&gauge->error, ERROR_ARGUMENT, "the position has no solution of length %d", length);
    return true;
}

slidestar_status slidestar_hint(slidestar_solver *solver, const slidestar_position *position, int length, char moves[5],
                                slidestar_error *error) {
    Gauge gauge;
    bool found = gauge_open_at(&gauge, solver, position) && find_best_moves(&gauge, position->tiles, length, moves);
    if (!found)
        *moves = '\0';
    return gauge_close(&gauge, found, error);
}

static bool play_letter(Gauge *gauge, Tile *tiles, const char *moves, size_t index) {
    for (Move move = 0; move < MOVE_COUNT; move++) {
        if (MOVE_LETTERS[move] == moves[index] && puzzle_play(gauge->puzzle, tiles, &(uint8_t){move}, 1))
            return true;
    }
    return FAIL(&gauge->error, ERROR_INPUT, "move %zu is not legal", index + 1);
}

/* The distance of a neighbour of a position at `before`. Only with an odd cycle can the two be equal. */
static bool distance_after(Gauge *gauge, const Tile *tiles, int before, int *after) {
    int longest = puzzle_has_odd_cycle(gauge->puzzle) ? before : before - 1;
    if (before > 0 && !gauge_distance(gauge, tiles, before - 1, longest, after))
        return false;
    if (before == 0 || *after > longest)
        *after = before + 1;
    return true;
}

static bool grade(Gauge *gauge, const Tile *start, const char *moves, int *distances) {
    Tile tiles[MOST_CELLS];
    /* Bad moves are refused before any search. */
    memcpy(tiles, start, gauge->puzzle->cells * sizeof *tiles);
    for (size_t index = 0; moves[index]; index++) {
        if (!play_letter(gauge, tiles, moves, index))
            return false;
    }
    memcpy(tiles, start, gauge->puzzle->cells * sizeof *tiles);
    bool proven = gauge_distance(gauge, tiles, 0, INT_MAX, distances);
    for (size_t index = 0; proven && moves[index]; index++) {
        proven = play_letter(gauge, tiles, moves, index) &&
                 distance_after(gauge, tiles, distances[index], &distances[index + 1]);
    }
    return proven;
}

slidestar_status slidestar_grade(slidestar_solver *solver, const slidestar_position *position, const char *moves,
                                 int *distances, slidestar_error *error) {
    Gauge gauge;
    bool graded = gauge_open_at(&gauge, solver, position) && grade(&gauge, position->tiles, moves, distances);
    return gauge_close(&gauge, graded, error);
}
