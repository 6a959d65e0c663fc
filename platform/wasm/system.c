/* WebAssembly under Emscripten: one thread, and a heap in place of mappings, since its munmap cannot free a part. */
#include "platform/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/memory.h"
#include "platform/posix/variant.h"
#include "platform/resources.h"

enum { CACHE_LINE = 64 };

const char system_cache_under_home[] = ".cache";

void system_describe_errno(char *text, size_t size) {
    strerror_r(errno, text, size);
}

bool system_sync(int descriptor) {
    return fsync(descriptor) == 0;
}

void atomic_file_start_sync(AtomicFile *draft) {
    (void)draft;
}

void *memory_allocate(size_t size) {
    void *region;
    return posix_memalign(&region, CACHE_LINE, size) == 0 ? memset(region, 0, size) : NULL;
}

/* Nothing can be mapped here. ENODEV makes file_map read a copy instead. */
void *memory_map(int descriptor, size_t size) {
    (void)descriptor, (void)size;
    errno = ENODEV;
    return NULL;
}

void memory_release(void *region, size_t size) {
    (void)size;
    free(region);
}

bool memory_mapping_is_huge(const void *region) {
    (void)region;
    return false;
}

int resources_cpus(void) {
    return 1;
}

int resources_max_threads(void) {
    return 1;
}

/* The host does not say what it has, and may be a phone. It never gets back what WebAssembly has once taken. */
size_t resources_memory_share(void) {
    return 256 << 20;
}
