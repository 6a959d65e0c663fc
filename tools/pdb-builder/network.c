#include "tools/pdb-builder/network.h"

#include <math.h>
#include <stdlib.h>

#include "platform/memory.h"

/* The steps of RMSprop. Rare features would take long steps on little evidence, were it not for the floor. */
#define ROW_RATE 8e-4F
#define HEAD_RATE 2e-3F
#define LINEAR_RATE 7e-3F
#define NETWORK_FLOOR 1e-4F
#define LINEAR_FLOOR 1.0F
#define DECAY 0.998F

/* A clipped unit has no gradient, so this pulls it back. */
#define PULL 0.01F

/* These bounds let each weight fit its integer in a guide's file. */
#define MAX_LINEAR_WEIGHT 100.0F
#define MAX_BIAS 50.0F
#define MAX_ROW_WEIGHT ((float)INT8_MAX / (1 << UNIT_BITS))

static size_t parameter_bytes(int side) {
    return sizeof(Parameters) + guide_row_count(side) * UNITS * sizeof(float);
}

static float random_within(Random *random, float bound) {
    return bound * ((float)(random_next(random) >> 40) / (1 << 23) - 1);
}

static void index_linear_weights(Network *network) {
    const Geometry *geometry = &network->geometry;
    for (int tile = 0; tile < PLACES; tile++) {
        for (int place = 0; place < PLACES; place++) {
            int index = tile * PLACES + place, mirrored = geometry->mirror[tile] * PLACES + geometry->mirror[place];
            network->placed_index[tile][place] = index < mirrored ? index : mirrored;
            int down = abs(geometry->row[tile] - geometry->row[place]);
            int right = abs(geometry->column[tile] - geometry->column[place]);
            if (down < GUIDE_MAX_SIDE && right < GUIDE_MAX_SIDE)
                network->offset_index[tile][place] =
                    down < right ? down * GUIDE_MAX_SIDE + right : right * GUIDE_MAX_SIDE + down;
        }
    }
}

void network_transpose_hidden(Network *network) {
    for (int half = 0; half < 2; half++) {
        for (int input = 0; input < PRODUCTS; input++) {
            for (int unit = 0; unit < HIDDEN; unit++)
                network->hidden_by_unit[half][unit][input] = network->weights->head.hidden[half][input][unit];
        }
    }
}

static void randomise(Network *network, Random *random) {
    Parameters *weights = network->weights;
    for (size_t row = 0; row < guide_row_count(network->side); row++) {
        for (int unit = 0; unit < UNITS; unit++)
            weights->rows[row][unit] = random_within(random, 0.03F);
    }
    for (int unit = 0; unit < UNITS; unit++)
        weights->bias.shared[unit] = 0.4F;
    for (int unit = 0; unit < HIDDEN; unit++) {
        for (int input = 0; input < 2 * PRODUCTS; input++)
            weights->head.hidden[input / PRODUCTS][input % PRODUCTS][unit] = random_within(random, 0.15F);
        weights->head.output[unit] = unit % 2 ? 0.2F : -0.2F;
    }
    network_transpose_hidden(network);
}

Network *network_new(int side, Random *random) {
    Network *network = memory_allocate(sizeof *network);
    if (!network)
        return NULL;
    network->side = side;
    network->weights = memory_allocate(parameter_bytes(side));
    network->gradient = memory_allocate(parameter_bytes(side));
    network->mean_square = memory_allocate(parameter_bytes(side));
    if (!network->weights || !network->gradient || !network->mean_square) {
        network_free(network);
        return NULL;
    }
    geometry_init(&network->geometry);
    row_index_init(&network->row_index, side);
    windows_classify(network->class_of);
    index_linear_weights(network);
    randomise(network, random);
    return network;
}

void network_free(Network *network) {
    if (!network)
        return;
    memory_release(network->weights, parameter_bytes(network->side));
    memory_release(network->gradient, parameter_bytes(network->side));
    memory_release(network->mean_square, parameter_bytes(network->side));
    memory_release(network, sizeof *network);
}

