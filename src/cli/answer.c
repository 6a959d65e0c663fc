#include "src/cli/answer.h"

#include <stdio.h>
#include <string.h>

#include "src/cli/command/output.h"
#include "src/cli/command/terminal.h"
#include "src/cli/fields.h"
#include "src/cli/moves.h"
#include "src/cli/report.h"
#include "src/cli/show.h"
#include "src/cli/steps.h"
#include "src/cli/svg.h"

/* The best next moves, in the chosen notation. */
typedef struct {
    int count; /* NOT_GIVEN if they are not known */
    MoveName names[2 * SLIDESTAR_LONGEST_SIDE];
    slidestar_error error; /* why not */
} Hints;

/* False if the result should have had hints, and they are not known. */
static bool name_hints(const Session *session, const slidestar_position *position, const slidestar_result *result,
                       Hints *hints) {
    hints->count = NOT_GIVEN;
    if (result->hint_error) {
        hints->error = *result->hint_error;
        return false;
    }
    if (!result->hints)
        return true;
    int count = 0;
    for (const char *move = result->hints; *move; move += strspn(move, " ")) {
        char letters[SLIDESTAR_LONGEST_SIDE] = "";
        size_t reach = move_letters(session->settings, move);
        memcpy(letters, move, reach);
        if (!name_move(session, position, letters, &hints->names[count++], &hints->error))
            return false;
        move += reach;
    }
    hints->count = count;
    return true;
}

static void print_text(const Settings *settings, const slidestar_result *result, const char *moves, const Hints *hints,
                       const MoveName *suggestion) {
    print_verdict(result, moves, settings->shared.cost != NULL);
    if (result->suggestion)
        printf("suggestion: %s\n", *result->suggestion ? suggestion->text : "none");
    if (hints->count == NOT_GIVEN)
        return;
    fputs(hints->count ? "hint:" : "hint: none", stdout);
    for (int index = 0; index < hints->count; index++)
        printf(" %s", hints->names[index].text);
    putchar('\n');
}

static void print_fields(Session *session, const Entry *entry, const slidestar_result *result, const char *moves,
                         const Hints *hints, const MoveName *suggestion) {
    fields_add_entry(verdict_name(result->verdict), entry);
    if (hints->count != NOT_GIVEN) {
        fields_begin_list("hints");
        for (int index = 0; index < hints->count; index++)
            fields_list_word(hints->names[index].text);
        fields_end_list();
    }
    if (result->suggestion)
        fields_add_text("suggestion", suggestion->text);
    fields_add_solution(result, moves);
    if (session->settings->steps && result->length >= 0)
        print_steps(session, entry, result->moves);
    fields_end();
}

static void name_notation(const Settings *settings) {
    if (terminal_is_watched() && output_flush())
        note_plainly("(%s; --notation changes this)", slidestar_notation_meaning(settings->notation));
}

static void illustrate(Session *session, Answered *answered, const Entry *entry, const slidestar_result *result) {
    const Settings *settings = session->settings;
    const char *moves = result->moves;
    if (*moves && !answered->notation_named) {
        answered->notation_named = true;
        name_notation(settings);
    }
    answered->solutions++;
    if (settings->svg && answered->solutions == 1)
        write_svg(session, entry, result);
    else if (settings->svg && answered->solutions == 2)
        report_remark(session, entry, "--svg draws only the first solution");
    if (settings->steps && !wants_fields(settings))
        print_steps(session, entry, moves);
    if (settings->animate)
        animate_solution(session, entry, moves);
    else if (settings->show)
        show_solution(session, entry, moves);
}

void answer(Session *session, Answered *answered, const Entry *entry, const slidestar_result *result) {
    const Settings *settings = session->settings;
    bool solved = result->length >= 0;
    Moves moves = {.text = ""};
    slidestar_error error;
    MoveName suggestion = {""};
    bool suggests = result->suggestion && *result->suggestion;
    if ((suggests && !name_move(session, &entry->position, result->suggestion, &suggestion, &error)) ||
        (solved && !moves_convert(session, &entry->position, result->moves, &moves, &error))) {
        report_error(session, entry, error.message);
        return;
    }
    Hints hints;
    bool hints_failed = !name_hints(session, &entry->position, result, &hints);

    terminal_clear_progress();
    if (wants_fields(settings))
        print_fields(session, entry, result, moves.text, &hints, &suggestion);
    else
        print_text(settings, result, moves.text, &hints, &suggestion);
    slidestar_release(moves.converted);
    report_outcome(session, entry, result);
    if (hints_failed)
        session_fail(session, &hints.error);
    if (solved)
        illustrate(session, answered, entry, result);
}
