#include "src/search/learned/guided.h"

#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "src/search/learned/expand.h"
#include "src/search/learned/guided_beam.h"

/* The first beam's width times the Manhattan distance, within bounds. */
enum { FIRST_EFFORT = 70000, MIN_FIRST_WIDTH = 160, MAX_FIRST_WIDTH = 1024 };

/* One wide beam does better than several narrow ones. So a beam takes all the time that is left, unless it would be
 * over MAX_LEAP times as wide as the last: then one that is GROWTH times as wide gives an answer in the meantime. */
enum { MAX_LEAP = 64, GROWTH = 8 };

/* This mean turns a limit on nodes into a width. */
#define CHILDREN_PER_NODE 2.2

/* A paced beam may be this much wider than planned if time allows, and plans to use this share of the time. */
#define HEADROOM 1.25
#define PLANNED_SHARE 0.98

/* In the multi-tile metric a change of direction adds two and a half moves to the estimate. */
enum { TURN_COST = 5 * (1 << SCORE_BITS) / 2 };

/* A search from the start to the goal or the other way round, as it lies on the guide's grid. */
typedef struct {
    Shape shape;
    uint8_t tiles[PLACES];
    bool flips_rows, flips_columns;
    bool is_inverse; /* It leads from the goal to the start. */
} Route;

typedef struct {
    const Task *task;
    Result *result;
    const Guide *guide;
    Route routes[2]; /* forward, and inverse */
    int distance;    /* Manhattan */
} Work;

static int place_of_cell(const Route *route, const Puzzle *puzzle, int cell) {
    int row = cell / puzzle->columns, column = cell % puzzle->columns;
    return place_at(route->flips_rows ? puzzle->rows - 1 - row : row,
                    route->flips_columns ? puzzle->columns - 1 - column : column);
}

/* Flips the board so that the blank ends in the top left quarter, as it does in training. */
static void route_init(Route *route, const Problem *problem, bool is_inverse) {
    const Puzzle *puzzle = problem->puzzle;
    const Tile *from = is_inverse ? puzzle->goal : problem->start, *to = is_inverse ? problem->start : puzzle->goal;
    int blank_home = position_blank(to);
    *route = (Route){.flips_rows = 2 * (blank_home / puzzle->columns) >= puzzle->rows,
                     .flips_columns = 2 * (blank_home % puzzle->columns) >= puzzle->columns,
                     .is_inverse = is_inverse};
    shape_init(&route->shape, puzzle->rows, puzzle->columns, place_of_cell(route, puzzle, blank_home));
    uint8_t name_of[GUIDE_MAX_SIDE * GUIDE_MAX_SIDE];
    for (int cell = 0; cell < puzzle->cells; cell++)
        name_of[to[cell]] = to[cell] ? place_of_cell(route, puzzle, cell) : BLANK_TILE;
    for (int cell = 0; cell < puzzle->cells; cell++)
        route->tiles[place_of_cell(route, puzzle, cell)] = name_of[from[cell]];
}

/* Turns moves on the guide's grid into moves on the board. */
static void unflip_moves(const Route *route, uint8_t *moves, int length) {
    for (int index = 0; index < length; index++) {
        bool is_vertical = moves[index] == MOVE_UP || moves[index] == MOVE_DOWN;
        if (is_vertical ? route->flips_rows : route->flips_columns)
            moves[index] = move_opposite(moves[index]);
    }
}

/* The beam is narrower than asked if the memory limit needs that, and its width may be 0. */
static GuidedBeam plan_beam(const Work *work, const Route *route, const Limits *limits, int width) {
    const Puzzle *puzzle = work->task->problem.puzzle;
    const Solution *best = &work->result->best;
    GuidedBeam beam = {.guide = work->guide,
                       .shape = &route->shape,
                       .tiles = route->tiles,
                       .limits = limits,
                       .turn_cost = puzzle->is_multi_tile ? TURN_COST : 0,
                       .width = width,
                       .max_length = 2 * puzzle->cells * (puzzle->rows + puzzle->columns)};
    if (best->moves && !puzzle->is_multi_tile && best->count <= beam.max_length)
        beam.max_length = best->count - 1;
    while (beam.width > 0 && sizeof(Guide) + guided_beam_bytes(&beam) > limits->max_memory)
        beam.width -= beam.width / 16 + 1;
    return beam;
}

