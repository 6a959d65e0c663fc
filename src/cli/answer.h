/* The answer to one position: its line of text or JSON, and whatever more the options ask for. */
#ifndef CLI_ANSWER_H
#define CLI_ANSWER_H

#include "src/cli/session.h"

/* What has been said or done once, and is not repeated for later positions. */
typedef struct {
    bool notation_named;
    uint64_t solutions;
} Answered;

/* With --hint this searches, so it must not then be called from a batch's receiver. */
void answer(Session *session, Answered *answered, const slidestar_entry *entry, const slidestar_result *result);

/* ---- The parts of an answer ---- */

/* Moves in the chosen notation and metric. */
typedef struct {
    const char *text;
    char *converted; /* for slidestar_release */
} Moves;

bool moves_convert(const Session *session, const slidestar_position *position, const char *letters, Moves *moves,
                   slidestar_error *error);

const char *verdict_name(slidestar_verdict verdict);
Outcome outcome_of(const Settings *settings, slidestar_verdict verdict);

/* Lines of text. */
void print_shortest(int length, const char *moves);
void print_verdict(const slidestar_result *result, const char *moves);

/* Continues an object with the solution and the work done, and closes it. */
void json_finish_result(const slidestar_result *result, const char *moves);

#endif
