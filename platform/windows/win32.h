/* Converts between our conventions and Win32's: UTF-8 and UTF-16, errno and GetLastError, descriptors and handles. */
#ifndef PLATFORM_WINDOWS_WIN32_H
#define PLATFORM_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <io.h>
#include <stdbool.h>
#include <windows.h>

enum { WIDE_PATH_UNITS = 4096, SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct {
    wchar_t text[WIDE_PATH_UNITS];
} WidePath;

/* A path that is too long, or is not UTF-8, becomes the empty one, which names nothing. */
static inline WidePath widen(const char *path) {
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, WIDE_PATH_UNITS))
        wide.text[0] = L'\0';
    return wide;
}

/* Returns the bytes written with their terminator, or 0. With a size of 0 it returns those needed. */
static inline int narrow(const wchar_t *wide, char *text, int size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
}

static inline int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

/* Passes on the outcome of a Win32 call, and sets errno if it failed. */
static inline bool succeeded(bool outcome) {
    if (!outcome)
        errno = errno_for(GetLastError());
    return outcome;
}

static inline HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

/* Opens a file or a folder, in binary, and returns a descriptor that no child inherits, or -1 with errno. */
static inline int open_shared(const char *path, DWORD access, DWORD sharing, DWORD disposition) {
    HANDLE file = CreateFileW(widen(path).text, access, sharing, NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!succeeded(file != INVALID_HANDLE_VALUE))
        return -1;
    int descriptor = _open_osfhandle((intptr_t)file, 0);
    if (descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

/* Fails for a folder, a device or a pipe. */
static inline bool describe_regular(int descriptor, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = handle_of(descriptor);
    return GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, facts) &&
           !(facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

/* Whether something other than a regular file has this name. */
static inline bool is_irregular(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    int descriptor = open_shared(path, 0, SHARE_ALL, OPEN_EXISTING);
    if (descriptor < 0)
        return false;
    bool is_regular = describe_regular(descriptor, &facts);
    _close(descriptor);
    return !is_regular;
}

/* Gives the path itself or, if it is a link, the file that it leads to. */
static inline bool follow_link(const char *path, char *target, int size) {
    WidePath wide = widen(path);
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        int descriptor = open_shared(path, 0, SHARE_ALL, OPEN_EXISTING);
        if (descriptor < 0)
            return false;
        DWORD length = GetFinalPathNameByHandleW(handle_of(descriptor), wide.text, WIDE_PATH_UNITS, 0);
        bool is_found = succeeded(length && length < WIDE_PATH_UNITS);
        _close(descriptor);
        if (!is_found)
            return false;
    }
    return succeeded(narrow(wide.text, target, size));
}

/* Windows will not replace a file that is open, as it briefly is for a reader or a virus scanner, so this retries. */
static inline bool rename_over(const char *path, const char *target) {
    enum { ATTEMPTS = 20, MILLISECONDS_BETWEEN = 10 };
    for (int attempt = 1;; attempt++) {
        if (succeeded(MoveFileExW(widen(path).text, widen(target).text, MOVEFILE_REPLACE_EXISTING)))
            return true;
        if (attempt == ATTEMPTS || (errno != EACCES && errno != EBUSY))
            return false;
        Sleep(MILLISECONDS_BETWEEN);
    }
}

#endif
