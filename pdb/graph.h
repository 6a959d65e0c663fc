/* The shapes of a table's space and the moves between them, which the builder and the verifier sweep level by level. */
#ifndef PDB_GRAPH_H
#define PDB_GRAPH_H

#include "pdb/table.h"

/* A move that leads into a shape. */
typedef struct {
    uint32_t source : 26, shift : 6;
} Arrival;

typedef struct {
    uint32_t *first_arrival; /* by shape, and one more */
    Arrival *arrivals;
    uint8_t *is_odd; /* by shape: the parity of its entries' distances */
} ShapeGraph;

/* False when out of memory; release the graph either way. */
bool graph_make(ShapeGraph *graph, const Table *table);
void graph_release(ShapeGraph *graph);

/* An upper bound on the memory that it takes. */
size_t graph_bytes(const Space *space);

#endif
