#include "src/search/beam/trip.h"

#include <stdlib.h>

bool trip_reserve(Trip *trip, size_t moves) {
    if (trip->count + moves > trip->capacity) {
        size_t capacity = 2 * (trip->count + moves);
        uint8_t *larger = realloc(trip->moves, capacity);
        if (!larger)
            return false;
        trip->moves = larger;
        trip->capacity = capacity;
    }
    return board_reserve(trip->board, moves);
}

void trip_move(Trip *trip, Move move) {
    if (trip->count > 0 && trip->moves[trip->count - 1] == move_opposite(move))
        trip->count--;
    else
        trip->moves[trip->count++] = move;
    Board *board = trip->board;
    int old_home = board->blank_home;
    board_move(board, move);
    /* The tile whose home the blank has entered gets the blank's old home, and with it a new name. */
    board->blank_home = board->blank;
    board->where[old_home] = board->where[board->blank_home];
    board->tile[board->where[old_home]] = old_home;
    board->where[board->blank_home] = 3 * board->size;
}

bool trip_undo(Trip *trip) {
    if (!board_reserve(trip->board, trip->count))
        return false;
    while (trip->count > 0)
        trip_move(trip, move_opposite(trip->moves[trip->count - 1]));
    return true;
}

void trip_release(Trip *trip) {
    free(trip->moves);
}
