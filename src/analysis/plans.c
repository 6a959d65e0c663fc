#include "src/analysis/plans.h"

#include <stdlib.h>
#include <string.h>

#include "src/analysis/oracle.h"
#include "src/analysis/unproven.h"

struct Plan {
    Puzzle *puzzle;
    uint8_t *moves; /* They follow `start` in the same block. */
    int count;
    Tile start[];
};

static void plan_free(Plan *plan) {
    if (plan)
        free(plan->puzzle);
    free(plan);
}

static Plan *plan_new(const Problem *problem, const Solution *solution) {
    int cells = problem->puzzle->cells;
    Plan *plan = malloc(sizeof *plan + cells * sizeof(Tile) + solution->count);
    if (!plan)
        return NULL;
    plan->puzzle = puzzle_copy(problem->puzzle);
    memcpy(plan->start, problem->start, cells * sizeof(Tile));
    plan->moves = memcpy(plan->start + cells, solution->moves, solution->count);
    plan->count = solution->count;
    if (plan->puzzle)
        return plan;
    free(plan);
    return NULL;
}

void plans_init(Plans *plans) {
    *plans = (Plans){0};
    mutex_init(&plans->lock);
}

void plans_release(Plans *plans) {
    for (int index = 0; index < MAX_PLANS; index++)
        plan_free(plans->latest[index]);
    mutex_destroy(&plans->lock);
}

/* The move from the problem's position to a neighbour, and that neighbour's hash; all zeros if there is no such move.
 */
typedef struct {
    Run run;
    uint64_t hash;
} Neighbour;

/* Lists the position itself and its neighbours, by the cell of their blank. */
static void list_neighbours(const Problem *problem, Tile *tiles, Neighbour *neighbours) {
    const Puzzle *puzzle = problem->puzzle;
    for (Move way = 0; way < MOVE_COUNT; way++) {
        Walker walker = walker_start(puzzle, problem->start, tiles);
        for (int reach = 0; reach <= run_max_reach(puzzle); reach++) {
            neighbours[walker.blank] = (Neighbour){.run = {.way = way, .reach = reach}, .hash = walker.hash};
            if (puzzle->neighbour[walker.blank][way] == NO_CELL)
                break;
            walker_step(&walker, way);
        }
    }
}

/* Offers the run, followed by the plan from its move `first` on, without the steps that undo each other. */
static bool offer_rest(const Problem *problem, Run run, const Plan *plan, int first, Result *result) {
    for (; run.reach > 0 && first < plan->count && plan->moves[first] == move_opposite(run.way); first++)
        run.reach--;
    int count = run.reach + plan->count - first;
    uint8_t *moves = malloc((size_t)count + 1);
    if (!moves)
        return false;
    memset(moves, run.way, run.reach);
    memcpy(moves + run.reach, plan->moves + first, plan->count - first);
    bool has_memory = problem_offer(problem, moves, count, result);
    free(moves);
    return has_memory;
}

/* Offers the rest of each plan that passes through the position or a neighbour. Sets `followed` to the newest such. */
static bool offer_plans(const Plans *plans, const Problem *problem, Result *result, int *followed) {
    const Puzzle *puzzle = problem->puzzle;
    Neighbour *neighbours = calloc(puzzle->cells, sizeof *neighbours);
    Tile *tiles = malloc(puzzle->cells * sizeof *tiles);
    bool has_memory = neighbours && tiles;
    if (has_memory)
        list_neighbours(problem, tiles, neighbours);
    for (int index = MAX_PLANS - 1; has_memory && index >= 0; index--) {
        const Plan *plan = plans->latest[index];
        if (!plan || !puzzle_equals(plan->puzzle, puzzle))
            continue;
        Walker walker = walker_start(puzzle, plan->start, tiles);
        for (int played = 0; has_memory && played <= plan->count; played++) {
            if (neighbours[walker.blank].hash == walker.hash) {
                *followed = index;
                has_memory = offer_rest(problem, neighbours[walker.blank].run, plan, played, result);
            }
            if (played < plan->count)
                walker_step(&walker, plan->moves[played]);
        }
    }
    free(tiles);
    free(neighbours);
    return has_memory;
}

/* The new plan takes the place of the one that the player was following, or else of the oldest. */
static bool follow_and_keep(Plans *plans, const Problem *problem, Result *result) {
    int replaced = MAX_PLANS - 1;
    if (!offer_plans(plans, problem, result, &replaced))
        return false;
    if (!result->best.moves)
        return true;
    Plan *plan = plan_new(problem, &result->best);
    if (!plan)
        return false;
    plan_free(plans->latest[replaced]);
    for (int index = replaced; index > 0; index--)
        plans->latest[index] = plans->latest[index - 1];
    plans->latest[0] = plan;
    return true;
}

Outcome plans_solve(Plans *plans, Request *request, const Problem *problem, Result *result, Error *error) {
    if (problem->puzzle->cells > QUICKLY_PROVEN_CELLS && settings_seek_proof(request->settings) &&
        problem->tolerance <= 1 && !request->settings->checkpoint)
        set_default_deadline(&request->limits);
    Outcome outcome = solve_problem(request, problem, result, error);
    if (outcome == OUTCOME_ERROR ||
        (!result->best.moves && solve_unproven(request, problem, 0, result, error) == OUTCOME_ERROR))
        return OUTCOME_ERROR;
    mutex_lock(&plans->lock);
    bool has_memory = follow_and_keep(plans, problem, result);
    mutex_unlock(&plans->lock);
    if (has_memory)
        return problem_is_answered(problem, result) ? outcome_of_answer(result) : outcome;
    error_no_memory(error);
    return OUTCOME_ERROR;
}
