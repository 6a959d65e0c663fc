#include "src/search/beam/pass.h"

#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/random.h"
#include "src/search/beam/frontier.h"
#include "src/search/beam/gather.h"
#include "src/search/beam/place.h"
#include "src/search/beam/windows.h"

/* The weights in the scores, tuned on boards from 3x50 to 30x30. */
enum {
    DRIFT_SQUARE = 6,    /* of a tile's squared distance from home */
    DRIFT_DISTANCE = 12, /* of its distance */
    DRIFT_WINDOWS = 16,  /* of a move in the guide's windows */
    DRIFT_TURN = 30,     /* of a change of direction, in the multi-tile metric */
    DRIFT_LANE = 16,     /* at most, of a step across a narrow board, for each step that the tile has to go along it */
    DRIFT_VISIT = 9,     /* of a visit to a cell, for each step of the tiles' mean distance */
    TRAIL_SQUARE = 2,    /* Those for a lightly scrambled board, where visits are free. */
    TRAIL_DISTANCE = 14,
    PLACE_DISTANCE = 8, /* of a tile's distance from home */
    PLACE_WINDOWS = 8,
    PLACE_TURN = 20,
    PLACE_PULL = 32,     /* more of that, for the next tile */
    PLACE_APPROACH = 16, /* of the blank's distance from the next tile */
};

/* Drifting pays while it gains a step of distance in this many moves. Placing pays with any gain. */
enum { DRIFT_RATE = 4, PLACE_RATE = 1000 };

/* A stage ends after this many levels that have not paid; drifting gets a share of the distance on top. */
enum { PATIENCE = 8, PATIENCE_SHARE = 4 };

/* A board is lightly scrambled if its tiles' mean distance from home is below this percentage of its shorter side.
 * Mending takes seconds once their total distance is above MAX_LIGHT_DISTANCE. */
enum { LIGHT_PERCENT = 20, MAX_LIGHT_DISTANCE = 60000 };

/* A drift pays again where this many tiles are out of place within this radius. */
enum { CROWD = 7, CROWD_RADIUS = 2 };

/* A detour pays if it brings a tile home in TRAIL_RATE moves, and its search ends after TRAIL_PATIENCE levels with no
 * gain. After a failure, the blank goes on for TRAIL_PAUSE moves. */
enum { TRAIL_RATE = 12, TRAIL_PATIENCE = 40, TRAIL_PAUSE = 6 };

/* The windows are not worth their time while the tiles' mean distance from home is greater than this. */
enum { MAX_MEAN_DISTANCE = 6 };

/* A wide beam is also polled within each level, since one level can take a second. */
enum { LEVELS_BETWEEN_POLLS = 16, LEAVES_BETWEEN_POLLS = 1024 };

enum { MAX_DETOUR = 8192 };

typedef enum { PHASE_DRIFT, PHASE_MEND, PHASE_PLACE } Phase;

typedef struct {
    Board *board;
    BeamPass *pass;
    Frontier frontier;
    int32_t *tables;
    uint8_t *code_table, *codes;
    int32_t *cost, *distance; /* by the difference of two cells */
    int32_t *lane;            /* the same: what a move across a narrow board adds, if it is `lane_move` */
    Move lane_move;
    int64_t *visit_penalty; /* by cell */
    uint64_t *keys;         /* by cell or tile */
    Random random;
    bool is_light;
    struct {
        size_t start; /* the number of moves before it */
        uint8_t moves[MAX_DETOUR];
        int length, outlook;
    } detour; /* the best so far */
} Beam;

size_t beam_pass_bytes(const Board *board, int width) {
    return board->size * (6 * sizeof(int32_t) + CODES_BELOW + CODES_ABOVE + 1 + sizeof(int64_t) + sizeof(uint64_t)) +
           frontier_bytes(width);
}

