#include "src/text/tile_labels.h"

#include <stdlib.h>
#include <string.h>

#include "platform/text.h"
#include "src/puzzle/classes.h"
#include "src/text/label.h"

#define FAIL_INPUT(error, ...) FAIL(error, SLIDESTAR_BAD_INPUT, __VA_ARGS__)

/* ---- Rows and words ---- */

static bool ends_row(char character) {
    return character && strchr("/;]})\r\n", character);
}

static bool parts_words(char character) {
    return ends_row(character) || (character && strchr(" \t,|\"'[{(", character));
}

/* Takes the next word from the text; false if there is none. */
static bool next_word(Span *text, Span *word) {
    while (text->start < text->end && parts_words(*text->start))
        text->start++;
    word->start = text->start;
    while (text->start < text->end && !parts_words(*text->start))
        text->start++;
    word->end = text->start;
    return word->start < word->end;
}

/* The same for the next row that has a word. */
static bool next_row(Span *text, Span *row) {
    if (!next_word(text, row))
        return false;
    while (text->start < text->end && !ends_row(*text->start))
        text->start++;
    row->end = text->start;
    return true;
}

/* The same for a character of UTF-8. */
static bool next_character(Span *text, Span *character) {
    character->start = text->start;
    if (text->start < text->end)
        text->start++;
    while (text->start < text->end && (*text->start & 0xc0) == 0x80)
        text->start++;
    character->end = text->start;
    return character->start < character->end;
}

static Span span_of(const char *text) {
    return (Span){.start = text, .end = text + strlen(text)};
}

/* ---- Looking labels up ---- */

static int compare_without_case(const void *one, const void *other) {
    const char *first = ((const TileLabel *)one)->text, *second = ((const TileLabel *)other)->text;
    for (; *first && lower_case(*first) == lower_case(*second); first++)
        second++;
    return lower_case(*first) - lower_case(*second);
}

static int compare_texts(const void *one, const void *other) {
    int order = compare_without_case(one, other);
    return order ? order : strcmp(((const TileLabel *)one)->text, ((const TileLabel *)other)->text);
}

static int compare_labels(const void *one, const void *other) {
    int order = compare_texts(one, other);
    return order ? order : ((const TileLabel *)one)->tile - ((const TileLabel *)other)->tile;
}

int labels_find(const Labels *labels, Span word) {
    TileLabel key = {0};
    if (word.end - word.start > MAX_LABEL_BYTES || memchr(word.start, '\0', word.end - word.start))
        return -1;
    memcpy(key.text, word.start, word.end - word.start);
    const TileLabel *first = labels->sorted, *found = bsearch(&key, first, labels->count, sizeof key, compare_texts);
    if (found)
        return found->tile;
    found = bsearch(&key, first, labels->count, sizeof key, compare_without_case);
    if (found && (found == first || compare_without_case(found - 1, found) != 0) &&
        (found == first + labels->count - 1 || compare_without_case(found + 1, found) != 0))
        return found->tile;
    return token_spells(word, "_") || token_spells(word, "0") ? 0 : -1;
}

int64_t labels_number(const Labels *labels, Tile tile) {
    const char *text = labels->by_tile[tile].text;
    return is_digit(*text) ? token_value(span_of(text)) : -1;
}

/* ---- The goal ---- */

/* The goal's labels by cell, and the shape in which they were written. */
typedef struct {
    TileLabel *cells;
    int count, rows, columns;
} Written;

static bool add_cell(Written *written, Span word, Error *error) {
    if (written->count == MAX_CELLS)
        return FAIL_INPUT(error, "the goal has more than %d cells", MAX_CELLS);
    char *text = written->cells[written->count++].text;
    token_excerpt(word, text);
    if (word.end - word.start > MAX_LABEL_BYTES || memcmp(text, word.start, word.end - word.start) != 0)
        return FAIL_INPUT(error, "the label '%s' has more than %d bytes, or a control character", text,
                          MAX_LABEL_BYTES);
    return true;
}

