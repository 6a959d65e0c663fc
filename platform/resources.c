#include "platform/resources.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define CGROUP_ROOT "/sys/fs/cgroup"
enum { MOST_CPUS = 8192 };

/* The number in a control file, divided by a second one if there is one (a quota and its period). It is infinite
 * where the file is missing or says "max" or -1. */
static double read_limit(const char *folder, const char *name) {
    char path[PATH_MAX + 64], text[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char *rest = text;
    double limit = fgets(text, sizeof text, file) ? strtod(text, &rest) : 0;
    fclose(file);
    double period = strtod(rest, NULL);
    return limit <= 0 ? INFINITY : period > 0 ? limit / period : limit;
}

/* The tightest limit on this process's control group (version 2) and its ancestors. */
static double cgroup_limit(const char *name) {
    char line[PATH_MAX - sizeof CGROUP_ROOT], folder[PATH_MAX] = CGROUP_ROOT;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    while (groups && fgets(line, sizeof line, groups)) {
        if (strncmp(line, "0::", 3) == 0 && line[4] != '\n')
            snprintf(folder, sizeof folder, CGROUP_ROOT "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    }
    if (groups)
        fclose(groups);
    double limit = INFINITY;
    for (; strlen(folder) >= strlen(CGROUP_ROOT); *strrchr(folder, '/') = '\0')
        limit = fmin(limit, read_limit(folder, name));
    return limit;
}

int resources_cpus(void) {
    cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
    double cpus = sched_getaffinity(0, sizeof allowed, allowed) == 0 ? CPU_COUNT_S(sizeof allowed, allowed) : 1;
    cpus = fmin(cpus, cgroup_limit("cpu.max"));
    double quota = read_limit(CGROUP_ROOT "/cpu", "cpu.cfs_quota_us");
    if (isfinite(quota))
        cpus = fmin(cpus, quota / read_limit(CGROUP_ROOT "/cpu", "cpu.cfs_period_us"));
    return cpus < 1 ? 1 : (int)ceil(cpus);
}

size_t resources_memory(void) {
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    memory = fmin(memory, cgroup_limit("memory.max"));
    memory = fmin(memory, read_limit(CGROUP_ROOT "/memory", "memory.limit_in_bytes"));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        memory = fmin(memory, (double)limit.rlim_cur);
    return (size_t)memory;
}

size_t resources_memory_share(void) {
    return resources_memory() / 2;
}
