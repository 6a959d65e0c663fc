#include "src/search/multi/planner.h"

#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "src/search/multi/crossings.h"
#include "src/search/multi/plain.h"
#include "src/search/multi/runs.h"
#include "src/search/multi/tuned.h"

#define SHARE_OF_HOPELESS_PROOF 0.25

enum {
    FAST_NODES = 4000000,     /* that a fast answer may spend on a proof, on a board with quick tables */
    FAST_PLAIN_NODES = 20000, /* and on any other */
    HOPEFUL_CELLS = 20,       /* up to here, tables may prove any position */
    HOPELESS_BOUND = 22,      /* by crossings alone: from here on, a proof on a larger board may take years */
};

typedef struct HeldGraph {
    struct HeldGraph *next;
    LineGraph graph;
} HeldGraph;

/* The work on one position. */
typedef struct {
    MultiPlanner *multi;
    Planner *planner;
    const Request *request;
    const Problem *problem;
    Solution *solution;
    Error *error;
} Plan;

void multi_planner_init(MultiPlanner *multi) {
    *multi = (MultiPlanner){0};
    pthread_mutex_init(&multi->lock, NULL);
}

void multi_planner_release(MultiPlanner *multi) {
    for (HeldGraph *held; (held = multi->graphs);) {
        multi->graphs = held->next;
        line_graph_release(&held->graph);
        free(held);
    }
    ladders_release(&multi->ladders);
    pthread_mutex_destroy(&multi->lock);
}

bool multi_planner_accepts(const Planner *planner, Algorithm algorithm, HeuristicKind heuristic, Error *error) {
    if (algorithm == ALGORITHM_ASTAR || algorithm == ALGORITHM_BFS)
        return FAIL(error, ERROR_ARGUMENT, "the multi-tile metric has the algorithms auto, ida, iddfs and beam, not %s",
                    algorithm == ALGORITHM_BFS ? "bfs" : "astar");
    if (heuristic != HEURISTIC_AUTO && heuristic != HEURISTIC_PDB)
        return FAIL(error, ERROR_ARGUMENT, "%s is not a lower bound in the multi-tile metric; use auto or pdb",
                    heuristic_name(heuristic));
    if (heuristic == HEURISTIC_PDB && algorithm == ALGORITHM_IDA)
        return FAIL(error, ERROR_ARGUMENT, "in the multi-tile metric only the default algorithm uses tables");
    if (planner->shelf.given.partition.count > 0) {
        return FAIL(error, ERROR_ARGUMENT,
                    "the table files count single tiles; the multi-tile metric takes its own "
                    "tables from the cache");
    }
    return true;
}

static bool is_textbook(const Request *request) {
    return request->algorithm == ALGORITHM_IDA || request->algorithm == ALGORITHM_IDDFS;
}

static bool seeks_no_proof(const Request *request) {
    return request->is_fast || request->algorithm == ALGORITHM_BEAM;
}

/* ---- Tables ---- */

/* A new ladder comes with the single-tile partitions, which this replaces. NULL when out of memory. */
static Ladder *ladder_of(MultiPlanner *multi, const Frame *frame) {
    pthread_mutex_lock(&multi->lock);
    Ladder *ladder = ladder_for(&multi->ladders, frame);
    if (ladder && ladder->partitions[0].patterns[0].kind != multi_tile_kinds)
        ladder->partition_count = multi_tile_sets(frame, ladder->partitions);
    pthread_mutex_unlock(&multi->lock);
    return ladder;
}

static HeldGraph *hold_graph(const Plan *plan, const Pattern *pattern) {
    HeldGraph *held = malloc(sizeof *held);
    if (!held || !line_graph_init(&held->graph, pattern->rows, pattern->columns, cells_count(pattern->homes)) ||
        !line_graph_connect(&held->graph)) {
        free(held);
        return NULL;
    }
    plan->planner->shelf.bytes += line_graph_bytes(&held->graph);
    held->next = plan->multi->graphs;
    return plan->multi->graphs = held;
}

/* NULL when out of memory. */
static const LineGraph *graph_for(const Plan *plan, const Pattern *pattern) {
    pthread_mutex_lock(&plan->multi->lock);
    HeldGraph *held = plan->multi->graphs;
    while (held && (held->graph.rows != pattern->rows || held->graph.columns != pattern->columns ||
                    held->graph.tiles != cells_count(pattern->homes)))
        held = held->next;
    if (!held)
        held = hold_graph(plan, pattern);
    pthread_mutex_unlock(&plan->multi->lock);
    return held ? &held->graph : NULL;
}

