/* The inner loop of the guided beam: it builds the positions of a level, and scores their children. */
#ifndef SEARCH_LEARNED_EXPAND_H
#define SEARCH_LEARNED_EXPAND_H

#include "platform/cpu.h"
#include "src/search/learned/guide.h"

/* One thread's position. A level is in the order of its tree, so each node differs from the last in a few places. */
typedef struct {
    _Alignas(64) int16_t accumulators[VIEWS][UNITS];
    Features features;
} Cursor;

/* Puts the cursor at the goal. */
void cursor_init(Cursor *cursor, const Guide *guide, const Shape *shape);

/* The whole estimate of a position, with SCORE_BITS after the point. It moves the cursor there. */
int cursor_evaluate(Cursor *cursor, const Guide *guide, const uint8_t *tiles);

enum { PARENT_BITS = 22, GOAL_SCORE = INT16_MIN };

/* Scores have SCORE_BITS after the point, and compare only within a level. */
typedef struct {
    uint64_t hash; /* 0 at the goal */
    unsigned parent : PARENT_BITS, move : 2, blank : 8;
    int16_t score;
    int16_t linear; /* the score without the network's output */
} GuidedNode;

typedef struct {
    const Guide *guide;
    int turn_cost; /* what a change of direction adds to the score */
    bool is_root;  /* The one node then has its parent's position. */
    const GuidedNode *nodes;
    const uint8_t *parent_tiles; /* Each position takes Shape.words words. */
    uint8_t *tiles;
} Level;

/* Fills in the tiles of the nodes from `first` up to `end`, writes their children in order, and returns the number of
 * those. Every kernel gives the same children. */
typedef int Expander(const Level *level, Cursor *cursor, int first, int end, GuidedNode *children);

Expander expand_portable, expand_vector;

#endif
