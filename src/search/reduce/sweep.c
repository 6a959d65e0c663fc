#include "src/search/reduce/sweep.h"

#include <stdlib.h>

#include "platform/random.h"
#include "src/search/reduce/frontier.h"
#include "src/search/reduce/place.h"

enum { SQUARE = 4 };
enum { LINEAR = 8 };
enum { AWAY = 0 };
enum { SQUARE2 = 0 };
enum { LINEAR2 = 8 };
enum { AWAY2 = 0 };
enum { PULL = 32 };
enum { APPROACH = 16 };
enum { CAP = 0 };
enum { BONUS = 0 };
enum { PATIENCE = 16 };
enum { CROSS = 0 };
enum { HEAT = 6 };
enum { FLAT = 0 };
enum { RATE = 3 };
enum { SHARE = 16 };

enum { LEVELS_BETWEEN_POLLS = 16 };

typedef enum { STAGE_DRIFT, STAGE_PLACE } Stage;

typedef struct {
    Board *board;
    Sweep *sweep;
    Frontier frontier;
    int32_t *tables;
    int32_t *cost, *distance; /* by the difference of two cells */
    int64_t *wear;            /* by cell */
    uint64_t *keys;           /* by cell or tile */
    Random random;
} Beam;

size_t sweep_bytes(const Board *board, int width) {
    return board->size * (4 * sizeof(int32_t) + sizeof(int64_t) + sizeof(uint64_t)) + frontier_bytes(width);
}

static void fill_costs(Beam *beam, int square, int linear, int away) {
    const Board *board = beam->board;
    for (int down = 1 - board->rows; down < board->rows; down++) {
        for (int right = 1 - board->columns; right < board->columns; right++) {
            int offset = down * board->stride + right, distance = abs(down) + abs(right);
            beam->distance[offset] = distance;
            beam->cost[offset] = square * (down * down + right * right) + linear * distance + (offset ? away : 0) +
                                 CROSS * abs(down * right);
        }
    }
}

static bool beam_open(Beam *beam, Board *board, Sweep *sweep) {
    *beam = (Beam){.board = board,
                   .sweep = sweep,
                   .tables = calloc(4 * board->size, sizeof *beam->tables),
                   .wear = calloc(board->size, sizeof *beam->wear),
                   .keys = malloc(board->size * sizeof *beam->keys)};
    if (!frontier_open(&beam->frontier, board, sweep->width) || !beam->tables || !beam->wear || !beam->keys)
        return false;
    beam->cost = beam->tables + board->size;
    beam->distance = beam->cost + 2 * board->size;
    for (int cell = 0; cell < board->size; cell++)
        beam->keys[cell] = random_next(&beam->random);
    return true;
}

static void beam_close(Beam *beam) {
    frontier_close(&beam->frontier);
    free(beam->tables);
    free(beam->wear);
    free(beam->keys);
}

/* What the task of this rank adds to the score. */
static inline int focus(const Beam *beam, int rank, int blank) {
    const Board *board = beam->board;
    if (rank == board->task_count)
        return 0;
    const Task *task = &board->tasks[rank];
    int cell = board->where[task->cell], left = beam->distance[cell - task->cell];
    if (task->after == 1) {
        int second = task->cell + task->along, second_left = beam->distance[board->where[second] - second];
        if (second_left > left)
            cell = board->where[second];
        left += second_left;
    }
    return PULL * left + APPROACH * beam->distance[blank - cell];
}

/* The board is at the leaf. Returns the end of the children. */
static inline Node *expand(const Beam *beam, Stage stage, Node leaf, Node *child) {
    Board *board = beam->board;
    int blank = board->blank, before = stage == STAGE_PLACE ? focus(beam, leaf.rank, blank) : 0;
    for (Move move = 0; move < MOVE_COUNT; move++) {
        int from = blank + board->step[move], tile = board->tile[from];
        if (board->rank[from] < leaf.rank || move == move_opposite(leaf.move))
            continue;
        int change = beam->cost[blank - tile] - beam->cost[from - tile];
        *child = leaf;
        child->move = move;
        child->hash += beam->keys[tile - 1] * (beam->keys[blank] - beam->keys[from]);
        if (stage == STAGE_DRIFT) {
            child->score += change + (int)(beam->wear[from] - beam->wear[blank]);
            child->left += beam->distance[blank - tile] - beam->distance[from - tile];
        } else {
            board->where[tile] = blank;
            child->rank = tile == blank ? board_next_task(board, leaf.rank) : leaf.rank;
            int after = focus(beam, child->rank, from);
            board->where[tile] = from;
            if (child->rank != leaf.rank)
                after = (after < CAP ? after : CAP) - BONUS;
            child->score += change + after - before;
            child->left += change + after - before;
        }
        child++;
    }
    return child;
}

