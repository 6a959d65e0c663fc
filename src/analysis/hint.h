/* Hints and grades. A hint lists the moves that start an optimal solution, and a grade gives the distance after each of
 * a player's moves. A move changes the distance by at most 1, so judging it takes a search to one known threshold. */
#ifndef ANALYSIS_HINT_H
#define ANALYSIS_HINT_H

#include "src/analysis/oracle.h"

/* Lists the moves that start an optimal solution, as slidestar_hint does. The oracle's last solution must be this
 * position's, of this length. The caller frees the text, which is NULL on failure. */
char *hint_best_moves(DistanceOracle *oracle, const Tile *tiles, int length);

/* Passes over the move that `*moves` starts with. Its way is MOVE_COUNT if the letter is none of the four. */
Run read_run(const Puzzle *puzzle, const char **moves);

/* Fails at the first letter that is no legal move. */
bool check_moves(const Puzzle *puzzle, const Tile *start, const char *moves, Error *error);

/* Finds the distances as slidestar_grade does. */
bool hint_grade(DistanceOracle *oracle, const Tile *start, const char *moves, int *distances);

#endif
