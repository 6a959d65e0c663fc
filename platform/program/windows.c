#include "platform/program/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "platform/windows/win32.h"

/* These two need windows.h. */
#include <ntsecapi.h>
#include <shellapi.h>

enum { END_OF_TYPING = 0x1a /* Ctrl-Z */, MILLISECONDS_BETWEEN_LOOKS = 1 };

static UINT code_page_before;

static void restore_console(void) {
    SetConsoleOutputCP(code_page_before);
}

/* The arguments of main have lost whatever the system's code page lacks. The new ones last as long as the program. */
static void read_arguments(int *argc, char ***argv) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = wide ? calloc(*argc + 1, sizeof **argv) : NULL;
    if (!*argv)
        abort();
    for (int index = 0; index < *argc; index++) {
        int size = narrow(wide[index], NULL, 0);
        (*argv)[index] = malloc(size);
        if (!(*argv)[index])
            abort();
        narrow(wide[index], (*argv)[index], size);
    }
    LocalFree(wide);
}

void system_start(int *argc, char ***argv) {
    read_arguments(argc, argv);
    _setmode(_fileno(stdin), _O_BINARY);
    for (int descriptor = _fileno(stdout); descriptor <= _fileno(stderr); descriptor++) {
        DWORD mode;
        _setmode(descriptor, _O_BINARY);
        if (GetConsoleMode(handle_of(descriptor), &mode))
            SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    /* Windows has no buffering by lines: it would hold the text until the buffer is full. */
    if (system_is_terminal(_fileno(stdout)))
        setvbuf(stdout, NULL, _IONBF, 0);
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

bool system_random(uint64_t *number) {
    return succeeded(RtlGenRandom(number, sizeof *number));
}

/* isatty would also accept NUL. */
bool system_is_terminal(int descriptor) {
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

bool system_terminal_size(FILE *stream, int *rows, int *columns) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(_fileno(stream)), &screen))
        return false;
    *rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
    *columns = screen.srWindow.Right - screen.srWindow.Left + 1;
    return true;
}

/* Only a write shows that a pipe is broken, and some readers take an empty write for the end. So this asks how the last
 * write went. */
bool system_reader_has_left(void) {
    return ferror(stdout) && (_doserrno == ERROR_NO_DATA || _doserrno == ERROR_BROKEN_PIPE);
}

int system_open_input(const char *path) {
    DWORD attributes = GetFileAttributesW(widen(path).text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY) {
        errno = EISDIR;
        return -1;
    }
    return open_shared(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
}

/* A console cannot tell whether a whole line has been typed, and some pipes, such as those from Unix under Wine, cannot
 * be looked into. Both count as having none, so that nothing waits to be answered while the next read blocks. */
bool system_has_input(int descriptor, int milliseconds) {
    HANDLE input = handle_of(descriptor);
    if (GetFileType(input) != FILE_TYPE_PIPE)
        return !system_is_terminal(descriptor);
    /* Pipes cannot be waited on, except by the read that follows. */
    for (ULONGLONG start = GetTickCount64(); milliseconds >= 0; Sleep(MILLISECONDS_BETWEEN_LOOKS)) {
        DWORD arrived;
        if (!PeekNamedPipe(input, NULL, 0, NULL, &arrived, NULL))
            return GetLastError() == ERROR_BROKEN_PIPE;
        if (arrived)
            return true;
        if (GetTickCount64() - start >= (ULONGLONG)milliseconds)
            return false;
    }
    return true;
}

ptrdiff_t system_read(int descriptor, char *bytes, size_t size) {
    if (!system_is_terminal(descriptor))
        return _read(descriptor, bytes, (unsigned)size);
    wchar_t typed[1024];
    DWORD count;
    if (!succeeded(ReadConsoleW(handle_of(descriptor), typed, sizeof typed / sizeof *typed, &count, NULL)))
        return -1;
    if (!count || typed[0] == END_OF_TYPING)
        return 0;
    return WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, bytes, (int)size, NULL, NULL);
}

static bool describe_path(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    int descriptor = open_shared(path, 0, SHARE_ALL, OPEN_EXISTING);
    if (descriptor < 0)
        return false;
    bool is_regular = describe_regular(descriptor, facts);
    _close(descriptor);
    return is_regular;
}

bool system_is_same_file(const char *path, const char *other_path) {
    BY_HANDLE_FILE_INFORMATION file, other;
    return describe_path(path, &file) &&
           (other_path ? describe_path(other_path, &other) : describe_regular(_fileno(stdin), &other)) &&
           file.dwVolumeSerialNumber == other.dwVolumeSerialNumber && file.nFileIndexHigh == other.nFileIndexHigh &&
           file.nFileIndexLow == other.nFileIndexLow;
}

Destination system_find_destination(const char *path, char *target) {
    if (is_irregular(path))
        return DESTINATION_IN_PLACE;
    return follow_link(path, target, SYSTEM_PATH_BYTES) ? DESTINATION_RENAMED : DESTINATION_REFUSED;
}

FILE *system_create(const char *path) {
    return _wfopen(widen(path).text, L"wb");
}

/* The draft has the permissions that its folder hands down. */
FILE *system_create_draft(const char *path, const char *target) {
    (void)target;
    int descriptor = open_shared(path, GENERIC_WRITE, SHARE_ALL, CREATE_NEW);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!file && descriptor >= 0)
        _close(descriptor);
    return file;
}

bool system_sync_stream(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool system_rename(const char *path, const char *target) {
    return rename_over(path, target);
}

void system_remove(const char *path) {
    DeleteFileW(widen(path).text);
}

/* SIGINT stands for Ctrl-C, Ctrl-Break and the closing of the console. */
const int system_interrupts[] = {SIGINT, 0};

static _Atomic(SignalHandler *) interrupt_handler;

/* After any event but the two keys, Windows ends the program when this returns, or some seconds later. */
static BOOL WINAPI handle_event(DWORD event) {
    SignalHandler *handler = interrupt_handler;
    if (handler != SIG_IGN)
        handler(SIGINT);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void system_catch(int number, SignalHandler *handler, bool restarts) {
    (void)number, (void)restarts;
    if (!atomic_exchange(&interrupt_handler, handler))
        SetConsoleCtrlHandler(handle_event, TRUE);
}

void system_catch_broken_pipe(SignalHandler *handler) {
    (void)handler;
}

void system_end_by_signal(int number) {
    (void)number;
    restore_console();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void system_end_by_broken_pipe(void) {
}

void system_end_if_unread(int number) {
    (void)number;
}
