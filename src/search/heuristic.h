/* Lower bounds for the textbook searches. */
#ifndef SEARCH_HEURISTIC_H
#define SEARCH_HEURISTIC_H

/* The first values are those of slidestar_heuristic. */
typedef enum {
    HEURISTIC_AUTO,
    HEURISTIC_MISPLACED,
    HEURISTIC_MANHATTAN,
    HEURISTIC_LINEAR_CONFLICT,
    HEURISTIC_PDB,
    HEURISTIC_NONE,
} HeuristicKind;

#endif
