#include "src/analysis/review.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/analysis/hint.h"
#include "src/analysis/unproven.h"

/* The shares of the time left for the start position, and then for a proof of every distance. */
#define START_SHARE 0.5
#define PROOF_SHARE 0.75

typedef struct {
    DistanceOracle *oracle;
    const Tile *start;
    const char *letters;
    Run *played;
    Tile *tiles;  /* the position after `place` moves */
    size_t place; /* A position is known by the number of moves before it. */
    Review *review;
} Reviewer;

static Run run_reversed(Run run) {
    return (Run){.way = move_opposite(run.way), .reach = run.reach};
}

static void go_to(Reviewer *reviewer, size_t place) {
    while (reviewer->place < place)
        run_apply(reviewer->oracle->puzzle, reviewer->tiles, reviewer->played[reviewer->place++]);
    while (reviewer->place > place)
        run_apply(reviewer->oracle->puzzle, reviewer->tiles, run_reversed(reviewer->played[--reviewer->place]));
}

static bool has_better_move(const Review *review, size_t place) {
    return place < review->length && review->distances[place] > 0 &&
           review->distances[place + 1] >= review->distances[place];
}

/* The distances are those of a grade, and a better move is the first of a shortest solution. */
static bool prove_all(Reviewer *reviewer) {
    DistanceOracle *oracle = reviewer->oracle;
    Review *review = reviewer->review;
    if (!hint_grade(oracle, reviewer->start, reviewer->letters, review->distances))
        return false;
    for (size_t place = 0; place < review->length; place++) {
        if (!has_better_move(review, place))
            continue;
        go_to(reviewer, place);
        int distance = review->distances[place];
        if (!oracle_distance(oracle, reviewer->tiles, distance, distance, &distance))
            return false;
        review->better[place] = oracle->first;
    }
    review->lower_bound = review->distances[0];
    review->is_proven = true;
    return true;
}

/* A solution with its first move on top, so that moves can be put before it. */
typedef struct {
    Run *runs;
    int count;
    bool joins_runs;
} Stack;

/* Moves that undo each other cancel. */
static void put_before(Stack *stack, Run run) {
    if (stack->count == 0) {
        stack->runs[stack->count++] = run;
        return;
    }
    Run *top = &stack->runs[stack->count - 1];
    if (top->way == move_opposite(run.way)) {
        top->reach -= run.reach;
        if (top->reach < 0)
            *top = (Run){.way = run.way, .reach = -top->reach};
        stack->count -= top->reach == 0;
    } else if (top->way == run.way && stack->joins_runs) {
        top->reach += run.reach;
    } else {
        stack->runs[stack->count++] = run;
    }
}

/* Makes a solution of each earlier or each later position from one of the current position, by putting the player's
 * moves before it, and keeps it where it is the best. It starts afresh at each goal that the player passes through.
 * `room` has a run for each move of both. */
static void carry(const Reviewer *reviewer, const Solution *solution, Run *room, bool goes_back) {
    Review *review = reviewer->review;
    Stack stack = {.runs = room, .joins_runs = reviewer->oracle->puzzle->is_multi_tile};
    for (int index = solution->count - 1; index >= 0; index--)
        put_before(&stack, (Run){.way = solution->moves[index], .reach = 1});
    for (size_t place = reviewer->place;;) {
        if (review->distances[place] == 0)
            stack.count = 0;
        if (stack.count < review->distances[place]) {
            review->distances[place] = stack.count;
            review->better[place] = stack.count ? stack.runs[stack.count - 1] : (Run){0};
        }
        if (place == (goes_back ? 0 : review->length))
            return;
        put_before(&stack, goes_back ? reviewer->played[--place] : run_reversed(reviewer->played[place++]));
    }
}

static bool learn_from(const Reviewer *reviewer, const Solution *solution) {
    Run *room = calloc(solution->count + reviewer->review->length + 1, sizeof *room);
    if (!room)
        return FAIL_MEMORY(&reviewer->oracle->error);
    carry(reviewer, solution, room, true);
    carry(reviewer, solution, room, false);
    free(room);
    return true;
}

/* Gives each goal that the player reaches the distance 0, and carries the last one. That visits the earlier goals on
 * its way back, and the start's solution visits them on its way forward. */
static bool learn_from_goals(Reviewer *reviewer) {
    Review *review = reviewer->review;
    size_t last_goal = SIZE_MAX;
    for (size_t place = 0; place <= review->length; place++) {
        go_to(reviewer, place);
        bool is_goal = puzzle_is_goal(reviewer->oracle->puzzle, reviewer->tiles);
        review->distances[place] = is_goal ? 0 : INT_MAX;
        if (is_goal)
            last_goal = place;
    }
    if (last_goal == SIZE_MAX)
        return true;
    go_to(reviewer, last_goal);
    return learn_from(reviewer, &(Solution){0});
}