static void fill_costs(Beam *beam, int square, int linear) {
    const Board *board = beam->board;
    for (int down = 1 - board->rows; down < board->rows; down++) {
        for (int right = 1 - board->columns; right < board->columns; right++) {
            int offset = down * board->stride + right, distance = abs(down) + abs(right);
            beam->distance[offset] = distance;
            beam->cost[offset] = square * (down * down + right * right) + linear * distance;
        }
    }
}

static bool beam_open(Beam *beam, Board *board, BeamPass *pass) {
    *beam = (Beam){.board = board,
                   .pass = pass,
                   .tables = calloc(6 * board->size, sizeof *beam->tables),
                   .code_table = malloc((CODES_BELOW + CODES_ABOVE + 1) * board->size),
                   .visit_penalty = calloc(board->size, sizeof *beam->visit_penalty),
                   .keys = malloc(board->size * sizeof *beam->keys)};
    if (!frontier_open(&beam->frontier, board, pass->width, pass->limits) || !beam->tables || !beam->code_table ||
        !beam->visit_penalty || !beam->keys)
        return false;
    beam->codes = beam->code_table + CODES_BELOW * board->size;
    fill_codes(board, beam->codes);
    beam->cost = beam->tables + board->size;
    beam->distance = beam->cost + 2 * board->size;
    beam->lane = beam->distance + 2 * board->size;
    for (int cell = 0; cell < board->size; cell++)
        beam->keys[cell] = random_next(&beam->random);
    return true;
}

static void beam_close(Beam *beam) {
    frontier_close(&beam->frontier);
    free(beam->tables);
    free(beam->code_table);
    free(beam->visit_penalty);
    free(beam->keys);
}

/* What the task of this rank adds to the score. */
static inline int next_tile_penalty(const Beam *beam, int rank, int blank) {
    const Board *board = beam->board;
    if (rank == board->task_count)
        return 0;
    const CellTask *task = &board->tasks[rank];
    int cell = board->where[task->cell], left = beam->distance[cell - task->cell];
    if (task->after == 1) {
        int second = task->cell + task->along, second_left = beam->distance[board->where[second] - second];
        if (second_left > left)
            cell = board->where[second];
        left += second_left;
    }
    return PLACE_PULL * left + PLACE_APPROACH * beam->distance[blank - cell];
}

/* The board is at the leaf. Returns the end of the children. */
static inline __attribute__((always_inline)) BeamNode *expand(const Beam *beam, Phase phase, BeamNode leaf,
                                                              BeamNode *child) {
    Board *board = beam->board;
    int blank = board->blank, before = phase == PHASE_PLACE ? next_tile_penalty(beam, leaf.rank, blank) : 0;
    bool is_mixed = phase == PHASE_DRIFT && leaf.left > MAX_MEAN_DISTANCE * board->rows * board->columns;
    const Guide *guide = is_mixed ? NULL : beam->pass->guide;
    int at_blank[4] = {0}, turn_cost = !beam->pass->counts_runs ? 0 : phase == PHASE_PLACE ? PLACE_TURN : DRIFT_TURN;
    if (guide)
        windows_around(board, beam->codes, blank, false, at_blank);
    for (Move move = 0; move < MOVE_COUNT; move++) {
        int from = blank + board->step[move], tile = board->tile[from];
        if (board->rank[from] < leaf.rank || move == move_opposite(leaf.move))
            continue;
        int change = beam->cost[blank - tile] - beam->cost[from - tile];
        if (guide) {
            int weight = phase == PHASE_PLACE ? PLACE_WINDOWS : DRIFT_WINDOWS;
            change += weight * windows_change(board, beam->codes, guide->windows, at_blank, from) >> SCORE_BITS;
        }
        *child = leaf;
        child->move = move;
        child->score += move == leaf.move ? 0 : turn_cost;
        child->hash += beam->keys[tile - 1] * (beam->keys[blank] - beam->keys[from]);
        if (phase != PHASE_PLACE) {
            child->score += change + (int)(beam->visit_penalty[from] - beam->visit_penalty[blank]);
            child->score +=
                ((move == beam->lane_move) - (move == move_opposite(beam->lane_move))) * beam->lane[from - tile];
            child->left += beam->distance[blank - tile] - beam->distance[from - tile];
        } else {
            board->where[tile] = blank;
            child->rank = tile == blank ? board_next_task(board, leaf.rank) : leaf.rank;
            /* The score does not jump as the next task begins, or the beam would put off finishing this one. */
            change += (child->rank == leaf.rank ? next_tile_penalty(beam, leaf.rank, from) : 0) - before;
            board->where[tile] = from;
            child->score += change;
            child->left += change;
        }
        child++;
    }
    return child;
}

