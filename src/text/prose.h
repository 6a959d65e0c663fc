/* Tells the words that people put round positions from the positions. */
#ifndef TEXT_PROSE_H
#define TEXT_PROSE_H

#include "src/text/token.h"

typedef struct {
    Span rest;  /* the line after any label, such as "start:" or "board =" */
    bool title; /* a title, a rule or a fence: there is no position in it */
    int cells;  /* if it has a number in it, and so could be a garbled row of this many cells; otherwise 0 */
} Prose;

Prose find_prose(Span line);

#endif