/* The caller releases the result, which has a solution unless this fails. */
static bool solve_at(Reviewer *reviewer, size_t place, double share, Result *result) {
    DistanceOracle *oracle = reviewer->oracle;
    go_to(reviewer, place);
    Problem problem = {.puzzle = oracle->puzzle, .start = reviewer->tiles};
    Outcome outcome = solve_unproven(&oracle->request, &problem, share, result, &oracle->error);
    if (outcome == OUTCOME_OPTIMAL && place == 0)
        last_solution_keep(oracle->last_solution, &problem, &result->best);
    return outcome != OUTCOME_ERROR &&
           (result->best.moves || FAIL_AT_LIMIT(&oracle->error, outcome, &oracle->request.limits, ""));
}

/* A cancellation is no failure here, since the solutions so far give a review. */
static bool sample(Reviewer *reviewer, size_t place) {
    const Limits *limits = &reviewer->oracle->request.limits;
    Result result = {0};
    bool is_sound =
        solve_at(reviewer, place, 0, &result) ? learn_from(reviewer, &result.best) : limits_cancelled(limits);
    result_release(&result);
    return is_sound;
}

/* Solves the player's last position, and then others at ever closer intervals for as long as there is time. */
static bool estimate_all(Reviewer *reviewer, const Solution *from_start) {
    Review *review = reviewer->review;
    const Limits *limits = &reviewer->oracle->request.limits;
    if (!learn_from_goals(reviewer))
        return false;
    go_to(reviewer, 0);
    bool is_sound = learn_from(reviewer, from_start);
    if (is_sound && review->distances[review->length] > 0 && !limits_expired(limits))
        is_sound = sample(reviewer, review->length);
    size_t step = 1;
    while (2 * step < review->length)
        step *= 2;
    for (; step > 0; step /= 2) {
        for (size_t place = step; is_sound && place < review->length && !limits_expired(limits); place += 2 * step)
            is_sound = sample(reviewer, place);
    }
    for (size_t place = 0; place <= review->length; place++) {
        if (!has_better_move(review, place))
            review->better[place] = (Run){0};
    }
    return is_sound;
}

static bool review_in_time(Reviewer *reviewer) {
    Limits *limits = &reviewer->oracle->request.limits;
    set_default_deadline(limits);
    Result result = {0};
    bool is_sound = solve_at(reviewer, 0, START_SHARE, &result);
    reviewer->review->lower_bound = (int)result.lower_bound;
    if (is_sound && result_is_settled(&result)) {
        Limits whole = *limits;
        *limits = limits_for_share(&whole, PROOF_SHARE);
        slidestar_status status = prove_all(reviewer) ? SLIDESTAR_OK : reviewer->oracle->error.status;
        is_sound = status == SLIDESTAR_OK || status == SLIDESTAR_TIME_LIMIT || status == SLIDESTAR_MEMORY_LIMIT ||
                   status == SLIDESTAR_CANCELLED;
        *limits = whole;
    }
    if (is_sound && !reviewer->review->is_proven)
        is_sound = estimate_all(reviewer, &result.best);
    result_release(&result);
    return is_sound;
}

bool review_moves(DistanceOracle *oracle, const Tile *start, const char *moves, Review *review) {
    *review = (Review){0};
    const Puzzle *puzzle = oracle->puzzle;
    if (!oracle_takes(puzzle, &oracle->error) || !check_moves(puzzle, start, moves, &oracle->error))
        return false;
    size_t places = strlen(moves) + 1;
    review->distances = calloc(places, sizeof *review->distances);
    review->better = calloc(places, sizeof *review->better);
    Reviewer reviewer = {.oracle = oracle,
                         .start = start,
                         .letters = moves,
                         .played = calloc(places, sizeof *reviewer.played),
                         .tiles = malloc(puzzle->cells * sizeof *start),
                         .review = review};
    bool is_sound =
        (review->distances && review->better && reviewer.played && reviewer.tiles) || FAIL_MEMORY(&oracle->error);
    if (is_sound) {
        memcpy(reviewer.tiles, start, puzzle->cells * sizeof *start);
        while (*moves)
            reviewer.played[review->length++] = read_run(puzzle, &moves);
        is_sound = oracle->request.settings->is_fast ? review_in_time(&reviewer) : prove_all(&reviewer);
    }
    free(reviewer.tiles);
    free(reviewer.played);
    return is_sound;
}

void review_release(Review *review) {
    free(review->distances);
    free(review->better);
}
