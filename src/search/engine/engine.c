/* The deepening loop: before each iteration, perhaps a beam or a new choice of views. */
#include "src/search/engine/engine.h"

#include <math.h>

#include "platform/clock.h"
#include "platform/memory.h"
#include "src/search/engine/beam.h"
#include "src/search/engine/choice.h"
#include "src/search/engine/iteration.h"
#include "src/search/engine/resume.h"
#include "src/search/engine/sampling.h"
#include "src/search/engine/worker.h"

/* Before a choice, the deep nodes get one of this many parts of the predicted iteration. */
enum { PARTS_FOR_DEEP_NODES = 24 };

enum { FIRST_SAMPLE_WIDTH = 32 };

/* ---- Between iterations ---- */

/* A new setup loses the deep nodes, which lead to most solutions at once. So they get a short search first. It proves
 * nothing if it finds nothing. */
static void try_deep_nodes(IdaSearch *search) {
    const Task *task = search->task;
    const Forecast *forecast = &search->forecast;
    Worker *worker = &search->worker;
    if (!worker->deep_nodes.count ||
        !worker_start(worker, tree_root(&search->tree, forecast->threshold), forecast->threshold))
        return;
    worker->nodes = worker->expanded = 0;
    worker->deep_nodes.depth = MAX_DEPTH + 1;
    DfsEnd end = DFS_PAUSED;
    while (end == DFS_PAUSED && worker->nodes < forecast->predicted_nodes / PARTS_FOR_DEEP_NODES &&
           !limits_expired(&task->limits))
        end = dfs_of_kernel(task->limits.kernel)(worker, task->slice_nodes);
    if (end == DFS_FOUND)
        tree_offer_node(&search->tree, worker->goal, search->result);
    search->result->nodes += worker->nodes;
    search->result->expanded += worker->expanded;
}

/* A search that takes over a bound, as after a change of tables, has no last iteration to predict the next from.
 * Without this it would run what may be its largest iteration on the first views. */
static void predict_by_sampling(IdaSearch *search) {
    Forecast *forecast = &search->forecast;
    TreeSample sample = {
        .width = FIRST_SAMPLE_WIDTH, .random = &(Random){forecast->threshold}, .limits = &search->task->limits};
    if (sample_tree(&sample, &search->tree, forecast->threshold, search->result))
        forecast->predicted_nodes = (uint64_t)fmin(sample.nodes, 1e18);
}

/* False if the position proves a table wrong. */
static bool reconsider_setup(IdaSearch *search) {
    const Task *task = search->task;
    Forecast *forecast = &search->forecast;
    bool is_mix = catalogue_offers_choice(task->catalogue);
    if (is_mix && !forecast->predicted_nodes && forecast->threshold > search->tree.h)
        predict_by_sampling(search);
    if (forecast->predicted_nodes < task->slice_nodes || !search->tree.term_count || resume_lacks_tables(task))
        return true;
    /* Open paths belong to one direction. */
    SearchSetup directions[2] = {search->tree.setup};
    int direction_count = resume_has_open_paths(search) ? 1 : ida_list_directions(search, directions);
    double effort = forecast_choice_effort(forecast, task, direction_count);
    if (effort <= 0)
        return true;
    if (is_mix)
        try_deep_nodes(search);
    Choice best = {.setup = search->tree.setup, .nodes = (double)forecast->predicted_nodes, .time = INFINITY}, choice;
    for (int index = 0; index < direction_count && !result_is_settled(search->result); index++) {
        if (choose_views(&directions[index], forecast->threshold, effort, &task->limits, &choice, search->result) &&
            choice.time < best.time)
            best = choice;
    }
    forecast_record_choice(forecast, best.nodes);
    return (!is_mix && best.setup.is_backward == search->tree.setup.is_backward) || ida_take_setup(search, &best.setup);
}

/* A beam uses two views, since more would cost more time than they gain. */
static void run_table_beam(IdaSearch *search, size_t width) {
    const SearchSetup *setup = &search->tree.setup;
    SearchSetup pair = setup_with_first_views(setup, setup->catalogue);
    Result *result = search->result;
    int longest = result->best.moves && result->best.count - 2 < MAX_DEPTH ? result->best.count - 2 : MAX_DEPTH;
    Tree *tree = memory_allocate_aligned(_Alignof(Tree), sizeof *tree);
    if (tree && tree_init(tree, &pair) && tree->h <= longest) {
        size_t widest = search->task->limits.max_memory / 2 / tree_beam_bytes(tree) + 1;
        tree_beam(tree, width < widest ? width : widest, longest - (longest - tree->h) % 2, &search->task->limits,
                  result);
    }
    memory_free_aligned(tree);
}

/* Where there is a learned guide, its beam finds far shorter solutions than one that follows the tables. */
static void run_beam(IdaSearch *search, size_t width) {
    const Task *task = search->task;
    double start = clock_now();
    if (!task->guided_beam || !task->guided_beam(task, width, search->result))
        run_table_beam(search, width);
    search->forecast.beam_width = width;
    search->forecast.beam_seconds = clock_now() - start;
}

/* ---- Iterations ---- */

