#include "src/cli/input/sheet.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* In the order in which they are tried: a comma may lie within a board, or a number. The space needs --field, or a
 * column of goals, which free text cannot give. */
static const char delimiters[] = "\t;|, ";

/* Rows below a header that are tried for a board, as far as they have arrived. */
enum { TRIAL_ROWS = 8 };

void sheet_init(Sheet *sheet, Buffer *buffer, RecordReader *reader) {
    sheet->buffer = buffer;
    sheet->reader = reader;
    sheet->delimiter = 0;
}

static bool has_chosen_field(const Sheet *sheet) {
    return sheet->reader->settings->field.name || sheet->reader->settings->field.first;
}

static bool row_has(const CsvRow *row, int (*is_wanted)(int)) {
    for (int index = 0; index < row->count; index++) {
        for (const char *at = row->cells[index]; *at; at++) {
            if (is_wanted((unsigned char)*at))
                return true;
        }
    }
    return false;
}

/* A row of empty cells, a rule or a comment. A spreadsheet's #N/A is a cell, and so is a # that --blank names. */
static bool is_filler(const Sheet *sheet) {
    const CsvRow *row = &sheet->row;
    const char *first = row->cells[0], *blank = sheet->reader->settings->blank;
    if (*first != '#')
        return !row_has(row, isalnum);
    bool is_error = isupper((unsigned char)first[1]) && strpbrk(first, "/!?");
    return !is_error && !row->begins_with_quote && !(blank && *blank == '#');
}

/* ---- Finding the header ---- */

/* Splits the next row from `offset` on that is not filler. False at the end, or if it may not wait for it. */
static bool split_next(Sheet *sheet, char delimiter, size_t *offset, bool may_wait) {
    Buffer *buffer = sheet->buffer;
    do {
        const char *rest = buffer_front(buffer) + *offset;
        if (*offset > MAX_ROW_BYTES || (!may_wait && !strpbrk(rest, "\r\n") && !buffer->has_ended) ||
            buffer_peek(buffer, *offset) == EOF ||
            csv_split(buffer, *offset, delimiter, may_wait, &sheet->row) != CSV_ROW)
            return false;
        *offset = sheet->row.end;
    } while (is_filler(sheet));
    return true;
}

/* Whether the row that has been split fits the header, and holds a board where that says. */
static const Field *try_row(Sheet *sheet, const Columns *header, Record *record) {
    CsvRow *row = &sheet->row;
    if (header->has_no_word && !*row->cells[0])
        return NULL;
    for (int index = header->width; index < row->count; index++) {
        if (*row->cells[index])
            return NULL;
    }
    columns_make_record(header, NULL, row, sheet->joined, record);
    return row->count > 1 ? find_board(sheet->reader, record) : NULL;
}

/* A title can look like a header, and so can the labels of a grid's columns; the rows below tell. A short board may be
 * a row of a grid by chance, so it needs a second one, or the end of the input. */
static bool is_confirmed(Sheet *sheet, const Columns *header, char delimiter, size_t offset) {
    int short_boards = 0, rows = 0, trials = header->has_no_word ? 2 : TRIAL_ROWS;
    for (; rows < trials && split_next(sheet, delimiter, &offset, rows == short_boards); rows++) {
        Record record;
        const Field *board = try_row(sheet, header, &record);
        if (!board)
            continue;
        int items = count_items(board->text);
        if (items >= 8 || items == 1 || strpbrk(board->text, "/[\n") || (short_boards == 1 && rows == 1))
            return true;
        short_boards += !rows;
    }
    return rows == 1 && short_boards == 1;
}

static bool has_goal_column(const Columns *header) {
    for (int index = 0; index < header->count; index++) {
        if (header->columns[index].kind == FIELD_GOAL)
            return true;
    }
    return false;
}

