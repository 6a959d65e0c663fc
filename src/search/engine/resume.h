/* Between a checkpoint, which knows no tables, and the engine's nodes and views. */
#ifndef SEARCH_ENGINE_RESUME_H
#define SEARCH_ENGINE_RESUME_H

#include "src/search/engine/checkpoint.h"

Stock stock_of(const Engine *engine);

void resume_note_views(Checkpoint *checkpoint, const Engine *engine, const Approach *approach);

/* Gives the approach the views that were noted, and returns whether the engine has them. */
bool resume_views(const Checkpoint *checkpoint, const Engine *engine, Approach *approach);

/* Replaces the trails by those of the walker's open nodes. Out of memory it keeps the old ones, which cover more. */
void resume_note_trails(Checkpoint *checkpoint, const Walker *walker);

/* In place of walker_start, for a new walker: opens the nodes at the ends of the trails, except those that its views
 * cut off. It will gather no seeds, since it sees only a part of the tree. False when out of memory. */
bool resume_walker(const Checkpoint *checkpoint, Walker *walker, const Node *root);

#endif
