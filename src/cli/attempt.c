#include "src/cli/attempt.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

slidestar_notation guess_notation(const char *text) {
    bool has_digits = false;
    for (; *text; text += *text == '#' ? strcspn(text, "\r\n") : 1) {
        if (strchr("UDLRudlr", *text))
            return SLIDESTAR_NOTATION_BLANK;
        has_digits |= isdigit((unsigned char)*text) != 0;
    }
    return has_digits ? SLIDESTAR_NOTATION_NUMBERS : SLIDESTAR_NOTATION_BLANK;
}

/* Moves `size` back, if it cuts a number or a UTF-8 character in two. */
static size_t whole_numbers(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    while (size > 0 && ((bytes[size] & 0xc0) == 0x80 || (isdigit(bytes[size]) && isdigit(bytes[size - 1]))))
        size--;
    return size;
}

static slidestar_status parse_numbers(const slidestar_solver *solver, const slidestar_position *position, char *text,
                                      size_t size, char **moves) {
    char kept = text[size];
    text[size] = '\0';
    slidestar_status status = slidestar_parse_moves(solver, position, text, SLIDESTAR_NOTATION_NUMBERS, moves, NULL);
    text[size] = kept;
    return status;
}

/* A tile that cannot slide is an illegal move, but the library refuses the whole text for it. So find the
 * longest start that it accepts. False if what follows that is not a number. */
static bool find_illegal_tile(const slidestar_solver *solver, const slidestar_position *position, char *text,
                              Attempt *attempt) {
    size_t accepted = 0, refused = strlen(text);
    while (refused - accepted > 1) {
        size_t middle = accepted + (refused - accepted) / 2;
        char *moves;
        slidestar_status status = parse_numbers(solver, position, text, whole_numbers(text, middle), &moves);
        slidestar_release(moves);
        if (status == SLIDESTAR_NO_MEMORY)
            return false;
        *(status == SLIDESTAR_OK ? &accepted : &refused) = middle;
    }
    accepted = whole_numbers(text, accepted);
    int digits = (int)strspn(text + accepted, DIGITS);
    snprintf(attempt->illegal, sizeof attempt->illegal, "%.*s", digits, text + accepted);
    return digits > 0 && parse_numbers(solver, position, text, accepted, &attempt->moves) == SLIDESTAR_OK;
}

static char opposite(char move) {
    return move == 'U' ? 'D' : move == 'D' ? 'U' : move == 'L' ? 'R' : 'L';
}

/* Ends the moves before the one that holds the first illegal letter, and names that one. */
static void cut_at_illegal(const Settings *settings, slidestar_notation notation, size_t legal_letters,
                           Attempt *attempt) {
    char *move = attempt->moves;
    while (move + move_letters(settings, move) <= attempt->moves + legal_letters)
        move += move_letters(settings, move);
    size_t reach = move_letters(settings, move);
    snprintf(attempt->illegal, sizeof attempt->illegal, reach > 1 ? "%c%zu" : "%c",
             notation == SLIDESTAR_NOTATION_TILE ? opposite(*move) : *move, reach);
    *move = '\0';
}

bool attempt_moves(const Session *session, const slidestar_position *position, char *text, slidestar_notation notation,
                   Attempt *attempt, slidestar_error *error) {
    const slidestar_solver *solver = session->solver;
    attempt->illegal[0] = '\0';
    attempt->end = (slidestar_position){position->rows, position->columns, attempt->tiles};
    slidestar_status status = slidestar_parse_moves(solver, position, text, notation, &attempt->moves, error);
    if (status != SLIDESTAR_OK &&
        !((status == SLIDESTAR_ILLEGAL_MOVE || status == SLIDESTAR_BAD_INPUT) &&
          notation == SLIDESTAR_NOTATION_NUMBERS && find_illegal_tile(solver, position, text, attempt)))
        return false;
    uint16_t goal[MOST_TILES];
    size_t played;
    status = slidestar_play(solver, position, attempt->moves, attempt->tiles, &played, error);
    if ((status != SLIDESTAR_OK && status != SLIDESTAR_ILLEGAL_MOVE) ||
        slidestar_get_goal(solver, position->rows, position->columns, goal, error) != SLIDESTAR_OK)
        return false;
    if (attempt->moves[played]) {
        cut_at_illegal(session->settings, notation, played, attempt);
        if (slidestar_play(solver, position, attempt->moves, attempt->tiles, &played, error) != SLIDESTAR_OK)
            return false;
    }
    attempt->length = count_moves(session->settings, attempt->moves);
    bool at_goal = memcmp(attempt->tiles, goal, position->rows * position->columns * sizeof *goal) == 0;
    attempt->status = *attempt->illegal ? ATTEMPT_ILLEGAL : at_goal ? ATTEMPT_VALID : ATTEMPT_UNFINISHED;
    return true;
}
