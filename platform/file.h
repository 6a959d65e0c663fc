/* Files that appear whole or not at all. */
#ifndef PLATFORM_FILE_H
#define PLATFORM_FILE_H

#include <limits.h>
#include <stddef.h>

#include "platform/error.h"

typedef struct {
    char text[PATH_MAX];
} Path;

/* Fails if the result is too long for a path. */
__attribute__((format(printf, 3, 4))) bool path_format(Path *path, Error *error, const char *format, ...);

/* Creates a folder and any missing parents. */
bool file_make_folder(const char *folder, Error *error);

/* Waits until a file or a folder is on the disk. */
bool file_sync(const char *path);

#define DRAFT_SUFFIX ".part"

/* A file being written. It is PATH.part until it is published. Whoever writes it holds a lock on it, so writers of one
 * path take turns, and what a killed writer left is taken over by the next. */
typedef struct {
    Path path, draft_path;
    int descriptor;
} Draft;

typedef enum { DRAFT_OPEN, DRAFT_BUSY, DRAFT_FAILED } DraftStatus;

/* Never waits: DRAFT_BUSY means that another writer is at work. An open draft must be published or discarded. */
DraftStatus draft_open(Draft *draft, const char *path, Error *error);
bool draft_write(Draft *draft, const void *bytes, size_t size, Error *error);

/* Has the disk start on what has been written, so that publishing has less to wait for. */
void draft_start_sync(Draft *draft);

/* Syncs the bytes and renames the draft over the path. On failure the draft is discarded. */
bool draft_publish(Draft *draft, Error *error);

/* The same without waiting for the disk: after a power cut the file may hold anything, so its readers must check. */
bool draft_publish_unsynced(Draft *draft, Error *error);
void draft_discard(Draft *draft);

#endif
