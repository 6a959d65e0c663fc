/* Positions of Rubik's Fifteen from files or standard input. */
#ifndef CLI_RUBIK15_INPUT_H
#define CLI_RUBIK15_INPUT_H

#include "src/cli/rubik15/print.h"

/* The options that several of its commands have. */
extern const Option option_rubik_goal, option_rubik_show;

typedef void RubikReceiver(Session *session, const RubikEntry *entry);

/* Runs a command on each position of the files or of standard input, and returns the exit status. With `goal_if_none`,
 * a standard input that is empty or a terminal stands for the goal. */
int run_on_positions(const Settings *settings, int path_count, char **paths, bool goal_if_none, RubikReceiver *receive);

#endif
