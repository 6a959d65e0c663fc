/* The descriptions of a program that are drawn from its tables, all written to standard output. */
#ifndef CLI_COMMAND_DESCRIBE_H
#define CLI_COMMAND_DESCRIBE_H

#include <string.h>

#include "src/cli/command/command.h"

/* The options that every command has. */
extern const Option option_help, option_version;

/* The help of one command, or with NULL of the whole program. */
void describe_help(const Program *program, const Command *command);
void describe_manual(const Program *program);
void describe_completion(const Program *program);

static inline bool program_has_subcommands(const Program *program) {
    return program->commands[0] && program->commands[0]->name;
}

/* The last word of a command's name if it is directly within the group, which is NULL for the program; else NULL. */
static inline const char *command_word(const Command *command, const Command *group) {
    if (!command->name)
        return NULL;
    if (!group || !group->name)
        return strchr(command->name, ' ') ? NULL : command->name;
    size_t length = strlen(group->name);
    return strncmp(command->name, group->name, length) == 0 && command->name[length] == ' ' ? command->name + length + 1
                                                                                            : NULL;
}

/* The command that runs when none is named, or NULL. */
static inline const Command *program_default(const Program *program) {
    return program->first_is_default || !program_has_subcommands(program) ? program->commands[0] : NULL;
}

#endif