/* ---- Proving ---- */

/* What is left of the problem: the bound is as far as it has been proven, and the tables have taken their memory. */
static Problem remaining_problem(const Plan *plan) {
    Problem problem = *plan->problem;
    size_t held = plan->planner->shelf.bytes;
    problem.memory_limit = problem.memory_limit > held ? problem.memory_limit - held : 0;
    problem.shortest = plan->solution->answer.lower_bound;
    return problem;
}

static void run_plain(const Plan *plan, uint64_t allowance) {
    Solution *solution = plan->solution;
    Problem problem = remaining_problem(plan);
    bool is_informed = plan->request->algorithm != ALGORITHM_IDDFS;
    solution->algorithm = is_informed ? ALGORITHM_IDA : ALGORITHM_IDDFS;
    solution->heuristic = is_informed ? HEURISTIC_AUTO : HEURISTIC_NONE;
    solution->tables = NULL;
    solution->outcome = plain_search(&problem, is_informed, allowance, &solution->answer);
}

static bool run_tuned(const Plan *plan, const TableSet *tables, uint64_t allowance) {
    const LineGraph *graph = graph_for(plan, tables->partition.patterns);
    if (!graph)
        return FAIL_MEMORY(plan->error);
    LineSet set = {0};
    for (int index = 0; index < tables->partition.count; index++) {
        LinePattern key = line_pattern_of(&tables->partition.patterns[index]);
        set.tables[key.last][set.counts[key.last]++] = (LineTable){key, graph, tables->tables[index]->bits};
    }
    Solution *solution = plan->solution;
    solution->algorithm = ALGORITHM_AUTO;
    solution->heuristic = HEURISTIC_PDB;
    solution->tables = tables;
    Problem problem = remaining_problem(plan);
    Tuned tuned = {&set, plan->request->supply.threads, &plan->planner->busy_threads, allowance, TUNED_TASK_NODES};
    if (!tuned_search(&tuned, &problem, &solution->outcome, &solution->answer))
        return FAIL(plan->error, ERROR_TABLE_DAMAGED, "a table holds wrong values; pdb-builder verify will tell which");
    if (solution->outcome == OUTCOME_DEFERRED && solution->answer.lower_bound > LINE_LONGEST_PATH)
        run_plain(plan, allowance);
    return true;
}

static bool run_on_rung(const Plan *plan, Rung *rung, uint64_t allowance) {
    uint64_t before = plan->solution->answer.nodes;
    if (rung->set.partition.count == 0)
        run_plain(plan, allowance);
    else if (!run_tuned(plan, &rung->set, allowance))
        return false;
    rung->nodes += plan->solution->answer.nodes - before;
    rung->positions++;
    return true;
}

/* Stands in for the ladder's own advice, which names the single-tile tables. */
static void advise(void *context, const char *message) {
    (void)message;
    const Plan *plan = context;
    supply_note(&plan->request->supply,
                "larger tables would pay for this much work: pdb-builder build --size %dx%d --metric multi builds them",
                plan->problem->puzzle->rows, plan->problem->puzzle->columns);
}

static bool climb(const Plan *plan, Ladder *ladder, Rung *rung) {
    Supply supply = plan->request->supply;
    Plan adviser = *plan;
    if (rung->climb == CLIMB_TO_ADVICE) {
        supply.note = advise;
        supply.context = &adviser;
    }
    double start = clock_now();
    bool climbed = ladder_climb(ladder, rung, &plan->planner->shelf, &supply, plan->error);
    plan->solution->setup_seconds += clock_now() - start;
    return climbed;
}

/* Searches on the top rung for as long as that is cheaper than climbing. If tables are out of reach, it makes do
 * without. It ends with OUTCOME_DEFERRED rather than spend more than `most_nodes` on a rung. */