/* Narrows the beam when time is short. False once the pass is to be abandoned. */
static bool heed_clock(Beam *beam) {
    BeamPass *pass = beam->pass;
    bool has_expired = limits_expired(pass->limits);
    if (has_expired || clock_now() > pass->limits->deadline - pass->spare_seconds)
        beam->frontier.width = PASS_MIN_WIDTH;
    pass->is_abandoned = has_expired && (!pass->must_finish || limits_cancelled(pass->limits));
    return !pass->is_abandoned;
}

/* The blank is back where the detour began, and the number of tiles out of place has changed by this much. */
static void note_detour(Beam *beam, int change) {
    const Board *board = beam->board;
    int length = (int)(board->length - beam->detour.start), outlook = length + TRAIL_RATE * change;
    if (outlook < beam->detour.outlook && length <= MAX_DETOUR) {
        memcpy(beam->detour.moves, board->moves + beam->detour.start, length);
        beam->detour.length = length;
        beam->detour.outlook = outlook;
    }
}

/* False if the pass is abandoned on the way. */
static bool expand_all(Beam *beam, Phase phase) {
    Frontier *frontier = &beam->frontier;
    const uint8_t *step = frontier->tour.steps;
    BeamNode *end = frontier->children;
    for (int index = 0; index < frontier->leaf_count; index++) {
        if ((index + 1) % LEAVES_BETWEEN_POLLS == 0 && !heed_clock(beam))
            return false;
        step = tour_follow(beam->board, step);
        BeamNode leaf = frontier->leaves[index];
        if (phase == PHASE_MEND && beam->board->blank == beam->board->blank_home)
            note_detour(beam, leaf.left);
        leaf.parent = index;
        leaf.score -= frontier->leaves[0].score;
        end = phase == PHASE_PLACE ? expand(beam, PHASE_PLACE, leaf, end) : expand(beam, PHASE_DRIFT, leaf, end);
    }
    frontier->child_count = (int)(end - frontier->children);
    beam->pass->expanded += frontier->leaf_count;
    beam->pass->nodes += frontier->child_count;
    return true;
}

static bool is_finished(const Beam *beam, Phase phase, const BeamNode *node) {
    return phase == PHASE_PLACE ? node->rank == beam->board->task_count : phase == PHASE_DRIFT && node->left == 0;
}

static int best_leaf(const Beam *beam, Phase phase) {
    const BeamNode *leaves = beam->frontier.leaves;
    int best = 0;
    for (int index = 1; index < beam->frontier.leaf_count; index++) {
        bool ends = is_finished(beam, phase, &leaves[index]);
        if (ends != is_finished(beam, phase, &leaves[best]) ? ends : leaves[index].left < leaves[best].left)
            best = index;
    }
    return best;
}

static void take_back(Board *board, int moves) {
    for (; moves > 0; moves--)
        board_move(board, move_opposite(board->moves[board->length - 1]));
}

/* Tiles that are mixed flow inwards on the whole, so the blank is swept outwards, and would stay in a corner. Cells
 * that grow dearer with each visit keep it going everywhere. A long thin board takes more of that. */
static void penalise_visit(Beam *beam, int cell, int left) {
    int rows = beam->board->rows, columns = beam->board->columns;
    beam->visit_penalty[cell] += (int)(DRIFT_VISIT * left / ((rows < columns ? rows : columns) * sqrt(rows * columns)));
}

