#include "src/text/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/text/characters.h"
#include "src/text/token.h"

/* A tile's number or a move's word, and a separator. */
enum { TILE_WIDTH = 6 };

static const char *const move_words[MOVE_COUNT] = {"up", "left", "right", "down"};

/* The tile with this number on it, or 0. */
static size_t numbered_tile(slidestar_numbering numbering, size_t number) {
    bool is_skipped = numbering.blank >= numbering.first;
    if (is_skipped && number == (size_t)numbering.blank)
        return 0;
    return number + 1 - numbering.first - (is_skipped && number > (size_t)numbering.blank);
}

static char *new_text(size_t length, Error *error) {
    char *text = malloc(length + 1);
    if (!text)
        error_no_memory(error);
    return text;
}

/* Several times faster than sprintf, which shows when a million positions stream through. */
static char *write_number(char *at, size_t number) {
    if (number >= 10)
        at = write_number(at, number / 10);
    *at = '0' + number % 10;
    return at + 1;
}

char *format_position(int rows, int columns, const Tile *tiles, Error *error) {
    char *text = new_text((size_t)rows * columns * TILE_WIDTH, error), *at = text;
    if (!text)
        return NULL;
    for (int cell = 0; cell < rows * columns; cell++) {
        if (cell)
            *at++ = cell % columns ? ' ' : '/';
        at = write_number(at, tiles[cell]);
    }
    *at = '\0';
    return text;
}

/* ---- Playing ---- */

/* MOVE_COUNT if the letter, in either case, is no move's. */
static Move move_of(char letter) {
    Move move = 0;
    while (move < MOVE_COUNT && lower_case(MOVE_LETTERS[move]) != lower_case(letter))
        move++;
    return move;
}

/* Returns the tile that moved, or 0 if the move is illegal. */
static Tile slide(const Puzzle *puzzle, Tile *tiles, int *blank, Move move) {
    int next = puzzle->neighbour[*blank][move];
    if (next == NO_CELL)
        return 0;
    Tile tile = tiles[*blank] = tiles[next];
    tiles[next] = 0;
    *blank = next;
    return tile;
}

/* Spaces, no-break ones too, line ends, and the punctuation of lists. */
static size_t separator_length(const char *at) {
    if (*at && strchr(" \t\r\n,;\"'[]", *at))
        return 1;
    return strncmp(at, "\u00a0", 2) == 0 ? 2 : strncmp(at, "\ufeff", 3) == 0 ? 3 : 0;
}

/* Names the move that begins at `at`, as far as it is ASCII: the rest may not be UTF-8. */
static bool refuse_move(const char *at, size_t index, const char *expected, Error *error) {
    Span token = {at, at};
    while (*token.end > 0 && *token.end < 0x7f && (token.end == at || !separator_length(token.end)))
        token.end++;
    char excerpt[EXCERPT_SIZE];
    token_excerpt(token, excerpt);
    return FAIL(error, SLIDESTAR_BAD_INPUT, "move %zu: expected %s, not '%s'", index + 1, expected,
                *excerpt ? excerpt : "?");
}

static bool check_letters(const char *moves, Error *error) {
    size_t count = strspn(moves, MOVE_LETTERS);
    return !moves[count] || refuse_move(moves + count, count, "U, D, L or R", error);
}

static bool refuse_illegal(const char *moves, size_t index, Error *error) {
    return FAIL(error, SLIDESTAR_ILLEGAL_MOVE, "move %zu (%c) takes the blank off the board", index + 1, moves[index]);
}

bool play_letters(const Puzzle *puzzle, Tile *tiles, const char *moves, size_t *played, Error *error) {
    *played = 0;
    if (!check_letters(moves, error))
        return false;
    int blank = position_blank(tiles);
    while (moves[*played] && slide(puzzle, tiles, &blank, move_of(moves[*played])))
        ++*played;
    return !moves[*played] || refuse_illegal(moves, *played, error);
}

