/* Tells a size, a count or an id above a position from the position's own rows. */
#ifndef TEXT_HEADER_H
#define TEXT_HEADER_H

#include "src/text/extent.h"

/* The lines above a position that give a size, a count or an id. */
typedef struct {
    int lines;
    uint64_t line;   /* of the last */
    Dimensions size; /* if they give one */
    int64_t number;  /* the last that stood alone, or NOT_GIVEN */
} Header;

/* What the number beside a board in a flat list is, once a line has had only one reading. */
typedef enum { EXTRA_UNKNOWN, EXTRA_IS_ID, EXTRA_IS_LENGTH } ExtraNumber;

/* What the input has held so far. Files keep to their habits, which settles rows that could be read two ways. */
typedef struct {
    bool delivered;        /* any position or error */
    bool numbered;         /* the last grid had an id above it */
    bool blank_written;    /* in the last position */
    bool has_role;         /* the last position or error was labelled as a start or a goal */
    bool has_pair_heading; /* it had a heading that names a start and a goal, and stood alone */
    bool has_margins;      /* the last grid had its rows or its columns labelled */
    ExtraNumber extra;
    int bad_pairs;          /* the rows of two cells that have had errors since the last position or empty line */
    Dimensions grid;        /* of the last position, if it was a grid */
    Dimensions header_size; /* from the last header that gave one: later lists of that many cells keep it */
    bool has_doubted_goal;  /* a note has said that a doubtful label was not taken for a goal's */
} History;

/* Reads "2x3", "2 3" or "2 x 3". */
bool gives_size(const Row *row, Dimensions *size);

/* 1 if the row at the head of the queue adds to the header, with `size` set if it gives one; otherwise EXTENT_NONE or
 * EXTENT_WAIT. `plain` is the extent of the sound position that begins with that row, if there is one. */
int header_extent(const Header *header, const History *history, const RowQueue *queue, int plain, Dimensions *size);

#endif