/* ---- Indices ---- */

static int place_in_view(const Network *network, int view, int place) {
    return view ? network->geometry.mirror[place] : place;
}

static int window_index(const Network *network, int set, int value) {
    return set * WINDOW_CLASSES + network->class_of[value - set * WINDOW_VALUES];
}

static int changed_set(int index) {
    return index < CHANGED_BY_PLACE ? WINDOWS_BY_PLACE : WINDOWS_BY_HOME;
}

static void learn_placed(Network *network, int tile, int place, float gradient) {
    network->gradient->linear.placed[network->placed_index[tile][place]] += gradient;
    network->gradient->linear.offset[network->offset_index[tile][place]] += gradient;
}

enum { MAX_INPUTS = GUIDE_MAX_SIDE * GUIDE_MAX_SIDE + 3 };

/* Lists the rows whose sum is a view's accumulator without the blank, and returns their number. */
static int list_inputs(const Network *network, Parameters *parameters, const Features *features, int view,
                       float **inputs) {
    const Shape *shape = features->shape;
    int count = 0, sides[2] = {shape->rows - 1, shape->columns - 1};
    inputs[count++] = parameters->bias.shared;
    inputs[count++] = parameters->bias.shape[sides[view]][sides[!view]];
    inputs[count++] = parameters->bias.blank_home[place_in_view(network, view, shape->blank_home)];
    for (int row = 0; row < shape->rows; row++) {
        for (int place = place_at(row, 0); place < place_at(row, shape->columns); place++) {
            if (features->tiles[place] != BLANK_TILE)
                inputs[count++] =
                    parameters->rows[row_number(&network->row_index, view, features->tiles[place], place)];
        }
    }
    return count;
}

/* Lists the windows that touch the board, and returns their number. */
static int list_windows(const Network *network, const Features *features, int *indices) {
    int count = 0;
    for (int set = 0; set < WINDOW_SETS; set++) {
        for (int row = 0; row <= features->shape->rows; row++) {
            for (int column = 0; column <= features->shape->columns; column++)
                indices[count++] = window_index(network, set, features->windows[set][place_at(row, column)]);
        }
    }
    return count;
}

/* ---- Forward ---- */

/* Unless the compiler may ignore NaN, fminf and fmaxf are calls, which make training several times slower. */
static float clamp(float value, float least, float most) {
    value = value > least ? value : least;
    return value < most ? value : most;
}

static float rectify(float unit) {
    return unit > 0 ? unit : 0;
}

static float clip(float unit) {
    return clamp(unit, 0, 1);
}

static void add_scaled(float *restrict sum, const float *restrict term, float factor, int count) {
    for (int index = 0; index < count; index++)
        sum[index] += factor * term[index];
}

typedef float HiddenVector __attribute__((vector_size(HIDDEN * sizeof(float)), aligned(sizeof(float)), may_alias));

