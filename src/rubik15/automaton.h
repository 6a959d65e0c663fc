/* An automaton that refuses moves which only repeat what a shorter or earlier sequence does, such as mcMa after amcM
 * (Taylor and Korf 1993). It is generated during the build. */
#ifndef RUBIK15_AUTOMATON_H
#define RUBIK15_AUTOMATON_H

#include "src/rubik15/levers.h"

typedef struct {
    uint16_t levers;       /* a bit for each that may be pushed */
    uint16_t next[LEVERS]; /* the state after it */
} LeverState;

/* A search starts in the state whose number is the setting. */
extern const LeverState lever_states[];

#endif
