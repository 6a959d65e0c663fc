/* What spacing says of a blank that is not written. Where room may have been left for it, it is not taken to be at the
 * very end. */
#ifndef TEXT_HOLE_H
#define TEXT_HOLE_H

#include "src/text/layout.h"

/* The column of the blank in a row that is one cell short, or NO_HOLE if nothing shows it. */
int find_hole(const Layout *layout, const Row *row);

/* Whether one gap of a list is wider than all the others. */
bool has_odd_gap(const Row *row);

#endif
