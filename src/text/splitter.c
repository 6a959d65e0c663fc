#include "src/text/splitter.h"

#include <string.h>

#include "src/text/characters.h"
#include "src/text/prose.h"

/* The line being split. */
typedef struct {
    const char *start, *at, *end;
    unsigned classes; /* of all its characters */
    int rows;         /* handed over so far */
    bool closed;      /* a bracket has closed on it */
} Line;

static void start_row(Splitter *splitter) {
    splitter->row = (Row){.cells = splitter->cells};
    splitter->board.packed_count = 0;
    splitter->joint = JOINT_SPACE;
    splitter->separators = 0;
}

static void forget_brackets(Splitter *splitter) {
    splitter->depth = splitter->open = splitter->row_depth = 0;
    splitter->innermost = false;
    start_row(splitter);
}

void splitter_init(Splitter *splitter, Grouper *grouper) {
    memset(splitter, 0, offsetof(Splitter, cells));
    splitter->grouper = grouper;
    start_row(splitter);
}

/* ---- Cells ---- */

static void add_cell(Splitter *splitter, int64_t value, int start, int end) {
    Row *row = &splitter->row;
    if (row->count <= LONGEST_ROW)
        row->cells[row->count++] = (Cell){value, start, end, splitter->joint};
}

/* Keeps the digits of a row such as "123406758", or "123 406 758", in case they are cells. */
static void add_packed(Splitter *splitter, Span token) {
    Row *row = &splitter->row;
    char packed[MOST_PACKED];
    int count = token_packed(token, packed);
    if (!row->count)
        splitter->token_length = count;
    bool fits = count == splitter->token_length && row->packed_count == row->count * count &&
                row->packed_count + count <= MOST_PACKED;
    if (fits)
        memcpy(row->packed + row->packed_count, packed, count);
    row->packed_count = fits ? row->packed_count + count : 0;
}

/* Whether the row so far is only a size, which a list may follow. */
static bool is_prefix(const Row *row) {
    return row->size.rows && !row->has_prefix;
}

/* Passes over a name that belongs to the code round a list: `array(`, `"tiles": [` or `dtype=int8`. */
static bool skip_name(Line *line, Span name) {
    if (!is_letter(*name.start))
        return false;
    const char *next = skip_classes(name.end, line->end, SPACE);
    if (next == line->end || class_of(*next) != COLON)
        return class_after(name.end, line->end, 0) == OPENER;
    const char *quote = next + 1 + (next + 1 < line->end && next[1] == ' ');
    if (quoted_position(quote, line->end).end > quote) {
        line->at = quote;
        return true;
    }
    Span value = token_at(skip_classes(next + 1, line->end, WHITE), line->end);
    bool setting = *next == '=' && value.start < value.end && is_letter(*value.start);
    if (!setting && class_after(value.start, line->end, 0) != OPENER)
        return false;
    line->at = value.end;
    return true;
}

static void note_first_token(Splitter *splitter, const Line *line, Span token, int64_t value) {
    Row *row = &splitter->row;
    row->line = splitter->line;
    row->empty_before = splitter->separators;
    /* A game ID gives the width first. */
    if (value == CELL_WORD && token_size(token, &row->size) && token.end < line->end && *token.end == ':')
        row->size = (Shape){row->size.columns, row->size.rows};
}

static void note_digits(Splitter *splitter, Span token) {
    Row *row = &splitter->row;
    if (token.end - token.start == 1)
        row->packed_count = splitter->token_length = 0;
    else if (!row->count || row->packed_count)
        add_packed(splitter, token);
    if (token.end - token.start >= 9 && !splitter->board.packed_count) {
        splitter->board.packed_count = token_packed(token, splitter->board.packed);
        splitter->board_index = row->count;
    }
}

static void take_token(Splitter *splitter, Line *line) {
    Row *row = &splitter->row;
    Span token = token_at(line->at, line->end);
    line->at = token.end;
    bool digit = token.end - token.start == 1 && is_digit(*token.start);
    int64_t value = digit ? *token.start - '0' : token_value(token);
    if (value == CELL_WORD && line->classes & (OPENER | COLON) && skip_name(line, token))
        return;
    if (is_prefix(row)) {
        /* Tables put a word, such as the metric, between the size and the tiles. */
        if (value == CELL_WORD && is_letter(*token.start) && token.end - token.start < 9)
            return;
        *row = (Row){.line = row->line, .cells = row->cells, .size = row->size, .has_prefix = true};
        splitter->separators = 0;
    } else if (!row->count) {
        note_first_token(splitter, line, token, value);
    }
    if (value == CELL_WORD && !*row->word)
        token_excerpt(token, row->word);
    int start = token.start - line->start;
    for (int empty = 1; row->count && empty < splitter->separators; empty++)
        add_cell(splitter, CELL_EMPTY, start, start);
    note_digits(splitter, token);
    add_cell(splitter, value, start, token.end - line->start);
    splitter->joint = JOINT_SPACE;
    splitter->separators = 0;
}

