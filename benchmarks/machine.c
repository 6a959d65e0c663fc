#include "benchmarks/machine.h"

#include <stdio.h>
#include <string.h>

#include "platform/cpu.h"
#include "platform/resources.h"

#if defined __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

/* Copies what stands between two marks, from the first line that has `key` and the opening mark. */
static void read_fact(const char *path, const char *key, char opening, const char *closing, char *fact, size_t size) {
    snprintf(fact, size, "unknown");
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    for (char line[256]; fgets(line, sizeof line, file);) {
        const char *start = strchr(line, opening);
        if (start && strncmp(line, key, strlen(key)) == 0) {
            start += 1 + strspn(start + 1, " ");
            snprintf(fact, size, "%.*s", (int)strcspn(start, closing), start);
            break;
        }
    }
    fclose(file);
}

bool machine_describe(Machine *machine, Error *error) {
    Kernel kernel;
    if (!kernel_choose(&kernel, error))
        return false;
    *machine = (Machine){
        .cpus = resources_cpus(), .compiler = COMPILER, .kernel = kernel_name(kernel), .commit = build_commit};
    read_fact("/proc/cpuinfo", "model name", ':', "\n", machine->cpu, sizeof machine->cpu);
    read_fact("/sys/kernel/mm/transparent_hugepage/enabled", "", '[', "]", machine->huge_pages,
              sizeof machine->huge_pages);
    return true;
}
