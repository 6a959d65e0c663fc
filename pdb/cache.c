#include "pdb/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/clock.h"
#include "platform/memory.h"

#define STAMP_SUFFIX ".checked"
#define SECONDS_BETWEEN_CLAIMS 0.005

/* Waiting for the disk can take longer than building such a table. It gets no stamp, so its next reader checks it. */
#define QUICK_TO_CHECK (4 * MEBIBYTE)

bool cache_default_folder(Path *folder, Error *error) {
    const char *chosen = getenv("SLIDESTAR_TABLES"), *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (chosen && *chosen)
        return path_format(folder, error, "%s", chosen);
    if (cache && *cache == '/')
        return path_format(folder, error, "%s/slidestar", cache);
    if (home && *home)
        return path_format(folder, error, "%s/.cache/slidestar", home);
    return FAIL(error, ERROR_FILE, "there is no folder for tables: set SLIDESTAR_TABLES or HOME");
}

bool cache_path(Path *path, const char *folder, const Pattern *pattern, Error *error) {
    char homes[3 * GRID_MOST_CELLS + 1];
    int length = 0;
    for (Cells left = pattern->homes; left; left &= left - 1)
        length += snprintf(homes + length, sizeof homes - length, length ? ".%d" : "%d", cells_first(left));
    const TableKind *kind = pattern_kind(pattern);
    if (kind->describe)
        return path_format(path, error, "%s/%sgoal%d-%s" CACHE_SUFFIX, folder, kind->prefix, pattern->blank_home,
                           homes);
    return path_format(path, error, "%s/%s%dx%d-blank%d-%s" CACHE_SUFFIX, folder, kind->prefix, pattern->rows,
                       pattern->columns, pattern->blank_home, homes);
}

/* Skips to the next number and reads it. It is capped, so that it can be a shift. */
static int next_number(const char **text) {
    char *end;
    unsigned long number = strtoul(*text + strcspn(*text, "0123456789"), &end, 10);
    *text = end;
    return number < GRID_MOST_CELLS ? (int)number : GRID_MOST_CELLS;
}

/* Reads loosely, and then compares with the name that the pattern has. */
static const char *read_name_as(const char *name, const TableKind *kind, Pattern *pattern) {
    if (strncmp(name, kind->prefix, strlen(kind->prefix)) != 0)
        return NULL;
    const char *text = name + strlen(kind->prefix);
    *pattern = (Pattern){.kind = kind_in_pattern(kind)};
    if (!kind->describe) {
        pattern->rows = next_number(&text);
        pattern->columns = next_number(&text);
    }
    pattern->blank_home = next_number(&text);
    for (pattern->homes = 0; strpbrk(text, "0123456789");)
        pattern->homes |= cell_bit(next_number(&text));
    Path path;
    Error ignored;
    if (!kind->accepts(pattern) || !cache_path(&path, "", pattern, &ignored))
        return NULL;
    const char *proper = path.text + strlen("/");
    return strncmp(name, proper, strlen(proper)) == 0 ? name + strlen(proper) : NULL;
}

const char *cache_read_name(const char *name, const TableKind *const *kinds, Pattern *pattern) {
    const char *rest = NULL;
    for (; !rest && *kinds; kinds++)
        rest = read_name_as(name, *kinds, pattern);
    return rest;
}

bool cache_has(const char *folder, const Pattern *pattern) {
    Path path;
    Error ignored;
    return cache_path(&path, folder, pattern, &ignored) && access(path.text, R_OK) == 0;
}

/* ---- Stamps. One that is missing, torn or unwritable costs only another check, so failures are ignored. ---- */

typedef struct {
    Path path;
    char text[128];
    struct timespec changed;
} Stamp;

