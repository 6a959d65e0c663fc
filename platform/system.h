/* What the common files of platform/ need from each system. Those that return false leave the cause in errno. */
#ifndef PLATFORM_SYSTEM_H
#define PLATFORM_SYSTEM_H

#include "platform/file.h"

/* Gives the words of strerror(errno), safely among threads. */
void system_describe_errno(char *text, size_t size);

/* Creates one folder, unless it exists. */
bool system_make_folder(const char *path, bool is_private);

/* Has the file system set the file's time of modification by its own clock, and gives that time. */
bool system_touch(int descriptor, struct timespec *now);

/* Fills in the draft's two paths. This one is common, in file.c, and each system's atomic_file_open calls it. */
bool atomic_file_name(AtomicFile *draft, const char *path, Error *error);

#endif
