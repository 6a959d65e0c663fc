/* The guide of src/search/learned/guide.h in floating point, with its gradients, for training. */
#ifndef PDB_BUILDER_NETWORK_H
#define PDB_BUILDER_NETWORK_H

#include "platform/random.h"
#include "src/search/learned/guide.h"

/* The network's output is multiplied by this, since its weights start small. */
#define OUTPUT_SCALE 4.0F

/* Each group has its own rate of learning. */
typedef struct {
    struct {
        float hidden[2][PRODUCTS][HIDDEN];
        float hidden_bias[HIDDEN], output[HIDDEN];
        float direct[PLACES][PRODUCTS];
    } head;
    struct {
        float windows[WINDOW_SETS * WINDOW_CLASSES];
        float placed[PLACES * PLACES];                 /* A tile's place and its reflection share one weight. */
        float offset[GUIDE_MAX_SIDE * GUIDE_MAX_SIDE]; /* This is shared more widely, and so is learned sooner. */
        float conflict, padding[13];
    } linear;
    struct {
        float shared[UNITS], shape[GUIDE_MAX_SIDE][GUIDE_MAX_SIDE][UNITS], blank_home[PLACES][UNITS];
    } bias;
    float rows[][UNITS];
} Parameters;

typedef struct {
    int side;
    int updates;
    Parameters *weights, *gradient, *mean_square;
    _Alignas(64) float hidden_by_unit[2][HIDDEN][PRODUCTS]; /* the transposes that the backward pass uses */
    float gradient_by_unit[2][HIDDEN][PRODUCTS];
    Geometry geometry;
    RowIndex row_index;
    uint16_t placed_index[PLACES][PLACES], offset_index[PLACES][PLACES]; /* by tile and place */
    uint16_t class_of[WINDOW_VALUES];
} Network;

/* The weight of a tile on a place, beyond its Manhattan distance. */
static inline float placed_weight(const Network *network, int tile, int place) {
    return network->weights->linear.placed[network->placed_index[tile][place]] +
           network->weights->linear.offset[network->offset_index[tile][place]];
}

/* A position's estimate, with all that its children and the backward pass need of it. */
typedef struct {
    _Alignas(64) float tiles[VIEWS][UNITS]; /* the accumulators without the blank */
    float products[2][PRODUCTS];            /* the sums, and the differences */
    float hidden[2][HIDDEN];
    float linear, value;
    int distance; /* Manhattan */
    int blank;
    int from;             /* the blank's place in the parent */
    int tile;             /* the one that moved */
    FeatureChange change; /* network_find_windows turns the windows' values into the indices of their weights */
} Evaluation;

/* The gradient of the loss by an evaluation's sums. A child adds its own to its parent's. */
typedef struct {
    _Alignas(64) float tiles[VIEWS][UNITS];
    float linear;
} Adjoint;

/* NULL when out of memory. */
Network *network_new(int side, Random *random);
void network_free(Network *network);

void network_evaluate(const Network *network, const Features *features, Evaluation *evaluation);

/* A child is evaluated in three steps. Each starts to fetch the weights that the next one reads, so it pays to take a
 * step for many children at once. `features` is at the parent, and the child has its blank at `blank`. */
void network_begin_child(const Network *network, const Features *features, const Evaluation *parent, int blank,
                         Evaluation *child);
void network_find_windows(const Network *network, Evaluation *child);
void network_finish_child(const Network *network, const Evaluation *parent, Evaluation *child);

/* Adds the gradient for an error in a value. `adjoint` holds what the evaluation's children have added. */
void network_learn(Network *network, const Features *features, const Evaluation *evaluation, float error,
                   Adjoint *adjoint);
void network_learn_child(Network *network, const Evaluation *child, float error, Adjoint *adjoint, Adjoint *parent);

/* Takes a step against the gradient, and clears it. `rate` is 1 at most. */
void network_update(Network *network, float rate);

/* Brings `hidden_by_unit` up to date with the weights. */
void network_transpose_hidden(Network *network);

#endif
