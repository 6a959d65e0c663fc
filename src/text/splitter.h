/* Splits lines into rows of cells, follows the brackets, and hands the rows to a grouper. */
#ifndef TEXT_SPLITTER_H
#define TEXT_SPLITTER_H

#include "src/text/grouper.h"
#include "src/text/token.h"

enum { DEEPEST_BRACKETS = 32 };

typedef struct {
    Grouper *grouper;
    uint64_t line;

    int depth;          /* of the open brackets, without those of calls */
    int open;           /* with them */
    uint32_t calls;     /* a bit for each open bracket, the innermost lowest: it is a call's, as in array([...]) */
    bool innermost;     /* no bracket has closed since the last one opened */
    int row_depth;      /* the depth at which the last bracketed row lay, or 0 */
    uint64_t open_line; /* of the outermost open bracket */
    bool goes_on;       /* the last line ended with a comma or an opening bracket */

    Joint joint;      /* since the last cell */
    int separators;   /* since the last cell, or the start of the row */
    int token_length; /* of the row's first cell */
    int board_index;  /* of the row's cell that is a packed 3x3 or 4x4 board, if `board` has any digits */
    Row board;        /* only its digits count */
    Row row;
    Cell cells[LONGEST_ROW + 1]; /* touched only as far as it is used */
} Splitter;

void splitter_init(Splitter *splitter, Grouper *grouper);

/* Takes a line with no comment or line end. False, after an error is delivered, if brackets nest too deep. */
bool splitter_take(Splitter *splitter, Span text, uint64_t line);

void splitter_finish(Splitter *splitter);

#endif
