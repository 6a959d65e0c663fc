/* slidestar shorten */
#include "src/cli/answer.h"
#include "src/cli/commands.h"
#include "src/cli/fields.h"
#include "src/cli/given_moves.h"
#include "src/cli/report.h"

typedef struct {
    GivenMoves given; /* It comes first, so that its address is that of the whole. */
    Answered answered;
} Shortening;

static void shorten_entry(void *context, const Entry *entry) {
    Shortening *shortening = context;
    Session *session = &shortening->given.session;
    if (entry->error) {
        report_error(session, entry, entry->error);
        return;
    }
    char *moves = NULL;
    slidestar_result *result = NULL;
    slidestar_error error;
    if (session_adopt(session, entry, &error) &&
        slidestar_parse_moves(session->solver, &entry->position, shortening->given.text,
                              (slidestar_notation)session->settings->notation, &moves, NULL, &error) == SLIDESTAR_OK &&
        slidestar_shorten(session->solver, &entry->position, moves, &result, &error) == SLIDESTAR_OK)
        answer(session, &shortening->answered, entry, result);
    else
        report_error(session, entry, error.message);
    slidestar_release(result);
    slidestar_release(moves);
}

static int run(void *context, int path_count, char **paths) {
    Settings *settings = context;
    settings->fast = true; /* A result without a proof is a success here. */
    fields_set_format(settings, ENTRY_COLUMNS "," SOLUTION_COLUMNS "," PLACE_COLUMNS);
    Shortening shortening = {0};
    return run_with_moves(&shortening.given, settings, path_count, paths, shorten_entry);
}

const Command shorten_command = {
    .name = "shorten",
    .usage = "--moves MOVES [OPTIONS] [FILE]",
    .summary = "make a solution shorter",
    .description = "Prints a solution that is no longer than the given one, as solve would and in the same notation as "
                   "the moves. It takes one second unless --time-limit says otherwise, or a proof comes sooner.",
    .examples = "echo '1 2 3/4 0 6/7 5 8' | slidestar shorten --moves UDDR\n"
                "slidestar shorten --moves-file mine.txt --time-limit 10 position.txt",
    .options =
        OPTIONS(&option_moves, &option_moves_file, &option_moves_notation, &option_size, &option_goal, &option_only,
                &option_cost, &option_pairs, &option_field, &option_blank, &option_wrap, &option_metric, &option_format,
                &option_pdb, &option_tables, &option_threads, &option_time_limit, &option_memory_limit, &option_quiet),
    .max_operands = 1,
    .run = run,
};
