/* Feeds arbitrary bytes to the readers of positions and of moves. The first byte chooses the settings. */
#include <assert.h>

#include "src/text/notation.h"
#include "tests/text/transcript.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Shape size;
    uint64_t lines, last_line;
    FILE *boards; /* those of two or more rows, one a line */
} Bounds;

static void assert_printable(const char *message) {
    assert(*message);
    for (; *message; message++)
        assert((unsigned char)*message >= ' ');
}

/* A position is a permutation of the size asked for. */
static void check_entry(void *context, const slidestar_entry *entry) {
    Bounds *bounds = context;
    assert(entry->line >= 1 && entry->line <= bounds->lines);
    if (entry->error) {
        assert_printable(entry->error);
        return;
    }
    assert(entry->line >= bounds->last_line);
    bounds->last_line = entry->line;
    const slidestar_position *position = &entry->position;
    Error error;
    assert(position_validate(position->rows, position->columns, position->tiles, &error));
    assert(!bounds->size.rows || shape_equals(bounds->size, position->rows, position->columns));
    assert(!entry->id || (*entry->id && !entry->id[strspn(entry->id, "0123456789")]));
    if (position->rows > 1) {
        char *text = format_position(position->rows, position->columns, position->tiles, &error);
        fprintf(bounds->boards, "%s\n", text);
        free(text);
    }
}

/* Positions read back from their own text, and the cuts in the input change nothing. */
static void check_positions(const char *text, size_t length, uint8_t settings) {
    static const Shape sizes[8] = {[4] = {2, 2}, {3, 3}, {2, 3}, {3, 1}};
    Feeding feeding = {.size = sizes[settings >> 1 & 7], .typed = settings & 1};
    char *boards;
    size_t boards_length;
    Bounds bounds = {.size = feeding.size, .lines = 1, .boards = open_memstream(&boards, &boards_length)};
    for (size_t index = 0; index < length; index++)
        bounds.lines += text[index] == '\n' || text[index] == '\r';
    feed_text(text, length, feeding, check_entry, &bounds);
    fclose(bounds.boards);
    if (boards_length) {
        char *again = transcript_of(boards, boards_length, (Feeding){0});
        assert(strcmp(again, boards) == 0);
        free(again);
    }
    free(boards);

    char *whole = transcript_of(text, length, feeding);
    feeding.piece = 1 + (settings >> 4);
    char *in_pieces = transcript_of(text, length, feeding);
    assert(strcmp(whole, in_pieces) == 0);
    free(in_pieces);
    free(whole);
}

/* Moves can be written exactly if they can be played, and then read back the same. */
static void check_moves(const Puzzle *puzzle, const char *text, Notation notation) {
    Error error;
    char *moves = parse_moves(puzzle, puzzle->goal, text, notation, &error);
    if (!moves) {
        assert_printable(error.message);
        return;
    }
    /* Huge counts only slow the run down. */
    if (strlen(moves) > 10000)
        moves[10000] = '\0';
    Tile tiles[12];
    size_t played;
    memcpy(tiles, puzzle->goal, sizeof tiles);
    assert(play_letters(puzzle, tiles, moves, &played, &error));
    assert(position_validate(puzzle->rows, puzzle->columns, tiles, &error));
    assert(notation != NOTATION_NUMBERS || !moves[played]);
    char *written = format_moves(puzzle, puzzle->goal, moves, notation, &error);
    assert(!written == !!moves[played]);
    if (written) {
        char *again = parse_moves(puzzle, puzzle->goal, written, notation, &error);
        assert(again && strcmp(again, moves) == 0);
        free(again);
    }
    free(written);
    free(moves);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    const char *bytes = (const char *)data + 1;
    check_positions(bytes, size - 1, *data);

    Tile goal[12];
    goal_fill(GOAL_SPIRAL, 3, 4, goal);
    Puzzle *puzzle = puzzle_new(3, 4, *data & WRAP_BOTH, goal);
    char *text = strndup(bytes, size - 1);
    for (Notation notation = NOTATION_BLANK; notation <= NOTATION_NUMBERS; notation++)
        check_moves(puzzle, text, notation);
    free(text);
    free(puzzle);
    return 0;
}
