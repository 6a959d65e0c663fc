/* What a measurement was taken on, and of. */
#ifndef BENCHMARKS_MACHINE_H
#define BENCHMARKS_MACHINE_H

#include "platform/error.h"

typedef struct {
    char cpu[128];
    int cpus;            /* that the process may use */
    char huge_pages[32]; /* the system's setting for transparent huge pages */
    const char *compiler, *kernel, *commit;
} Machine;

/* Fails if $SLIDESTAR_CPU names no kernel that runs here. */
bool machine_describe(Machine *machine, Error *error);

/* Written by the build: what git describe says of the sources, or "unknown". */
extern const char build_commit[];

#endif
