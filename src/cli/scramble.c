/* slidestar scramble */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "platform/program/system.h"
#include "src/cli/command/output.h"
#include "src/cli/command/terminal.h"
#include "src/cli/commands.h"
#include "src/cli/fields.h"
#include "src/cli/report.h"
#include "src/cli/scramble.h"

bool choose_seed(const Settings *settings, uint64_t *seed) {
    *seed = settings->seed.value;
    if (settings->seed.given || system_random(seed))
        return true;
    complain("cannot get a random seed (%s); give one with --seed", strerror(errno));
    return false;
}

static void print_scramble(Session *session, const slidestar_position *position, int length) {
    terminal_clear_progress();
    if (wants_fields(session->settings)) {
        fields_add_number("rows", position->rows);
        fields_add_number("columns", position->columns);
        fields_add_tiles("tiles", position, session->numbering);
        fields_add_labels("labels", position);
        if (length != NOT_GIVEN)
            fields_add_number("length", length);
        fields_end();
    } else {
        print_position(session, position);
    }
    /* Proving a length can take a while. */
    if (length != NOT_GIVEN)
        output_flush();
}

static void scramble(Session *session, uint64_t seed) {
    BoardSize size = session->size;
    const Settings *settings = session->settings;
    LengthRange range = settings->length;
    uint16_t tiles[MAX_TILES];
    slidestar_error error;
    for (uint64_t dealt = 0; dealt < settings->count && session->outcome == OUTCOME_YES && session_can_go_on();
         dealt++) {
        int length = NOT_GIVEN;
        slidestar_status status =
            range.shortest == NOT_GIVEN
                ? slidestar_scramble(session->solver, size.rows, size.columns, length, &seed, tiles, &error)
                : slidestar_scramble_between(session->solver, size.rows, size.columns, range.shortest, range.longest,
                                             &seed, tiles, &length, &error);
        if (status == SLIDESTAR_OK)
            print_scramble(session, &(slidestar_position){size.rows, size.columns, tiles}, length);
        else
            session_fail(session, &error);
    }
}

static int run(void *settings, int operand_count, char **operands) {
    (void)operand_count, (void)operands;
    uint64_t seed;
    if (!choose_seed(settings, &seed))
        return EXIT_TROUBLE;
    fields_set_format(settings, "rows,columns,tiles,labels,length");
    Session session;
    if (session_open_sized(&session, settings))
        scramble(&session, seed);
    return session_close(&session);
}

static const char *parse_lengths(const Option *option, const char *text, void *field) {
    LengthRange *range = field;
    const char *dash = strchr(text, '-');
    char first[32];
    snprintf(first, sizeof first, "%.*s", dash ? (int)(dash - text) : 0, text);
    if (parse_int(option, dash ? first : text, &range->shortest) ||
        parse_int(option, dash ? dash + 1 : text, &range->longest) || range->longest < range->shortest)
        return "a whole number from 0 to 2147483647, or a range such as 40-50";
    return NULL;
}

const Option option_count = {"count",       "N",
                             parse_count,   offsetof(Settings, count),
                             .letter = 'n', .help = "How many positions to deal (default 1)."};
const Option option_seed = {"seed", "S", parse_optional_count, offsetof(Settings, seed),
                            .help = "A whole number; the same seed deals the same on every machine."};
static const Option option_length = {
    "length", "L|A-B", parse_lengths, offsetof(Settings, length),
    .help = "Deal positions whose shortest solution is proven to have L moves, or from A to B."};

const Command scramble_command = {
    .name = "scramble",
    .usage = "--size RxC [OPTIONS]",
    .summary = "deal random solvable positions",
    .description = "Deals solvable positions, one to a line, in a form that every command reads. Without --length each "
                   "solvable position is equally likely.",
    .examples = "slidestar scramble --size 4 --count 100 --seed 1 >positions.txt\n"
                "slidestar scramble --size 3x4 --length 12 | slidestar --show",
    .options = OPTIONS(&option_size, &option_count, &option_seed, &option_length, &option_goal, &option_only,
                       &option_cost, &option_wrap, &option_metric, &option_format, &option_tables, &option_threads,
                       &option_time_limit, &option_memory_limit, &option_quiet),
    .run = run,
};
