/* Makes allocations or the creation of threads fail. The linker's --wrap (tests/faults/local.mk) sends the calls here,
 * so the product has no hooks, and the sanitizers still see every block.
 *
 * A program that is linked with this takes its fault from the environment: FAULT="memory 7 once" or "threads 0
 * lasting". If the fault strikes, it creates the file $FAULT_WITNESS. */
#ifndef TESTS_FAULTS_INJECTOR_H
#define TESTS_FAULTS_INJECTOR_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { FAULT_NONE, FAULT_MEMORY, FAULT_THREADS } FaultKind;

typedef struct {
    FaultKind kind;
    long turn;  /* how many calls succeed first */
    bool lasts; /* whether all the later ones fail too */
} Fault;

/* Check allocates too, so assert nothing between these two. The second says whether the fault struck. */
void fault_arm(Fault fault);
bool fault_disarm(void);

/* The bytes that have been mapped and not unmapped. No sanitizer finds a leak of those. */
size_t mapped_bytes(void);

#endif
