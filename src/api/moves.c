/* Moves: played, written and read. */
#include <stdlib.h>
#include <string.h>

#include "src/api/solver.h"
#include "src/text/notation.h"

_Static_assert((int)NOTATION_NUMBERS == (int)SLIDESTAR_NOTATION_NUMBERS, "the notations are the public ones");

slidestar_status slidestar_play(const slidestar_solver *solver, const slidestar_position *position, const char *moves,
                                uint16_t *tiles, size_t *played, slidestar_error *error) {
    if (played)
        *played = 0;
    if (!solver || !position || !moves || !tiles)
        return FAIL_NULL(error);
    Error cause;
    Puzzle *puzzle = solver_puzzle_of(solver, position, &cause);
    if (!puzzle)
        return api_fail(&cause, error);
    memmove(tiles, position->tiles, puzzle->cells * sizeof *tiles);
    size_t count;
    bool is_legal = play_letters(puzzle, tiles, moves, &count, &cause) &&
                    (!moves[count] || FAIL(&cause, ERROR_ILLEGAL_MOVE, "move %zu (%c) takes the blank off the board",
                                           count + 1, moves[count]));
    free(puzzle);
    if (played)
        *played = count;
    return is_legal ? SLIDESTAR_OK : api_fail(&cause, error);
}

typedef char *Translator(const Puzzle *puzzle, const Tile *tiles, const char *text, Notation notation, Error *error);

static slidestar_status translate(Translator *translator, const slidestar_solver *solver,
                                  const slidestar_position *position, const char *from, slidestar_notation notation,
                                  char **to, slidestar_error *error) {
    Error cause;
    if ((unsigned)notation > SLIDESTAR_NOTATION_NUMBERS) {
        error_format(&cause, ERROR_ARGUMENT, "there is no notation %d", (int)notation);
        return api_fail(&cause, error);
    }
    Puzzle *puzzle = solver_puzzle_of(solver, position, &cause);
    if (puzzle)
        *to = translator(puzzle, position->tiles, from, (Notation)notation, &cause);
    free(puzzle);
    return *to ? SLIDESTAR_OK : api_fail(&cause, error);
}

slidestar_status slidestar_format_moves(const slidestar_solver *solver, const slidestar_position *position,
                                        const char *moves, slidestar_notation notation, char **text,
                                        slidestar_error *error) {
    if (text)
        *text = NULL;
    if (!solver || !position || !moves || !text)
        return FAIL_NULL(error);
    return translate(solver->is_multi_tile ? format_runs : format_moves, solver, position, moves, notation, text,
                     error);
}

slidestar_status slidestar_parse_moves(const slidestar_solver *solver, const slidestar_position *position,
                                       const char *text, slidestar_notation notation, char **moves,
                                       slidestar_error *error) {
    if (moves)
        *moves = NULL;
    if (!solver || !position || !text || !moves)
        return FAIL_NULL(error);
    return translate(solver->is_multi_tile ? parse_runs : parse_moves, solver, position, text, notation, moves, error);
}
