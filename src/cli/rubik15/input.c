/* Positions of Rubik's Fifteen from files. A position is lines that add up to 25 cells, and is answered at once. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "src/cli/command/output.h"
#include "src/cli/command/terminal.h"
#include "src/cli/interrupt.h"
#include "src/cli/rubik15/rubik15.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { CELLS = 25, SIDE = 5, LONGEST_LINE = 4096 };

typedef struct {
    Session *session;
    RubikReceiver *receive;
    char text[CELLS * (LONGEST_LINE + 1) + 1], *end; /* the lines so far, each with a cell or more */
    size_t cells;
    int rows;
    uint64_t paragraph; /* the lines since the last empty one */
    uint64_t line, first_line;
    bool any_entry;
} Gathering;

static void pass_on(Gathering *gathering, const slidestar_rubik15 *position) {
    RubikEntry entry = {.position = *position, .facts = facts_of(position), .place.line = gathering->first_line};
    gathering->receive(gathering->session, &entry);
    output_flush();
}

static void deliver(Gathering *gathering) {
    if (!gathering->cells || !session_can_go_on())
        return;
    slidestar_rubik15 position;
    slidestar_error error;
    if (slidestar_rubik15_parse(gathering->text, &position, &error) == SLIDESTAR_OK)
        pass_on(gathering, &position);
    else
        report_rubik_error(gathering->session, gathering->first_line, error.message);
    gathering->any_entry = true;
    gathering->end = gathering->text;
    gathering->cells = gathering->rows = 0;
}

/* A faulty position must not take its neighbour with it. So it ends at an empty line, unless the text is double-spaced;
 * before a row, if it is only a word or two; and before a line that would overfill it, unless that is its fifth row. */
static bool ends_before(const Gathering *gathering, size_t cells, bool is_empty) {
    if (is_empty)
        return gathering->paragraph > 1;
    if (cells == SIDE && gathering->rows == 1 && gathering->cells <= 2)
        return true;
    return gathering->cells + cells > CELLS && !(gathering->rows == SIDE - 1 && cells < 2 * (size_t)SIDE);
}

/* What apply says of the back is passed over. */
static void add_line(Gathering *gathering, const char *line) {
    size_t cells = strncmp(line, "back:", strlen("back:")) == 0 ? 0 : slidestar_rubik15_count_cells(line);
    bool is_empty = !line[strspn(line, " \t\r")];
    if (ends_before(gathering, cells, is_empty))
        deliver(gathering);
    gathering->paragraph = is_empty ? 0 : gathering->paragraph + 1;
    if (!cells || !session_can_go_on())
        return;
    if (!gathering->rows++)
        gathering->first_line = gathering->line;
    gathering->end = stpcpy(stpcpy(gathering->end, line), " ");
    gathering->cells += cells;
    if (gathering->cells >= CELLS)
        deliver(gathering);
}

/* Returns the byte after the line: a line end, EOF, or another if the line is too long or not text. */
static int read_line(FILE *stream, char line[LONGEST_LINE + 1]) {
    int byte, length = 0;
    interrupt_set_waiting(true);
    while ((byte = getc(stream)) != EOF && byte != '\n' && byte && length < LONGEST_LINE)
        line[length++] = (char)byte;
    interrupt_set_waiting(false);
    line[length] = '\0';
    return byte;
}

static void fail_to_read(Session *session) {
    complain("cannot read %s: %s", session->file, strerror(errno));
    session_record(session, OUTCOME_TROUBLE);
}

/* False if the stream could not be read to its end. */
static bool read_stream(Gathering *gathering, FILE *stream) {
    char line[LONGEST_LINE + 1];
    int after = '\n';
    while (after == '\n' && session_can_go_on()) {
        after = read_line(stream, line);
        gathering->line++;
        if (ferror(stream)) {
            fail_to_read(gathering->session);
            return false;
        }
        bool has_mark = gathering->line == 1 && strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
        if (after == '\n' || after == EOF)
            add_line(gathering, has_mark ? line + strlen(BYTE_ORDER_MARK) : line);
    }
    deliver(gathering);
    if (after != '\n' && after != EOF) {
        report_rubik_error(gathering->session, gathering->line,
                           after ? "the line is longer than 4096 bytes"
                                 : "this is not UTF-8 text: save the file as UTF-8");
    }
    return after == EOF;
}

static void read_path(Session *session, const char *path, bool goal_if_none, RubikReceiver *receive) {
    bool is_stdin = strcmp(path, "-") == 0, typed = is_stdin && isatty(STDIN_FILENO);
    session->file = is_stdin ? "<stdin>" : path;
    interrupt_set_waiting(true); /* opening a named pipe waits for its writer */
    FILE *stream = is_stdin ? stdin : fopen(path, "re");
    interrupt_set_waiting(false);
    if (!stream) {
        fail_to_read(session);
        return;
    }
    if (typed && !goal_if_none)
        note_plainly("Type the 25 cells, on one line or five, with . for each gap. Ctrl-D ends the input.");
    Gathering gathering = {.session = session, .receive = receive};
    gathering.end = gathering.text;
    bool is_empty = (typed && goal_if_none) || (read_stream(&gathering, stream) && !gathering.any_entry);
    if (is_empty && goal_if_none) {
        slidestar_rubik15 goal = slidestar_rubik15_get_goal((slidestar_rubik15_goal)rubik_settings(session)->goal);
        session->file = "<goal>";
        gathering.first_line = 1;
        pass_on(&gathering, &goal);
    } else if (is_empty) {
        complain("%s holds no position; 'slidestar rubik15 --help' shows how to write one", session->file);
        session_record(session, OUTCOME_TROUBLE);
    }
    if (!is_stdin)
        fclose(stream);
}

int run_on_positions(void *settings, int path_count, char **paths, bool goal_if_none, RubikReceiver *receive) {
    if (wants_json(settings) && ((const Settings *)settings)->show) {
        complain("--show draws the puzzle, which does not go with --format json");
        return EXIT_TROUBLE;
    }
    Session session = {.settings = settings, .solver = open_solver(settings)};
    if (!session.solver)
        return EXIT_TROUBLE;
    interrupt_cancels(session.solver);
    if (path_count == 0)
        read_path(&session, "-", goal_if_none, receive);
    for (int index = 0; index < path_count && session_can_go_on(); index++)
        read_path(&session, paths[index], false, receive);
    return session_close(&session);
}
