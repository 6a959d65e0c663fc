#include "src/cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/cli/command/output.h"
#include "src/cli/command/terminal.h"
#include "src/cli/interrupt.h"

typedef struct {
    Session *session;
    const Consumer *consumer;
    bool any_entry;
} Reading;

static void pass_on(void *context, const slidestar_entry *entry) {
    Reading *reading = context;
    reading->any_entry = true;
    if (session_can_go_on())
        reading->consumer->receive(reading->consumer->context, entry);
}

static void catch_up(const Consumer *consumer) {
    if (consumer->catch_up)
        consumer->catch_up(consumer->context);
    terminal_clear_progress();
    output_flush();
}

static void fail_to_read(Session *session) {
    complain("cannot read %s: %s", session->file, strerror(errno));
    session_record(session, OUTCOME_TROUBLE);
}

/* Whatever has arrived, or else the first that does. */
static ssize_t read_available(int descriptor, char *bytes, size_t size) {
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    if (poll(&input, 1, 0) == 0) {
        interrupt_set_waiting(true);
        poll(&input, 1, -1);
        interrupt_set_waiting(false);
    }
    return read(descriptor, bytes, size);
}

static void feed(Reading *reading, slidestar_reader *reader, int descriptor) {
    static char bytes[256 << 10];
    for (bool more = true; more && session_can_go_on();) {
        ssize_t size = read_available(descriptor, bytes, sizeof bytes);
        if (size < 0) {
            fail_to_read(reading->session);
            return;
        }
        if (size == 0)
            slidestar_reader_finish(reader);
        more = size > 0 && slidestar_reader_feed(reader, bytes, (size_t)size);
        catch_up(reading->consumer);
    }
    if (!reading->any_entry && session_can_go_on()) {
        complain("%s holds no position; write one as 1 2 3/4 0 6/7 5 8", reading->session->file);
        session_record(reading->session, OUTCOME_TROUBLE);
    }
}

static void read_descriptor(Session *session, int descriptor, const Consumer *consumer) {
    bool typed = isatty(descriptor);
    if (typed) {
        note_plainly("Type a position, with 0 for the blank: on one line, as 1 2 3/4 0 6/7 5 8,\n"
                     "or one row to a line. Ctrl-D ends the input, and --help tells more.");
    }
    Reading reading = {.session = session, .consumer = consumer};
    BoardSize size = session->settings->shared.size;
    slidestar_reader *reader = slidestar_reader_new(size.rows, size.columns, typed, pass_on, &reading);
    if (reader)
        feed(&reading, reader, descriptor);
    else
        fail_to_read(session);
    slidestar_reader_free(reader);
}

static void read_path(Session *session, const char *path, const Consumer *consumer) {
    if (strcmp(path, "-") == 0) {
        session->file = "<stdin>";
        read_descriptor(session, STDIN_FILENO, consumer);
        return;
    }
    session->file = path;
    interrupt_set_waiting(true); /* opening a named pipe waits for its writer */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    interrupt_set_waiting(false);
    if (descriptor < 0) {
        fail_to_read(session);
        return;
    }
    read_descriptor(session, descriptor, consumer);
    close(descriptor);
}

/* A newcomer's first try is often to give the tiles as arguments. */
static bool are_tiles(int path_count, char **paths) {
    for (int index = 0; index < path_count; index++) {
        if (paths[index][strspn(paths[index], "0123456789 ,/_x[]")] || access(paths[index], F_OK) == 0)
            return false;
    }
    return path_count > 1 || (path_count == 1 && strpbrk(paths[0], " ,"));
}

void read_positions(Session *session, int path_count, char **paths, const Consumer *consumer) {
    if (are_tiles(path_count, paths)) {
        complain(
            "there is no file '%s'; give a position on standard input, as in: echo '1 2 3/4 0 6/7 5 8' | slidestar",
            paths[0]);
        session_record(session, OUTCOME_TROUBLE);
        return;
    }
    if (path_count == 0)
        read_path(session, "-", consumer);
    for (int index = 0; index < path_count && session_can_go_on(); index++)
        read_path(session, paths[index], consumer);
}

bool is_an_input(const char *path, int path_count, char **paths) {
    struct stat file, input;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    for (int index = 0; index == 0 || index < path_count; index++) {
        bool is_stdin = path_count == 0 || strcmp(paths[index], "-") == 0;
        if ((is_stdin ? fstat(STDIN_FILENO, &input) : stat(paths[index], &input)) == 0 && input.st_dev == file.st_dev &&
            input.st_ino == file.st_ino)
            return true;
    }
    return false;
}
