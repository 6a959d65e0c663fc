/* One run of a command: its solver, its exit status so far, and the parts of its output that commands have in common.
 */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "src/cli/settings.h"

/* Of several, the later in this list decides the exit status. */
typedef enum { OUTCOME_YES, OUTCOME_NO, OUTCOME_LIMIT, OUTCOME_TROUBLE } Outcome;

typedef struct {
    const Settings *settings;
    slidestar_solver *solver;
    const char *file; /* the name of the input that is being read */
    Outcome outcome;
} Session;

void session_record(Session *session, Outcome outcome);

/* False after Ctrl-C or a failed write. */
bool session_can_go_on(void);

/* Frees the solver, and returns the exit status. */
int session_close(Session *session);

/* Complains of a failure that concerns no one position, and records it. */
void session_fail(Session *session, const slidestar_error *error);

/* The result `error`, and "FILE:LINE: cause" on standard error. */
void report_error(Session *session, const slidestar_entry *entry, const char *cause);

/* "FILE:LINE: text" as a note, after the results so far. */
void report_remark(const Session *session, const slidestar_entry *entry, const char *text);

/* Opens a JSON object with the status, and the id and the position where the entry has them. */
void json_open_result(const char *status, const slidestar_entry *entry);

/* Continues an object with that id and position. */
void json_add_entry(const slidestar_entry *entry);

/* Continues an object with a string, or with null for NULL. */
void json_add_string(const char *key, const char *text);

/* The flat list of tiles. */
void json_write_tiles(const slidestar_position *position);

/* Writes "1 2 3/4 0 6/7 5 8". Lack of memory is reported and recorded. */
void print_position(Session *session, const slidestar_position *position);

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Whether a failure counts as a limit, and not as trouble. */
bool is_limit(slidestar_status status);

#endif
