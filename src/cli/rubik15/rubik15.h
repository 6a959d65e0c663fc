/* slidestar rubik15: its commands, and the input and output that they share. */
#ifndef CLI_RUBIK15_H
#define CLI_RUBIK15_H

#include "src/cli/session.h"

enum { METHOD_SEARCH, METHOD_HAND };

typedef struct {
    bool given, any_view;
    slidestar_rubik15_square square;
} ChosenSquare;

/* The settings of the whole program: the other commands see only the first part. */
typedef struct {
    Settings common;
    int goal; /* a slidestar_rubik15_goal */
    int method;
    ChosenSquare square;
    bool list;
} RubikSettings;

extern const Command rubik_group, rubik_solve_command, rubik_check_command, rubik_apply_command, rubik_scramble_command,
    rubik_magic_command;
extern const Option option_rubik_goal, option_rubik_show;

static inline const RubikSettings *rubik_settings(const Session *session) {
    return (const RubikSettings *)session->settings;
}

typedef struct {
    slidestar_rubik15 position;
    slidestar_rubik15_facts facts;
    slidestar_entry place; /* only its line, for messages */
} RubikEntry;

typedef void RubikReceiver(Session *session, const RubikEntry *entry);

/* Runs a command on each position of the files or of standard input, and returns the exit status. With `goal_if_none`,
 * a standard input that is empty or a terminal stands for the goal. */
int run_on_positions(void *settings, int path_count, char **paths, bool goal_if_none, RubikReceiver *receive);

/* Of a position that the library gave. */
slidestar_rubik15_facts facts_of(const slidestar_rubik15 *position);

/* Opens a JSON object with the status, the position and its setting. */
void json_open_rubik(const char *status, const slidestar_rubik15_facts *facts);

/* "7 0 5 / 2 4 6 / 3 8 1", or a flat JSON list. */
void print_square(const slidestar_rubik15_square *square, bool as_json);

/* The line "back: ...", or the keys that stand for it. */
void print_back(const Session *session, const slidestar_rubik15_facts *facts);

/* Draws the frame with its levers, and with `with_back` the window beside it. */
void draw_rubik(const slidestar_rubik15 *position, bool with_back);

/* Draws the position, and then each that the legal moves lead to. */
void draw_moves(slidestar_rubik15 position, const char *moves, bool with_back);

/* The line of a result, or a JSON object that is left open; then finish_result closes it and records the outcome. */
void print_result(const Session *session, const RubikEntry *entry, const slidestar_result *result);
void finish_result(Session *session, const RubikEntry *entry, const slidestar_result *result);

/* The result `error`, and the cause. */
void report_rubik_error(Session *session, uint64_t line, const char *cause);

#endif