static bool stamp_for(Stamp *stamp, const char *path, const struct stat *status) {
    Error ignored;
    stamp->changed = status->st_ctim;
    snprintf(stamp->text, sizeof stamp->text, "%ju %jd %jd.%09ld %jd.%09ld\n", (uintmax_t)status->st_ino,
             (intmax_t)status->st_size, (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
             (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
    return path_format(&stamp->path, &ignored, "%s" STAMP_SUFFIX, path);
}

static bool is_later(struct timespec one, struct timespec other) {
    return one.tv_sec != other.tv_sec ? one.tv_sec > other.tv_sec : one.tv_nsec > other.tv_nsec;
}

/* A stamp from the same tick of the file system's clock as the table proves nothing: the table may have changed again
 * within that tick. */
static bool stamp_holds(const Stamp *stamp) {
    int descriptor = open(stamp->path.text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    char found[sizeof stamp->text] = "";
    struct stat status;
    bool holds = read(descriptor, found, sizeof found - 1) > 0 && strcmp(found, stamp->text) == 0 &&
                 fstat(descriptor, &status) == 0 && is_later(status.st_mtim, stamp->changed);
    close(descriptor);
    return holds;
}

static void stamp_write(const Stamp *stamp) {
    int descriptor = open(stamp->path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW, 0666);
    if (descriptor >= 0) {
        dprintf(descriptor, "%s", stamp->text);
        close(descriptor);
    }
}

static bool check_once(const TableFile *file, const Job *job, Error *error) {
    Stamp stamp;
    bool can_stamp = stamp_for(&stamp, file->path, &file->status);
    if (can_stamp && stamp_holds(&stamp))
        return true;
    if (!table_file_check(file, job, error))
        return false;
    if (can_stamp && file_sync(file->path))
        stamp_write(&stamp);
    return true;
}

/* ---- Tables ---- */

bool cache_find(const char *folder, const Pattern *pattern, SpacePool *spaces, const Job *job, Table *table,
                Error *error) {
    Path path;
    TableFile file;
    if (!cache_path(&path, folder, pattern, error) ||
        !table_file_open(&file, path.text, KINDS(pattern_kind(pattern)), spaces, error))
        return false;
    bool found;
    if (!pattern_equals(&file.table.pattern, pattern))
        found = FAIL(error, ERROR_TABLE_FOREIGN, "%s holds another table than its name says", path.text);
    else if (file.codec != CODEC_STORED)
        found = table_file_load(&file, table, job, error); /* it was copied here rather than installed */
    else if ((found = check_once(&file, job, error)))
        table_file_adopt(&file, table);
    table_file_close(&file);
    return found;
}

bool cache_claim(const char *folder, const Pattern *pattern, const Job *job, Draft *draft, Error *error) {
    Path path;
    if (!cache_path(&path, folder, pattern, error) || !file_make_folder(folder, error))
        return false;
    DraftStatus status;
    while ((status = draft_open(draft, path.text, error)) == DRAFT_BUSY) {
        if (!job_continues(job, 0))
            return FAIL_STOPPED(error);
        clock_sleep(SECONDS_BETWEEN_CLAIMS);
    }
    return status == DRAFT_OPEN;
}

bool cache_publish(const Table *table, Draft *draft, const Job *job, Error *error) {
    GoalLabel goal = goal_label_of_frame(&table->pattern);
    if (!table_write(table, &goal, CODEC_STORED, draft, job, error)) {
        draft_discard(draft);
        return false;
    }
    if (table->size <= QUICK_TO_CHECK)
        return draft_publish_unsynced(draft, error);
    if (!draft_publish(draft, error))
        return false;
    Stamp stamp;
    struct stat status;
    if (stat(draft->path.text, &status) == 0 && stamp_for(&stamp, draft->path.text, &status))
        stamp_write(&stamp);
    return true;
}

void cache_distrust(const char *path) {
    Path stamp;
    Error ignored;
    if (path_format(&stamp, &ignored, "%s" STAMP_SUFFIX, path))
        unlink(stamp.text);
}

bool cache_remove(const char *path, Error *error) {
    cache_distrust(path);
    return unlink(path) == 0 || FAIL_ERRNO(error, "remove", path);
}