static void take_separator(Splitter *splitter) {
    if (splitter->separators < LONGEST_ROW)
        splitter->separators++;
    if (splitter->joint == JOINT_SPACE)
        splitter->joint = JOINT_SEPARATOR;
}

/* ---- Rows ---- */

/* An empty cell between every two is only wide spacing. */
static void drop_spacing(Row *row) {
    if (row->count < 5 || row->count % 2 == 0 || row->count > LONGEST_ROW)
        return;
    for (int index = 1; index < row->count; index += 2) {
        if (row->cells[index].value != CELL_EMPTY)
            return;
    }
    row->count = row->count / 2 + 1;
    for (int index = 1; index < row->count; index++)
        row->cells[index] = row->cells[2 * index];
}

/* Spreads out a packed board that has an id before it or a length after it. */
static void unpack_board(Splitter *splitter) {
    Row *row = &splitter->row;
    int digits = splitter->board.packed_count, first = splitter->board_index, after = row->count - first - 1;
    if ((digits != 9 && digits != 16) || first > 1 || after > 1 || row->count == 1)
        return;
    Cell board = row->cells[first], length = row->cells[row->count - 1];
    if (after && (length.value < 0 || length.value > MOST_CELLS))
        return;
    for (int index = 0; index < digits; index++) {
        board.value = row_value(&splitter->board, true, index, digits == 9);
        board.joint = JOINT_SPACE;
        row->cells[first + index] = board;
    }
    row->cells[first + digits] = length;
    row->count = first + digits + after;
    if (!first && !row->size.rows) {
        row->size = digits == 9 ? (Shape){3, 3} : (Shape){4, 4};
        row->has_prefix = true;
    }
}

static void end_row(Splitter *splitter, Line *line) {
    Row *row = &splitter->row;
    if (row->count) {
        row->empty_after = splitter->separators;
        if (row->count > 1 && (row->count < 3 || row->packed_count != row->count * row->count))
            row->packed_count = 0;
        drop_spacing(row);
        unpack_board(splitter);
        grouper_add(splitter->grouper, row);
        line->rows++;
    }
    start_row(splitter);
}

static bool has_blank(const Row *row) {
    for (int index = 0; index < row->count; index++) {
        if (row->cells[index].value == 0)
            return true;
    }
    return false;
}

/* A slash, or a semicolon among commas. Alone at the end of a line it begins no group, since rows may follow. */
static void take_row_mark(Splitter *splitter, Line *line) {
    if (splitter->depth > 1) {
        take_separator(splitter);
        return;
    }
    Row *row = &splitter->row;
    if (row->count && (splitter->depth || skip_classes(line->at, line->end, PUNCTUATION) < line->end))
        grouper_begin(splitter->grouper, false);
    else
        row->is_only_row = line->at[-1] == '/' && row->count <= LONGEST_SIDE && has_blank(row);
    end_row(splitter, line);
}

/* ---- Brackets ---- */

/* Takes the [] or [ ] that some programs draw for the blank, if it stands among plain cells. */
static bool take_drawn_blank(Splitter *splitter, Line *line) {
    const char *opener = line->at - 1, *closer = skip_classes(line->at, line->end, SPACE);
    if (splitter->open || closer == line->end || class_of(*closer) != CLOSER ||
        (opener > line->start && !class_of(opener[-1])))
        return false;
    const char *next = skip_classes(closer + 1, line->end, WHITE | COMMA);
    if (!splitter->row.count && (next == line->end || !is_digit(*next)))
        return false;
    splitter->row.line = splitter->line;
    splitter->row.packed_count = 0;
    line->at = closer + 1;
    add_cell(splitter, 0, opener - line->start, line->at - line->start);
    splitter->joint = JOINT_SPACE;
    splitter->separators = 0;
    return true;
}

static bool take_opener(Splitter *splitter, Line *line) {
    if (splitter->open == DEEPEST_BRACKETS) {
        grouper_abandon(splitter->grouper, splitter->line, "brackets are nested more than 32 deep");
        return false;
    }
    bool call = line->at - line->start >= 2 && !class_of(line->at[-2]) && !is_digit(line->at[-2]) &&
                line->at[-1] == '(' && class_after(line->at, line->end, WHITE) == OPENER;
    if (!splitter->open++)
        splitter->open_line = splitter->line;
    splitter->calls = splitter->calls << 1 | call;
    if (call)
        return true;
    if (splitter->depth++)
        grouper_begin(splitter->grouper, true);
    end_row(splitter, line);
    splitter->innermost = true;
    return true;
}

static void take_closer(Splitter *splitter, Line *line) {
    if (!splitter->open)
        return;
    bool call = splitter->calls & 1;
    splitter->open--;
    splitter->calls >>= 1;
    if (call)
        return;
    end_row(splitter, line);
    if (splitter->innermost)
        splitter->row_depth = splitter->depth;
    if (!--splitter->depth)
        splitter->row_depth = 0;
    if (!splitter->innermost || (!splitter->depth && splitter->grouper->group != GROUP_NONE))
        grouper_end(splitter->grouper);
    splitter->innermost = false;
    line->closed = true;
}

