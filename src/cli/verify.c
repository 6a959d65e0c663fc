/* slidestar verify */
#include <stdio.h>

#include "src/cli/command/terminal.h"
#include "src/cli/commands.h"
#include "src/cli/fields.h"
#include "src/cli/given_moves.h"
#include "src/cli/replay.h"
#include "src/cli/report.h"

/* What is known beyond where the moves end. */
typedef struct {
    int working_notation;               /* another in which the moves reach the goal, or NOT_GIVEN */
    slidestar_solvability *solvability; /* of the start */
    slidestar_grades *grades;           /* of the legal moves, or NULL */
} Findings;

static const char *const status_names[] = {[SLIDESTAR_ATTEMPT_VALID] = "valid",
                                           [SLIDESTAR_ATTEMPT_UNFINISHED] = "unfinished",
                                           [SLIDESTAR_ATTEMPT_ILLEGAL] = "illegal"};

static bool lost_ground(const int *distances, size_t move_number) {
    return distances[move_number] >= distances[move_number - 1];
}

/* Plays on to just after the next move that lost ground, and names a better one. False if there is no such move. */
static bool find_slip(Replay *replay, const slidestar_grades *grades, MoveName *better) {
    while (replay->played < replay->length) {
        const char *letters = grades->better[replay->played];
        slidestar_error error;
        *better = (MoveName){"none"};
        if (*letters && !name_move(replay->session, &replay->position, letters, better, &error))
            return session_fail(replay->session, &error);
        if (!replay_step(replay))
            return false;
        if (lost_ground(grades->distances, replay->played))
            return true;
    }
    return false;
}

static bool knows_optimum(const slidestar_grades *grades) {
    return grades->distances[0] == grades->lower_bound;
}

static void print_grade(Session *session, const Entry *entry, const slidestar_attempt *attempt,
                        const slidestar_grades *grades) {
    const int *distances = grades->distances;
    size_t wasted = attempt->length + distances[attempt->length] - distances[0];
    printf("%s %d; %zu move%s wasted", knows_optimum(grades) ? "optimum" : "best found", distances[0], wasted,
           plural(wasted));
    if (distances[attempt->length])
        printf(", and %d still to go", distances[attempt->length]);
    if (!grades->proven)
        printf(" (not proven; at least %d from the start)", grades->lower_bound);
    putchar('\n');
    Replay replay;
    if (!wasted || !replay_start(&replay, session, entry, attempt->moves))
        return;
    for (MoveName better; find_slip(&replay, grades, &better);) {
        printf("move %d (%s) lost ground: %d from the goal before it, %d after\n  better: %s\n", replay.played,
               replay.name.text, distances[replay.played - 1], distances[replay.played], better.text);
    }
}

static const char *fault_of(const Settings *settings) {
    bool is_multi_tile = settings->metric == SLIDESTAR_MULTI_TILE;
    if (settings->notation == SLIDESTAR_NOTATION_BLANK || settings->notation == SLIDESTAR_NOTATION_WORDS)
        return "would take the blank off the board";
    if (settings->notation == SLIDESTAR_NOTATION_TILE)
        return is_multi_tile ? "has too few tiles to slide" : "has no tile to slide";
    return is_multi_tile ? "is not a tile in line with the blank" : "is not a tile next to the blank";
}

static void print_text(const Session *session, const slidestar_attempt *attempt) {
    printf("%s: ", status_names[attempt->status]);
    if (attempt->status == SLIDESTAR_ATTEMPT_ILLEGAL)
        printf("move %zu (%s) %s in ", attempt->length + 1, attempt->illegal, fault_of(session->settings));
    else
        printf("after %zu move%s the board is ", attempt->length, plural(attempt->length));
    if (attempt->status == SLIDESTAR_ATTEMPT_VALID && session->settings->shared.cost)
        printf("at the goal (cost " COST_FORMAT ")\n", attempt->cost);
    else if (attempt->status == SLIDESTAR_ATTEMPT_VALID)
        puts("at the goal");
    else
        print_position(session, &attempt->end);
}

static void add_grade_fields(Session *session, const Entry *entry, const slidestar_attempt *attempt,
                             const slidestar_grades *grades) {
    const int *distances = grades->distances;
    size_t length = grades->length;
    if (session->settings->fast) {
        fields_add_number("best", distances[0]);
        fields_add_number("lower_bound", grades->lower_bound);
        fields_add_flag("proven", grades->proven);
    }
    if (knows_optimum(grades))
        fields_add_number("optimum", distances[0]);
    fields_begin_list("distances");
    for (size_t index = 0; index <= length; index++)
        fields_list_number(distances[index]);
    fields_end_list();
    fields_begin_list("lost_ground");
    for (size_t number = 1; number <= length; number++) {
        if (lost_ground(distances, number))
            fields_list_number((int64_t)number);
    }
    fields_end_list();
    fields_begin_list("better");
    Replay replay;
    if (replay_start(&replay, session, entry, attempt->moves)) {
        for (MoveName better; find_slip(&replay, grades, &better);)
            fields_list_word(better.text);
    }
    fields_end_list();
}

static void print_fields(Session *session, const Entry *entry, const slidestar_attempt *attempt,
                         const Findings *findings) {
    const Settings *settings = session->settings;
    fields_add_entry(status_names[attempt->status], entry);
    fields_add_text("notation", notation_names[settings->notation]);
    fields_add_number("length", (int64_t)attempt->length);
    if (settings->shared.cost)
        fields_add_cost("cost", attempt->cost);
    fields_add_tiles("end", &attempt->end, entry->numbering);
    fields_add_labels("end_labels", &attempt->end);
    if (attempt->status == SLIDESTAR_ATTEMPT_ILLEGAL)
        fields_add_text("illegal_move", attempt->illegal);
    if (findings->working_notation != NOT_GIVEN)
        fields_add_text("valid_as", notation_names[findings->working_notation]);
    if (findings->grades)
        add_grade_fields(session, entry, attempt, findings->grades);
    fields_end();
}

