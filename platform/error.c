#include "platform/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

void error_format(Error *error, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
}

void error_no_memory(Error *error) {
    error_format(error, ERROR_MEMORY, "out of memory");
}

void error_format_errno(Error *error, const char *verb, const char *path) {
    /* %m is strerror(errno) without its shared buffer. */
    error->code = errno == ENOMEM ? ERROR_MEMORY : ERROR_FILE;
    __extension__ snprintf(error->message, sizeof error->message, "cannot %s %s: %m", verb, path);
}
