#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_format(Path *path, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof path->text)
        return FAIL(error, ERROR_FILE, "the path that starts with %.60s is too long", path->text);
    return true;
}

bool file_make_folder(const char *folder, Error *error) {
    Path path;
    if (!path_format(&path, error, "%s/", folder))
        return false;
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path.text, 0777) != 0 && errno != EEXIST)
            return FAIL_ERRNO(error, "create", path.text);
    }
    return true;
}

/* The previous holder of the lock may have renamed or removed the file since we opened it. */
static bool is_still_the_draft(const Draft *draft) {
    struct stat held, named;
    return fstat(draft->descriptor, &held) == 0 && stat(draft->draft_path.text, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

DraftStatus draft_open(Draft *draft, const char *path, Error *error) {
    struct stat existing;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        error_format(error, ERROR_FILE, "cannot write %s: it is not a regular file", path);
        return DRAFT_FAILED;
    }
    if (!path_format(&draft->path, error, "%s", path) ||
        !path_format(&draft->draft_path, error, "%s" DRAFT_SUFFIX, path))
        return DRAFT_FAILED;
    draft->descriptor = open(draft->draft_path.text, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (draft->descriptor < 0) {
        error_format_errno(error, "write", path);
        return DRAFT_FAILED;
    }
    bool locked = flock(draft->descriptor, LOCK_EX | LOCK_NB) == 0;
    bool busy = locked ? !is_still_the_draft(draft) : errno == EWOULDBLOCK;
    if (locked && !busy && ftruncate(draft->descriptor, 0) == 0)
        return DRAFT_OPEN;
    if (busy)
        error_format(error, ERROR_FILE, "cannot write %s: another process is writing it", path);
    else
        error_format_errno(error, "write", path);
    close(draft->descriptor);
    return busy ? DRAFT_BUSY : DRAFT_FAILED;
}

bool draft_write(Draft *draft, const void *bytes, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(draft->descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return FAIL_ERRNO(error, "write", draft->path.text);
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

void draft_start_sync(Draft *draft) {
    sync_file_range(draft->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool file_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool synced = fsync(descriptor) == 0;
    close(descriptor);
    return synced;
}

static bool abandon(Draft *draft, Error *error) {
    error_format_errno(error, "write", draft->path.text);
    draft_discard(draft);
    return false;
}

bool draft_publish_unsynced(Draft *draft, Error *error) {
    if (rename(draft->draft_path.text, draft->path.text) != 0)
        return abandon(draft, error);
    close(draft->descriptor);
    return true;
}

bool draft_publish(Draft *draft, Error *error) {
    if (fsync(draft->descriptor) != 0)
        return abandon(draft, error);
    if (!draft_publish_unsynced(draft, error))
        return false;
    /* This makes the rename last. If it fails the file is still whole; a power cut could only take it away again. */
    Path copy = draft->path;
    file_sync(dirname(copy.text));
    return true;
}

void draft_discard(Draft *draft) {
    unlink(draft->draft_path.text);
    close(draft->descriptor);
}