/* Letters say where the blank goes or where the tile goes, and people do not agree which. */
static int find_working_notation(const GivenMoves *given, const slidestar_position *position) {
    int read_as = given->session.settings->notation;
    if (read_as == SLIDESTAR_NOTATION_NUMBERS)
        return NOT_GIVEN;
    slidestar_notation other = read_as == SLIDESTAR_NOTATION_TILE ? SLIDESTAR_NOTATION_BLANK : SLIDESTAR_NOTATION_TILE;
    slidestar_attempt *attempt;
    bool works =
        slidestar_verify(given->session.solver, position, given->text, other, &attempt, NULL) == SLIDESTAR_OK &&
        attempt->status == SLIDESTAR_ATTEMPT_VALID;
    slidestar_release(attempt);
    return works ? (int)other : NOT_GIVEN;
}

/* NULL, after a complaint, if there are no grades. */
static slidestar_grades *grade(Session *session, const slidestar_position *position, const slidestar_attempt *attempt) {
    slidestar_grades *grades;
    slidestar_error error;
    if (slidestar_review(session->solver, position, attempt->moves, &grades, &error) != SLIDESTAR_OK)
        session_fail(session, &error);
    return grades;
}

static void report(Session *session, const Entry *entry, const slidestar_attempt *attempt, const Findings *findings) {
    terminal_clear_progress();
    if (wants_fields(session->settings)) {
        print_fields(session, entry, attempt, findings);
    } else {
        print_text(session, attempt);
        if (findings->grades)
            print_grade(session, entry, attempt, findings->grades);
    }
    session_record(session, attempt->status == SLIDESTAR_ATTEMPT_VALID ? OUTCOME_YES : OUTCOME_NO);
    char remark[1024];
    if (findings->working_notation != NOT_GIVEN) {
        snprintf(remark, sizeof remark, "the moves reach the goal with --notation %s (%s)",
                 notation_names[findings->working_notation], slidestar_notation_meaning(findings->working_notation));
        report_remark(session, entry, remark);
    } else if (!findings->solvability->solvable) {
        report_remark(session, entry, findings->solvability->reason);
    }
}

static void verify_entry(void *context, const Entry *entry) {
    GivenMoves *given = context;
    Session *session = &given->session;
    if (entry->error) {
        report_error(session, entry, entry->error);
        return;
    }
    slidestar_attempt *attempt = NULL;
    Findings findings = {.working_notation = NOT_GIVEN};
    slidestar_error error;
    if (session_adopt(session, entry, &error) &&
        slidestar_verify(session->solver, &entry->position, given->text,
                         (slidestar_notation)session->settings->notation, &attempt, &error) == SLIDESTAR_OK &&
        slidestar_check(session->solver, &entry->position, &findings.solvability, &error) == SLIDESTAR_OK) {
        if (attempt->status != SLIDESTAR_ATTEMPT_VALID)
            findings.working_notation = find_working_notation(given, &entry->position);
        if (session->settings->grade && findings.solvability->solvable)
            findings.grades = grade(session, &entry->position, attempt);
        report(session, entry, attempt, &findings);
    } else {
        report_error(session, entry, error.message);
    }
    slidestar_release(findings.grades);
    slidestar_release(findings.solvability);
    slidestar_release(attempt);
}

static int run(void *context, int path_count, char **paths) {
    Settings *settings = context;
    if (settings->fast && !settings->grade) {
        complain("--fast goes with --grade here");
        return EXIT_TROUBLE;
    }
    fields_set_format(settings, ENTRY_COLUMNS
                      ",notation,length,cost,end,end_labels,illegal_move,valid_as,best,lower_bound,proven,optimum,"
                      "distances,lost_ground,better,message," PLACE_COLUMNS);
    GivenMoves given;
    return run_with_moves(&given, settings, path_count, paths, verify_entry);
}

static const Option option_grade = {"grade", NULL, parse_flag, offsetof(Settings, grade),
                                    .help =
                                        "Also print the optimum, and each move that lost ground with a better one."};
static const Option option_fast = {
    "fast", NULL, parse_flag, offsetof(Settings, fast),
    .help =
        "With --grade, do without a proof: grade against the best solutions found within --time-limit (default 1)."};

const Command verify_command = {
    .name = "verify",
    .usage = "--moves MOVES [OPTIONS] [FILE]",
    .summary = "replay moves, and grade them",
    .description = "Replays moves on a position. It prints 'valid' if they reach the goal, 'illegal' with the first "
                   "move that cannot be played, or 'unfinished' with the board where they end. If they would work with "
                   "the letters read the other way round, it says so.",
    .examples = "echo '1 2 3/4 0 6/7 5 8' | slidestar verify --moves DR\n"
                "slidestar verify --moves-file mine.txt --notation tile --grade position.txt",
    .options = OPTIONS(&option_moves, &option_moves_file, &option_moves_notation, &option_grade, &option_fast,
                       &option_size, &option_goal, &option_only, &option_cost, &option_pairs, &option_field,
                       &option_blank, &option_wrap, &option_metric, &option_format, &option_pdb, &option_tables,
                       &option_threads, &option_time_limit, &option_memory_limit, &option_quiet),
    .max_operands = 1,
    .run = run,
};
