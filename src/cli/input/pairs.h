/* Joins each start with its goal: by their labels, or under --pairs by their order. */
#ifndef CLI_INPUT_PAIRS_H
#define CLI_INPUT_PAIRS_H

#include "src/cli/input/board.h"
#include "src/cli/session.h"

typedef struct {
    Session *session;
    EntryReceiver *receiver;
    void *context;

    bool is_holding;     /* `held` waits to see whether its partner comes next */
    bool is_answered;    /* it has been handed on all the same, since the input paused */
    bool has_paired;     /* the input has had a pair */
    bool has_warned;     /* of a label that has no partner */
    uint64_t lone_start; /* the line of the last labelled start that had no goal, or 0 */
    KeptEntry held;
} Pairs;

void pairs_init(Pairs *pairs, Session *session, EntryReceiver *receiver, void *context);

/* An EntryReceiver, whose context is the Pairs. */
void pairs_add(void *context, const Entry *entry);

/* The input has paused, so the board that is held is handed on alone, except under --pairs. */
void pairs_pause(Pairs *pairs);

void pairs_finish(Pairs *pairs);

#endif
