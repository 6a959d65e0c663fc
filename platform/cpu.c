#include "platform/cpu.h"

#include <stdlib.h>
#include <string.h>

#ifdef VECTOR_KERNEL_NAME
#define KERNEL_NAMES "portable and " VECTOR_KERNEL_NAME
static const char *const names[KERNEL_COUNT] = {"portable", VECTOR_KERNEL_NAME};
#else
#define KERNEL_NAMES "only portable"
static const char *const names[KERNEL_COUNT] = {"portable"};
#endif

const char *kernel_name(Kernel kernel) {
    return names[kernel];
}

bool kernel_runs_here(Kernel kernel) {
#ifdef __x86_64__
    if (kernel == KERNEL_VECTOR) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
               __builtin_cpu_supports("popcnt");
    }
#endif
    return names[kernel] != NULL;
}

bool kernel_choose(Kernel *kernel, Error *error) {
    const char *forced = getenv("SLIDESTAR_CPU");
    bool is_forced = forced && *forced;
    for (int candidate = KERNEL_COUNT - 1; candidate >= 0; candidate--) {
        *kernel = candidate;
        if (kernel_runs_here(candidate) && (!is_forced || strcmp(forced, names[candidate]) == 0))
            return true;
    }
    return FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                "SLIDESTAR_CPU asks for '%.40s', which this processor cannot run; this build has " KERNEL_NAMES,
                forced);
}
