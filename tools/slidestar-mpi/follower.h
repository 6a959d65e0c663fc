/* Every rank but the first: it builds the leader's tree on its own host's tables, and searches the nodes it is sent. */
#ifndef MPI_FOLLOWER_H
#define MPI_FOLLOWER_H

#include "tools/slidestar-mpi/message.h"

/* Returns when the leader says to quit. */
void follow(const Place *place);

#endif