static bool run_beam(Work *work, const Route *route, const GuidedBeam *beam) {
    const Puzzle *puzzle = work->task->problem.puzzle;
    if (work->distance == 0)
        return result_offer(work->result, puzzle, (const uint8_t *)"", 0);
    if (beam->width == 0)
        return true;
    uint8_t *moves = malloc(beam->max_length + 1);
    int length = 0;
    bool has_memory = moves && guided_beam_run(beam, work->result, moves, &length);
    if (length > 0) {
        unflip_moves(route, moves, length);
        has_memory = route->is_inverse ? result_offer_backward(work->result, puzzle, moves, length)
                                       : result_offer(work->result, puzzle, moves, length);
    }
    free(moves);
    return has_memory;
}

static void work_init(Work *work, const Task *task, const Guide *guide, Result *result) {
    *work = (Work){.task = task, .guide = guide, .result = result};
    route_init(&work->routes[0], &task->problem, false);
    route_init(&work->routes[1], &task->problem, true);
    Features features;
    features_init(&features, &work->guide->geometry, &work->routes->shape);
    features_assign(&features, work->routes->tiles);
    work->distance = features_distance(&features);
}

bool guided_pass(const Task *task, const Guide *guide, int width, Result *result) {
    Work work;
    work_init(&work, task, guide, result);
    GuidedBeam beam = plan_beam(&work, work.routes, &task->limits, width);
    return run_beam(&work, work.routes, &beam);
}

double guided_estimate(const Problem *problem, const Guide *guide) {
    Route route;
    route_init(&route, problem, false);
    Cursor cursor;
    cursor_init(&cursor, guide, &route.shape);
    double estimate = ldexp(cursor_evaluate(&cursor, guide, route.tiles), -SCORE_BITS);
    int distance = features_distance(&cursor.features);
    return distance ? fmax(estimate, distance) : 0;
}

/* Once the time or the memory keeps a beam from being wider than the last, the inverse route gets its turn. */
static bool widen(Work *work, int width, double seconds_per_node) {
    const Limits *limits = &work->task->limits;
    Result *result = work->result;
    const Route *route = work->routes;
    while (!problem_is_answered(&work->task->problem, result) && !limits_expired(limits) &&
           result->nodes < limits->max_nodes) {
        double start = clock_now(), seconds = PLANNED_SHARE * (limits->deadline - start);
        int levels = result->best.moves ? result->best.count : 2 * work->distance;
        double affordable = fmin(HEADROOM * limits->threads * seconds / seconds_per_node / levels, MAX_GUIDED_WIDTH);
        affordable = fmin(affordable, (double)(limits->max_nodes - result->nodes) / CHILDREN_PER_NODE / levels);
        double max_leap = work->task->problem.tolerance > 1 ? GROWTH : MAX_LEAP; /* A narrow beam may be enough. */
        int wanted = (int)(affordable > max_leap * width ? GROWTH * width : affordable);
        GuidedBeam beam = plan_beam(work, route, limits, wanted);
        if (beam.width <= width + width / 8) {
            if (route->is_inverse)
                break;
            route = &work->routes[1];
            beam = plan_beam(work, route, limits, wanted);
        }
        beam.expected_length = levels;
        beam.finish = start + seconds;
        if (!run_beam(work, route, &beam))
            return false;
        width = beam.width;
    }
    return true;
}

bool guided_search(const Task *task, const Guide *guide, Result *result) {
    Work work;
    work_init(&work, task, guide, result);
    Limits unhurried = task->limits;
    unhurried.deadline = INFINITY;
    int width = (int)fmin(fmax((double)FIRST_EFFORT / (work.distance + 1), MIN_FIRST_WIDTH), MAX_FIRST_WIDTH);
    GuidedBeam first =
        plan_beam(&work, work.routes, &unhurried, limits_expired(&task->limits) ? MIN_GUIDED_WIDTH : width);
    double start = clock_now();
    uint64_t expanded = result->expanded;
    bool has_memory = run_beam(&work, work.routes, &first);
    /* A narrow beam stalls now and then on the largest boards, and a second try is far better than placing. */
    if (has_memory && !result->best.moves && !limits_expired(&task->limits)) {
        first = plan_beam(&work, work.routes, &unhurried, 2 * width);
        has_memory = run_beam(&work, work.routes, &first);
    }
    if (has_memory && task_widens_beam(task) && result->expanded > expanded)
        has_memory = widen(&work, first.width, (clock_now() - start) / (double)(result->expanded - expanded));
    return has_memory;
}
