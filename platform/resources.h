/* What this process may use, counting its affinity, its resource limits and its container. */
#ifndef PLATFORM_RESOURCES_H
#define PLATFORM_RESOURCES_H

#include <stddef.h>

int resources_cpus(void);
size_t resources_memory(void);

/* The memory limit when the user sets none: a share, since the page cache and other programs need the rest. */
size_t resources_memory_share(void);

#endif