static void refuse_open_bracket(Splitter *splitter) {
    grouper_fail(splitter->grouper, splitter->open_line, "a bracket is not closed");
    forget_brackets(splitter);
}

/* Whether a line cannot go on from the open brackets, so that a lost bracket does not swallow the rest. */
static bool starts_afresh(const Splitter *splitter, Span text) {
    const char *first = skip_classes(text.start, text.end, WHITE);
    if (splitter->goes_on || first == text.end || class_of(*first) & (CLOSER | COMMA | SEMICOLON))
        return false;
    int openers = 0;
    for (const char *at = first; class_after(at, text.end, WHITE) == OPENER; openers++)
        at = skip_classes(at, text.end, WHITE) + 1;
    if (!splitter->innermost)
        return splitter->depth + openers > splitter->row_depth || (!openers && first == text.start);
    bool whole_row = splitter->row.count >= 9 || splitter->grouper->group != GROUP_NONE;
    return openers || (first == text.start && (whole_row || memchr(first, '/', text.end - first)));
}

/* ---- Lines ---- */

static bool take_punctuation(Splitter *splitter, Line *line) {
    switch (class_of(*line->at++)) {
    case TAB:
        /* Beside other separators, and in brackets, tabs only lay the text out. */
        if (!(line->classes & (COMMA | SEMICOLON | BAR)) && !splitter->open)
            take_separator(splitter);
        break;
    case SEMICOLON:
        if (line->classes & COMMA)
            take_row_mark(splitter, line);
        else
            take_separator(splitter);
        break;
    case COMMA:
    case BAR:
        take_separator(splitter);
        break;
    case SLASH:
        take_row_mark(splitter, line);
        break;
    case OPENER:
        return take_drawn_blank(splitter, line) || take_opener(splitter, line);
    case CLOSER:
        take_closer(splitter, line);
        break;
    default:
        break;
    }
    return true;
}

static void end_line(Splitter *splitter, Line *line) {
    if (splitter->open) {
        const char *last = trimmed_end(line->start, line->end);
        if (last > line->start)
            splitter->goes_on = class_of(last[-1]) & (COMMA | SEMICOLON | SLASH | OPENER | COLON);
        if (splitter->depth == 1)
            splitter->joint = JOINT_LINE;
        return;
    }
    /* A lone number after a list is its length, not a header for the next. */
    if (line->closed && splitter->row.count == 1 && splitter->row.cells->value > 0)
        start_row(splitter);
    end_row(splitter, line);
    if (!line->rows)
        grouper_skip(splitter->grouper);
    else if (splitter->grouper->group != GROUP_NONE || line->rows > 1)
        grouper_end(splitter->grouper);
}

/* A string in a list, such as "1 2/3 0", is read like a line of its own. It holds no brackets. */
static void take_string(Splitter *splitter, const Line *outer, Span text) {
    int depth = splitter->depth, open = splitter->open;
    splitter->depth = splitter->open = 0;
    start_row(splitter);
    Line line = {.start = outer->start, .at = text.start, .end = text.end};
    for (const char *at = text.start; at < text.end; at++)
        line.classes |= class_of(*at);
    while (line.at < line.end) {
        if (class_of(*line.at))
            take_punctuation(splitter, &line);
        else
            take_token(splitter, &line);
    }
    end_line(splitter, &line);
    splitter->depth = depth;
    splitter->open = open;
}

/* Takes the token, string or mark at the front of the line. False if brackets nest too deep. */
static bool take_next(Splitter *splitter, Line *line) {
    if (!class_of(*line->at)) {
        take_token(splitter, line);
        return true;
    }
    bool between_rows = splitter->open && !splitter->row.count && splitter->grouper->group == GROUP_NONE;
    Span text = between_rows ? quoted_position(line->at, line->end) : (Span){line->at, line->at};
    if (text.start == text.end)
        return take_punctuation(splitter, line);
    take_string(splitter, line, text);
    line->at = text.end + 1;
    return true;
}

bool splitter_take(Splitter *splitter, Span text, uint64_t number) {
    splitter->line = number;
    if (splitter->open && starts_afresh(splitter, text))
        refuse_open_bracket(splitter);
    Line line = {.start = text.start};
    bool plain = true;
    for (const char *at = text.start; at < text.end; at++) {
        line.classes |= class_of(*at);
        plain &= class_of(*at) || is_digit(*at);
    }
    if (!plain && !splitter->open) {
        Prose prose = find_prose(text);
        if (prose.title && !grouper_expects(splitter->grouper, prose.cells, prose.packed)) {
            grouper_skip(splitter->grouper);
            return true;
        }
        text = unbullet(prose.rest);
    }
    if (line.classes & BAR)
        text = unframe(text);
    line.end = text.end;
    for (line.at = text.start; line.at < line.end;) {
        if (*line.at == ' ')
            line.at++;
        else if (!take_next(splitter, &line))
            return false;
    }
    end_line(splitter, &line);
    return true;
}

void splitter_finish(Splitter *splitter) {
    if (splitter->open)
        refuse_open_bracket(splitter);
    grouper_finish(splitter->grouper);
}
