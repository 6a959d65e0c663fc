/* Packs open nodes, deep nodes and node counts into a message for another rank, and unpacks them. */
#ifndef MPI_PACKET_H
#define MPI_PACKET_H

#include "tools/slidestar-mpi/message.h"

typedef struct {
    int threshold, batch, cache_bits, reopened_from, deep_from;
    size_t max_deep_nodes, open_count, deep_node_count;
    Outcome outcome;
    uint64_t nodes, expanded; /* since the last packet */
    double seconds;           /* with TAG_DONE: of the whole unit of work */
    int length;               /* of the solution, with OUTCOME_OPTIMAL */
    uint8_t moves[MAX_DEPTH];
    _Alignas(Node) uint8_t bytes[]; /* the open nodes, then the deep nodes */
} WorkPacket;

/* Sends the packet's figures with the worker's rules, open nodes and deep nodes. */
void packet_send(int rank, Tag tag, const WorkPacket *figures, const Worker *worker);

/* An empty worker with the packet's rules. */
Worker packet_worker(const WorkPacket *packet, const Tree *tree);

/* Adds the packet's open nodes and deep nodes. */
void packet_unpack(WorkPacket *packet, Worker *worker);

/* Sends every other open node, and no deep nodes. */
void packet_send_half(int rank, Tag tag, const WorkPacket *figures, Worker *worker);

#endif
