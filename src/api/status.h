/* How a failure reaches the caller. */
#ifndef API_STATUS_H
#define API_STATUS_H

#include "platform/error.h"
#include "src/slidestar.h"

/* Each fills in the caller's error, which may be NULL, and returns its status. */
slidestar_status api_fail(const Error *cause, slidestar_error *error);
slidestar_status api_fail_memory(slidestar_error *error);
slidestar_status api_fail_null(const char *function, slidestar_error *error);

/* For a public function that was given NULL where it needs a pointer. */
#define FAIL_NULL(error) api_fail_null(__func__, error)

#endif
