/* A depth-first search looks a few steps ahead, the best of them are played, and the search starts again. */
#include "src/search/beam/gather.h"

/* The search goes deeper only where it finds no progress. */
enum { FIRST_DEPTH = 6, MAX_DEPTH = 12, SPIN_MOVES = 4 };

/* The estimate of the moves that remain gives each step of these distances more than it costs to take. */
enum {
    HOME_WEIGHT = 24,  /* between the tile and its home */
    THIRD_WEIGHT = 10, /* from each of those to the third cell */
    BLANK_WEIGHT = 3,  /* from the blank to the nearer of the two */
};

/* The cells that are being gathered. */
typedef struct {
    int tile, home, third;
} Cells;

enum { NO_TURN = MOVE_COUNT };

/* A move of the trip, or a spin that begins with that move and then turns. */
typedef struct {
    uint8_t move, turn;
} Step;

typedef struct {
    Step steps[MAX_DEPTH];
    int count;
    Cells cells; /* after the steps */
    bool has_gained;
    int64_t outlook; /* the moves so far, with those that will undo the trip, plus the estimate */
} Path;

static void play(Trip *trip, Step step) {
    if (step.turn == NO_TURN) {
        trip_move(trip, step.move);
        return;
    }
    board_move(trip->board, step.move);
    board_move(trip->board, step.turn);
    board_move(trip->board, move_opposite(step.move));
    board_move(trip->board, move_opposite(step.turn));
}

static void undo(Trip *trip, Step step) {
    if (step.turn == NO_TURN)
        trip_move(trip, move_opposite(step.move));
    else
        play(trip, (Step){.move = step.turn, .turn = step.move});
}

static int64_t outlook_of(const Trip *trip, const Path *path) {
    const Board *board = trip->board;
    int64_t moves = (int64_t)(board->length + trip->count);
    if (path->has_gained)
        return moves;
    Cells cells = path->cells;
    int to_tile = board_distance(board, board->blank, cells.tile);
    int to_home = board_distance(board, board->blank, cells.home);
    int to_third = board_distance(board, cells.tile, cells.third) + board_distance(board, cells.home, cells.third);
    int estimate = HOME_WEIGHT * board_distance(board, cells.tile, cells.home) + THIRD_WEIGHT * to_third +
                   BLANK_WEIGHT * (to_tile < to_home ? to_tile : to_home);
    return moves + estimate;
}

static Path extended(const Path *path, Step step) {
    Path longer = *path;
    longer.steps[longer.count++] = step;
    return longer;
}

/* A move of the trip takes what was on the blank's next cell to its last one. */
static Path after_move(const Board *board, const Path *path, Move move) {
    Path longer = extended(path, (Step){.move = move, .turn = NO_TURN});
    int next = board->blank + board->step[move];
    Cells *cells = &longer.cells;
    cells->tile = cells->tile == next ? board->blank : cells->tile;
    cells->home = cells->home == next ? board->blank : cells->home;
    cells->third = cells->third == next ? board->blank : cells->third;
    return longer;
}

/* False unless the spin brings home a tile from one of the first two cells, and gains or passes a swap on. */
static bool after_spin(const Board *board, const Path *path, Step spin, Path *longer) {
    int ahead = board->step[spin.move], aside = board->step[spin.turn];
    int ring[3] = {board->blank + ahead, board->blank + aside, board->blank + ahead + aside};
    Cells cells = path->cells;
    for (int index = 0; index < 3; index++) {
        int from = ring[index], to = ring[(index + 1) % 3], other = ring[(index + 2) % 3];
        bool is_pair = (from == cells.tile && to == cells.home) || (from == cells.home && to == cells.tile);
        if (is_pair && board->tile[from] == to && board->rank[other] != WALL) {
            *longer = extended(path, spin);
            longer->cells = (Cells){.tile = from, .home = other, .third = cells.third};
            longer->has_gained = board_is_misplaced(board, other);
            return longer->has_gained || board->tile[to] == from;
        }
    }
    return false;
}

/* The path's last step is yet to be played, unless it has no steps. This leaves the board as it was. */
static void search(Trip *trip, Path *path, int depth, Path *best) {
    const Board *board = trip->board;
    Step last = {.move = MOVE_COUNT, .turn = NO_TURN};
    if (path->count > 0) {
        last = path->steps[path->count - 1];
        play(trip, last);
        path->outlook = outlook_of(trip, path);
        if (path->outlook < best->outlook)
            *best = *path;
    }
    for (Move move = 0; move < MOVE_COUNT && path->count < depth && !path->has_gained; move++) {
        if (board->rank[board->blank + board->step[move]] == WALL)
            continue;
        Path longer = after_move(board, path, move);
        if (last.turn != NO_TURN || last.move != move_opposite(move))
            search(trip, &longer, depth, best);
        for (Move turn = 0; turn < MOVE_COUNT && last.turn == NO_TURN; turn++) {
            bool is_turn = turn != move && turn != move_opposite(move);
            if (is_turn && after_spin(board, path, (Step){.move = move, .turn = turn}, &longer))
                search(trip, &longer, depth, best);
        }
    }
    if (path->count > 0)
        undo(trip, last);
}

/* Each round lowers the outlook or searches deeper, so this ends. */
bool gather_and_spin(Trip *trip, int cell, bool *has_gained) {
    const Board *board = trip->board;
    int home = board->tile[cell];
    int third = board->tile[home] != cell ? board->tile[home] : board_nearest_misplaced(board, cell, home);
    Path best = {.cells = {.tile = cell, .home = home, .third = third}};
    best.outlook = outlook_of(trip, &best);
    for (int depth = FIRST_DEPTH; depth <= MAX_DEPTH && !best.has_gained;) {
        if (!trip_reserve(trip, (size_t)SPIN_MOVES * MAX_DEPTH))
            return false;
        best.count = 0;
        Path root = best;
        search(trip, &root, depth, &best);
        for (int index = 0; index < best.count; index++)
            play(trip, best.steps[index]);
        depth = best.count > 0 ? FIRST_DEPTH : depth + 2;
    }
    *has_gained = best.has_gained;
    return true;
}
