/* Legal moves followed one at a time, for whatever shows them. */
#ifndef CLI_REPLAY_H
#define CLI_REPLAY_H

#include "src/cli/session.h"

/* One move in the chosen notation: a letter or a tile. */
typedef struct {
    char text[8];
} MoveName;

typedef struct {
    Session *session;
    const char *moves;
    int played, length;
    slidestar_position position; /* a view of `tiles` */
    int blank;                   /* its cell, from which the last tile came */
    int moved_to;                /* the cell to which that tile went, or NOT_GIVEN at the start */
    MoveName name;               /* of the last move */
    uint16_t tiles[MOST_TILES], goal[MOST_TILES];
} Replay;

/* A failure of either is reported and recorded. A step is also false once the moves have run out. */
bool replay_start(Replay *replay, Session *session, const slidestar_position *position, const char *moves);
bool replay_step(Replay *replay);

bool name_move(const Session *session, const slidestar_position *position, char move, MoveName *name,
               slidestar_error *error);

/* Such as "U, D, L and R say where the blank goes". */
const char *notation_meaning(int notation);

#endif
