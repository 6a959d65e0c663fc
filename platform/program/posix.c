#include "platform/program/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DESCRIPTORS_CHECKED = 1024, SECONDS_FOR_READER = 1, LARGE_BLOCK_BYTES = 1 << 19 };

void system_start(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter): Windows replaces both.
    (void)argc, (void)argv;
    /* The next file to be opened, perhaps a table, would take the place of a closed stream and get what is written to
     * it. The stand-in is opened the wrong way round, so that using the stream still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    /* A file that reaches the size limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
    /* glibc keeps twice as much free heap as the largest block that has been freed. Without such a block it returns the
     * heap to the system after each position, which makes a batch of 15-puzzles a tenth slower. */
    void *volatile block = malloc(LARGE_BLOCK_BYTES);
    free(block);
}

bool system_random(uint64_t *number) {
    return getentropy(number, sizeof *number) == 0;
}

bool system_is_terminal(int descriptor) {
    return isatty(descriptor);
}

bool system_terminal_size(FILE *stream, int *rows, int *columns) {
    struct winsize window;
    if (ioctl(fileno(stream), TIOCGWINSZ, &window) != 0)
        return false;
    *rows = window.ws_row;
    *columns = window.ws_col;
    return true;
}

bool system_reader_has_left(void) {
    struct stat file;
    return poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) > 0 && fstat(STDOUT_FILENO, &file) == 0 &&
           (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode));
}

int system_open_input(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* On macOS poll refuses terminals, and select takes them. But select has room only for low descriptors. */
bool system_has_input(int descriptor, int milliseconds) {
    if (descriptor != STDIN_FILENO || !isatty(descriptor))
        return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) != 0;
    fd_set wanted;
    FD_ZERO(&wanted);
    FD_SET(STDIN_FILENO, &wanted);
    struct timeval wait = {.tv_sec = milliseconds / 1000, .tv_usec = (suseconds_t)(milliseconds % 1000) * 1000};
    return select(1, &wanted, NULL, NULL, milliseconds < 0 ? NULL : &wait) != 0;
}

ptrdiff_t system_read(int descriptor, char *bytes, size_t size) {
    return read(descriptor, bytes, size);
}

static bool is_same(const struct stat *one, const struct stat *other) {
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool system_is_same_file(const char *path, const char *other_path) {
    struct stat file, other;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
           (other_path ? stat(other_path, &other) : fstat(STDIN_FILENO, &other)) == 0 && is_same(&file, &other);
}

/* Whoever handed us an open file, to be named as /dev/stdout or /dev/fd/3, would not see one that replaced it. */
static bool is_open(const struct stat *file) {
    for (int descriptor = 0; descriptor < DESCRIPTORS_CHECKED; descriptor++) {
        struct stat held;
        if (fstat(descriptor, &held) == 0 && is_same(&held, file))
            return true;
    }
    return false;
}

Destination system_find_destination(const char *path, char *target) {
    struct stat old;
    if (lstat(path, &old) != 0) {
        bool fits = snprintf(target, SYSTEM_PATH_BYTES, "%s", path) < SYSTEM_PATH_BYTES;
        return fits ? DESTINATION_RENAMED : DESTINATION_IN_PLACE;
    }
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode) || is_open(&old))
        return DESTINATION_IN_PLACE;
    return access(path, W_OK) == 0 && realpath(path, target) ? DESTINATION_RENAMED : DESTINATION_REFUSED;
}

FILE *system_create(const char *path) {
    return fopen(path, "we");
}

/* A refusal is no reason to lose the contents: only root may give a file away, and some file systems keep no modes. */
FILE *system_create_draft(const char *path, const char *target) {
    FILE *file = fopen(path, "wxe");
    struct stat old;
    if (!file || stat(target, &old) != 0)
        return file;
    if (fchown(fileno(file), old.st_uid, old.st_gid) != 0)
        (void)!fchown(fileno(file), (uid_t)-1, old.st_gid);
    fchmod(fileno(file), old.st_mode & 0777);
    return file;
}

bool system_sync_stream(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool system_rename(const char *path, const char *target) {
    return rename(path, target) == 0;
}

void system_remove(const char *path) {
    unlink(path);
}

const int system_interrupts[] = {SIGINT, SIGTERM, SIGHUP, 0};

static void set_handler(int number, SignalHandler *handler, bool restarts) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = restarts ? SA_RESTART : 0}, NULL);
}

void system_catch(int number, SignalHandler *handler, bool restarts) {
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        set_handler(number, handler, restarts);
}

void system_catch_broken_pipe(SignalHandler *handler) {
    system_catch(SIGPIPE, handler, false);
}

void system_end_by_signal(int number) {
    set_handler(number, SIG_DFL, true);
    raise(number);
}

void system_end_by_broken_pipe(void) {
    raise(SIGPIPE);
}

static atomic_int pending_signal;

static bool is_full(int stream) {
    return poll(&(struct pollfd){.fd = stream, .events = POLLOUT}, 1, 0) == 0;
}

static void check_readers(int number) {
    (void)number;
    int saved = errno;
    if (is_full(STDOUT_FILENO) || is_full(STDERR_FILENO))
        system_end_by_signal(pending_signal);
    alarm(SECONDS_FOR_READER);
    errno = saved;
}

void system_end_if_unread(int number) {
    pending_signal = number;
    set_handler(SIGALRM, check_readers, true);
    alarm(SECONDS_FOR_READER);
}
