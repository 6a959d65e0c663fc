/* slidestar, the program. It knows the library only through slidestar.h. */
#include <stdio.h>

#include "platform/program/system.h"
#include "src/cli/commands.h"
#include "src/cli/settings.h"

static const Section positions = {
    "Positions",
    "Write a position as rows of tiles, with 0, x or _ for the blank:\n"
    "  1 2 3/4 0 6/7 5 8\n"
    "Grids, flat lists, spreadsheet rows, Python and JSON lists, boxes and tables with ids are read as they are, any "
    "number to an input. A flat list that is not a square needs --size. A board labelled goal, target, end or final is "
    "the goal of the start beside it. In JSON, JSON Lines and CSV with a header, the board is the field named start, "
    "board, tiles, state or puzzle, or the numbered columns."};

static const Section exit_status = {"Exit status",
                                    "Of several, 2 wins over 3, and 3 over 1.\n"
                                    "  0  success\n"
                                    "  1  a position is unsolvable, or moves do not reach the goal\n"
                                    "  2  bad input, a wrong option, an unreadable file or a failed write\n"
                                    "  3  a time limit, a memory limit, Ctrl-C, SIGTERM or SIGHUP ended the work"};

static const Section environment = {"Environment",
                                    "  SLIDESTAR_TABLES  the folder that keeps tables, as for --tables\n"
                                    "  XDG_CACHE_HOME    else they go in slidestar under this, or under ~/.cache\n"
                                    "  SLIDESTAR_CPU     forces a kernel, such as portable or avx2\n"
                                    "  NO_COLOR          turns colour off\n"
                                    "  SLIDESTAR_CHECKPOINT_SECONDS\n"
                                    "                    the time between the saves of --checkpoint (default 20)"};

static const Section see_also = {"See also", "pdb-builder(1), slidestar-bench(1)"};

static const Program program = {
    .name = "slidestar",
    .summary = "provably shortest solutions of sliding-tile puzzles",
    .commands = COMMANDS(&solve_command, &check_command, &verify_command, &shorten_command, &scramble_command,
                         &census_command, &estimate_command, &rubik_group, &rubik_solve_command, &rubik_check_command,
                         &rubik_apply_command, &rubik_scramble_command, &rubik_magic_command),
    .first_is_default = true,
    .sections = SECTIONS(&positions, &exit_status, &environment, &see_also),
};

int main(int argc, char **argv) {
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, system_is_terminal(fileno(stdout)) ? _IOLBF : _IOFBF, sizeof buffer);
    Settings settings = {
        .delay = 0.3, .moves_notation = NOT_GIVEN, .count = 1, .length = {.shortest = NOT_GIVEN}, .depth = NOT_GIVEN};
    return program_run(&program, &settings, argc, argv);
}
