#include "src/search/engine/engine.h"

#include <stdlib.h>

#include "src/search/engine/iteration.h"

/* Each iteration outgrows the one before it by about the same factor, but the first few are too small to tell. */
#define GREATEST_GROWTH 8.0

enum { MOST_SEEDS = 1 << 15, SLICES_BEFORE_TURNING = 6 };

/* One end from which the position can be searched. */
typedef struct {
    Tree tree;
    Walker walker;
} Side;

typedef struct {
    const Engine *engine;
    const Problem *problem;
    Answer *answer;
    Side *side;     /* the one in use */
    Side *backward; /* from the goal to the position, once that has been tried */
    Puzzle *backward_puzzle;
    uint64_t nodes, foreseen; /* in the last iteration, and in the next */
} Search;

static size_t clamp(uint64_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : (size_t)value;
}

static Outcome iterate(Search *search, Side *side, int bound, uint64_t foreseen, uint64_t *nodes) {
    Walker *walker = &side->walker;
    /* A wide batch hides more latency, but overshoots further in the last iteration. Seeds cost copies and cache. */
    walker->batch = foreseen < 100000 ? MOST_BATCH / 3 : MOST_BATCH;
    walker->seeds.most = clamp(foreseen / 16, 32, 512) + clamp(foreseen / 4096, 0, MOST_SEEDS);
    uint64_t before = search->answer->nodes;
    Outcome outcome = OUTCOME_FULL;
    if (walker_start(walker, tree_root(&side->tree, bound), bound))
        outcome = iteration_run(search->engine, search->problem->watch, walker, before + foreseen, search->answer);
    *nodes = search->answer->nodes - before;
    return outcome;
}

static bool side_init(Side *side, const Engine *engine, const Puzzle *puzzle, const Tile *tiles) {
    bool is_sound = tree_init(&side->tree, puzzle, tiles, engine->sets, engine->set_count);
    side->walker = walker_empty(&side->tree);
    return is_sound;
}

/* The way back is as long, and the same tables serve it if the blank is on a cell like its home. The two trees can
 * differ severalfold, so this repeats an earlier iteration backward, and goes on from the cheaper end. */
static Outcome try_backward(Search *search, int bound, uint64_t forward_nodes) {
    const Puzzle *puzzle = search->problem->puzzle;
    const Tile *tiles = search->problem->tiles;
    if (frame_of(puzzle->rows, puzzle->columns, position_blank(tiles)).blank_home != puzzle_frame(puzzle).blank_home)
        return OUTCOME_LONGER;
    search->backward_puzzle = puzzle_new(puzzle->rows, puzzle->columns, WRAP_NONE, tiles);
    Side *side = search->backward = search->backward_puzzle ? aligned_alloc(_Alignof(Side), sizeof *side) : NULL;
    if (!side || !side_init(side, search->engine, search->backward_puzzle, puzzle->goal))
        return OUTCOME_LONGER;
    uint64_t nodes = 0;
    Outcome outcome = OUTCOME_LONGER;
    if (side->tree.estimate <= bound)
        outcome = iterate(search, side, bound, 0, &nodes);
    if (nodes < forward_nodes) {
        walker_release(&side->walker);
        side->walker = walker_empty(&side->tree); /* its seeds are not from the last bound */
        search->side = side;
        search->foreseen = (uint64_t)((double)search->foreseen * (double)nodes / (double)forward_nodes);
    }
    return outcome;
}

static void reverse_moves(uint8_t *moves, int count) {
    for (int first = 0, last = count - 1; first <= last; first++, last--) {
        Move move = moves[first];
        moves[first] = move_opposite(moves[last]);
        moves[last] = move_opposite(move);
    }
}

/* All solutions have lengths of one parity, which is the estimate's, so the bound rises by 2. */
static Outcome deepen(Search *search) {
    Answer *answer = search->answer;
    uint64_t start = answer->nodes;
    for (bool has_turned = false;;) {
        if (answer->lower_bound < search->side->tree.estimate)
            answer->lower_bound = search->side->tree.estimate;
        int bound = answer->lower_bound;
        if (bound > search->problem->longest)
            return OUTCOME_LONGER;
        if (bound == 0)
            return (answer->moves = malloc(1)) ? OUTCOME_OPTIMAL : OUTCOME_FULL;
        if (bound > LONGEST_PATH || answer->nodes - start + search->foreseen > search->engine->allowance)
            return OUTCOME_DEFERRED;
        if (watch_expired(search->problem->watch))
            return OUTCOME_STOPPED;

        uint64_t previous = search->nodes;
        Outcome outcome = iterate(search, search->side, bound, search->foreseen, &search->nodes);
        if (outcome != OUTCOME_LONGER)
            return outcome;
        answer->lower_bound += 2;
        double growth = previous ? (double)search->nodes / (double)previous : GREATEST_GROWTH;
        search->foreseen = (uint64_t)((double)search->nodes * (growth < GREATEST_GROWTH ? growth : GREATEST_GROWTH));
        if (!has_turned && previous && search->nodes >= SLICES_BEFORE_TURNING * search->engine->slice_nodes &&
            search->side->tree.parts) {
            has_turned = true;
            if ((outcome = try_backward(search, bound - 2, previous)) != OUTCOME_LONGER)
                return outcome;
        }
    }
}

EngineEnd engine_search(const Engine *engine, const Problem *problem, Outcome *outcome, Answer *answer) {
    Side forward;
    if (!side_init(&forward, engine, problem->puzzle, problem->tiles))
        return ENGINE_TABLE_WRONG;
    answer->lower_bound = problem->shortest + (problem->shortest + forward.tree.estimate) % 2;
    Search search = {engine, problem, answer, .side = &forward};
    *outcome = deepen(&search);
    if (*outcome == OUTCOME_OPTIMAL && search.side != &forward)
        reverse_moves(answer->moves, answer->lower_bound);
    walker_release(&forward.walker);
    if (search.backward)
        walker_release(&search.backward->walker);
    free(search.backward);
    free(search.backward_puzzle);
    return *outcome == OUTCOME_DEFERRED && answer->lower_bound > LONGEST_PATH ? ENGINE_TOO_DEEP : ENGINE_DONE;
}
