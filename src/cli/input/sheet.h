/* Records in a table: CSV under a header that names the board's columns, or any columns that --field gives. */
#ifndef CLI_INPUT_SHEET_H
#define CLI_INPUT_SHEET_H

#include "src/cli/input/columns.h"

/* It is large, and touched only as far as it is used. */
typedef struct {
    Buffer *buffer;
    RecordReader *reader;
    char delimiter; /* 0 until a header has been found */
    Columns header;
    int order[MAX_COLUMNS]; /* of its columns */
    CsvRow row;
    char joined[MAX_ROW_BYTES + MAX_FIELDS];
} Sheet;

void sheet_init(Sheet *sheet, Buffer *buffer, RecordReader *reader);

/* Takes the line at the front if it is a header, and the row below it holds a board where the header says. */
bool sheet_begin(Sheet *sheet);

/* Drops the line at the front if it numbers the columns of a table that is laid out with spaces, as pandas prints one:
 * a word follows the numbers, or the row below has arrived and has an index. Those rows are then free text. */
bool sheet_skip_printed_header(Sheet *sheet);

/* Whether the line at the front is for sheet_read_row: it has the header's delimiter, or --field was given. */
bool sheet_has_row(Sheet *sheet);

/* Reads that row, or a further header. False, after an error, if the rest of the input cannot be read. */
bool sheet_read_row(Sheet *sheet);

/* Whether the line at the front is 0,1,2 and so on above a row as wide. That is a board, but it may be meant as a
 * header. */
bool sheet_may_have_bare_header(Sheet *sheet);

#endif
