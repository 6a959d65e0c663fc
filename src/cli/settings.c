#include "src/cli/settings.h"

const char *const notation_names[] = {"blank", "tile", "numbers", NULL};

const Option option_wrap = {"wrap",
                            "EDGES",
                            parse_choice,
                            offsetof(Settings, wrap),
                            .choices = CHOICES("none", "left-right", "top-bottom", "both"),
                            .help = "Which edges are joined, so that a tile can slide off one and on at the other."};

const Option option_metric = {"metric",
                              "NAME",
                              parse_choice,
                              offsetof(Settings, metric),
                              .choices = CHOICES("single", "multi"),
                              .help =
                                  "What counts as a move: the slide of a single tile (the default), or of any run of "
                                  "tiles in one line (multi), which is written with its count (L2U)."};

const Option option_algorithm = {
    "algorithm",
    "NAME",
    parse_choice,
    offsetof(Settings, algorithm),
    .choices = algorithm_names,
    .help = "The tuned engine (auto), a textbook method on one thread, or a search that seeks no proof (beam)."};

const Option option_heuristic = {"heuristic",
                                 "NAME",
                                 parse_choice,
                                 offsetof(Settings, heuristic),
                                 .choices = heuristic_names,
                                 .help = "The estimate that guides the search; auto builds pattern databases (pdb) "
                                         "once the work pays for them."};

const Option option_notation = {"notation",
                                "NAME",
                                parse_choice,
                                offsetof(Settings, notation),
                                .choices = notation_names,
                                .help = "How moves are written: where the blank goes (RRD, the default), where the "
                                        "tile goes (L2U), or the tiles that move (4 5 8)."};

const Option option_pdb = {"pdb", "FILE", parse_list, offsetof(Settings, table_files),
                           .help = "Use exactly these tables from pdb-builder; repeat it for each file."};