/* Searches until the stage is finished, or has stopped paying: then the moves since it last paid are taken back. */
static bool run_phase(Beam *beam, Phase phase, int rank, int left) {
    Board *board = beam->board;
    Frontier *frontier = &beam->frontier;
    /* No leaf undoes the move before the root, so each level adds one to the list. */
    uint8_t last = (board->moves + board->length)[-1];
    frontier_start(frontier, (BeamNode){.hash = random_next(&beam->random), .left = left, .rank = rank, .move = last});
    int patience = phase == PHASE_MEND ? TRAIL_PATIENCE : PATIENCE + left / PATIENCE_SHARE, unpaid = 0;
    int64_t rate = phase == PHASE_PLACE ? PLACE_RATE
                   : beam->is_light     ? TRAIL_RATE
                                        : DRIFT_RATE,
            best_outlook = rate * left;
    for (int level = 1; level % LEVELS_BETWEEN_POLLS != 1 || heed_clock(beam); level++) {
        if (!expand_all(beam, phase))
            break;
        frontier_select(frontier);
        if (frontier->child_count == 0 || frontier->is_cancelled)
            break;
        if (!frontier_descend(frontier))
            return false;
        if (frontier->is_cancelled)
            break;
        int best = best_leaf(beam, phase);
        const BeamNode *leaf = &frontier->leaves[best];
        if (phase == PHASE_DRIFT && !beam->is_light)
            penalise_visit(beam, board->blank, leaf->left);
        bool finished = is_finished(beam, phase, leaf);
        int64_t outlook = level + rate * leaf->left;
        unpaid = finished || outlook < best_outlook ? 0 : unpaid + 1;
        best_outlook = unpaid ? best_outlook : outlook;
        if (finished || unpaid > patience) {
            frontier_visit(frontier, best);
            break;
        }
    }
    beam->pass->is_abandoned |= frontier->is_cancelled;
    if (!beam->pass->is_abandoned)
        take_back(board, unpaid);
    return true;
}

/* Makes the best detour from here, if any pays. */
static bool try_detour(Beam *beam) {
    Board *board = beam->board;
    beam->detour.start = board->length;
    beam->detour.length = beam->detour.outlook = 0;
    if (!run_phase(beam, PHASE_MEND, 0, 0))
        return false;
    take_back(board, (int)(board->length - beam->detour.start));
    for (int index = 0; index < beam->detour.length; index++)
        board_move(board, beam->detour.moves[index]);
    return true;
}

/* Goes back over the moves after the first `kept`, detours included, and then forwards again. The way back is a trip,
 * which costs nothing, since each of its moves undoes one. */
static bool sweep(Beam *beam, size_t kept) {
    Board *board = beam->board;
    /* Only tiles out of place count as work now. A trip keeps their number and each detour lowers it, so this ends. */
    for (int offset = -board->size; offset < board->size; offset++)
        beam->distance[offset] = offset != 0;
    Trip trip = {.board = board};
    bool has_memory = true;
    for (int pause = 0; has_memory && board->length > kept && !beam->pass->is_abandoned; pause--) {
        if (pause <= 0 && board_count_misplaced(board, board->blank, 1) > 0) {
            has_memory = try_detour(beam);
            pause = beam->detour.length ? 0 : TRAIL_PAUSE;
        }
        has_memory = has_memory && trip_reserve(&trip, 1);
        if (has_memory)
            trip_move(&trip, move_opposite(board->moves[board->length - 1]));
    }
    has_memory = has_memory && trip_undo(&trip);
    trip_release(&trip);
    return has_memory;
}

