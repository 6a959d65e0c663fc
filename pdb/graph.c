#include "pdb/graph.h"

#include <stdlib.h>

size_t graph_bytes(const Space *space) {
    return space->shapes * (sizeof(uint32_t) + 1 + sizeof(Arrival) * 4 * space->tiles);
}

bool graph_make(ShapeGraph *graph, const Table *table) {
    const Space *space = table->space;
    graph->first_arrival = malloc((space->shapes + 1) * sizeof *graph->first_arrival);
    graph->arrivals = malloc(sizeof *graph->arrivals * space->shapes * 4 * space->tiles);
    graph->is_odd = malloc(space->shapes);
    if (!graph->first_arrival || !graph->arrivals || !graph->is_odd)
        return false;

    uint32_t shape = 0, arrivals = 0;
    for (Cells mask = cell_bit(space->tiles) - 1; mask <= space->grid.all; mask = mask_next(mask)) {
        for (Cells left = space->grid.all & ~mask; left; shape++) {
            Cells region = grid_region(&space->grid, mask, cells_first(left));
            left ^= region;
            graph->first_arrival[shape] = arrivals;
            graph->is_odd[shape] = table_is_odd(table, mask);
            /* Every move can be taken back, so the ways in are the ways out, reversed. */
            Slide slides[MOST_SLIDES];
            for (int index = space_slides(space, mask, region, slides) - 1; index >= 0; index--) {
                int from = slides[index].from, to = slides[index].to;
                graph->arrivals[arrivals++] =
                    (Arrival){.source = space_shape(space, mask ^ cell_bit(from) ^ cell_bit(to), from),
                              .shift = shift_reversed(shift_of_move(mask, from, to))};
            }
        }
    }
    graph->first_arrival[shape] = arrivals;
    return true;
}

void graph_release(ShapeGraph *graph) {
    free(graph->first_arrival);
    free(graph->arrivals);
    free(graph->is_odd);
}
