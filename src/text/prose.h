/* Tells the words that people put round positions from the positions. */
#ifndef TEXT_PROSE_H
#define TEXT_PROSE_H

#include "src/text/token.h"

typedef struct {
    Span rest;   /* the line after any label, such as "start:" or "board =" */
    bool title;  /* a title, a rule or a fence: there is no position in it */
    int cells;   /* how many it would have as a garbled row, or 0 if it is not like one */
    bool packed; /* it would be a packed row */
} Prose;

Prose find_prose(Span line);

#endif