/* Drifts along the scramble's trail, takes the blank home, and sweeps over those moves. */
static bool follow_trail(Beam *beam) {
    Board *board = beam->board;
    size_t kept = board->length;
    fill_costs(beam, TRAIL_SQUARE, TRAIL_DISTANCE);
    if (!run_phase(beam, PHASE_DRIFT, 0, board_manhattan(board)) || !board_reserve(board, board->rows + board->columns))
        return false;
    while (board->blank != board->blank_home)
        board_move(board, board_move_towards(board, board->blank_home));
    return sweep(beam, kept);
}

/* Goes to the nearest misplaced tile again and again, until there is none or gathering fails. Where many lie together,
 * the first drift has missed a part of the trail. Drifts are counted and gathering always gains, so this ends. */
static bool visit_misplaced(Beam *beam, Trip *trip) {
    Board *board = beam->board;
    int drifts_left = board_manhattan(board) / CROWD;
    bool has_gained = true, has_drifted = false;
    while (has_gained && heed_clock(beam)) {
        int cell = board_nearest_misplaced(board, board->blank, board->blank);
        if (cell == WALL)
            break;
        if (!trip_reserve(trip, board->rows + board->columns))
            return false;
        while (board_distance(board, board->blank, cell) > 1)
            trip_move(trip, board_move_towards(board, cell));
        has_drifted = !has_drifted && drifts_left > 0 && board_count_misplaced(board, cell, CROWD_RADIUS) >= CROWD;
        drifts_left -= has_drifted;
        if (!(has_drifted ? follow_trail(beam) : gather_and_spin(trip, cell, &has_gained)))
            return false;
    }
    return true;
}

static bool mend(Beam *beam) {
    Trip trip = {.board = beam->board};
    bool has_memory = follow_trail(beam) && visit_misplaced(beam, &trip) && trip_undo(&trip);
    trip_release(&trip);
    return has_memory;
}

/* On a narrow board, the tiles that have far to go one way are drawn to one side, and the others to the other side. The
 * blank can then go up one lane and down the other, and every move pays. */
static void fill_lanes(Beam *beam) {
    const Board *board = beam->board;
    bool is_wide = board->columns > board->rows;
    int ratio = is_wide ? board->columns / board->rows : board->rows / board->columns;
    int weight = (int)fmin(fmax(1.5 * (ratio - 2), 0), DRIFT_LANE);
    beam->lane_move = is_wide ? MOVE_UP : MOVE_LEFT;
    for (int down = 1 - board->rows; down < board->rows; down++) {
        for (int right = 1 - board->columns; right < board->columns; right++)
            beam->lane[down * board->stride + right] = weight * (is_wide ? right : down);
    }
}

static bool drift(Beam *beam) {
    const Board *board = beam->board;
    int left = board_manhattan(board);
    if (left == 0 || board->task_count == 0)
        return true;
    int shorter_side = board->rows < board->columns ? board->rows : board->columns;
    beam->is_light =
        left <= MAX_LIGHT_DISTANCE && 100 * left < LIGHT_PERCENT * shorter_side * board->rows * board->columns;
    if (beam->is_light)
        return mend(beam);
    fill_costs(beam, DRIFT_SQUARE, DRIFT_DISTANCE);
    fill_lanes(beam);
    return run_phase(beam, PHASE_DRIFT, 0, left);
}

/* Each stall is followed by one task done the plain way, so this ends. */
static bool place_all(Beam *beam) {
    Board *board = beam->board;
    fill_costs(beam, 0, PLACE_DISTANCE);
    int rank = board_next_task(board, 0);
    for (bool has_stalled = false; rank < board->task_count && !beam->pass->is_abandoned; has_stalled = !has_stalled) {
        if (!(has_stalled ? place_task(board, rank) : run_phase(beam, PHASE_PLACE, rank, 0)))
            return false;
        rank = board_next_task(board, rank);
    }
    return true;
}

bool beam_pass_run(Board *board, BeamPass *pass) {
    Beam beam;
    bool passed = beam_open(&beam, board, pass) && drift(&beam) && place_all(&beam);
    beam_close(&beam);
    return passed;
}