/* A header of one column has no delimiter, for which a line end stands. */
static bool find_header(Sheet *sheet, Columns *header, char *delimiter, size_t *end) {
    bool is_chosen = has_chosen_field(sheet);
    for (const char *at = delimiters; *at; at++) {
        CsvRow *row = &sheet->row;
        if (csv_split(sheet->buffer, 0, *at, false, row) != CSV_ROW ||
            (row->count == 1 && (*at != ' ' || !is_chosen)) || row->count < sheet->reader->settings->field.last ||
            !read_columns(sheet->reader->settings, row, header) || (*at == '|' && header->has_no_word) ||
            (*at == ' ' && !is_chosen && !has_goal_column(header)))
            continue;
        *delimiter = row->count == 1 ? '\n' : *at;
        *end = row->end;
        if (is_chosen || is_confirmed(sheet, header, *at, *end))
            return true;
    }
    return false;
}

bool sheet_skip_printed_header(Sheet *sheet) {
    Buffer *buffer = sheet->buffer;
    CsvRow *row = &sheet->row;
    bool has_word;
    int count = csv_split(buffer, 0, ' ', false, row) == CSV_ROW ? count_column_numbers(row, &has_word) : 0;
    size_t end = row->end, offset = end;
    if (count < 9)
        return false;
    bool has_index = buffer_peek(buffer, 0) == ' ' && split_next(sheet, ' ', &offset, false) &&
                     row->count - !*row->cells[row->count - 1] == count + 1 && strcmp(row->cells[0], "0") == 0;
    if (has_word || has_index)
        buffer_drop(buffer, end);
    return has_word || has_index;
}

bool sheet_may_have_bare_header(Sheet *sheet) {
    CsvRow *row = &sheet->row;
    bool has_word;
    int count = csv_split(sheet->buffer, 0, ',', false, row) == CSV_ROW ? count_column_numbers(row, &has_word) : 0;
    size_t offset = row->end;
    return count >= 9 && count == row->count && split_next(sheet, ',', &offset, false) && row->count == count;
}

bool sheet_begin(Sheet *sheet) {
    Columns header;
    char delimiter;
    size_t end;
    if (!find_header(sheet, &header, &delimiter, &end) || !buffer_is_utf8(sheet->buffer, end))
        return false;
    csv_split(sheet->buffer, 0, delimiter, false, &sheet->row);
    order_columns(&header, &sheet->row, sheet->order);
    sheet->header = header;
    sheet->delimiter = delimiter;
    buffer_drop(sheet->buffer, end);
    return true;
}

/* ---- Rows ---- */

static void drop_line(Buffer *buffer) {
    for (int byte; (byte = buffer_peek(buffer, 0)) != EOF && !is_line_end(byte);)
        buffer_drop(buffer, 1);
}

/* Under --field A-B, a line that the header does not fit has the first delimiter that gives it enough columns. */
static CsvOutcome split_row(Sheet *sheet, bool *fits_header) {
    int needed = sheet->reader->settings->field.last;
    CsvOutcome outcome =
        sheet->delimiter ? csv_split(sheet->buffer, 0, sheet->delimiter, true, &sheet->row) : CSV_BAD_QUOTE;
    *fits_header = sheet->delimiter && (outcome != CSV_ROW || sheet->row.count >= needed);
    for (const char *at = delimiters; *at && !*fits_header; at++) {
        outcome = csv_split(sheet->buffer, 0, *at, true, &sheet->row);
        if (outcome == CSV_TOO_LONG || (outcome == CSV_ROW && sheet->row.count >= (needed > 1 ? needed : 2)))
            break;
    }
    return outcome;
}

/* A row of the table may pass for a header by its bare numbers, as 0,1,2,...,8,easy does, and under --field A-B by
 * having no number. Then it must be the same header again. */
static bool may_be_header(const Sheet *sheet) {
    const Settings *settings = sheet->reader->settings;
    Columns header;
    if (!sheet->delimiter)
        return !sheet->reader->has_had_board;
    if (!read_columns(settings, &sheet->row, &header))
        return false;
    bool is_doubtful = header.has_bare_numbers || (settings->field.first && sheet->reader->has_had_board);
    return !is_doubtful || strcmp(header.outer_names, sheet->header.outer_names) == 0;
}

