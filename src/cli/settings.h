/* What the command line asks of slidestar, and the solver that is set up from it. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "src/cli/command/shared.h"

enum { MOST_TILES = SLIDESTAR_LONGEST_SIDE * SLIDESTAR_LONGEST_SIDE, NOT_GIVEN = -1 };

typedef struct {
    Shared shared;
    int wrap, metric, algorithm, heuristic, notation; /* values of the library's enumerations */
    TextList table_files;

    bool fast, all, count_solutions, hint, show, animate; /* solve */
    const char *svg, *checkpoint;
    double delay;

    const char *moves, *moves_file; /* verify */
    int moves_notation;
    bool grade;

    uint64_t count; /* scramble */
    OptionalCount seed;
    int length;

    int depth; /* census */

    /* For slidestar-mpi: called with each new solver. May be NULL. */
    void (*adopt_solver)(const void *settings, slidestar_solver *solver);
} Settings;

/* The options that several commands have; one that a single command has is declared beside it. */
extern const Option option_wrap, option_metric, option_algorithm, option_heuristic, option_notation, option_pdb;

extern const char *const notation_names[];

static inline bool wants_json(const Settings *settings) {
    return settings->shared.format == FORMAT_JSON;
}

/* The letters of the first move of a string from the library: in the multi-tile metric, all of its run. */
size_t move_letters(const Settings *settings, const char *moves);
size_t count_moves(const Settings *settings, const char *moves);

/* A solver with these settings, which shows its notes and progress; or NULL, after a complaint. */
slidestar_solver *open_solver(const Settings *settings);

/* The same for a command that reads no position, and so needs `size` from --size or from a position given as goal. */
slidestar_solver *open_sized_solver(const Settings *settings, BoardSize *size);

#endif
