/* One position's way from the caller to its result: validate, test solvability, solve, convert. */
#include "src/api/solve.h"

#include <stdlib.h>
#include <string.h>

#include "src/analysis/hint.h"
#include "src/analysis/shorten.h"
#include "src/api/result.h"
#include "src/puzzle/solvability.h"
#include "src/text/notation.h"

/* This and the next give NULL when out of memory. */
static slidestar_result *explain_unsolvable(const slidestar_solver *solver, const Problem *problem,
                                            const Monitor *monitor) {
    slidestar_solvability *solvability = solver_check(solver, problem->puzzle, problem->start);
    if (!solvability)
        return NULL;
    slidestar_result *published = publish_unsolvable(solvability->reason, monitor);
    free(solvability);
    return published;
}

/* Gives the costs in the user's terms. The length and its bound still count moves. */
static void add_costs(slidestar_result *fields, const Rules *rules, const Problem *problem, const Result *result) {
    const Puzzle *puzzle = problem->puzzle;
    fields->cost = -1;
    Error ignored; /* The moves have been replayed. */
    if (result->best.moves)
        cost_of_letters(rules, puzzle, problem->start, fields->moves, &fields->cost, &ignored);
    fields->cost_bound = result_is_settled(result) ? fields->cost : (double)result->lower_bound * puzzle->cost_unit;
    if (!puzzle->cost_of)
        return;
    Cost dearest = puzzle_cost_range(puzzle).max;
    int by_cost = (int)((result->lower_bound + dearest - 1) / dearest), by_distance = 0;
    for (int cell = 0; cell < puzzle->cells && !puzzle->class_of; cell++)
        by_distance += problem->start[cell] ? puzzle_distance(puzzle, cell, puzzle->home[problem->start[cell]]) : 0;
    fields->length = result->best.moves ? result->best.count : -1;
    fields->lower_bound = by_cost > by_distance ? by_cost : by_distance;
}

static slidestar_result *convert(Call *call, const Request *request, const Problem *problem, const Result *result,
                                 Outcome outcome, bool suggests) {
    char *letters = solution_letters(&result->best);
    if (!letters)
        return NULL;
    slidestar_result fields = result_fields(result, letters);
    if (call->solver->rules.cost_kind != COST_UNIT)
        add_costs(&fields, &call->solver->rules, problem, result);
    char suggestion[MAX_SIDE] = "";
    if (suggests && result->best.moves)
        fields.suggestion = memcpy(suggestion, letters, first_move_letters(letters, problem->puzzle->is_multi_tile));
    char *hints = NULL;
    slidestar_error hint_error;
    if (request->settings->gives_hints && outcome == OUTCOME_OPTIMAL) {
        DistanceOracle oracle = oracle_for(problem->puzzle, request, &call->solver->last_solution);
        oracle_note_solution(&oracle, &result->best);
        fields.hints = hints = hint_best_moves(&oracle, problem->start, result->best.cost);
        if (!hints) {
            call_fail(call, &oracle.error, &hint_error);
            fields.hint_error = &hint_error;
        }
    }
    slidestar_result *published = publish_search(fields, outcome, NULL, call, &request->limits);
    free(hints);
    free(letters);
    return published;
}

slidestar_result *solve_position(Call *call, const slidestar_position *position, Question question, Error *error) {
    Monitor monitor;
    Request request = call_request(call, &monitor);
    request.positions_waiting = question.positions_waiting;
    Puzzle *puzzle = solver_puzzle_to(call->solver, position, question.goal, error);
    if (!puzzle)
        return NULL;
    Problem problem = {
        .puzzle = puzzle, .start = position->tiles, .max_cost = MAX_COST, .tolerance = request.settings->tolerance};
    Result result = {0};
    monitor.answer = &result;
    Outcome outcome = OUTCOME_EXHAUSTED;
    slidestar_result *published = NULL;
    if (request.settings->gives_hints && !oracle_takes(puzzle, error)) {
        outcome = OUTCOME_ERROR;
    } else if (puzzle_is_solvable(puzzle, problem.start)) {
        if (question.moves_to_shorten)
            outcome = shorten(&request, &problem, question.moves_to_shorten, &result, error);
        else if (question.suggests)
            outcome = plans_solve(&call->solver->plans, &request, &problem, &result, error);
        else
            outcome = solve_problem(&request, &problem, &result, error);
        if (outcome == OUTCOME_OPTIMAL && !question.positions_waiting && !puzzle->cost_of)
            last_solution_keep(&call->solver->last_solution, &problem, &result.best);
        if (outcome != OUTCOME_ERROR)
            published = convert(call, &request, &problem, &result, outcome, question.suggests);
    } else {
        published = explain_unsolvable(call->solver, &problem, &monitor);
    }
    if (!published && outcome != OUTCOME_ERROR)
        error_no_memory(error);
    result_release(&result);
    free(puzzle);
    return published;
}

/* `function` is the public one that was called, for the message about a NULL. */
static slidestar_status ask(const char *function, slidestar_solver *solver, const slidestar_position *position,
                            Question question, slidestar_result **result, slidestar_error *error) {
    if (result)
        *result = NULL;
    if (!solver || !position || !result)
        return api_fail_null(function, error);
    Call call;
    call_begin(&call, solver);
    Error cause;
    solver->shared->state.busy_threads++;
    *result = solve_position(&call, position, question, &cause);
    solver->shared->state.busy_threads--;
    return *result ? SLIDESTAR_OK : call_fail(&call, &cause, error);
}

slidestar_status slidestar_solve(slidestar_solver *solver, const slidestar_position *position,
                                 slidestar_result **result, slidestar_error *error) {
    return ask(__func__, solver, position, (Question){0}, result, error);
}

slidestar_status slidestar_suggest(slidestar_solver *solver, const slidestar_position *position,
                                   slidestar_result **result, slidestar_error *error) {
    return ask(__func__, solver, position, (Question){.suggests = true}, result, error);
}

slidestar_status slidestar_shorten(slidestar_solver *solver, const slidestar_position *position, const char *moves,
                                   slidestar_result **result, slidestar_error *error) {
    if (result)
        *result = NULL;
    return moves ? ask(__func__, solver, position, (Question){.moves_to_shorten = moves}, result, error)
                 : FAIL_NULL(error);
}