/* Whether a row that holds no board is a title, a footer or a row of totals. */
static bool is_title(const Sheet *sheet) {
    const CsvRow *row = &sheet->row;
    if (strncasecmp(row->cells[0], "total", strlen("total")) == 0)
        return true;
    int numbers = 0, filled = 0;
    for (int index = 0; index < row->count; index++) {
        numbers += isdigit((unsigned char)*row->cells[index]) ? count_items(row->cells[index]) : 0;
        filled += *row->cells[index] != '\0';
    }
    if (sheet->reader->has_had_board || sheet->delimiter)
        return filled == 1 && *row->cells[0] && (!row_has(row, isdigit) || strchr(row->cells[0], ' ')) && !numbers;
    return numbers <= 3 && row_has(row, isalpha);
}

static void deliver_row(Sheet *sheet, bool fits_header, Record *record) {
    RecordReader *reader = sheet->reader;
    const ChosenField *chosen = &reader->settings->field;
    bool may_be_title = is_title(sheet);
    Columns range;
    columns_of_range(reader->settings, &range);
    bool has_columns = fits_header || (chosen->first && sheet->row.count >= chosen->last);
    const Field *board = NULL;
    if (has_columns) {
        columns_make_record(fits_header ? &sheet->header : &range, fits_header ? sheet->order : NULL, &sheet->row,
                            sheet->joined, record);
        board = find_board(reader, record);
    }
    if (!board && may_be_title)
        return;
    if (has_columns)
        deliver_record(reader, record, board);
    else if (chosen->name) {
        deliver_error(reader, record->line, "no header above this line has the column '%.60s', which --field names",
                      chosen->name);
    } else {
        deliver_error(reader, record->line, "the line has fewer than the %d columns that --field needs", chosen->last);
    }
}

bool sheet_has_row(Sheet *sheet) {
    if (has_chosen_field(sheet))
        return true;
    for (size_t offset = 0; sheet->delimiter && offset < MAX_ROW_BYTES; offset++) {
        int byte = buffer_peek(sheet->buffer, offset);
        if (byte == EOF || is_line_end(byte) || byte == sheet->delimiter || (byte == '"' && !offset))
            return byte != EOF && !is_line_end(byte);
    }
    return false;
}

bool sheet_read_row(Sheet *sheet) {
    Buffer *buffer = sheet->buffer;
    RecordReader *reader = sheet->reader;
    CsvRow *row = &sheet->row;
    Record record;
    record.line = buffer->lines_before + 1;
    record.role = SLIDESTAR_ROLE_NONE;
    bool fits_header;
    CsvOutcome outcome = split_row(sheet, &fits_header);
    if (buffer->has_failed)
        return false;
    if (outcome == CSV_TOO_LONG) {
        deliver_error(reader, record.line, "the line is longer than 1 MiB, or has more than %d columns", MAX_COLUMNS);
        return false;
    }
    if (outcome == CSV_BAD_QUOTE) {
        if (buffer_peek(buffer, 0) != '#')
            deliver_error(reader, record.line, "a quote is not closed at the end of its cell");
        drop_line(buffer);
        return true;
    }
    size_t end = row->end;
    if (is_filler(sheet)) {
        buffer_drop(buffer, end);
        return true;
    }
    if (!buffer_is_utf8(buffer, end)) {
        deliver_error(reader, record.line, NOT_UTF8);
        return false;
    }
    /* A header may come after titles, or again where tables have been joined. */
    if (may_be_header(sheet)) {
        if (sheet_begin(sheet))
            return true;
        split_row(sheet, &fits_header);
    }
    deliver_row(sheet, fits_header, &record);
    buffer_drop(buffer, end);
    return session_can_go_on();
}