static void evaluate_head(const Network *network, Evaluation *restrict evaluation) {
    const Parameters *weights = network->weights;
    const float *blank[VIEWS], *direct[VIEWS];
    for (int view = 0; view < VIEWS; view++) {
        blank[view] = weights->rows[row_number(&network->row_index, view, BLANK_TILE, evaluation->blank)];
        direct[view] = weights->head.direct[place_in_view(network, view, evaluation->blank)];
    }
    float output = 0;
    for (int index = 0; index < PRODUCTS; index++) {
        float product[VIEWS];
        for (int view = 0; view < VIEWS; view++) {
            product[view] = clip(evaluation->tiles[view][index] + blank[view][index]) *
                            clip(evaluation->tiles[view][PRODUCTS + index] + blank[view][PRODUCTS + index]);
        }
        output += product[0] * direct[0][index] + product[1] * direct[1][index];
        evaluation->products[0][index] = product[0] + product[1];
        evaluation->products[1][index] = product[0] - product[1];
    }
    /* Several partial sums let the additions overlap. */
    enum { PARTS = 4 };
    HiddenVector parts[2][PARTS] = {{*(const HiddenVector *)weights->head.hidden_bias}};
#pragma GCC unroll 1
    for (int input = 0; input < PRODUCTS; input += PARTS) {
        for (int index = 0; index < 2 * PARTS; index++) {
            int half = index / PARTS, part = index % PARTS;
            parts[half][part] += evaluation->products[half][input + part] *
                                 *(const HiddenVector *)weights->head.hidden[half][input + part];
        }
    }
    HiddenVector sum = parts[0][0] + parts[0][1] + parts[0][2] + parts[0][3];
    HiddenVector difference = parts[1][0] + parts[1][1] + parts[1][2] + parts[1][3];
    *(HiddenVector *)evaluation->hidden[0] = sum + difference;
    *(HiddenVector *)evaluation->hidden[1] = sum - difference;
#pragma GCC unroll 1
    for (int unit = 0; unit < HIDDEN; unit++)
        output +=
            (rectify(evaluation->hidden[0][unit]) + rectify(evaluation->hidden[1][unit])) * weights->head.output[unit];
    evaluation->value =
        evaluation->distance ? (float)evaluation->distance + evaluation->linear + OUTPUT_SCALE * output : 0;
}

void network_evaluate(const Network *network, const Features *features, Evaluation *evaluation) {
    *evaluation = (Evaluation){.distance = features_distance(features), .from = NO_PLACE};
    for (int view = 0; view < VIEWS; view++) {
        float *inputs[MAX_INPUTS];
        for (int count = list_inputs(network, network->weights, features, view, inputs); count > 0; count--)
            add_scaled(evaluation->tiles[view], inputs[count - 1], 1, UNITS);
    }
    float linear = network->weights->linear.conflict * (float)features_conflicts(features);
    int windows[WINDOW_SETS * WINDOW_PLACES];
    for (int count = list_windows(network, features, windows); count > 0; count--)
        linear += network->weights->linear.windows[windows[count - 1]];
    for (int row = 0; row < features->shape->rows; row++) {
        for (int place = place_at(row, 0); place < place_at(row, features->shape->columns); place++) {
            linear += placed_weight(network, features->tiles[place], place);
            if (features->tiles[place] == BLANK_TILE)
                evaluation->blank = place;
        }
    }
    evaluation->linear = linear;
    evaluate_head(network, evaluation);
}

void network_begin_child(const Network *network, const Features *features, const Evaluation *parent, int blank,
                         Evaluation *child) {
    int from = parent->blank, tile = features->tiles[blank];
    child->blank = blank;
    child->from = from;
    child->tile = tile;
    child->distance =
        parent->distance + network->geometry.distance[tile][from] - network->geometry.distance[tile][blank];
    features_change(features, blank, from, &child->change);
    for (int index = 0; index < CHANGED_WINDOWS; index++)
        __builtin_prefetch(&network->class_of[child->change.after[index] - changed_set(index) * WINDOW_VALUES]);
}

void network_find_windows(const Network *network, Evaluation *child) {
    for (int index = 0; index < CHANGED_WINDOWS; index++) {
        child->change.before[index] = window_index(network, changed_set(index), child->change.before[index]);
        child->change.after[index] = window_index(network, changed_set(index), child->change.after[index]);
        __builtin_prefetch(&network->weights->linear.windows[child->change.after[index]]);
    }
}

