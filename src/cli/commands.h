/* The subcommands of slidestar, one to a file. Each runs on a Settings. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "src/cli/command/command.h"

extern const Command solve_command, check_command, verify_command, scramble_command, census_command;

#endif