bool cost_of_letters(const Rules *rules, const Puzzle *puzzle, const Tile *start, const char *moves, double *cost,
                     Error *error) {
    if (!check_letters(moves, error))
        return false;
    Tile board[MAX_CELLS];
    memcpy(board, start, puzzle->cells * sizeof *board);
    int blank = position_blank(board);
    *cost = 0;
    for (size_t index = 0; moves[index]; index++) {
        Tile tile = slide(puzzle, board, &blank, move_of(moves[index]));
        if (!tile)
            return refuse_illegal(moves, index, error);
        if (!puzzle->is_multi_tile || index == 0 || moves[index] != moves[index - 1])
            *cost += rules_tile_cost(rules, puzzle->cells, tile);
    }
    return true;
}

/* ---- Writing moves ---- */

static char *write_runs(char *at, const char *moves, bool opposite) {
    while (*moves) {
        size_t run = strspn(moves, (char[]){*moves, '\0'});
        *at++ = MOVE_LETTERS[opposite ? move_opposite(move_of(*moves)) : move_of(*moves)];
        if (run > 1)
            at = write_number(at, run);
        moves += run;
    }
    return at;
}

static char *write_words(char *at, const char *moves, bool by_runs) {
    for (const char *move = moves; *move;) {
        size_t run = by_runs ? strspn(move, (char[]){*move, '\0'}) : 1;
        at += sprintf(at, "%s%s", move > moves ? " " : "", move_words[move_of(*move)]);
        if (run > 1)
            at = write_number(at, run);
        move += run;
    }
    return at;
}

char *format_moves(const Wording *wording, const char *moves, Error *error) {
    if (!check_letters(moves, error))
        return NULL;
    size_t count = strlen(moves);
    bool as_numbers = wording->notation == NOTATION_NUMBERS, opposite = wording->notation == NOTATION_TILE;
    bool as_words = wording->notation == NOTATION_WORDS;
    const Labels *labels = wording->rules.labels;
    size_t width = as_numbers && labels ? MAX_LABEL_BYTES + 1 : as_numbers || as_words ? TILE_WIDTH : 1;
    char *text = new_text(count * width, error), *at = text;
    if (!text)
        return NULL;
    Tile board[MAX_CELLS];
    memcpy(board, wording->tiles, wording->puzzle->cells * sizeof *board);
    int blank = position_blank(board);
    for (size_t index = 0; index < count; index++) {
        Tile tile = slide(wording->puzzle, board, &blank, move_of(moves[index]));
        if (!tile) {
            refuse_illegal(moves, index, error);
            free(text);
            return NULL;
        }
        if (!as_numbers || (wording->by_runs && moves[index + 1] == moves[index]))
            continue;
        if (at > text)
            *at++ = ' ';
        if (labels)
            at += sprintf(at, "%s", labels->by_tile[tile].text);
        else
            at = write_number(at, tile_number(wording->rules.numbering, tile));
    }
    if (as_words)
        at = write_words(at, moves, wording->by_runs);
    else if (!as_numbers)
        at = opposite || wording->by_runs ? write_runs(at, moves, opposite) : at + sprintf(at, "%s", moves);
    *at = '\0';
    return text;
}

/* ---- Reading moves ---- */

/* Passes over separators and comments. */
static const char *next_move(const char *at) {
    for (size_t length; (length = *at == '#' ? strcspn(at, "\r\n") : separator_length(at));)
        at += length;
    return at;
}

/* Reads the digits at `at`; a number beyond MAX_MOVES is only sure to stay beyond it. */
static size_t read_number(const char **at) {
    size_t number = 0;
    for (; is_digit(**at); ++*at)
        number = number > MAX_MOVES ? number : number * 10 + (**at - '0');
    return number;
}

/* The moves that have been read so far. */
typedef struct {
    char *letters; /* NULL to count them only */
    size_t count;
} MoveBuffer;

static bool add_run(MoveBuffer *moves, Move move, size_t run, Error *error) {
    if (moves->count + run > MAX_MOVES)
        return FAIL(error, SLIDESTAR_BAD_INPUT, "there are more than %d moves", MAX_MOVES);
    if (moves->letters)
        memset(moves->letters + moves->count, MOVE_LETTERS[move], run);
    moves->count += run;
    return true;
}