static void expand_all(Beam *beam, Stage stage) {
    Frontier *frontier = &beam->frontier;
    const uint8_t *step = frontier->tour.steps;
    Node *end = frontier->children;
    for (int index = 0; index < frontier->leaf_count; index++) {
        step = tour_follow(beam->board, step);
        Node leaf = frontier->leaves[index];
        leaf.parent = index;
        leaf.score -= frontier->leaves[0].score;
        end = stage == STAGE_DRIFT ? expand(beam, STAGE_DRIFT, leaf, end) : expand(beam, STAGE_PLACE, leaf, end);
    }
    frontier->child_count = (int)(end - frontier->children);
    beam->sweep->expanded += frontier->leaf_count;
    beam->sweep->nodes += frontier->child_count;
}

static bool is_finished(const Beam *beam, Stage stage, const Node *node) {
    return stage == STAGE_DRIFT ? node->left == 0 : node->rank == beam->board->task_count;
}

static int best_leaf(const Beam *beam, Stage stage) {
    const Node *leaves = beam->frontier.leaves;
    int best = 0;
    for (int index = 1; index < beam->frontier.leaf_count; index++) {
        bool ends = is_finished(beam, stage, &leaves[index]);
        if (ends != is_finished(beam, stage, &leaves[best]) ? ends : leaves[index].left < leaves[best].left)
            best = index;
    }
    return best;
}

static void take_back(Board *board, int moves) {
    for (; moves > 0; moves--)
        board_move(board, move_opposite(board->moves[board->length - 1]));
}

static bool run_stage(Beam *beam, Stage stage, int rank, int left) {
    Board *board = beam->board;
    Frontier *frontier = &beam->frontier;
    /* No leaf undoes the move before the root, so each level adds one to the list. */
    uint8_t last = (board->moves + board->length)[-1];
    frontier_start(frontier, (Node){.hash = random_next(&beam->random), .left = left, .rank = rank, .move = last});
    int patience = PATIENCE + left / SHARE, rate = stage == STAGE_DRIFT ? RATE : 1000;
    int64_t low = (int64_t)rate * left;
    for (int level = 1, since_low = 0;; level++) {
        if (beam->sweep->watch && level % LEVELS_BETWEEN_POLLS == 0 && watch_expired(beam->sweep->watch))
            frontier->width = beam->sweep->least_width;
        expand_all(beam, stage);
        frontier_select(frontier);
        if (frontier->child_count == 0) {
            take_back(board, since_low);
            return true;
        }
        if (!frontier_descend(frontier))
            return false;
        int best = best_leaf(beam, stage);
        const Node *leaf = &frontier->leaves[best];
        if (stage == STAGE_DRIFT)
            beam->wear[board->blank] += FLAT + HEAT * leaf->left / (board->rows * board->columns);
        bool finished = is_finished(beam, stage, leaf);
        int64_t outlook = (int64_t)rate * leaf->left + level;
        since_low = finished || outlook < low ? 0 : since_low + 1;
        low = outlook < low ? outlook : low;
        if (finished || since_low > patience) {
            frontier_visit(frontier, best);
            take_back(board, since_low);
            return true;
        }
    }
}

static bool drift(Beam *beam) {
    const Board *board = beam->board;
    fill_costs(beam, SQUARE, LINEAR, AWAY);
    int left = 0;
    for (int cell = 0; cell < board->size; cell++) {
        if (board->rank[cell] != WALL && cell != board->blank)
            left += beam->distance[cell - board->tile[cell]];
    }
    return left == 0 || run_stage(beam, STAGE_DRIFT, 0, left);
}

static bool place_all(Beam *beam) {
    Board *board = beam->board;
    fill_costs(beam, SQUARE2, LINEAR2, AWAY2);
    bool has_stalled = false;
    for (int rank = 0; (rank = board_next_task(board, rank)) < board->task_count; has_stalled = !has_stalled) {
        if (!(has_stalled ? place_task(board, rank) : run_stage(beam, STAGE_PLACE, rank, 0)))
            return false;
    }
    return true;
}

bool sweep_board(Board *board, Sweep *sweep) {
    Beam beam;
    bool swept = beam_open(&beam, board, sweep) && drift(&beam) && place_all(&beam);
    beam_close(&beam);
    return swept;
}
