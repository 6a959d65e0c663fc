#include "tools/pdb-builder/network_file.h"

#include <math.h>

/* On a larger board than a guide knows, each further step from home is first taken to cost this much. */
#define FAR_STEP_WEIGHT 1.5F

static int to_fixed(float weight, int bits, int bound) {
    return (int)lrintf(fminf(fmaxf(ldexpf(weight, bits), (float)-bound), (float)bound));
}

static void export_all(int16_t *fixed, const float *weights, int count, float scale, int bits) {
    for (int index = 0; index < count; index++)
        fixed[index] = to_fixed(scale * weights[index], bits, INT16_MAX);
}

static void import_all(float *weights, const int16_t *fixed, int count, float scale, int bits) {
    for (int index = 0; index < count; index++)
        weights[index] = ldexpf(fixed[index], -bits) / scale;
}

/* Copies the weights that have the same form on both sides, in either direction. */
static void convert(Parameters *weights, GuideWeights *fixed, bool exports) {
#define CONVERT(fixed, weights, count, scale, bits)                                                                    \
    (exports ? export_all(fixed, weights, count, scale, bits) : import_all(weights, fixed, count, scale, bits))
    for (int index = 0; index < 2 * PRODUCTS * HIDDEN; index++) {
        int half = index / (PRODUCTS * HIDDEN), input = index / HIDDEN % PRODUCTS, unit = index % HIDDEN;
        CONVERT(&fixed->hidden[half][input / 2][unit][input % 2], &weights->head.hidden[half][input][unit], 1, 1,
                WEIGHT_BITS);
        fixed->hidden_by_unit[half][unit][input] = fixed->hidden[half][input / 2][unit][input % 2];
    }
    CONVERT(fixed->hidden_bias, weights->head.hidden_bias, HIDDEN, 1, HIDDEN_BITS);
    CONVERT(fixed->output, weights->head.output, HIDDEN, OUTPUT_SCALE, OUTPUT_BITS);
    CONVERT(&fixed->conflict, &weights->linear.conflict, 1, 1, SCORE_BITS);
    for (int place = 0; place < PLACES; place++) {
        CONVERT(fixed->direct[place], weights->head.direct[place], PRODUCTS, OUTPUT_SCALE, OUTPUT_BITS);
        CONVERT(fixed->blank_home[place], weights->bias.blank_home[place], UNITS, 1, UNIT_BITS);
    }
    for (int cell = 0; cell < GUIDE_MAX_SIDE * GUIDE_MAX_SIDE; cell++) {
        int row = cell / GUIDE_MAX_SIDE, column = cell % GUIDE_MAX_SIDE;
        CONVERT(fixed->shape[row][column], weights->bias.shape[row][column], UNITS, 1, UNIT_BITS);
        for (int unit = 0; exports && unit < UNITS; unit++)
            fixed->shape[row][column][unit] += to_fixed(weights->bias.shared[unit], UNIT_BITS, INT16_MAX);
    }
#undef CONVERT
}

void network_export(const Network *network, GuideFile *file) {
    memset(file, 0, sizeof *file);
    memcpy(file->magic, GUIDE_MAGIC, sizeof file->magic);
    file->side = network->side;
    for (int index = 0; index < WINDOW_SETS * WINDOW_CLASSES; index++) {
        file->windows[index / WINDOW_CLASSES][index % WINDOW_CLASSES] =
            to_fixed(network->weights->linear.windows[index], SCORE_BITS, INT8_MAX);
    }
    GuideWeights fixed;
    convert(network->weights, &fixed, true);
    for (int tile = 0; tile < PLACES; tile++) {
        for (int place = 0; place < PLACES; place++) {
            float weight = (float)network->geometry.distance[tile][place] + placed_weight(network, tile, place);
            fixed.placed[tile][place] = to_fixed(weight, SCORE_BITS, INT16_MAX);
        }
    }
    guide_copy_weights(file->weights, &fixed);
    for (size_t row = 0; row < guide_row_count(network->side); row++) {
        for (int unit = 0; unit < UNITS; unit++)
            file->rows[row][unit] = to_fixed(network->weights->rows[row][unit], UNIT_BITS, INT8_MAX);
    }
}

/* Moves a tile's home and its place up and left until both are on a board of this side, together as far as they can. */
static void shift_into(const Geometry *geometry, int side, int *tile, int *place) {
    for (int axis = 0; axis < 2; axis++) {
        const uint8_t *line = axis ? geometry->column : geometry->row;
        int step = axis ? 1 : PLACE_STRIDE;
        while (line[*place] >= side || (*tile != BLANK_TILE && line[*tile] >= side)) {
            *place -= line[*place] > 0 ? step : 0;
            *tile -= *tile != BLANK_TILE && line[*tile] > 0 ? step : 0;
        }
    }
}

/* A guide that is being imported. */
typedef struct {
    const GuideFile *file;
    GuideWeights weights;
    RowIndex row_index;
} Source;

static void import_placed(Network *network, const Source *source, int tile, int place) {
    const Geometry *geometry = &network->geometry;
    int known_tile = tile, known_place = place;
    shift_into(geometry, source->file->side, &known_tile, &known_place);
    int distance = geometry->distance[tile][place], known_distance = geometry->distance[known_tile][known_place];
    float weight = ldexpf(source->weights.placed[known_tile][known_place], -SCORE_BITS);
    weight += FAR_STEP_WEIGHT * (float)(distance - known_distance);
    network->weights->linear.placed[network->placed_index[tile][place]] = weight - (float)distance;
    if (known_tile != tile || known_place != place)
        return;
    const int8_t *known_row = source->file->rows[row_number(&source->row_index, 0, tile, place)];
    float *row = network->weights->rows[row_number(&network->row_index, 0, tile, place)];
    for (int unit = 0; unit < UNITS; unit++)
        row[unit] = ldexpf(known_row[unit], -UNIT_BITS);
}

void network_import(Network *network, const GuideFile *file) {
    Parameters *weights = network->weights;
    for (int set = 0; set < WINDOW_SETS; set++) {
        for (int index = 0; index < WINDOW_CLASSES; index++)
            weights->linear.windows[set * WINDOW_CLASSES + index] = ldexpf(file->windows[set][index], -SCORE_BITS);
    }
    Source source = {.file = file};
    guide_copy_weights(&source.weights, file->weights);
    row_index_init(&source.row_index, file->side);
    convert(weights, &source.weights, false);
    memset(weights->bias.shared, 0, sizeof weights->bias.shared);
    network_transpose_hidden(network);
    int side = network->side, cells = side * side;
    for (int cell = 0; cell < cells; cell++) {
        int place = place_at(cell / side, cell % side);
        import_placed(network, &source, BLANK_TILE, place);
        for (int home = 0; home < cells; home++)
            import_placed(network, &source, place_at(home / side, home % side), place);
    }
}
