/* The node total of fixed work on one thread. It does not depend on the compiler, the kernel or the cache, so a change
 * in it means that the search changed. */
#ifndef BENCHMARKS_SIGNATURE_H
#define BENCHMARKS_SIGNATURE_H

#include <stdint.h>

#include "platform/error.h"

bool signature_take(uint64_t *nodes, Error *error);

#endif
