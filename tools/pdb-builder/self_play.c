/* Many games go on side by side. In its turn a game searches a few levels with a narrow beam, learns from every node
 * that was expanded, and moves on to the best leaf. A node's target is one step more than its best neighbour. */
#include "tools/pdb-builder/self_play.h"

#include <math.h>
#include <stdlib.h>

#include "platform/memory.h"

/* Small searches in many games teach more in the same time than large ones do. */
enum { WIDTH = 5, LEVELS = 8, GAMES = 128, MAX_NODES = WIDTH * LEVELS, FILTER_SLOTS = 1024 };

/* A game is given up after more turns than this without progress. */
enum { MAX_STALLS = 1 };

/* The share of a neighbour's own target in its estimate, as in TD(lambda). */
#define LAMBDA 0.85F

/* The beam compares only the nodes of one level, so an error that they all share counts for less. */
#define SHARED_ERROR_WEIGHT 0.4F
#define MAX_ERROR 4.0F

/* Games that stall would raise the estimates without end. So a step costs less than 1 where the estimate exceeds this
 * multiple of the Manhattan distance, with some allowance for the size of the board. That changes only their scale. */
#define MAX_RATIO 1.3F

/* The scrambles grow during this many samples times the cube of the side, or a quarter of the training. */
#define GROWING_SAMPLES 2e4

/* The percentages of the games on a square board, with the blank's home anywhere, and from a random position. */
enum { SQUARE_PERCENT = 80, ANY_HOME_PERCENT = 15, UNIFORM_PERCENT = 20 };

/* This is the estimate of a neighbour off the board, and of a child that was seen before. */
#define NEVER 1e9F

typedef struct {
    bool is_playing;
    Shape shape;
    Features features;
    float climb; /* how far the estimate has risen since the game last made progress */
    int stalls;
} Game;

typedef struct {
    Evaluation evaluation;
    uint8_t tiles[PLACES];
    uint64_t hash;
    int parent;
    Move move;
    float neighbours[MOVE_COUNT]; /* their estimates */
    float error;
} Node;

typedef struct {
    Network *network;
    const Course *course;
    Random *random;
    uint64_t samples;
    Game games[GAMES];
    Node nodes[MAX_NODES], children[WIDTH * MOVE_COUNT];
    Adjoint adjoints[MAX_NODES];
    int level_start[LEVELS + 1];
    uint64_t filter[FILTER_SLOTS];
} Trainer;

/* ---- New games ---- */

static int random_int(Trainer *trainer, int count) {
    return (int)((random_next(trainer->random) >> 32) * count >> 32);
}

/* Most boards are square, and most goals have the blank in the corner. The search turns a board so that the blank's
 * home is in the top left quarter. */
static void choose_shape(Trainer *trainer, Shape *shape) {
    int min_side = trainer->course->min_side;
    int columns = min_side + random_int(trainer, trainer->network->side - min_side + 1);
    int rows = random_int(trainer, 100) < SQUARE_PERCENT ? columns : 2 + random_int(trainer, columns - 1);
    int home = 0;
    if (random_int(trainer, 100) < ANY_HOME_PERCENT) {
        int row = random_int(trainer, (rows + 1) / 2);
        home = place_at(row, random_int(trainer, (columns + 1) / 2));
    }
    shape_init(shape, rows, columns, home);
}

/* Takes a move that lowers the Manhattan distance only `odds` times in 16, which gives hard positions sooner. */
static void walk(Trainer *trainer, const Shape *shape, uint8_t *tiles, int steps, int odds) {
    const Geometry *geometry = &trainer->network->geometry;
    for (int blank = shape->blank_home, last = NO_PLACE; steps > 0;) {
        int next = shape->neighbour[blank][random_int(trainer, MOVE_COUNT)];
        if (next == NO_PLACE || next == last)
            continue;
        int tile = tiles[next];
        if (geometry->distance[tile][blank] < geometry->distance[tile][next] && random_int(trainer, 16) >= odds)
            continue;
        tiles[blank] = tile;
        tiles[next] = BLANK_TILE;
        last = blank;
        blank = next;
        steps--;
    }
}

/* An even number of swaps keeps a position solvable. */
static void shuffle(Trainer *trainer, const Shape *shape, uint8_t *tiles) {
    int cells = shape->rows * shape->columns;
    for (int swaps = 4 * cells; swaps > 0;) {
        int first = random_int(trainer, cells), second = random_int(trainer, cells);
        uint8_t *one = &tiles[place_at(first / shape->columns, first % shape->columns)];
        uint8_t *other = &tiles[place_at(second / shape->columns, second % shape->columns)];
        uint8_t tile = *one;
        if (one == other || tile == BLANK_TILE || *other == BLANK_TILE)
            continue;
        *one = *other;
        *other = tile;
        swaps--;
    }
}

