/* The instruction sets for which there are kernels, and the choice between them at run time. */
#ifndef PLATFORM_CPU_H
#define PLATFORM_CPU_H

#include "platform/error.h"

/* This is defined only for the processors that have a file under vector/. */
#if defined(__x86_64__)
#define VECTOR_KERNEL_NAME "avx2"
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#define VECTOR_KERNEL_NAME "neon"
#elif defined(__wasm32__)
#define VECTOR_KERNEL_NAME "simd128"
#endif

/* From slowest to fastest. On x86-64, KERNEL_VECTOR also uses POPCNT and the shifts of BMI2, but never PEXT or PDEP,
 * which are microcoded on older AMD processors. */
typedef enum { KERNEL_PORTABLE, KERNEL_VECTOR, KERNEL_COUNT } Kernel;

const char *kernel_name(Kernel kernel);
bool kernel_runs_here(Kernel kernel);

/* The kernel that $SLIDESTAR_CPU names, or else the fastest that runs here. */
bool kernel_choose(Kernel *kernel, Error *error);

#endif
