/* A failure and its cause in words, filled in by the function that fails and owned by its caller. */
#ifndef PLATFORM_ERROR_H
#define PLATFORM_ERROR_H

#include <stdbool.h>

/* The values are those of slidestar_status. */
typedef enum {
    ERROR_NONE,
    ERROR_ARGUMENT,      /* a setting or a request that cannot be served */
    ERROR_INPUT,         /* a position or moves that are not well formed */
    ERROR_TABLE_DAMAGED, /* not a table file, or not the bytes that were written */
    ERROR_TABLE_VERSION, /* a table from a later format */
    ERROR_TABLE_FOREIGN, /* a sound table that does not fit the puzzle or the other tables */
    ERROR_FILE,
    ERROR_MEMORY,
    ERROR_LIMIT, /* a time limit, a memory limit or a cancellation left nothing to return */
    ERROR_INTERNAL,
} ErrorCode;

typedef struct {
    ErrorCode code;
    char message[1024]; /* one line, starting in lower case, with no full stop */
} Error;

__attribute__((format(printf, 3, 4))) void error_format(Error *error, ErrorCode code, const char *format, ...);

/* The FAIL macros are false, so that a function can end with `return FAIL(error, ...)`. */
#define FAIL(error, code, ...) (error_format(error, code, __VA_ARGS__), false)

void error_no_memory(Error *error);
#define FAIL_MEMORY(error) (error_no_memory(error), false)

/* "cannot VERB PATH: " and the cause that errno names. */
void error_format_errno(Error *error, const char *verb, const char *path);
#define FAIL_ERRNO(error, verb, path) (error_format_errno(error, verb, path), false)

#endif
