#include "src/search/engine/engine.h"

#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "src/search/engine/beam.h"
#include "src/search/engine/choice.h"
#include "src/search/engine/effort.h"
#include "src/search/engine/iteration.h"
#include "src/search/engine/resume.h"
#include "src/search/engine/spread.h"

/* A beam or a choice of views runs on one thread and cannot be saved halfway, so a long run keeps them this short. */
#define LONGEST_ASIDE_SECONDS 30.0
#define MOST_FORESEEN_FOR_TRIALS 4e9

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

static bool is_long_run(const Engine *engine) {
    return engine->checkpoint || engine->delegate;
}

/* ---- The checkpoint ---- */

static bool has_trails(const Search *search) {
    const Checkpoint *checkpoint = search->engine->checkpoint;
    return checkpoint && checkpoint->trail_count && checkpoint->effort.bound == search->effort.bound;
}

static bool has_poorer_tables(const Engine *engine) {
    return engine->checkpoint && engine->checkpoint->is_resumed &&
           stock_of(engine).bytes < engine->checkpoint->stock.bytes;
}

/* Brings all but the trails up to date. */
static void note_progress(const Search *search) {
    const Engine *engine = search->engine;
    Checkpoint *checkpoint = engine->checkpoint;
    if (checkpoint->effort.bound != search->effort.bound) {
        checkpoint_drop_trails(checkpoint);
        checkpoint->is_resumed = false;
    }
    checkpoint->is_backward = is_backward(search);
    if (!has_poorer_tables(engine)) {
        checkpoint->effort = search->effort;
        resume_note_views(checkpoint, engine, &search->tree.approach);
    }
}

static void save(const Search *search) {
    note_progress(search);
    checkpoint_save(search->engine->checkpoint, search->answer);
}

/* ---- Between iterations ---- */

static int list_ends(Search *search, Approach ends[2]) {
    const Puzzle *puzzle = search->problem->puzzle;
    const Tile *tiles = search->problem->tiles;
    bool can_turn =
        (search->tree.parts || has_trails(search)) &&
        frame_of(puzzle->rows, puzzle->columns, position_blank(tiles)).blank_home == puzzle_frame(puzzle).blank_home;
    if (can_turn && !search->backward_puzzle)
        search->backward_puzzle = puzzle_new(puzzle->rows, puzzle->columns, WRAP_NONE, tiles);
    ends[0] = (Approach){.puzzle = puzzle, .tiles = tiles};
    ends[1] = (Approach){.puzzle = search->backward_puzzle, .tiles = puzzle->goal};
    return search->backward_puzzle ? 2 : 1;
}

/* Takes up the end, the views and the counts of an earlier run. */
static bool resume(Search *search) {
    const Engine *engine = search->engine;
    Checkpoint *checkpoint = engine->checkpoint;
    if (!checkpoint || !checkpoint->is_resumed || checkpoint->effort.bound != search->effort.bound)
        return true;
    search->effort = checkpoint->effort;
    Approach ends[2];
    bool can_turn = list_ends(search, ends) == 2;
    if (checkpoint->is_backward && !can_turn)
        checkpoint_drop_trails(checkpoint);
    const Approach *end = &ends[checkpoint->is_backward && can_turn];
    Approach approach = approach_by_set(end->puzzle, end->tiles, engine->sets);
    if (!resume_views(checkpoint, engine, &approach))
        search->effort.chosen_at = 0;
    return take_approach(search, &approach);
}

/* The effort that trials are to be in proportion to. In a long run that is what a few of its threads will do. */
static Effort effort_for_trials(const Search *search) {
    const Engine *engine = search->engine;
    Effort effort = search->effort;
    if (!is_long_run(engine))
        return effort;
    double share = engine->delegate ? fmin(1, fmin(engine->threads, 4) / engine->delegate->threads) : 1;
    effort.foreseen = (uint64_t)fmin((double)effort.foreseen * share, MOST_FORESEEN_FOR_TRIALS);
    effort.chosen_at = (uint64_t)ceil((double)effort.chosen_at * share);
    return effort;
}

static bool reconsider_approach(Search *search) {
    const Engine *engine = search->engine;
    Approach ends[2], approach = search->tree.approach;
    if (search->effort.foreseen < engine->slice_nodes || has_poorer_tables(engine))
        return true;
    int end_count = list_ends(search, ends);
    if (has_trails(search)) { /* they start from one end */
        ends[0] = approach;
        end_count = 1;
    }
    Effort effort = effort_for_trials(search);
    int bound = effort_trial_bound(&effort, engine, choice_trials(engine, end_count));
    if (!bound)
        return true;
    Watch watch = *search->problem->watch;
    if (is_long_run(engine))
        watch.deadline = fmin(watch.deadline, clock_now() + LONGEST_ASIDE_SECONDS);
    double ratio = choose_approach(engine, ends, end_count, bound, &watch, &approach, search->answer);
    effort_record_choice(&search->effort, ratio);
    return ratio == 1 || take_approach(search, &approach);
}

