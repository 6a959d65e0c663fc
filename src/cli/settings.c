#include "src/cli/settings.h"

#include "src/cli/command/output.h"
#include "src/cli/command/terminal.h"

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

size_t move_letters(const Settings *settings, const char *moves) {
    size_t letters = *moves != '\0';
    while (letters && settings->metric == SLIDESTAR_MULTI_TILE && moves[letters] == *moves)
        letters++;
    return letters;
}

size_t count_moves(const Settings *settings, const char *moves) {
    size_t count = 0;
    for (; *moves; moves += move_letters(settings, moves))
        count++;
    return count;
}

/* Events come only during slow work, behind which finished results must not wait in the buffer. */
static void observe(void *solver, const slidestar_event *event) {
    if (!output_flush())
        slidestar_cancel(solver);
    terminal_observer(NULL, event);
}

/* A position as the goal also tells the size of the board. */
static bool set_goal(slidestar_solver *solver, const char *text, BoardSize *size) {
    int named = text ? choice_index(goal_names, text) : SLIDESTAR_BLANK_LAST;
    if (named >= 0)
        return slidestar_set_goal(solver, (slidestar_goal)named) == SLIDESTAR_OK;
    slidestar_position *goal;
    slidestar_error error;
    bool valid = slidestar_parse_position(text, size->rows, size->columns, &goal, &error) == SLIDESTAR_OK &&
                 slidestar_set_goal_position(solver, goal, &error) == SLIDESTAR_OK;
    if (valid)
        *size = (BoardSize){goal->rows, goal->columns};
    else
        complain("--goal is neither blank-last, blank-first, spiral nor a position: %s", error.message);
    slidestar_release(goal);
    return valid;
}

static bool configure(slidestar_solver *solver, const Settings *settings) {
    const Shared *shared = &settings->shared;
    if (slidestar_set_threads(solver, shared->threads) != SLIDESTAR_OK) {
        complain("--threads cannot be %d: that is too many", shared->threads);
        return false;
    }
    /* These cannot fail: the option parsers have checked the ranges. */
    slidestar_set_wrap(solver, (slidestar_wrap)settings->wrap);
    slidestar_set_metric(solver, (slidestar_metric)settings->metric);
    slidestar_set_algorithm(solver, (slidestar_algorithm)settings->algorithm);
    slidestar_set_heuristic(solver, (slidestar_heuristic)settings->heuristic);
    slidestar_set_fast(solver, settings->fast);
    slidestar_set_time_limit(solver, shared->time_limit);
    slidestar_set_memory_limit(solver, shared->memory_limit);
    slidestar_set_observer(solver, observe, solver);

    slidestar_error error;
    slidestar_status status = shared->tables ? slidestar_set_cache(solver, shared->tables, &error) : SLIDESTAR_OK;
    for (int index = 0; status == SLIDESTAR_OK && index < settings->table_files.count; index++)
        status = slidestar_add_table(solver, settings->table_files.items[index], &error);
    if (status == SLIDESTAR_OK)
        status = slidestar_set_checkpoint(solver, settings->checkpoint, &error);
    if (status == SLIDESTAR_OK)
        status = slidestar_validate_settings(solver, &error);
    if (status != SLIDESTAR_OK)
        complain("%s", error.message);
    else if (settings->adopt_solver)
        settings->adopt_solver(settings, solver);
    return status == SLIDESTAR_OK;
}

static slidestar_solver *create(const Settings *settings, BoardSize *size) {
    *size = settings->shared.size;
    slidestar_solver *solver = slidestar_new();
    if (!solver)
        complain("out of memory");
    else if (set_goal(solver, settings->shared.goal, size) && configure(solver, settings))
        return solver;
    slidestar_free(solver);
    return NULL;
}

slidestar_solver *open_solver(const Settings *settings) {
    BoardSize size;
    return create(settings, &size);
}

slidestar_solver *open_sized_solver(const Settings *settings, BoardSize *size) {
    slidestar_solver *solver = create(settings, size);
    if (!solver || size->rows)
        return solver;
    complain("say which board with --size, such as --size 3x3");
    slidestar_free(solver);
    return NULL;
}
