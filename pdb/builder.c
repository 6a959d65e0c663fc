/* A level gives each shape of one colour the orders that its neighbours, all of the other colour, have reached. It
 * writes one colour and reads the other, so it needs no frontier, works in place and splits over threads without locks.
 */
#include "pdb/builder.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "pdb/builder_kernel.h"
#include "pdb/graph.h"
#include "platform/memory.h"
#include "platform/threads.h"

enum { ROWS_PER_TASK = 1 << 15 };

typedef struct {
    LaneControls controls;
    RowPlan plans[SHIFTS];
    const BuilderKernel *kernel;
    const Job *job;
    const Space *space;
    ShapeGraph graph;
    Row *seen, *marks;
    uint8_t *next_level; /* by shape: one more than the last level that added to it */
    uint16_t *unseen;    /* by shape */
    unsigned orders, shapes_per_task;
    int level;
    atomic_uint_fast64_t found;
} Build;

size_t table_build_bytes(const Space *space) {
    return 2 * space_bytes(space) + graph_bytes(space) + 3 * (size_t)space->shapes + sizeof(Build);
}

double table_build_seconds(const Space *space) {
    return 10e-9 * (double)space_bytes(space) + 0.5e-6 * space->shapes;
}

/* `arrived` is empty before and after. */
static unsigned grow_shape(Build *build, unsigned shape, Row *arrived) {
    size_t rows = build->space->rows;
    const ShapeGraph *graph = &build->graph;
    Arrival news[MOST_SLIDES];
    int count = 0;
    for (uint32_t index = graph->first_arrival[shape]; index < graph->first_arrival[shape + 1]; index++) {
        news[count] = graph->arrivals[index];
        count += build->next_level[graph->arrivals[index].source] == build->level;
    }
    if (!count)
        return 0;
    while (count--) {
        build->kernel->shift_into(arrived, build->seen + news[count].source * rows, (int)rows,
                                  &build->plans[news[count].shift], &build->controls);
    }
    Row *marks = build->level & 2 ? build->marks + shape * rows : NULL;
    unsigned fresh = build->kernel->settle(arrived, build->seen + shape * rows, marks, (int)rows);
    if (fresh) {
        build->next_level[shape] = build->level + 1;
        build->unseen[shape] -= fresh;
    }
    return fresh;
}

static bool grow_shapes(void *context, size_t task, int worker) {
    Build *build = context;
    Row arrived[MOST_ROWS] = {0};
    uint64_t found = 0;
    size_t end = (task + 1) * build->shapes_per_task;
    for (size_t shape = task * build->shapes_per_task; shape < end && shape < build->space->shapes; shape++) {
        if (build->graph.is_odd[shape] == build->level % 2 && build->unseen[shape])
            found += grow_shape(build, shape, arrived);
    }
    found += atomic_fetch_add(&build->found, found);
    return worker > 0 || job_continues(build->job, (double)found / build->orders / build->space->shapes);
}

static void start(Build *build, const Table *table) {
    const Space *space = table->space;
    build->kernel->prepare(&build->controls);
    for (int shift = 0; shift < SHIFTS; shift++)
        row_plan_make(&build->plans[shift], space->tiles, shift);
    build->shapes_per_task = ROWS_PER_TASK / (space->rows + 8);
    build->orders = 1;
    for (int factor = 2; factor <= space->tiles; factor++)
        build->orders *= factor;
    for (unsigned shape = 0; shape < space->shapes; shape++)
        build->unseen[shape] = build->orders;

    unsigned home = space_shape(space, table->home.occupied, table->pattern.blank_home);
    uint64_t entry = space_entry(space, table->home, table->pattern.blank_home);
    ((uint8_t *)build->seen)[entry / 8] = 1 << entry % 8;
    build->next_level[home] = 1;
    build->unseen[home]--;
    build->found = 1;
}

static bool run_levels(Build *build, TableFigures *figures) {
    size_t tasks = (build->space->shapes + build->shapes_per_task - 1) / build->shapes_per_task;
    *figures = (TableFigures){.entries = 1};
    for (build->level = 1;; build->level++) {
        if (!threads_for_each(build->job->threads, tasks, grow_shapes, build))
            return false;
        if (build->found == figures->entries)
            return true;
        figures->distance_sum += (build->found - figures->entries) * build->level;
        figures->entries = build->found;
        figures->longest = build->level;
    }
}

bool table_build(Table *table, const Job *job, Error *error) {
    const Space *space = table->space;
    Build *build = memory_allocate(sizeof *build);
    if (!build)
        return FAIL_MEMORY(error);
    build->kernel = builder_kernel(job->kernel);
    build->job = job;
    build->space = space;
    build->seen = memory_allocate(space_bytes(space));
    build->next_level = calloc(space->shapes, sizeof *build->next_level);
    build->unseen = calloc(space->shapes, sizeof *build->unseen);
    bool built = (build->seen && build->next_level && build->unseen && table_allocate(table) &&
                  graph_make(&build->graph, table)) ||
                 FAIL_MEMORY(error);
    if (built) {
        build->marks = (Row *)table->bits;
        start(build, table);
        built = run_levels(build, &table->figures) || FAIL_STOPPED(error);
    }
    if (!built)
        table_release(table);
    graph_release(&build->graph);
    free(build->unseen);
    free(build->next_level);
    memory_release(build->seen, space_bytes(space));
    memory_release(build, sizeof *build);
    return built;
}
