/* The tuned engine: IDA* on a plain grid of up to 25 cells, with tables or Manhattan distance. */
#ifndef SEARCH_ENGINE_ENGINE_H
#define SEARCH_ENGINE_ENGINE_H

#include "platform/cpu.h"
#include "src/search/patterns.h"
#include "src/search/search.h"

/* A third of a millisecond: ten times what starting a thread costs. */
enum { ENGINE_SLICE_NODES = 1 << 14 };

typedef struct {
    const TableSet *sets; /* the largest of their sums counts; one empty set gives Manhattan distance */
    int set_count;
    Kernel kernel;
    int threads;
    atomic_int *busy_threads; /* shared with other searches; a long iteration takes on helpers while it is below that */
    uint64_t allowance;       /* OUTCOME_DEFERRED rather than an iteration that would take the nodes past this */
    uint64_t slice_nodes;     /* between looks at the clock and for idle processors; tests make it small */
} Engine;

typedef enum {
    ENGINE_DONE,        /* see the outcome */
    ENGINE_TOO_DEEP,    /* the bound has outgrown a node's path */
    ENGINE_TABLE_WRONG, /* the position proves a table damaged */
} EngineEnd;

EngineEnd engine_search(const Engine *engine, const Problem *problem, Outcome *outcome, Answer *answer);

#endif