/* Reads a move's letter or its word; MOVE_COUNT if there is neither. No word is also a string of moves' letters. */
static Move read_move(const char **at) {
    Move move = move_of(**at);
    size_t length = move < MOVE_COUNT ? strlen(move_words[move]) : 0;
    bool is_word =
        length && strnlen(*at, length) == length && token_spells((Span){*at, *at + length}, move_words[move]);
    *at += is_word ? length : 1;
    return move;
}

static bool read_letters(const char *text, bool opposite, MoveBuffer *moves, Error *error) {
    for (const char *at = next_move(text); *at; at = next_move(at)) {
        const char *start = at;
        Move move = read_move(&at);
        size_t run = is_digit(*at) ? read_number(&at) : 1;
        if (move == MOVE_COUNT && is_digit(*start))
            return refuse_move(start, moves->count, "U, D, L or R (tile numbers need --notation numbers)", error);
        if (move == MOVE_COUNT || !run)
            return refuse_move(start, moves->count, run ? "U, D, L or R" : "a count of 1 or more", error);
        if (!add_run(moves, opposite ? move_opposite(move) : move, run, error))
            return false;
    }
    return true;
}

/* Finds the move that takes the blank to a tile, at most `max_reach` cells away. Returns its reach, or 0. */
static int reach_tile(const Puzzle *puzzle, const Tile *tiles, int blank, size_t tile, int max_reach, Move *move) {
    for (*move = 0; *move < MOVE_COUNT; ++*move) {
        int cell = blank;
        for (int reach = 1; reach <= max_reach && (cell = puzzle->neighbour[cell][*move]) != NO_CELL; reach++) {
            if (tiles[cell] == tile)
                return reach;
        }
    }
    return 0;
}

static bool read_numbers(const Wording *wording, const char *text, const char **rest, MoveBuffer *moves, Error *error) {
    const Puzzle *puzzle = wording->puzzle;
    Tile board[MAX_CELLS];
    memcpy(board, wording->tiles, puzzle->cells * sizeof *board);
    int blank = position_blank(board);
    size_t index = 0;
    for (const char *at = next_move(text); *at; at = next_move(at), index++) {
        const char *start = at;
        size_t number = read_number(&at), tile = numbered_tile(wording->rules.numbering, number);
        bool is_number = !*at || next_move(at) > at, is_tile = tile && tile < (size_t)puzzle->cells;
        Move move;
        int reach = is_tile ? reach_tile(puzzle, board, blank, tile, wording->by_runs ? MAX_SIDE : 1, &move) : 0;
        if (is_number && !reach && rest) {
            *rest = start;
            break;
        }
        if (!is_number || !is_tile)
            return refuse_move(start, index, "the number of a tile", error);
        if (!reach)
            return FAIL(error, SLIDESTAR_ILLEGAL_MOVE, "move %zu: tile %zu is not %s the blank", index + 1, number,
                        wording->by_runs ? "in line with" : "next to");
        if (!add_run(moves, move, reach, error))
            return false;
        while (reach--)
            slide(puzzle, board, &blank, move);
    }
    return true;
}

/* Finds the tiles with one label that a move can push. Returns their number, and the last one's move and reach. */
static int reach_label(const Wording *wording, const Tile *tiles, int blank, int lowest, Move *move, int *reach) {
    const Puzzle *labelled = wording->rules.labels->puzzle;
    int count = 0;
    for (int tile = lowest; tile < labelled->cells; tile++) {
        Move way;
        int steps = puzzle_class(labelled, tile) == lowest
                        ? reach_tile(wording->puzzle, tiles, blank, tile, wording->by_runs ? MAX_SIDE : 1, &way)
                        : 0;
        if (steps) {
            count++;
            *move = way;
            *reach = steps;
        }
    }
    return count;
}