static bool read_cells(Written *written, Span text, bool is_packed, Error *error) {
    for (Span row; next_row(&text, &row); written->rows++) {
        int before = written->count;
        for (Span word; next_word(&row, &word);) {
            for (Span character; is_packed && next_character(&word, &character);) {
                if (!add_cell(written, character, error))
                    return false;
            }
            if (!is_packed && !add_cell(written, word, error))
                return false;
        }
        if (written->rows && written->count - before != written->columns)
            return FAIL_INPUT(error, "row %d has %d labels, but the first has %d", written->rows + 1,
                              written->count - before, written->columns);
        written->columns = written->count - before;
    }
    return true;
}

/* Labels are packed, one to a character, if the blank is written only within a word. */
static bool is_packed(Span text) {
    for (Span word; next_word(&text, &word);) {
        if (token_spells(word, "_") || token_spells(word, "0"))
            return false;
    }
    return true;
}

/* One row is a square or needs a size, unless a slash ends it. */
static bool settle_size(Written *written, Dimensions size, bool has_slash, Error *error) {
    if (written->rows == 1 && !size.rows && !has_slash) {
        while (size.rows * size.columns < written->count)
            size.columns = ++size.rows;
        if (size.rows * size.columns != written->count)
            return FAIL_INPUT(error, "%d labels make no square: part the rows by /, or give --size", written->count);
    }
    if (written->rows == 1 && size.rows * size.columns == written->count) {
        written->rows = size.rows;
        written->columns = size.columns;
    }
    if (size.rows && !shape_equals(size, written->rows, written->columns))
        return FAIL_INPUT(error, "the labels are %dx%d, not %dx%d", written->rows, written->columns, size.rows,
                          size.columns);
    return size_validate(written->rows, written->columns, error);
}

static int count_label(const Written *written, const char *text) {
    int count = 0;
    for (int cell = 0; cell < written->count; cell++)
        count += strcmp(written->cells[cell].text, text) == 0;
    return count;
}

/* `numbers` is room for a number for each cell. */
static bool number_tiles(Labels *labels, const Written *written, const char *blank, uint16_t *numbers) {
    labels->are_characters = true;
    for (int cell = 0, tiles = 0; cell < written->count; cell++) {
        TileLabel label = written->cells[cell];
        numbers[cell] = label.tile = strcmp(label.text, blank) == 0 ? 0 : ++tiles;
        labels->sorted[cell] = labels->by_tile[label.tile] = label;
        for (const char *at = label.text; *at; at++)
            labels->uses[(unsigned char)*at] = true;
        Span rest = span_of(label.text), character;
        labels->are_characters &= next_character(&rest, &character) && rest.start == rest.end;
    }
    labels->puzzle = puzzle_new(written->rows, written->columns, WRAP_NONE, numbers);
    if (!labels->puzzle)
        return false;
    qsort(labels->sorted, written->count, sizeof *labels->sorted, compare_labels);
    for (int index = 0; index < written->count; index++) {
        TileLabel label = labels->sorted[index];
        if (!labels->count || compare_texts(&label, &labels->sorted[labels->count - 1]) != 0)
            labels->sorted[labels->count++] = label;
        numbers[label.tile] = labels->count - 1;
    }
    puzzle_set_classes(labels->puzzle, numbers);
    return true;
}

static Labels *make_labels(const Written *written, const char *blank, Error *error) {
    Labels *labels = calloc(1, sizeof *labels + 2 * sizeof(TileLabel) * written->count);
    uint16_t *numbers = calloc(written->count + 1, sizeof *numbers);
    if (labels) {
        labels->users = 1;
        labels->sorted = labels->by_tile + written->count;
    }
    if (!labels || !numbers || !number_tiles(labels, written, blank, numbers)) {
        error_no_memory(error);
        free(labels);
        labels = NULL;
    }
    free(numbers);
    return labels;
}

static bool check_blank(const Written *written, const char *blank, Error *error) {
    int count = count_label(written, blank);
    return count == 1 || FAIL_INPUT(error, "a goal in labels needs one blank, written _ or 0, and this has %d", count);
}

static bool check_encoding(Span text, Error *error) {
    for (size_t length; text.start < text.end; text.start += length) {
        uint32_t character;
        length = (unsigned char)*text.start < 0x80 ? 1 : utf8_decode(text.start, text.end - text.start, &character);
        if (!length)
            return FAIL_INPUT(error, "the labels are not UTF-8 text");
    }
    return true;
}