/* `growth` goes from 0 to 1. */
static void deal(Trainer *trainer, Game *game, double growth) {
    *game = (Game){.is_playing = true};
    Shape *shape = &game->shape;
    choose_shape(trainer, shape);
    features_init(&game->features, &trainer->network->geometry, shape);
    uint8_t tiles[PLACES];
    memcpy(tiles, game->features.tiles, sizeof tiles);
    int max_steps = 2 * shape->rows * shape->columns * shape->columns;
    bool is_uniform = growth >= 1 && random_int(trainer, 100) < UNIFORM_PERCENT;
    if (is_uniform) {
        walk(trainer, shape, tiles, max_steps + random_int(trainer, 2), 16);
        shuffle(trainer, shape, tiles);
    } else {
        /* Long games give many samples, so most walks are short. */
        double share = growth * random_int(trainer, 1000) / 1000;
        int steps = 1 + random_int(trainer, (int)(10 * pow(max_steps / 10.0, sqrt(share))));
        walk(trainer, shape, tiles, steps, 1 << random_int(trainer, 5));
    }
    features_assign(&game->features, tiles);
}

/* ---- One turn ---- */

static float estimate_of(const Node *node) {
    return fmaxf(node->evaluation.value, (float)node->evaluation.distance);
}

/* Begins the node's children at the end of the list, and returns its new length. */
static int expand(Trainer *trainer, Game *game, int index, int count) {
    Node *node = &trainer->nodes[index];
    int blank = node->evaluation.blank;
    features_assign(&game->features, node->tiles);
    for (Move move = 0; move < MOVE_COUNT; move++) {
        int next = game->shape.neighbour[blank][move];
        if (next == NO_PLACE || next == node->evaluation.from) {
            node->neighbours[move] = next == NO_PLACE ? NEVER : estimate_of(&trainer->nodes[node->parent]);
            continue;
        }
        Node *child = &trainer->children[count++];
        network_begin_child(trainer->network, &game->features, &node->evaluation, next, &child->evaluation);
        child->parent = index;
        child->move = move;
        child->hash = node->hash + hash_change(node->tiles[next], next, blank);
    }
    return count;
}

static void evaluate_children(Trainer *trainer, int count) {
    for (Node *child = trainer->children; child < trainer->children + count; child++)
        network_find_windows(trainer->network, &child->evaluation);
    for (Node *child = trainer->children; child < trainer->children + count; child++) {
        Node *parent = &trainer->nodes[child->parent];
        network_finish_child(trainer->network, &parent->evaluation, &child->evaluation);
        parent->neighbours[child->move] = estimate_of(child);
    }
}

/* Copies the best new children to the end of the nodes, and returns the new end. */
static int keep_best(Trainer *trainer, int child_count, int width, int end) {
    float estimates[WIDTH * MOVE_COUNT];
    for (int index = 0; index < child_count; index++) {
        const Node *child = &trainer->children[index];
        uint64_t *slot = &trainer->filter[child->hash % FILTER_SLOTS];
        estimates[index] = *slot == child->hash ? NEVER : estimate_of(child);
        *slot = child->hash;
    }
    for (int index = 0; index < child_count; index++) {
        int rank = 0;
        for (int other = 0; other < child_count; other++)
            rank += (estimates[other] < estimates[index]) | ((estimates[other] == estimates[index]) & (other < index));
        if (rank >= width || estimates[index] == NEVER)
            continue;
        Node *node = &trainer->nodes[end++];
        *node = trainer->children[index];
        memcpy(node->tiles, trainer->nodes[node->parent].tiles, sizeof node->tiles);
        node->tiles[node->evaluation.from] = node->evaluation.tile;
        node->tiles[node->evaluation.blank] = BLANK_TILE;
    }
    return end;
}

