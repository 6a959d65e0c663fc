/* The subcommands of slidestar. Each runs on a Settings. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "src/cli/command/command.h"

extern const Command solve_command, check_command, verify_command, shorten_command, scramble_command, census_command,
    estimate_command;
extern const Command rubik_group, rubik_solve_command, rubik_check_command, rubik_apply_command, rubik_scramble_command,
    rubik_magic_command;

#endif