void network_finish_child(const Network *network, const Evaluation *restrict parent, Evaluation *restrict child) {
    const Parameters *weights = network->weights;
    int blank = child->blank, from = child->from, tile = child->tile;
    float linear = placed_weight(network, tile, from) - placed_weight(network, tile, blank) +
                   placed_weight(network, BLANK_TILE, blank) - placed_weight(network, BLANK_TILE, from);
    for (int index = 0; index < CHANGED_WINDOWS; index++)
        linear +=
            weights->linear.windows[child->change.after[index]] - weights->linear.windows[child->change.before[index]];
    child->linear = parent->linear + linear + weights->linear.conflict * (float)child->change.conflicts;
    for (int view = 0; view < VIEWS; view++) {
        const float *added = weights->rows[row_number(&network->row_index, view, tile, from)];
        const float *removed = weights->rows[row_number(&network->row_index, view, tile, blank)];
        for (int unit = 0; unit < UNITS; unit++)
            child->tiles[view][unit] = parent->tiles[view][unit] + added[unit] - removed[unit];
    }
    evaluate_head(network, child);
}

/* ---- Backward ---- */

/* Gives the gradient by the sums and the differences of the products. */
static void learn_hidden(Network *restrict network, const Evaluation *restrict evaluation, float error,
                         float by_product[restrict 2][PRODUCTS]) {
    const Parameters *restrict weights = network->weights;
    Parameters *restrict gradient = network->gradient;
    float by_unit[2][HIDDEN];
#pragma GCC unroll 1
    for (int unit = 0; unit < HIDDEN; unit++) {
        float first = evaluation->hidden[0][unit], second = evaluation->hidden[1][unit];
        float back = error * weights->head.output[unit];
        by_unit[0][unit] = (first > 0 ? back : 0) + (second > 0 ? back : 0);
        by_unit[1][unit] = (first > 0 ? back : 0) - (second > 0 ? back : 0);
        gradient->head.output[unit] += error * (rectify(first) + rectify(second));
        gradient->head.hidden_bias[unit] += by_unit[0][unit];
    }
    for (int half = 0; half < 2; half++) {
        float sum[PRODUCTS] = {0};
#pragma GCC unroll 1
        for (int unit = 0; unit < HIDDEN; unit++) {
            add_scaled(sum, network->hidden_by_unit[half][unit], by_unit[half][unit], PRODUCTS);
            add_scaled(network->gradient_by_unit[half][unit], evaluation->products[half], by_unit[half][unit],
                       PRODUCTS);
        }
        memcpy(by_product[half], sum, sizeof sum);
    }
}

static void learn_head(Network *network, const Evaluation *restrict evaluation, float error,
                       Adjoint *restrict adjoint) {
    float by_product[2][PRODUCTS];
    learn_hidden(network, evaluation, error, by_product);
    adjoint->linear += error;
    for (int view = 0; view < VIEWS; view++) {
        int row = row_number(&network->row_index, view, BLANK_TILE, evaluation->blank),
            place = place_in_view(network, view, evaluation->blank);
        const float *blank = network->weights->rows[row], *direct = network->weights->head.direct[place];
        float by_unit[UNITS], products[PRODUCTS], sign = view ? -1 : 1;
        for (int index = 0; index < PRODUCTS; index++) {
            float first = evaluation->tiles[view][index] + blank[index];
            float second = evaluation->tiles[view][PRODUCTS + index] + blank[PRODUCTS + index];
            float back = by_product[0][index] + sign * by_product[1][index] + error * direct[index];
            products[index] = clip(first) * clip(second);
            by_unit[index] = first == clip(first) ? back * clip(second) : 0;
            by_unit[PRODUCTS + index] = second == clip(second) ? back * clip(first) : 0;
        }
        add_scaled(network->gradient->head.direct[place], products, error, PRODUCTS);
        add_scaled(network->gradient->rows[row], by_unit, 1, UNITS);
        add_scaled(adjoint->tiles[view], by_unit, 1, UNITS);
    }
}