static bool read_labels(const Wording *wording, const char *text, const char **rest, MoveBuffer *moves, Error *error) {
    const Labels *labels = wording->rules.labels;
    Tile board[MAX_CELLS];
    memcpy(board, wording->tiles, wording->puzzle->cells * sizeof *board);
    int blank = position_blank(board);
    for (size_t index = 0;; index++) {
        while (labels->uses['#'] && separator_length(text))
            text += separator_length(text);
        Span word = {.start = labels->uses['#'] ? text : next_move(text)};
        for (word.end = word.start; *word.end && !separator_length(word.end);)
            word.end++;
        if (word.start == word.end)
            return true;
        int lowest = labels_find(labels, word), reach = 0;
        Move move = 0;
        if (lowest <= 0)
            return refuse_move(word.start, index, "the label of a tile", error);
        int count = reach_label(wording, board, blank, lowest, &move, &reach);
        if (count == 0 && rest) {
            *rest = word.start;
            return true;
        }
        if (count != 1) {
            return FAIL(error, count ? SLIDESTAR_BAD_INPUT : SLIDESTAR_ILLEGAL_MOVE, "move %zu: %s '%s' can move%s",
                        index + 1, count ? "more than one" : "no", labels->by_tile[lowest].text,
                        count ? "; say which way with U, D, L and R" : "");
        }
        if (!add_run(moves, move, reach, error))
            return false;
        while (reach--)
            slide(wording->puzzle, board, &blank, move);
        text = word.end;
    }
}

static bool read_moves(const Wording *wording, const char *text, const char **rest, MoveBuffer *moves, Error *error) {
    if (wording->notation == NOTATION_NUMBERS && wording->rules.labels)
        return read_labels(wording, text, rest, moves, error);
    if (wording->notation == NOTATION_NUMBERS)
        return read_numbers(wording, text, rest, moves, error);
    return read_letters(text, wording->notation == NOTATION_TILE, moves, error);
}

/* The first pass counts, and finds any fault. */
char *parse_moves(const Wording *wording, const char *text, const char **rest, Error *error) {
    if (rest)
        *rest = strchr(text, '\0');
    MoveBuffer counted = {0};
    char *letters = read_moves(wording, text, rest, &counted, error) ? new_text(counted.count, error) : NULL;
    if (letters) {
        read_moves(wording, text, rest, &(MoveBuffer){.letters = letters}, error);
        letters[counted.count] = '\0';
    }
    return letters;
}

const char *notation_meaning(Notation notation) {
    static const char *const meanings[] = {
        [NOTATION_BLANK] = "U, D, L and R say where the blank goes",
        [NOTATION_TILE] = "U, D, L and R say where the tile goes",
        [NOTATION_NUMBERS] = "the numbers are the tiles that move",
        [NOTATION_WORDS] = "the words say where the blank goes",
    };
    return meanings[notation];
}

static bool begins_with_word(const char *text) {
    const char *word = move_words[move_of(*text)];
    while (*word && lower_case(*text) == *word)
        text++, word++;
    return !*word;
}

Notation guess_notation(const char *text) {
    bool has_digits = false;
    for (; *text; text += *text == '#' ? strcspn(text, "\r\n") : 1) {
        if (move_of(*text) != MOVE_COUNT)
            return begins_with_word(text) ? NOTATION_WORDS : NOTATION_BLANK;
        has_digits |= is_digit(*text);
    }
    return has_digits ? NOTATION_NUMBERS : NOTATION_BLANK;
}

size_t first_move_letters(const char *moves, bool by_runs) {
    return by_runs ? strspn(moves, (char[]){*moves, '\0'}) : *moves != '\0';
}

TileLabel name_direction(Notation notation, char letter, size_t reach) {
    Move move = notation == NOTATION_TILE ? move_opposite(move_of(letter)) : move_of(letter);
    TileLabel name;
    snprintf(name.text, sizeof name.text, reach > 1 ? "%s%zu" : "%s",
             notation == NOTATION_WORDS ? move_words[move] : (char[]){MOVE_LETTERS[move], '\0'}, reach);
    return name;
}
