/* A failure and its cause in words, filled in by the function that fails and owned by its caller. */
#ifndef PLATFORM_ERROR_H
#define PLATFORM_ERROR_H

#include <stdbool.h>

/* The values are those of slidestar_status, where they are explained. */
typedef enum {
    ERROR_NONE,
    ERROR_ARGUMENT,
    ERROR_INPUT,
    ERROR_ILLEGAL_MOVE,
    ERROR_NO_SOLUTION,
    ERROR_CANCELLED,
    ERROR_LIMIT, /* the time limit; also a cancellation, from work that knows only that it was told to stop */
    ERROR_MEMORY_LIMIT,
    ERROR_OUT_OF_REACH,
    ERROR_MEMORY,
    ERROR_FILE,
    ERROR_TABLE_DAMAGED,
    ERROR_TABLE_VERSION,
    ERROR_TABLE_FOREIGN,
    ERROR_CHECKPOINT_DAMAGED,
    ERROR_CHECKPOINT_VERSION,
    ERROR_CHECKPOINT_FOREIGN,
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