Labels *labels_parse(const char *text, Dimensions size, Error *error) {
    size_t length = strlen(text);
    Written written = {.cells = calloc(length < MAX_CELLS ? length + 1 : MAX_CELLS, sizeof(TileLabel))};
    if (!written.cells) {
        error_no_memory(error);
        return NULL;
    }
    Labels *labels = NULL;
    if (check_encoding(span_of(text), error) && read_cells(&written, span_of(text), is_packed(span_of(text)), error)) {
        const char *blank = count_label(&written, "_") ? "_" : "0";
        if (check_blank(&written, blank, error) && settle_size(&written, size, strchr(text, '/') != NULL, error))
            labels = make_labels(&written, blank, error);
    }
    free(written.cells);
    return labels;
}

Labels *labels_share(Labels *labels) {
    if (labels)
        labels->users++;
    return labels;
}

void labels_release(Labels *labels) {
    if (labels && --labels->users == 0) {
        free(labels->puzzle);
        free(labels);
    }
}

/* ---- Positions ---- */

LabelReader *label_reader_new(Labels *labels) {
    LabelReader *reader = calloc(1, sizeof *reader + 2 * sizeof(Tile) * labels->puzzle->cells);
    if (reader)
        reader->labels = labels_share(labels);
    return reader;
}

void label_reader_free(LabelReader *reader) {
    if (reader)
        labels_release(reader->labels);
    free(reader);
}

void label_reader_restart(LabelReader *reader) {
    reader->role = SLIDESTAR_ROLE_NONE;
    reader->rows = reader->count = 0;
    reader->fault.status = SLIDESTAR_OK;
}

static void add_tile(LabelReader *reader, Span word, int tile, uint64_t line) {
    if (tile < 0 && !reader->fault.status) {
        char excerpt[EXCERPT_SIZE];
        token_excerpt(word, excerpt);
        error_format(&reader->fault, SLIDESTAR_BAD_INPUT, "'%s' is no label of the goal", excerpt);
        reader->line = line;
    }
    if (reader->count < reader->labels->puzzle->cells)
        reader->tiles[reader->count] = tile;
    reader->count++;
}

/* Returns whether the row can only be a whole position, or no part of one. */
static bool add_row(LabelReader *reader, Span row, uint64_t line) {
    const Labels *labels = reader->labels;
    int before = reader->count, columns = labels->puzzle->columns;
    for (Span word; next_word(&row, &word);) {
        for (Span character; labels->are_characters && next_character(&word, &character);)
            add_tile(reader, character, labels_find(labels, character), line);
        if (!labels->are_characters)
            add_tile(reader, word, labels_find(labels, word), line);
    }
    int count = reader->count - before;
    bool is_flat = before == 0 && count == labels->puzzle->cells;
    reader->rows += is_flat ? labels->puzzle->rows : 1;
    if (count != columns && !is_flat && !reader->fault.status) {
        error_format(&reader->fault, SLIDESTAR_BAD_INPUT, "a row has %d label%s, but the goal is %dx%d%s", count,
                     count == 1 ? "" : "s", labels->puzzle->rows, columns,
                     count == columns - 1 ? "; write a blank that is left out as _" : "");
        reader->line = line;
    }
    return before == 0 && count > columns + 1;
}

static bool check_counts(LabelReader *reader) {
    const Labels *labels = reader->labels;
    const Puzzle *puzzle = labels->puzzle;
    if (reader->rows != puzzle->rows)
        return FAIL_INPUT(&reader->fault, "the position has %d row%s, but the goal is %dx%d", reader->rows,
                          reader->rows == 1 ? "" : "s", puzzle->rows, puzzle->columns);
    Tile *left = memset(reader->tiles + puzzle->cells, 0, puzzle->cells * sizeof(Tile));
    for (int tile = 0; tile < puzzle->cells; tile++)
        left[puzzle_class(puzzle, tile)]++;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        if (left[reader->tiles[cell]]-- == 0)
            return FAIL_INPUT(&reader->fault, "'%s' appears more often than in the goal",
                              labels->by_tile[reader->tiles[cell]].text);
    }
    return true;
}

