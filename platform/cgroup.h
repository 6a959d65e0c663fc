/* The limits of this process's control groups, of version 1 or 2: the tightest on its own group and its ancestors.
 * Where there is none, a limit is infinite. `root` is put before every path: "" but in tests. */
#ifndef PLATFORM_CGROUP_H
#define PLATFORM_CGROUP_H

/* It may be a fraction. */
double cgroup_cpus(const char *root);

double cgroup_memory(const char *root);

#endif