static bool run_on_ladder(const Plan *plan, uint64_t most_nodes) {
    Frame frame = puzzle_frame(plan->problem->puzzle);
    Ladder *ladder = ladder_of(plan->multi, &frame);
    if (!ladder)
        return FAIL_MEMORY(plan->error);
    for (bool can_climb = true;;) {
        Rung *rung = ladder->top;
        uint64_t allowance = can_climb ? rung_allowance(rung, plan->request->positions_waiting) : NO_PRICE;
        if (can_climb && plan->request->heuristic == HEURISTIC_PDB && rung->set.partition.count == 0)
            allowance = 0;
        if (allowance > 0) {
            if (!run_on_rung(plan, rung, allowance < most_nodes ? allowance : most_nodes))
                return false;
            if (plan->solution->outcome != OUTCOME_DEFERRED || allowance >= most_nodes)
                return true;
        }
        can_climb = climb(plan, ladder, rung);
    }
}

static bool prove(const Plan *plan, bool is_hurried) {
    const Request *request = plan->request;
    const Puzzle *puzzle = plan->problem->puzzle;
    if (request->heuristic == HEURISTIC_PDB && !puzzle_takes_tables(puzzle)) {
        return FAIL(plan->error, ERROR_ARGUMENT,
                    "pattern databases need a board with two rows and columns or more, and %d cells or fewer",
                    GRID_MOST_CELLS);
    }
    if (!is_textbook(request) && puzzle_takes_tables(puzzle) && (!is_hurried || puzzle->cells <= NARROW_CELLS))
        return run_on_ladder(plan, is_hurried ? FAST_NODES : NO_PRICE);
    run_plain(plan, is_hurried ? FAST_PLAIN_NODES : NO_PRICE);
    return true;
}

/* ---- Without a proof ---- */

static bool is_hopeless(const Problem *problem) {
    if (problem->puzzle->cells <= HOPEFUL_CELLS)
        return false;
    Crossings board;
    crossings_init(&board, problem->puzzle, problem->tiles);
    return crossings_bound(&board) >= HOPELESS_BOUND;
}

/* Leaves most of the time for a solution without a proof. */
static bool prove_in_share(Plan plan) {
    Watch watch = *plan.problem->watch;
    watch.deadline = watch.start + SHARE_OF_HOPELESS_PROOF * (watch.deadline - watch.start);
    Problem problem = *plan.problem;
    problem.watch = &watch;
    Request request = *plan.request;
    request.supply.watch = &watch;
    plan.problem = &problem;
    plan.request = &request;
    return prove(&plan, false);
}

/* A single-tile solution is one in this metric too. Its bound is not, so neither that nor its progress is used. If the
 * search `persists`, it improves the solution until the time limit. */
static bool borrow_solution(const Plan *plan, bool persists) {
    Request request = *plan->request;
    request.algorithm = ALGORITHM_BEAM;
    request.is_fast = !persists;
    Watch watch = *plan->problem->watch;
    watch.report = NULL;
    Problem problem = *plan->problem;
    problem.watch = &watch;
    Solution single, *solution = plan->solution;
    if (!planner_solve(plan->planner, &request, &problem, &single, plan->error))
        return false;
    Answer *answer = &solution->answer;
    answer->moves = single.answer.moves;
    answer->length = single.answer.length;
    answer->nodes += single.answer.nodes;
    answer->expanded += single.answer.expanded;
    solution->setup_seconds += single.setup_seconds;
    solution->algorithm = ALGORITHM_BEAM;
    if (answer->moves && runs_count(answer->moves, answer->length) == answer->lower_bound)
        solution->outcome = OUTCOME_OPTIMAL;
    else if (seeks_no_proof(plan->request))
        solution->outcome = answer->moves ? OUTCOME_UNPROVEN : single.outcome;
    return true;
}

bool multi_planner_solve(MultiPlanner *multi, Planner *planner, const Request *request, const Problem *problem,
                         Solution *solution, Error *error) {
    *solution = (Solution){.answer.lower_bound = problem->shortest};
    Plan plan = {multi, planner, request, problem, solution, error};
    if (!request->takes_any || is_textbook(request))
        return prove(&plan, false);
    bool is_long = !seeks_no_proof(request) && is_hopeless(problem), has_deadline = isfinite(problem->watch->deadline);
    if (is_long && !has_deadline && !atomic_exchange(&planner->has_warned, true)) {
        supply_note(&request->supply, "a proof for this position is probably far out of reach; --fast or --time-limit "
                                      "gives a short solution without one");
    }
    if (!(is_long && has_deadline ? prove_in_share(plan) : prove(&plan, seeks_no_proof(request))))
        return false;
    bool persists = is_long || (request->algorithm == ALGORITHM_BEAM && !request->is_fast);
    return solution->outcome == OUTCOME_OPTIMAL || borrow_solution(&plan, persists);
}