void label_reader_finish(LabelReader *reader, slidestar_entry_receiver *receiver, void *context) {
    if (!reader->rows)
        return;
    const Puzzle *puzzle = reader->labels->puzzle;
    slidestar_entry entry = {.line = reader->line, .id = -1, .length = -1, .role = reader->role};
    if (!reader->fault.status && check_counts(reader) &&
        (puzzle_number_twins(puzzle, reader->tiles) || FAIL_MEMORY(&reader->fault)))
        entry.position = (slidestar_position){.rows = puzzle->rows, .columns = puzzle->columns, .tiles = reader->tiles};
    else
        entry.error = reader->fault.message;
    receiver(context, &entry);
    label_reader_restart(reader);
}

/* A title's word may happen to be spelled in labels, as INITIAL is in those of RATE YOUR MIND PAL; its length tells. */
static bool is_packed_row(const Labels *labels, Span word) {
    int count = 0;
    for (Span character; labels->are_characters && next_character(&word, &character); count++) {
        if (labels_find(labels, character) < 0)
            return false;
    }
    return count == labels->puzzle->columns || count == labels->puzzle->cells;
}

/* Whether no word of the line can be cells. */
static bool has_no_labels(const Labels *labels, Span line) {
    for (Span word; next_word(&line, &word);) {
        if (is_packed_row(labels, word) || labels_find(labels, word) >= 0)
            return false;
    }
    return true;
}

/* A rule such as +--+, a code fence, or a bracket on a line of its own. */
static bool is_rule(Span line) {
    while (line.start < line.end && (parts_words(*line.start) || (*line.start && strchr("+-=`", *line.start))))
        line.start++;
    return line.start == line.end;
}

/* Whether a line with no labels in it is a title of several words, and not a row or a position with the wrong labels.
 */
static bool is_title(const Labels *labels, Span line) {
    if (memchr(line.start, '_', line.end - line.start) || memchr(line.start, '/', line.end - line.start))
        return false;
    int words = 0;
    for (Span word; next_word(&line, &word);)
        words++;
    return words > 1 && words != labels->puzzle->columns && words != labels->puzzle->cells;
}

/* The first of these marks in the text, or NULL. A mark that is in a label is none. */
static const char *find_mark(const Labels *labels, Span text, const char *marks) {
    for (const char *at = text.start; at < text.end; at++) {
        if (*at && strchr(marks, *at) && !labels->uses[(unsigned char)*at])
            return at;
    }
    return NULL;
}

/* Takes a line, or its part on one side of an arrow. It may begin with a title, as in "start: A B/C _". */
static void take_text(LabelReader *reader, Span text, uint64_t number, slidestar_entry_receiver *receiver,
                      void *context) {
    bool is_prose = has_no_labels(reader->labels, text);
    if (is_prose && is_rule(text))
        return;
    const char *mark = find_mark(reader->labels, text, ":=");
    bool is_all_title = is_prose && !reader->rows && is_title(reader->labels, text);
    Span title = {.start = text.start, .end = mark && !is_all_title ? mark + 1 : text.end};
    slidestar_role role = mark || is_prose ? read_label(title).role : SLIDESTAR_ROLE_NONE;
    if (mark || is_all_title || role != SLIDESTAR_ROLE_NONE) {
        label_reader_finish(reader, receiver, context);
        reader->role = role;
        text.start = title.end;
    }
    if (!reader->rows)
        reader->line = number;
    int rows = 0;
    bool is_whole = false;
    for (Span row; next_row(&text, &row); rows++)
        is_whole |= add_row(reader, row, number);
    if (is_whole || rows > 1 || reader->rows >= reader->labels->puzzle->rows)
        label_reader_finish(reader, receiver, context);
}

void label_reader_take(LabelReader *reader, Span line, uint64_t number, slidestar_entry_receiver *receiver,
                       void *context) {
    const char *comment = find_mark(reader->labels, line, "#");
    line.end = comment ? comment : line.end;
    if (line.end - line.start >= 3 && memcmp(line.start, "\xef\xbb\xbf", 3) == 0)
        line.start += 3;
    if (line.start == line.end && !comment)
        label_reader_finish(reader, receiver, context);
    const char *head = find_mark(reader->labels, line, ">");
    if (head && head > line.start && (head[-1] == '-' || head[-1] == '=')) {
        take_text(reader, (Span){.start = line.start, .end = head - 1}, number, receiver, context);
        label_reader_finish(reader, receiver, context);
        reader->role = SLIDESTAR_ROLE_GOAL;
        line.start = head + 1;
    }
    take_text(reader, line, number, receiver, context);
}
