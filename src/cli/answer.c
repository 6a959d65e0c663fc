#include "src/cli/answer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "src/cli/command/output.h"
#include "src/cli/command/terminal.h"
#include "src/cli/replay.h"
#include "src/cli/show.h"
#include "src/cli/svg.h"

/* A picture costs its moves times its tiles: minutes, for a random 100x100 board. */
enum { MOST_MOVES_DRAWN = 50000 };

/* The best next moves, in the chosen notation. */
typedef struct {
    int count; /* NOT_GIVEN if they are not known */
    MoveName names[2 * SLIDESTAR_LONGEST_SIDE];
    slidestar_error error; /* why not */
} Hints;

const char *verdict_name(slidestar_verdict verdict) {
    static const char *const names[] = {[SLIDESTAR_OPTIMAL] = "optimal",
                                        [SLIDESTAR_UNSOLVABLE] = "unsolvable",
                                        [SLIDESTAR_LIMIT] = "limit",
                                        [SLIDESTAR_SOLVED] = "solved"};
    return names[verdict];
}

bool moves_convert(const Session *session, const slidestar_position *position, const char *letters, Moves *moves,
                   slidestar_error *error) {
    const Settings *settings = session->settings;
    *moves = (Moves){.text = letters};
    if (settings->notation == SLIDESTAR_NOTATION_BLANK && settings->metric == SLIDESTAR_SINGLE_TILE)
        return true;
    slidestar_status status = slidestar_format_moves(session->solver, position, letters,
                                                     (slidestar_notation)settings->notation, &moves->converted, error);
    moves->text = moves->converted;
    return status == SLIDESTAR_OK;
}

Outcome outcome_of(const Settings *settings, slidestar_verdict verdict) {
    bool seeks_no_proof = settings->fast || settings->algorithm == SLIDESTAR_BEAM;
    if (verdict == SLIDESTAR_OPTIMAL || (verdict == SLIDESTAR_SOLVED && seeks_no_proof))
        return OUTCOME_YES;
    return verdict == SLIDESTAR_UNSOLVABLE ? OUTCOME_NO : OUTCOME_LIMIT;
}

static bool find_hints(const Session *session, const slidestar_position *position, Hints *hints) {
    char *moves;
    if (slidestar_hint(session->solver, position, &moves, &hints->error) != SLIDESTAR_OK)
        return false;
    int count = 0;
    bool named = true;
    for (char *rest, *move = strtok_r(moves, " ", &rest); named && move; move = strtok_r(NULL, " ", &rest))
        named = name_move(session, position, move, &hints->names[count++], &hints->error);
    slidestar_release(moves);
    hints->count = named ? count : NOT_GIVEN;
    return named;
}

void print_shortest(int length, const char *moves) {
    printf(*moves ? "%d %s\n" : "%d%s\n", length, moves);
}

void print_verdict(const slidestar_result *result, const char *moves) {
    if (result->verdict == SLIDESTAR_OPTIMAL)
        print_shortest(result->length, moves);
    else if (result->verdict == SLIDESTAR_SOLVED)
        printf("%d %s (not proven shortest; at least %d)\n", result->length, moves, result->lower_bound);
    else if (result->verdict == SLIDESTAR_LIMIT)
        printf("limit (at least %d)\n", result->lower_bound);
    else
        puts("unsolvable");
}

static void print_text(const slidestar_result *result, const char *moves, const Hints *hints) {
    print_verdict(result, moves);
    if (hints->count == NOT_GIVEN)
        return;
    fputs(hints->count ? "hint:" : "hint: none", stdout);
    for (int index = 0; index < hints->count; index++)
        printf(" %s", hints->names[index].text);
    putchar('\n');
}

void json_finish_result(const slidestar_result *result, const char *moves) {
    /* Moves, and the names of methods, hold nothing that needs an escape. */
    if (result->length >= 0)
        printf(",\"length\":%d,\"lower_bound\":%d,\"moves\":\"%s\"", result->length, result->lower_bound, moves);
    else if (result->verdict == SLIDESTAR_LIMIT)
        printf(",\"length\":null,\"lower_bound\":%d,\"moves\":null", result->lower_bound);
    else
        fputs(",\"length\":null,\"lower_bound\":null,\"moves\":null", stdout);
    if (*result->message)
        json_add_string("message", result->message);
    if (*result->partition)
        json_add_string("partition", result->partition);
    printf(",\"algorithm\":\"%s\",\"heuristic\":\"%s\",\"nodes\":%" PRIu64 ",\"expanded\":%" PRIu64
           ",\"seconds\":%.7f,\"setup_seconds\":%.7f,\"peak_memory\":%zu,\"table_memory\":%zu}\n",
           result->algorithm, result->heuristic, result->nodes, result->expanded, result->seconds,
           result->setup_seconds, result->peak_memory, result->table_memory);
}

static void print_json(const slidestar_entry *entry, const slidestar_result *result, const char *moves,
                       const Hints *hints) {
    json_open_result(verdict_name(result->verdict), entry);
    if (hints->count != NOT_GIVEN) {
        fputs(",\"hints\":[", stdout);
        for (int index = 0; index < hints->count; index++)
            printf("%s\"%s\"", index ? "," : "", hints->names[index].text);
        putchar(']');
    }
    json_finish_result(result, moves);
}

static void name_notation(const Settings *settings) {
    if (!terminal_is_watched())
        return;
    output_flush();
    note_plainly("(%s; --notation changes this)", notation_meaning(settings->notation));
}

static void draw(Session *session, const slidestar_position *position, const slidestar_result *result) {
    if (result->length <= MOST_MOVES_DRAWN) {
        write_svg(session, position, result->moves, result->verdict == SLIDESTAR_OPTIMAL);
        return;
    }
    output_flush();
    complain("--svg draws at most %d moves, so %s was not written", MOST_MOVES_DRAWN, session->settings->svg);
    session_record(session, OUTCOME_TROUBLE);
}

static void illustrate(Session *session, Answered *answered, const slidestar_entry *entry,
                       const slidestar_result *result) {
    const Settings *settings = session->settings;
    const char *moves = result->moves;
    if (*moves && !answered->notation_named) {
        answered->notation_named = true;
        name_notation(settings);
    }
    answered->solutions++;
    if (settings->svg && answered->solutions == 1)
        draw(session, &entry->position, result);
    else if (settings->svg && answered->solutions == 2)
        report_remark(session, entry, "--svg draws only the first solution");
    if (settings->animate)
        animate_solution(session, &entry->position, moves);
    else if (settings->show)
        show_solution(session, &entry->position, moves);
}

void answer(Session *session, Answered *answered, const slidestar_entry *entry, const slidestar_result *result) {
    const Settings *settings = session->settings;
    bool solved = result->length >= 0;
    Moves moves = {.text = ""};
    slidestar_error error;
    if (solved && !moves_convert(session, &entry->position, result->moves, &moves, &error)) {
        report_error(session, entry, error.message);
        return;
    }
    Hints hints;
    hints.count = NOT_GIVEN;
    bool hints_failed =
        result->verdict == SLIDESTAR_OPTIMAL && settings->hint && !find_hints(session, &entry->position, &hints);

    terminal_clear_progress();
    if (wants_json(settings))
        print_json(entry, result, moves.text, &hints);
    else
        print_text(result, moves.text, &hints);
    slidestar_release(moves.converted);
    session_record(session, outcome_of(settings, result->verdict));

    if (hints_failed)
        session_fail(session, &hints.error);
    if (*result->message)
        report_remark(session, entry, result->message);
    if (solved)
        illustrate(session, answered, entry, result);
}
