/* --help */
#include <stdio.h>
#include <string.h>

#include "src/cli/command/describe.h"

enum { WIDTH = 79, HELP_COLUMN = 28 };

/* Continues a line from `column` with the words up to the end of a line of `text`, and returns the new column. */
static int fill(const char *text, int column, int indent) {
    while (*text && *text != '\n') {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column > indent ? 1 : indent - column, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    return column;
}

static void print_text(const char *text, int indent, bool filled) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        if (length && (!filled || *text == ' '))
            printf("%*s%.*s", indent, "", length, text);
        else
            fill(text, 0, indent);
        putchar('\n');
        text += length + (text[length] == '\n');
    }
}

static void print_option(const Option *option) {
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
    if (column + 2 > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    fill(option->help, column, HELP_COLUMN);
    putchar('\n');
    if (!option->choices)
        return;
    column = 0;
    for (const char *const *choice = option->choices; *choice; choice++) {
        column = fill(*choice, column, HELP_COLUMN);
        if (choice[1])
            column += printf(" |");
    }
    putchar('\n');
}

static void print_usage(const Program *program, const Command *command, const char *lead) {
    printf("%-6s %s", lead, program->name);
    if (command->name)
        printf(command == program_default(program) ? " [%s]" : " %s", command->name);
    printf(" %s\n", command->usage);
}

static void print_command(const Command *command) {
    putchar('\n');
    print_text(command->description, 0, true);
    puts("\nOptions:");
    for (const Option *const *option = command->options; option && *option; option++)
        print_option(*option);
    print_option(&option_help);
    print_option(&option_version);
    puts("\nExamples:");
    print_text(command->examples, 2, false);
}

static void print_commands(const Program *program, const Command *group) {
    printf("\nCommands ('%s %s%sCOMMAND --help' tells more):\n", program->name, group ? group->name : "",
           group ? " " : "");
    for (const Command *const *each = program->commands; *each; each++) {
        if (command_word(*each, group))
            printf("  %-10s %s\n", command_word(*each, group), (*each)->summary);
    }
}

void describe_help(const Program *program, const Command *command) {
    if (command) {
        print_usage(program, command, "Usage:");
        if (!command->run)
            print_commands(program, command);
        print_command(command);
        return;
    }
    printf("%s: %s\n\n", program->name, program->summary);
    print_usage(program, program->commands[0], "Usage:");
    for (const Command *const *each = program->commands + 1; *each; each++) {
        if (command_word(*each, NULL))
            print_usage(program, *each, "");
    }
    if (program_has_subcommands(program))
        print_commands(program, NULL);
    if (program_default(program)) {
        print_command(program_default(program));
    } else {
        puts("\nExamples:");
        print_text(program->commands[0]->examples, 2, false);
    }
    for (const Section *const *section = program->sections; section && *section; section++) {
        printf("\n%s:\n", (*section)->title);
        print_text((*section)->text, 2, true);
    }
}
