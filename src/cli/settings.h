/* What the command line asks of slidestar. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "src/cli/command/shared.h"

enum { MAX_TILES = SLIDESTAR_LONGEST_SIDE * SLIDESTAR_LONGEST_SIDE, NOT_GIVEN = -1 };

/* Of a table: room for the largest board, its goal and more. */
enum { MAX_COLUMNS = 1 << 15 };

enum { METHOD_SEARCH, METHOD_HAND };

typedef struct {
    bool given, any_view;
    slidestar_rubik15_square square;
} ChosenSquare;

/* What --field gave: a name, or else columns counted from 1, or neither. */
typedef struct {
    const char *name;
    int first, last;
} ChosenField;

typedef struct {
    int shortest, longest;
} LengthRange;

typedef struct {
    Shared shared;
    int wrap, metric, algorithm, heuristic, notation; /* values of the library's enumerations */
    TextList table_files;
    const char *partition;

    bool pairs; /* solve, check and verify */
    const char *blank;
    ChosenField field;

    bool fast, all, count_solutions, hint, suggest, show, steps, animate; /* solve */
    const char *svg, *checkpoint;
    double delay, within; /* `within` is 0 unless given */

    const char *moves, *moves_file; /* verify and shorten */
    int moves_notation;
    bool grade;

    uint64_t count; /* scramble */
    OptionalCount seed;
    LengthRange length;

    int depth; /* census */

    int rubik_goal, method; /* rubik15; the goal is a slidestar_rubik15_goal */
    ChosenSquare square;
    bool list;

    /* For slidestar-mpi: called with each new solver. May be NULL. */
    void (*adopt_solver)(const void *settings, slidestar_solver *solver);
} Settings;

/* The options that several commands have; one that a single command has is declared beside it. */
extern const Option option_wrap, option_metric, option_algorithm, option_heuristic, option_notation, option_pdb,
    option_partition, option_pairs, option_field, option_blank;

extern const char *const notation_names[];

/* Whether results are JSON or CSV. */
static inline bool wants_fields(const Settings *settings) {
    return settings->shared.format != FORMAT_TEXT;
}

#endif
