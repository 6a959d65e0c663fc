/* The instruction sets for which there are kernels, and the choice between them at run time. */
#ifndef PLATFORM_CPU_H
#define PLATFORM_CPU_H

#include "platform/error.h"

/* From slowest to fastest. KERNEL_AVX2 also uses POPCNT and the shifts of BMI2, but never PEXT or PDEP, which are
 * microcoded on older AMD processors. */
typedef enum { KERNEL_PORTABLE, KERNEL_AVX2, KERNEL_COUNT } Kernel;

const char *kernel_name(Kernel kernel);
bool kernel_runs_here(Kernel kernel);

/* The kernel that $SLIDESTAR_CPU names, or else the fastest that runs here. */
bool kernel_choose(Kernel *kernel, Error *error);

#endif