/* Runs the worker's iteration, with a pause whenever the checkpoint is due. `spent` counts its nodes. */
static Outcome run_with_saves(IdaSearch *search, uint64_t *spent) {
    const Task *task = search->task;
    Result *result = search->result;
    Worker *worker = &search->worker;
    uint64_t predicted_nodes = forecast_nodes_until(&search->forecast, result->best.count - 2);
    RunUntil until = {.expected_nodes = result->nodes + (predicted_nodes > *spent ? predicted_nodes - *spent : 0)};
    Outcome outcome;
    do {
        uint64_t before = result->nodes;
        until.pause = resume_save_time(task);
        outcome = task->distributor ? task->distributor->run(task->distributor, task, &until, worker, result)
                                    : iteration_run(task, &until, worker, result);
        *spent += result->nodes - before;
        if (!task->checkpoint || (outcome != OUTCOME_PAUSED && outcome != OUTCOME_TIME_LIMIT))
            return outcome;
        if (!worker->open_count)
            return OUTCOME_EXHAUSTED;
        resume_note_pause(search, *spent);
        if (outcome == OUTCOME_PAUSED)
            resume_save(search);
    } while (outcome == OUTCOME_PAUSED);
    return outcome;
}

static Outcome iterate(IdaSearch *search) {
    Worker *worker = &search->worker;
    int threshold = search->forecast.threshold;
    bool resumes = resume_has_open_paths(search);
    /* Each thread that helps gathers deep nodes of its own. */
    forecast_prepare(&search->forecast, search->task->limits.max_memory / search->task->limits.threads, worker);
    const Node *root = tree_root(&search->tree, threshold);
    uint64_t spent = 0;
    Outcome outcome = OUTCOME_EXHAUSTED;
    if (resumes)
        outcome = resume_worker(search, root, &spent);
    else if (!worker_start(worker, root, threshold))
        outcome = OUTCOME_MEMORY_LIMIT;
    if (outcome != OUTCOME_EXHAUSTED)
        return outcome;
    size_t layer = resumes ? 0 : forecast_frontier_size(&search->forecast, search->task, worker);
    if (layer && !worker_order_frontier(worker, search->task->limits.kernel, layer, search->result))
        return OUTCOME_MEMORY_LIMIT;
    outcome = run_with_saves(search, &spent);
    /* A resumed iteration gathers no deep nodes, so the next one gathers them all again. */
    if (resumes)
        worker->deep_nodes.depth = 1;
    if (outcome == OUTCOME_EXHAUSTED)
        forecast_record_iteration(&search->forecast, spent);
    return outcome;
}

/* Every solution's length has the parity of h, so the threshold rises by 2. OUTCOME_ERROR means a wrong table. */
static Outcome deepen(IdaSearch *search) {
    const Task *task = search->task;
    Result *result = search->result;
    Forecast *forecast = &search->forecast;
    Outcome outcome = OUTCOME_EXHAUSTED;
    while (outcome == OUTCOME_EXHAUSTED) {
        if (forecast->threshold < search->tree.h)
            forecast->threshold = search->tree.h;
        if (forecast->threshold == 0 && !tree_offer_moves(&search->tree, NULL, 0, result))
            return OUTCOME_MEMORY_LIMIT;
        if (!task_needs_iteration(task, result, forecast->threshold, &outcome))
            break;
        if (forecast->threshold > MAX_DEPTH)
            return OUTCOME_GAVE_UP;
        if (task->want == WANT_FIRST && forecast->has_run_last_beam)
            return OUTCOME_UNPROVEN;

        if (clock_now() >= resume_save_time(task))
            resume_save(search);
        size_t width = forecast_beam_width(forecast, task, result->best.count);
        uint64_t nodes = width ? forecast_beam_nodes(forecast, width) : forecast->predicted_nodes;
        if (result->nodes + nodes > task->limits.max_nodes)
            return OUTCOME_NODE_LIMIT;
        if (width)
            run_beam(search, width);
        else if (!reconsider_setup(search))
            return OUTCOME_ERROR;
        else if (search->tree.h <= forecast->threshold && !result_is_settled(result))
            outcome = iterate(search);
    }
    return outcome;
}

static Outcome search_task(const Task *task, Result *result) {
    if (resume_lacks_tables(task) && task->limits.max_nodes != ANY_NODES)
        return OUTCOME_NODE_LIMIT;
    /* It is too large for a small stack. */
    IdaSearch *search = memory_allocate_aligned(_Alignof(IdaSearch), sizeof *search);
    if (!search)
        return OUTCOME_MEMORY_LIMIT;
    ida_init(search, task, result);
    SearchSetup forward = {.puzzle = task->problem.puzzle, .tiles = task->problem.start};
    SearchSetup setup = setup_with_first_views(&forward, task->catalogue);
    Outcome outcome = OUTCOME_ERROR;
    if (ida_take_setup(search, &setup)) {
        search->forecast = (Forecast){.threshold = result->lower_bound + (result->lower_bound + search->tree.h) % 2};
        if (resume_search(search))
            outcome = deepen(search);
    }
    if (outcome != OUTCOME_ERROR)
        resume_save(search);
    ida_release(search);
    memory_free_aligned(search);
    return outcome;
}

static Outcome run(const Task *given, Result *result, Error *error) {
    Task task = *given;
    if (!task.tables)
        task.catalogue = &manhattan_catalogue;
    if (!task.slice_nodes)
        task.slice_nodes = ENGINE_SLICE_NODES;
    Outcome outcome = search_task(&task, result);
    if (outcome == OUTCOME_ERROR)
        (void)FAIL_WRONG_VALUES(error);
    result->algorithm = task.want >= WANT_SHORT && outcome != OUTCOME_OPTIMAL ? "beam" : "tuned";
    result->heuristic = task.tables ? "pdb" : "manhattan";
    return outcome;
}

const Method engine_method = {
    .name = "engine", .tables = &one_bit_kind, .node_cost = 1, .can_switch_tables = true, .run = run};