/* With a checkpoint the proof can go on after the time limit, so beams get only a little of the time left. */
static size_t next_beam_width(Search *search) {
    Engine engine = *search->engine;
    Watch watch = *search->problem->watch;
    Effort *effort = &search->effort;
    if (engine.delegate)
        engine.threads = engine.delegate->threads;
    if (engine.checkpoint && isfinite(watch.deadline))
        watch.deadline = clock_now() + fmin((watch.deadline - clock_now()) / 4, LONGEST_ASIDE_SECONDS / 2);
    size_t width = effort_beam_width(effort, &engine, &watch, search->answer->length);
    if (!engine.checkpoint || !effort->beam_width)
        return width;
    double widest = (double)effort->beam_width * LONGEST_ASIDE_SECONDS / 2 / effort->beam_seconds;
    return (double)width <= widest ? width : widest > 2 * (double)effort->beam_width ? (size_t)widest : 0;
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

/* Runs the walker's iteration, with a pause whenever the checkpoint is due. `spent` counts its nodes. */
static Outcome run_stints(Search *search, uint64_t *spent) {
    const Engine *engine = search->engine;
    Checkpoint *checkpoint = engine->checkpoint;
    Answer *answer = search->answer;
    Walker *walker = &search->walker;
    uint64_t foreseen = effort_foresee(&search->effort, answer->length - 2);
    Stint stint = {search->problem->watch,
                   .expected_nodes = answer->nodes + (foreseen > *spent ? foreseen - *spent : 0)};
    Outcome outcome;
    do {
        uint64_t before = answer->nodes;
        stint.pause = checkpoint ? checkpoint->due : INFINITY;
        outcome = engine->delegate ? engine->delegate->run(engine->delegate, engine, &stint, walker, answer)
                                   : iteration_run(engine, &stint, walker, answer);
        *spent += answer->nodes - before;
        if (!checkpoint || (outcome != OUTCOME_DEFERRED && outcome != OUTCOME_STOPPED))
            return outcome;
        if (!walker->open_count)
            return OUTCOME_LONGER;
        note_progress(search);
        resume_note_trails(checkpoint, walker);
        checkpoint->spent = *spent;
        if (outcome == OUTCOME_DEFERRED)
            checkpoint_save(checkpoint, answer);
    } while (outcome == OUTCOME_DEFERRED);
    return outcome;
}

static Outcome iterate(Search *search) {
    const Checkpoint *checkpoint = search->engine->checkpoint;
    Walker *walker = &search->walker;
    int bound = search->effort.bound;
    bool resumes = has_trails(search);
    /* Each thread that helps gathers seeds of its own. */
    effort_prepare(&search->effort, search->problem->memory_limit / search->engine->threads, walker);
    const Node *root = tree_root(&search->tree, bound);
    if (!(resumes ? resume_walker(checkpoint, walker, root) : walker_start(walker, root, bound)))
        return OUTCOME_FULL;
    uint64_t spent = resumes ? checkpoint->spent : 0;
    size_t layer = resumes ? 0 : effort_spread(&search->effort, search->engine, walker);
    if (layer && !walker_spread(walker, search->engine->kernel, layer, search->answer))
        return OUTCOME_FULL;
    Outcome outcome = run_stints(search, &spent);
    if (resumes)
        walker->seeds.depth = 1; /* it has none, and the next iteration can gather them all again */
    if (outcome == OUTCOME_OPTIMAL)
        orient_solution(search);
    if (outcome == OUTCOME_LONGER)
        effort_record_iteration(&search->effort, spent);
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

        if (search->engine->checkpoint && clock_now() >= search->engine->checkpoint->due)
            save(search);
        size_t width = next_beam_width(search);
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
    if (has_poorer_tables(engine) && engine->allowance != UINT64_MAX) {
        *outcome = OUTCOME_DEFERRED;
        end = ENGINE_DONE;
    } else if (take_approach(&search, &approach)) {
        search.effort = (Effort){.bound = problem->shortest + (problem->shortest + search.tree.estimate) % 2};
        if (resume(&search))
            end = deepen(&search, outcome);
        if (engine->checkpoint && end != ENGINE_TABLE_WRONG)
            save(&search);
    }
    walker_release(&search.walker);
    free(search.backward_puzzle);
    return end;
}
