#include "src/text/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/text/token.h"

/* Four digits and a separator. */
enum { TILE_WIDTH = 5 };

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
    tiles[ *blank = next] = 0;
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
    return FAIL(error, ERROR_INPUT, "move %zu: expected %s, not '%s'", index + 1, expected, *excerpt ? excerpt : "?");
}

static bool check_letters(const char *moves, Error *error) {
    size_t count = strspn(moves, MOVE_LETTERS);
    return !moves[count] || refuse_move(moves + count, count, "U, D, L or R", error);
}

bool play_letters(const Puzzle *puzzle, Tile *tiles, const char *moves, size_t *played, Error *error) {
    *played = 0;
    if (!check_letters(moves, error))
        return false;
    int blank = position_blank(tiles);
    while (moves[*played] && slide(puzzle, tiles, &blank, move_of(moves[*played])))
        ++*played;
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

static char *write_moves(const Puzzle *puzzle, const Tile *tiles, const char *moves, Notation notation, bool by_runs,
                         Error *error) {
    if (!check_letters(moves, error))
        return NULL;
    size_t count = strlen(moves);
    char *text = new_text(count * (notation == NOTATION_NUMBERS ? TILE_WIDTH : 1), error), *at = text;
    if (!text)
        return NULL;
    Tile board[MOST_CELLS];
    memcpy(board, tiles, puzzle->cells * sizeof *tiles);
    int blank = position_blank(tiles);
    for (size_t index = 0; index < count; index++) {
        Tile tile = slide(puzzle, board, &blank, move_of(moves[index]));
        if (!tile) {
            error_format(error, ERROR_ILLEGAL_MOVE, "move %zu (%c) takes the blank off the board", index + 1,
                         moves[index]);
            free(text);
            return NULL;
        }
        if (notation != NOTATION_NUMBERS || (by_runs && moves[index + 1] == moves[index]))
            continue;
        if (at > text)
            *at++ = ' ';
        at = write_number(at, tile);
    }
    if (notation != NOTATION_NUMBERS)
        at =
            notation == NOTATION_TILE || by_runs ? write_runs(at, moves, notation == NOTATION_TILE) : stpcpy(at, moves);
    *at = '\0';
    return text;
}

char *format_moves(const Puzzle *puzzle, const Tile *tiles, const char *moves, Notation notation, Error *error) {
    return write_moves(puzzle, tiles, moves, notation, false, error);
}

char *format_runs(const Puzzle *puzzle, const Tile *tiles, const char *moves, Notation notation, Error *error) {
    return write_moves(puzzle, tiles, moves, notation, true, error);
}

/* ---- Reading moves ---- */

/* Passes over separators and comments. */
static const char *next_move(const char *at) {
    for (size_t length; (length = *at == '#' ? strcspn(at, "\r\n") : separator_length(at));)
        at += length;
    return at;
}

/* Reads the digits at `at`; a number beyond MOST_MOVES is only sure to stay beyond it. */
static size_t read_number(const char **at) {
    size_t number = 0;
    for (; is_digit(**at); ++*at)
        number = number > MOST_MOVES ? number : number * 10 + (**at - '0');
    return number;
}

/* Counts the moves, and writes them too if `moves` is not NULL. */
static bool read_letters(const char *text, bool opposite, char *moves, size_t *count, Error *error) {
    *count = 0;
    for (const char *at = next_move(text); *at; at = next_move(at)) {
        const char *start = at;
        Move move = move_of(*at++);
        size_t run = is_digit(*at) ? read_number(&at) : 1;
        if (move == MOVE_COUNT && is_digit(*start))
            return refuse_move(start, *count, "U, D, L or R (tile numbers need --notation numbers)", error);
        if (move == MOVE_COUNT || !run)
            return refuse_move(start, *count, run ? "U, D, L or R" : "a count of 1 or more", error);
        if (*count + run > MOST_MOVES)
            return FAIL(error, ERROR_INPUT, "there are more than %d moves", MOST_MOVES);
        if (moves)
            memset(moves + *count, MOVE_LETTERS[opposite ? move_opposite(move) : move], run);
        *count += run;
    }
    return true;
}

/* Finds the move that takes the blank to a tile, at most `most_reach` cells away. Returns its reach, or 0. */
static int reach_tile(const Puzzle *puzzle, const Tile *tiles, int blank, size_t tile, int most_reach, Move *move) {
    for (*move = 0; *move < MOVE_COUNT; ++*move) {
        int cell = blank;
        for (int reach = 1; reach <= most_reach && (cell = puzzle->neighbour[cell][*move]) != NO_CELL; reach++) {
            if (tiles[cell] == tile)
                return reach;
        }
    }
    return 0;
}

/* As read_letters. */
static bool read_numbers(const Puzzle *puzzle, const Tile *tiles, const char *text, bool by_runs, char *moves,
                         size_t *count, Error *error) {
    Tile board[MOST_CELLS];
    memcpy(board, tiles, puzzle->cells * sizeof *tiles);
    int blank = position_blank(tiles);
    size_t index = *count = 0;
    for (const char *at = next_move(text); *at; at = next_move(at), index++) {
        const char *start = at;
        size_t tile = read_number(&at);
        if (!tile || tile >= (size_t)puzzle->cells || (*at && next_move(at) == at))
            return refuse_move(start, index, "the number of a tile", error);
        Move move;
        int reach = reach_tile(puzzle, board, blank, tile, by_runs ? LONGEST_SIDE : 1, &move);
        if (!reach)
            return FAIL(error, ERROR_ILLEGAL_MOVE, "move %zu: tile %zu is not %s the blank", index + 1, tile,
                        by_runs ? "in line with" : "next to");
        if (*count + reach > MOST_MOVES)
            return FAIL(error, ERROR_INPUT, "there are more than %d moves", MOST_MOVES);
        if (moves)
            memset(moves + *count, MOVE_LETTERS[move], reach);
        for (*count += reach; reach > 0; reach--)
            slide(puzzle, board, &blank, move);
    }
    return true;
}

/* The first pass only counts. */
static char *read_moves(const Puzzle *puzzle, const Tile *tiles, const char *text, Notation notation, bool by_runs,
                        Error *error) {
    for (char *moves = NULL;;) {
        size_t count;
        if (notation == NOTATION_NUMBERS ? !read_numbers(puzzle, tiles, text, by_runs, moves, &count, error)
                                         : !read_letters(text, notation == NOTATION_TILE, moves, &count, error)) {
            free(moves);
            return NULL;
        }
        if (moves) {
            moves[count] = '\0';
            return moves;
        }
        if (!(moves = new_text(count, error)))
            return NULL;
    }
}

char *parse_moves(const Puzzle *puzzle, const Tile *tiles, const char *text, Notation notation, Error *error) {
    return read_moves(puzzle, tiles, text, notation, false, error);
}

char *parse_runs(const Puzzle *puzzle, const Tile *tiles, const char *text, Notation notation, Error *error) {
    return read_moves(puzzle, tiles, text, notation, true, error);
}
