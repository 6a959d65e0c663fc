#include "src/search/engine/choice.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CHOSEN_VIEWS = 6,
    LEAST_WORTHWHILE_NODES = 64, /* in a trial: fewer tell nothing */
};

typedef struct {
    const Engine *engine;
    int bound;
    const Watch *watch;
    Answer *answer;
    Tree *tree;
    Approach best;
    uint64_t best_nodes;
} Trials;

Approach approach_by_set(const Puzzle *puzzle, const Tile *tiles, const TableSet *set) {
    int sides = set->partition.count ? puzzle_frame(puzzle).views : 1;
    return (Approach){puzzle, tiles, sides, {{set, 0}, {set, 1}}};
}

int choice_trials(const Engine *engine, int ends) {
    return ends * engine->set_count + (engine->set_count > 1 ? 6 * engine->set_count : 0);
}

/* A node takes 28 ns with two views on 5x5, and 47 with four. */
static uint64_t node_cost(const Approach *approach) {
    return approach->view_count + 1;
}

/* Returns whether the approach is the new best. It is given up as soon as it has cost more. */
static bool try_approach(Trials *trials, const Approach *approach) {
    if (watch_expired(trials->watch) || !tree_init(trials->tree, approach))
        return false;
    uint64_t most_nodes = trials->best_nodes * node_cost(&trials->best) / node_cost(approach);
    Walker walker = walker_empty(trials->tree);
    walker.batch = MOST_BATCH;
    walker.seeds.depth = LONGEST_PATH + 1;
    WalkEnd end = WALK_EXHAUSTED;
    if (trials->tree->estimate <= trials->bound)
        end = walker_start(&walker, tree_root(trials->tree, trials->bound), trials->bound) ? WALK_PAUSED : WALK_FULL;
    while (end == WALK_PAUSED && walker.nodes < most_nodes && !watch_expired(trials->watch))
        end = walk_of_kernel(trials->engine->kernel)(&walker, ENGINE_SLICE_NODES / 16);
    trials->answer->nodes += walker.nodes;
    trials->answer->expanded += walker.expanded;
    bool is_best = end == WALK_EXHAUSTED && walker.nodes < most_nodes;
    if (is_best) {
        trials->best = *approach;
        trials->best_nodes = walker.nodes;
    }
    walker_release(&walker);
    return is_best;
}

static bool has_view(const Approach *approach, View view) {
    for (int index = 0; index < approach->view_count; index++) {
        if (approach->views[index].set == view.set && approach->views[index].side == view.side)
            return true;
    }
    return false;
}

/* Tries every other view in one place of the best approach, or after its last. */
static bool try_views(Trials *trials, int place) {
    const Engine *engine = trials->engine;
    Approach approach = trials->best;
    approach.view_count += place == approach.view_count;
    int sides = puzzle_frame(approach.puzzle).views;
    bool improved = false;
    for (int index = 0; index < engine->set_count * sides && trials->best_nodes >= LEAST_WORTHWHILE_NODES; index++) {
        approach.views[place] = (View){&engine->sets[index / sides], index % sides};
        if (!has_view(&trials->best, approach.views[place]))
            improved |= try_approach(trials, &approach);
    }
    return improved;
}

double choose_approach(const Engine *engine, const Approach *ends, int end_count, int bound, const Watch *watch,
                       Approach *approach, Answer *answer) {
    Trials trials = {engine,    bound,          watch, answer, aligned_alloc(_Alignof(Tree), sizeof(Tree)),
                     *approach, UINT64_MAX / 16};
    if (!trials.tree || !try_approach(&trials, approach)) {
        free(trials.tree);
        return 1;
    }
    uint64_t nodes_before = trials.best_nodes;
    /* A first choice starts from the best partition; a later one starts from the first. */
    for (int index = 1; approach->view_count <= MOST_VIEWS && index < end_count * engine->set_count; index++) {
        const Approach *end = &ends[index % end_count];
        Approach pair = approach_by_set(end->puzzle, end->tiles, &engine->sets[index / end_count]);
        try_approach(&trials, &pair);
    }
    if (engine->set_count > 1) {
        while (trials.best.view_count < MOST_CHOSEN_VIEWS && try_views(&trials, trials.best.view_count))
            continue;
        for (int place = 0; approach->view_count > MOST_VIEWS && place < trials.best.view_count; place++)
            try_views(&trials, place);
    }
    free(trials.tree);
    *approach = trials.best;
    return (double)(trials.best_nodes + 1) / (double)(nodes_before + 1);
}
