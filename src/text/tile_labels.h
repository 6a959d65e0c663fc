/* A goal in labels, such as "R A T E/Y O U R/M I N D/P A L _", and the positions that are written in them.
 *
 * The tiles are numbered in the goal's reading order, and equal labels make a class. The goal gives the size and every
 * word that can occur, so reading a position takes no guessing.
 */
#ifndef TEXT_TILE_LABELS_H
#define TEXT_TILE_LABELS_H

#include <stdatomic.h>

#include "src/text/token.h"

enum { MAX_LABEL_BYTES = SLIDESTAR_LONGEST_LABEL };
_Static_assert(MAX_LABEL_BYTES + 1 == EXCERPT_SIZE, "an excerpt holds a whole label");

typedef struct {
    char text[MAX_LABEL_BYTES + 1];
    Tile tile;
} TileLabel;

/* Never changed once it is made, so solvers and readers share it. */
typedef struct {
    atomic_int users;
    Puzzle *puzzle;    /* Only its size, its goal and its classes count. */
    TileLabel *sorted; /* one for each class and the blank, in an order in which case comes last */
    int count;
    bool are_characters;      /* Each label is one character, so a row may be written without spaces. */
    bool uses[UINT8_MAX + 1]; /* By byte. A mark such as # or : that is in a label has no other meaning. */
    TileLabel by_tile[];
} Labels;

/* The size is all 0 to take it from the text. NULL on failure. */
Labels *labels_parse(const char *text, Dimensions size, Error *error);

/* Each ignores NULL. */
Labels *labels_share(Labels *labels);
void labels_release(Labels *labels);

/* The lowest tile with this label, 0 for the blank, or -1. Case matters only where the goal tells labels apart by it.
 */
int labels_find(const Labels *labels, Span word);

/* The number that a tile's label is, or -1. */
int64_t labels_number(const Labels *labels, Tile tile);

/* Collects the rows of a position from lines. */
typedef struct {
    Labels *labels;
    slidestar_role role; /* from a title above the position */
    int rows, count;     /* so far */
    uint64_t line;       /* of the first row, or of the fault */
    Error fault;         /* the first */
    Tile tiles[];
} LabelReader;

/* NULL when out of memory. */
LabelReader *label_reader_new(Labels *labels);
void label_reader_free(LabelReader *reader);
void label_reader_restart(LabelReader *reader);

void label_reader_take(LabelReader *reader, Span line, uint64_t number, slidestar_entry_receiver *receiver,
                       void *context);
void label_reader_finish(LabelReader *reader, slidestar_entry_receiver *receiver, void *context);

#endif
