#include "src/cli/session.h"

#include <inttypes.h>
#include <stdio.h>

#include "src/cli/command/output.h"
#include "src/cli/command/terminal.h"
#include "src/cli/interrupt.h"

void session_record(Session *session, Outcome outcome) {
    if (outcome > session->outcome)
        session->outcome = outcome;
}

bool session_can_go_on(void) {
    return output_is_sound() && !interrupted();
}

int session_close(Session *session) {
    static const int statuses[] = {
        [OUTCOME_YES] = 0, [OUTCOME_NO] = 1, [OUTCOME_TROUBLE] = EXIT_TROUBLE, [OUTCOME_LIMIT] = 3};
    output_flush();
    interrupt_cancels(NULL);
    slidestar_free(session->solver);
    if (interrupted())
        session_record(session, OUTCOME_LIMIT);
    return statuses[session->outcome];
}

bool is_limit(slidestar_status status) {
    return status == SLIDESTAR_CANCELLED || status == SLIDESTAR_TIME_LIMIT || status == SLIDESTAR_MEMORY_LIMIT ||
           status == SLIDESTAR_OUT_OF_REACH;
}

void session_fail(Session *session, const slidestar_error *error) {
    output_flush();
    complain("%s", error->message);
    session_record(session, is_limit(error->status) ? OUTCOME_LIMIT : OUTCOME_TROUBLE);
}

void report_error(Session *session, const slidestar_entry *entry, const char *cause) {
    terminal_clear_progress();
    if (wants_json(session->settings)) {
        json_open_result("error", entry);
        json_add_string("message", cause);
        json_add_string("file", session->file);
        printf(",\"line\":%" PRIu64 "}\n", entry->line);
    } else {
        puts("error");
    }
    output_flush();
    complain_plainly("%s:%" PRIu64 ": %s", session->file, entry->line, cause);
    session_record(session, OUTCOME_TROUBLE);
}

void report_remark(const Session *session, const slidestar_entry *entry, const char *text) {
    if (session->settings->shared.quiet)
        return;
    output_flush();
    note_plainly("%s:%" PRIu64 ": %s", session->file, entry->line, text);
}

void json_open_result(const char *status, const slidestar_entry *entry) {
    printf("{\"status\":\"%s\"", status);
    json_add_entry(entry);
}

void json_add_entry(const slidestar_entry *entry) {
    if (entry->id != NOT_GIVEN)
        printf(",\"id\":%" PRId64, entry->id);
    if (!entry->error) {
        printf(",\"rows\":%d,\"columns\":%d,\"tiles\":", entry->position.rows, entry->position.columns);
        json_write_tiles(&entry->position);
    }
}

void json_add_string(const char *key, const char *text) {
    printf(",\"%s\":", key);
    if (text)
        json_write_string(stdout, text);
    else
        fputs("null", stdout);
}

/* A printf for each tile would cost more than solving a small board does. */
void json_write_tiles(const slidestar_position *position) {
    char text[MOST_TILES * sizeof "65535" + 1], *end = text + sizeof text, *start = end;
    *--start = ']';
    for (int cell = position->rows * position->columns - 1; cell >= 0; cell--) {
        unsigned rest = position->tiles[cell];
        do {
            *--start = (char)('0' + rest % 10);
        } while (rest /= 10);
        *--start = cell ? ',' : '[';
    }
    fwrite(start, 1, (size_t)(end - start), stdout);
}

void print_position(Session *session, const slidestar_position *position) {
    char *text;
    slidestar_error error;
    if (slidestar_format_position(position, &text, &error) == SLIDESTAR_OK)
        fputs(text, stdout);
    else
        session_fail(session, &error);
    slidestar_release(text);
}