void network_learn(Network *network, const Features *features, const Evaluation *evaluation, float error,
                   Adjoint *adjoint) {
    Parameters *gradient = network->gradient;
    learn_head(network, evaluation, error, adjoint);
    for (int view = 0; view < VIEWS; view++) {
        for (int unit = 0; unit < UNITS; unit++)
            adjoint->tiles[view][unit] += PULL * (evaluation->tiles[view][unit] - clip(evaluation->tiles[view][unit]));
        float *inputs[MAX_INPUTS];
        for (int count = list_inputs(network, gradient, features, view, inputs); count > 0; count--)
            add_scaled(inputs[count - 1], adjoint->tiles[view], 1, UNITS);
    }
    gradient->linear.conflict += adjoint->linear * (float)features_conflicts(features);
    int windows[WINDOW_SETS * WINDOW_PLACES];
    for (int count = list_windows(network, features, windows); count > 0; count--)
        gradient->linear.windows[windows[count - 1]] += adjoint->linear;
    for (int row = 0; row < features->shape->rows; row++) {
        for (int place = place_at(row, 0); place < place_at(row, features->shape->columns); place++)
            learn_placed(network, features->tiles[place], place, adjoint->linear);
    }
}

void network_learn_child(Network *network, const Evaluation *child, float error, Adjoint *adjoint, Adjoint *parent) {
    Parameters *gradient = network->gradient;
    learn_head(network, child, error, adjoint);
    for (int view = 0; view < VIEWS; view++) {
        add_scaled(gradient->rows[row_number(&network->row_index, view, child->tile, child->from)],
                   adjoint->tiles[view], 1, UNITS);
        add_scaled(gradient->rows[row_number(&network->row_index, view, child->tile, child->blank)],
                   adjoint->tiles[view], -1, UNITS);
        add_scaled(parent->tiles[view], adjoint->tiles[view], 1, UNITS);
    }
    float linear = adjoint->linear;
    for (int index = 0; index < CHANGED_WINDOWS; index++) {
        gradient->linear.windows[child->change.after[index]] += linear;
        gradient->linear.windows[child->change.before[index]] -= linear;
    }
    gradient->linear.conflict += linear * (float)child->change.conflicts;
    learn_placed(network, child->tile, child->from, linear);
    learn_placed(network, child->tile, child->blank, -linear);
    learn_placed(network, BLANK_TILE, child->blank, linear);
    learn_placed(network, BLANK_TILE, child->from, -linear);
    parent->linear += linear;
}

/* Updates the weights in a range of bytes, and keeps them within the bound. */
static void step(Network *network, size_t start, size_t end, float rate, float floor, float bound) {
    float *restrict weights = (float *)network->weights, *restrict gradient = (float *)network->gradient;
    float *restrict mean_square = (float *)network->mean_square;
    for (size_t index = start / sizeof(float); index < end / sizeof(float); index++) {
        mean_square[index] = DECAY * mean_square[index] + (1 - DECAY) * (gradient[index] * gradient[index] + floor);
        float weight = weights[index] - rate * gradient[index] / sqrtf(mean_square[index]);
        weights[index] = clamp(weight, -bound, bound);
        gradient[index] = 0;
    }
}

void network_update(Network *network, float rate) {
    for (int half = 0; half < 2; half++) {
        for (int input = 0; input < PRODUCTS; input++) {
            for (int unit = 0; unit < HIDDEN; unit++)
                network->gradient->head.hidden[half][input][unit] = network->gradient_by_unit[half][unit][input];
        }
    }
    memset(network->gradient_by_unit, 0, sizeof network->gradient_by_unit);
    rate *= sqrtf(1 - powf(DECAY, (float)++network->updates)); /* The mean squares start at 0. */
    size_t linear = offsetof(Parameters, linear), bias = offsetof(Parameters, bias), rows = offsetof(Parameters, rows);
    step(network, 0, linear, rate * HEAD_RATE, NETWORK_FLOOR, MAX_WEIGHT);
    step(network, linear, bias, rate * LINEAR_RATE, LINEAR_FLOOR, MAX_LINEAR_WEIGHT);
    step(network, bias, rows, rate * ROW_RATE, NETWORK_FLOOR, MAX_BIAS);
    step(network, rows, parameter_bytes(network->side), rate * ROW_RATE, NETWORK_FLOOR, MAX_ROW_WEIGHT);
    network_transpose_hidden(network);
}
