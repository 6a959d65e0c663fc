/* --help=man: the man page, in roff. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "src/cli/command/describe.h"

/* Roff would turn these characters into typographer's ones, and a command copied from the page would then fail. */
static void print_escaped(const char *text, size_t length) {
    static const char special[] = "\\-'\"`~^";
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(dq", "\\(ga", "\\(ti", "\\(ha"};
    if (*text == '.')
        fputs("\\&", stdout);
    for (size_t index = 0; index < length; index++) {
        const char *found = strchr(special, text[index]);
        if (found)
            fputs(escapes[found - special], stdout);
        else
            putchar(text[index]);
    }
}

static void print_between(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_escaped(text, strlen(text));
    fputs(after, stdout);
}

static void print_text(const char *text, bool filled) {
    bool verbatim = false;
    while (*text) {
        size_t length = strcspn(text, "\n");
        bool keep = !filled || *text == ' ';
        if (verbatim && !keep)
            puts(".EE");
        if (length && (!keep || !verbatim))
            puts(keep ? ".PP\n.EX" : ".PP");
        verbatim = keep;
        if (length || keep) {
            print_escaped(text, length);
            putchar('\n');
        }
        text += length + (text[length] == '\n');
    }
    if (verbatim)
        puts(".EE");
}

static void print_capitals(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++)
        putchar(toupper((unsigned char)*text));
    fputs(after, stdout);
}

static void print_option(const Option *option) {
    puts(".TP");
    if (option->letter)
        printf("\\fB\\-%c\\fR, ", option->letter);
    print_between("\\fB\\-\\-", option->name, "\\fR");
    if (option->value)
        print_between(" \\fI", option->value, "\\fR");
    print_between("\n", option->help, "\n");
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        print_between(choice == option->choices ? ".br\n\\fB" : "\\fB", *choice, choice[1] ? "\\fR | " : "\\fR\n");
}

static bool has_option(const Command *command, const Option *wanted) {
    for (const Option *const *option = command->options; option && *option; option++) {
        if (*option == wanted)
            return true;
    }
    return false;
}

static void print_command(const Command *command) {
    print_text(command->description, true);
    for (const Option *const *option = command->options; command->name && option && *option; option++) {
        print_between(option == command->options ? ".PP\nOptions: \\%\\fB\\-\\-" : "\\%\\fB\\-\\-", (*option)->name,
                      option[1] ? "\\fR,\n" : "\\fR.\n");
    }
    print_text(command->examples, false);
}

/* Each option once, though several commands have it. */
static void print_options(const Program *program) {
    for (const Command *const *command = program->commands; *command; command++) {
        for (const Option *const *option = (*command)->options; option && *option; option++) {
            const Command *const *first = program->commands;
            while (!has_option(*first, *option))
                first++;
            if (first == command)
                print_option(*option);
        }
    }
    print_option(&option_help);
    print_option(&option_version);
}

void describe_manual(const Program *program) {
    printf(".\\\" Written by '%s --help=man'. To change it, edit the program's tables and run 'make manuals'.\n",
           program->name);
    print_capitals(".TH ", program->name, " 1 \"\" \"" PACKAGE_STRING "\" \"User Commands\"\n.nh\n.ad l\n");
    print_between(".SH NAME\n", program->name, " \\- ");
    print_between("", program->summary, "\n.SH SYNOPSIS\n");
    for (const Command *const *command = program->commands; *command; command++) {
        bool optional = *command == program_default(program);
        print_between("\\fB", program->name, "\\fR");
        if ((*command)->name)
            print_between(optional ? " [\\fB" : " \\fB", (*command)->name, optional ? "\\fR]" : "\\fR");
        print_between(" ", (*command)->usage, command[1] ? "\n.br\n" : "\n");
    }
    puts(".SH DESCRIPTION");
    for (const Command *const *command = program->commands; *command; command++) {
        if ((*command)->name)
            print_between(".SS ", (*command)->name, "\n");
        print_command(*command);
    }
    puts(".SH OPTIONS");
    print_options(program);
    for (const Section *const *section = program->sections; section && *section; section++) {
        print_capitals(".SH ", (*section)->title, "\n");
        print_text((*section)->text, true);
    }
}
