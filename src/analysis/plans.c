#include "src/analysis/plans.h"

#include <stdlib.h>
#include <string.h>

#include "src/analysis/oracle.h"
#include "src/analysis/unproven.h"

/* A plan for a large board can take a megabyte, so its game keeps only one for each player that it may have. */
enum { PLANS_PER_GAME = 256, LARGE_BOARD_CELLS = 400, PLANS_PER_LARGE_GAME = MAX_GAMES };

typedef struct Plan {
    struct Plan *older;
    uint8_t *moves; /* They follow `start` in the same block. */
    int count;
    int reached; /* Players have asked about the positions up to this many moves from the start. */
    Tile start[];
} Plan;

/* A question does not say who asks it, so any position that was asked about may still have a player on it. A game
 * therefore keeps its earlier plans, and each from its start. */
struct Game {
    Puzzle *puzzle;
    Plan *plans; /* The one that was last used is first. */
};

static Plan *plan_new(const Problem *problem, const Solution *solution) {
    int cells = problem->puzzle->cells;
    Plan *plan = calloc(1, sizeof *plan + cells * sizeof(Tile) + solution->count);
    if (!plan)
        return NULL;
    memcpy(plan->start, problem->start, cells * sizeof(Tile));
    plan->moves = memcpy(plan->start + cells, solution->moves, solution->count);
    plan->count = solution->count;
    return plan;
}

static void keep_latest_plans(Game *game, int count) {
    Plan **link = &game->plans;
    for (; *link && count > 0; count--)
        link = &(*link)->older;
    while (*link) {
        Plan *plan = *link;
        *link = plan->older;
        free(plan);
    }
}

static void game_free(Game *game) {
    if (!game)
        return;
    keep_latest_plans(game, 0);
    free(game->puzzle);
    free(game);
}

static Game *game_new(const Puzzle *puzzle) {
    Game *game = malloc(sizeof *game);
    if (!game)
        return NULL;
    *game = (Game){.puzzle = puzzle_copy(puzzle)};
    if (game->puzzle)
        return game;
    free(game);
    return NULL;
}

void plans_init(Plans *plans) {
    *plans = (Plans){0};
    mutex_init(&plans->lock);
}

void plans_release(Plans *plans) {
    for (int index = 0; index < MAX_GAMES; index++)
        game_free(plans->latest[index]);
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

/* One question's look through the plans. */
typedef struct {
    const Problem *problem;
    Neighbour *neighbours;
    Tile *tiles;
    Result known; /* the best solution that the plans give */
    int game;     /* the latest game in which the position or a neighbour was asked about, or MAX_GAMES */
} Lookup;

/* Offers the rest of each of the game's plans that passes through the position or a neighbour. */
static bool offer_plans(Lookup *lookup, const Game *game, int index) {
    for (const Plan *plan = game->plans; plan; plan = plan->older) {
        Walker walker = walker_start(game->puzzle, plan->start, lookup->tiles);
        for (int played = 0; played <= plan->count; played++) {
            const Neighbour *neighbour = &lookup->neighbours[walker.blank];
            if (neighbour->hash == walker.hash) {
                if (played <= plan->reached && index < lookup->game)
                    lookup->game = index;
                if (!offer_rest(lookup->problem, neighbour->run, plan, played, &lookup->known))
                    return false;
            }
            if (played < plan->count)
                walker_step(&walker, plan->moves[played]);
        }
    }
    return true;
}

/* Whether the plan passes through the position and goes on with this solution. */
static bool ends_with(const Lookup *lookup, const Plan *plan, const Solution *solution) {
    int first = plan->count - solution->count;
    if (first < 0 || memcmp(plan->moves + first, solution->moves, solution->count) != 0)
        return false;
    Walker walker = walker_start(lookup->problem->puzzle, plan->start, lookup->tiles);
    for (int played = 0; played < first; played++)
        walker_step(&walker, plan->moves[played]);
    const Neighbour *neighbour = &lookup->neighbours[walker.blank];
    return neighbour->run.reach == 0 && neighbour->hash == walker.hash;
}

/* Puts the plan that holds the solution first in the game, and makes one if there is none. */
static bool keep_plan(const Lookup *lookup, Game *game, const Solution *solution) {
    Plan **link = &game->plans;
    while (*link && !ends_with(lookup, *link, solution))
        link = &(*link)->older;
    if (!*link)
        *link = plan_new(lookup->problem, solution);
    Plan *plan = *link;
    if (!plan)
        return false;
    if (plan->reached < plan->count - solution->count)
        plan->reached = plan->count - solution->count;
    *link = plan->older;
    plan->older = game->plans;
    game->plans = plan;
    keep_latest_plans(game, game->puzzle->cells > LARGE_BOARD_CELLS ? PLANS_PER_LARGE_GAME : PLANS_PER_GAME);
    return true;
}

/* Puts the position's game first. A new game takes the place of the one that has waited longest. */
static bool put_game_first(Plans *plans, const Lookup *lookup) {
    int index = lookup->game;
    Game *game = index < MAX_GAMES ? plans->latest[index] : game_new(lookup->problem->puzzle);
    if (!game)
        return false;
    if (index == MAX_GAMES)
        game_free(plans->latest[--index]);
    for (; index > 0; index--)
        plans->latest[index] = plans->latest[index - 1];
    plans->latest[0] = game;
    return true;
}

static bool follow_and_keep(Plans *plans, const Problem *problem, Result *result) {
    const Puzzle *puzzle = problem->puzzle;
    Lookup lookup = {.problem = problem,
                     .neighbours = calloc(puzzle->cells, sizeof *lookup.neighbours),
                     .tiles = malloc(puzzle->cells * sizeof *lookup.tiles),
                     .game = MAX_GAMES};
    bool has_memory = lookup.neighbours && lookup.tiles;
    if (has_memory)
        list_neighbours(problem, lookup.tiles, lookup.neighbours);
    for (int index = 0; has_memory && index < MAX_GAMES && plans->latest[index]; index++) {
        if (puzzle_equals(plans->latest[index]->puzzle, puzzle))
            has_memory = offer_plans(&lookup, plans->latest[index], index);
    }
    /* A plan wins a tie with the search, so that following it needs no new plan. */
    if (lookup.known.best.moves && (!result->best.moves || lookup.known.best.cost <= result->best.cost)) {
        Solution searched = result->best;
        result->best = lookup.known.best;
        lookup.known.best = searched;
    }
    if (has_memory && result->best.moves)
        has_memory = put_game_first(plans, &lookup) && keep_plan(&lookup, plans->latest[0], &result->best);
    result_release(&lookup.known);
    free(lookup.tiles);
    free(lookup.neighbours);
    return has_memory;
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