/* Returns the number of levels that were expanded. The best leaf follows them, unless the beam has died out. */
static int search(Trainer *trainer, Game *game, bool *has_leaf) {
    Node *root = trainer->nodes;
    network_evaluate(trainer->network, &game->features, &root->evaluation);
    memcpy(root->tiles, game->features.tiles, sizeof root->tiles);
    root->hash = random_next(trainer->random);
    for (int level = 1, end = 1;; level++) {
        int count = 0;
        for (int index = trainer->level_start[level - 1]; index < end; index++)
            count = expand(trainer, game, index, count);
        evaluate_children(trainer, count);
        bool is_last = level == LEVELS;
        for (int index = 0; index < count; index++)
            is_last |= trainer->children[index].evaluation.distance == 0;
        trainer->level_start[level] = end;
        end = keep_best(trainer, count, is_last ? 1 : WIDTH, end);
        *has_leaf = end > trainer->level_start[level];
        if (is_last || !*has_leaf)
            return level;
    }
}

static void find_errors(Trainer *trainer, int levels, float step_cost) {
    for (int level = levels - 1; level >= 0; level--) {
        Node *first = trainer->nodes + trainer->level_start[level],
             *end = trainer->nodes + trainer->level_start[level + 1];
        float sum = 0;
        for (Node *node = first; node < end; node++) {
            float target = step_cost + fminf(fminf(node->neighbours[0], node->neighbours[1]),
                                             fminf(node->neighbours[2], node->neighbours[3]));
            if (level > 0)
                trainer->nodes[node->parent].neighbours[node->move] += LAMBDA * (target - estimate_of(node));
            node->error = fminf(fmaxf(node->evaluation.value - target, -MAX_ERROR), MAX_ERROR);
            sum += node->error;
        }
        for (Node *node = first; node < end; node++)
            node->error -= (1 - SHARED_ERROR_WEIGHT) * sum / (float)(end - first);
    }
}

/* Nodes differ from their parents by one tile, so the gradients go up the tree, and only the root's touch every tile.
 */
static void learn(Trainer *trainer, Game *game, int count) {
    Adjoint *adjoints = trainer->adjoints;
    memset(adjoints, 0, count * sizeof *adjoints);
    for (int index = count - 1; index > 0; index--) {
        const Node *node = &trainer->nodes[index];
        network_learn_child(trainer->network, &node->evaluation, node->error, &adjoints[index],
                            &adjoints[node->parent]);
    }
    const Node *root = trainer->nodes;
    features_assign(&game->features, root->tiles);
    network_learn(trainer->network, &game->features, &root->evaluation, root->error, adjoints);
    trainer->samples += count;
}

static void take_turn(Trainer *trainer, Game *game) {
    bool has_leaf;
    int levels = search(trainer, game, &has_leaf), count = trainer->level_start[levels];
    const Evaluation *root = &trainer->nodes->evaluation;
    float ratio = root->value / (float)(root->distance + game->shape.rows * game->shape.columns);
    float cost = 1 - fmaxf(0, ratio - MAX_RATIO);
    find_errors(trainer, levels, cost);
    learn(trainer, game, count);
    const Node *leaf = &trainer->nodes[has_leaf ? count : 0];
    features_assign(&game->features, leaf->tiles);
    game->climb += leaf->evaluation.value - root->value;
    game->stalls++;
    if (game->climb < -1) {
        game->climb = 0;
        game->stalls = 0;
    }
    game->is_playing = leaf->evaluation.distance > 0 && game->stalls <= MAX_STALLS;
}

/* The rate rises during the first updates, and falls steadily over the last 70% of the training. */
static float learning_rate(int updates, double done) {
    enum { WARM_UP_UPDATES = 200 };
    return (float)(fmin(1, (updates + 1.0) / WARM_UP_UPDATES) * fmin(1, 0.01 + 1.4 * (1 - done)));
}

bool self_play(Network *network, const Course *course, Random *random, const Job *job, Error *error) {
    Trainer *trainer = memory_allocate(sizeof *trainer);
    if (!trainer)
        return FAIL_MEMORY(error);
    trainer->network = network;
    trainer->course = course;
    trainer->random = random;
    double growing = fmin(GROWING_SAMPLES * pow(network->side, 3), (double)course->samples / 4), done = 0;
    while (done < 1 && job_continues(job, done)) {
        for (Game *game = trainer->games; game < trainer->games + GAMES; game++) {
            if (!game->is_playing)
                deal(trainer, game, course->starts_short ? fmin(1, (double)trainer->samples / growing) : 1);
            take_turn(trainer, game);
        }
        network_update(network, learning_rate(network->updates, done));
        done = (double)trainer->samples / (double)course->samples;
    }
    memory_release(trainer, sizeof *trainer);
    return done >= 1 || FAIL(error, SLIDESTAR_TIME_LIMIT, "stopped before the training was done");
}
