#include "src/search/engine/engine.h"

#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "src/search/engine/beam.h"
#include "src/search/engine/choice.h"
#include "src/search/engine/effort.h"
#include "src/search/engine/iteration.h"

typedef struct {
    Tree tree;
    Walker walker;
    const Engine *engine;
    const Problem *problem;
    Answer *answer;
    Effort effort;
    uint64_t first_node;     /* the answer's count when this search began */
    Puzzle *backward_puzzle; /* whose goal is the position, once that has been needed */
} Search;

static bool is_backward(const Search *search) {
    return search->tree.puzzle != search->problem->puzzle;
}

static bool take_approach(Search *search, const Approach *approach) {
    walker_release(&search->walker);
    bool is_sound = tree_init(&search->tree, approach);
    search->walker = walker_empty(&search->tree);
    return is_sound;
}

/* For a solution that has just been found. */
static void orient_solution(const Search *search) {
    uint8_t *moves = search->answer->moves;
    for (int first = 0, last = search->answer->length - 1; is_backward(search) && first <= last; first++, last--) {
        Move move = moves[first];
        moves[first] = move_opposite(moves[last]);
        moves[last] = move_opposite(move);
    }
    search->problem->watch->best = search->answer->length;
}

static bool can_afford(const Search *search, uint64_t nodes) {
    return search->answer->nodes - search->first_node + nodes <= search->engine->allowance;
}

/* ---- Between iterations ---- */

static int list_ends(Search *search, Approach ends[2]) {
    const Puzzle *puzzle = search->problem->puzzle;
    const Tile *tiles = search->problem->tiles;
    bool can_turn = search->tree.parts && frame_of(puzzle->rows, puzzle->columns, position_blank(tiles)).blank_home ==
                                              puzzle_frame(puzzle).blank_home;
    if (can_turn && !search->backward_puzzle)
        search->backward_puzzle = puzzle_new(puzzle->rows, puzzle->columns, WRAP_NONE, tiles);
    ends[0] = (Approach){.puzzle = puzzle, .tiles = tiles};
    ends[1] = (Approach){.puzzle = search->backward_puzzle, .tiles = puzzle->goal};
    return search->backward_puzzle ? 2 : 1;
}

static bool reconsider_approach(Search *search) {
    const Engine *engine = search->engine;
    Approach ends[2], approach = search->tree.approach;
    if (search->effort.foreseen < engine->slice_nodes)
        return true;
    int end_count = list_ends(search, ends);
    int bound = effort_trial_bound(&search->effort, engine, choice_trials(engine, end_count));
    if (!bound)
        return true;
    double ratio = choose_approach(engine, ends, end_count, bound, search->problem->watch, &approach, search->answer);
    effort_record_choice(&search->effort, ratio);
    return ratio == 1 || take_approach(search, &approach);
}

/* More views than two cost a beam more than they tell it. */
static void run_beam(Search *search, size_t width) {
    const Approach *approach = &search->tree.approach;
    Approach pair = approach_by_set(approach->puzzle, approach->tiles, search->engine->sets);
    Answer *answer = search->answer;
    double start = clock_now();
    int longest = answer->moves && answer->length - 2 < LONGEST_PATH ? answer->length - 2 : LONGEST_PATH;
    Tree tree;
    if (tree_init(&tree, &pair) && tree.estimate <= longest) {
        size_t widest = search->problem->memory_limit / 2 / beam_bytes(&tree) + 1;
        if (beam_search(search->engine->kernel, &tree, width < widest ? width : widest,
                        longest - (longest - tree.estimate) % 2, search->problem->watch, answer))
            orient_solution(search);
    }
    search->effort.beam_width = width;
    search->effort.beam_seconds = clock_now() - start;
}

/* ---- Iterations ---- */

static Outcome iterate(Search *search) {
    const Engine *engine = search->engine;
    Answer *answer = search->answer;
    Walker *walker = &search->walker;
    int bound = search->effort.bound;
    effort_prepare(&search->effort, search->problem->memory_limit, walker);
    if (!walker_start(walker, tree_root(&search->tree, bound), bound))
        return OUTCOME_FULL;
    uint64_t before = answer->nodes;
    Stint stint = {search->problem->watch, before + effort_foresee(&search->effort, answer->length - 2), INFINITY};
    Outcome outcome = engine->delegate ? engine->delegate->run(engine->delegate, engine, &stint, walker, answer)
                                       : iteration_run(engine, &stint, walker, answer);
    if (outcome == OUTCOME_OPTIMAL)
        orient_solution(search);
    if (outcome == OUTCOME_LONGER)
        effort_record_iteration(&search->effort, answer->nodes - before);
    return outcome;
}

/* All solutions have lengths of one parity, which is the estimate's, so the bound rises by 2. */
static EngineEnd deepen(Search *search, Outcome *outcome) {
    Answer *answer = search->answer;
    Effort *effort = &search->effort;
    for (*outcome = OUTCOME_LONGER; *outcome == OUTCOME_LONGER;) {
        if (effort->bound < search->tree.estimate)
            effort->bound = search->tree.estimate;
        answer->lower_bound = effort->bound;
        if (effort->bound > search->problem->longest)
            break;
        if (effort->bound == 0 && !answer_take_path(answer, tree_root(&search->tree, 0)))
            *outcome = OUTCOME_FULL;
        else if (answer->moves && answer->length == effort->bound)
            *outcome = OUTCOME_OPTIMAL;
        else if (effort->bound > LONGEST_PATH)
            return ENGINE_TOO_DEEP;
        else if (watch_expired(search->problem->watch))
            *outcome = OUTCOME_STOPPED;
        else if (search->engine->aim == AIM_FIRST && effort->has_run_last_beam)
            *outcome = OUTCOME_UNPROVEN;
        if (*outcome != OUTCOME_LONGER)
            break;

        size_t width = effort_beam_width(effort, search->engine, search->problem->watch, answer->length);
        if (!can_afford(search, width ? effort_of_beam(effort, width) : effort->foreseen))
            *outcome = OUTCOME_DEFERRED;
        else if (width)
            run_beam(search, width);
        else if (!reconsider_approach(search))
            return ENGINE_TABLE_WRONG;
        else if (search->tree.estimate <= effort->bound)
            *outcome = iterate(search);
    }
    return ENGINE_DONE;
}

EngineEnd engine_search(const Engine *engine, const Problem *problem, Outcome *outcome, Answer *answer) {
    Search search; /* with no initializer, which would clear the whole tree */
    search.walker = (Walker){0};
    search.engine = engine;
    search.problem = problem;
    search.answer = answer;
    search.first_node = answer->nodes;
    search.backward_puzzle = NULL;
    Approach approach = approach_by_set(problem->puzzle, problem->tiles, engine->sets);
    EngineEnd end = ENGINE_TABLE_WRONG;
    if (take_approach(&search, &approach)) {
        search.effort = (Effort){.bound = problem->shortest + (problem->shortest + search.tree.estimate) % 2};
        end = deepen(&search, outcome);
    }
    walker_release(&search.walker);
    free(search.backward_puzzle);
    return end;
}
