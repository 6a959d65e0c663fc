#include "src/search/engine/choice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/memory.h"
#include "src/search/engine/path_values.h"
#include "src/search/engine/sampling.h"

/* The time that a node takes apart from its look-ups, with one look-up as the unit. In a packed tree the look-ups are
 * cheaper, so the rest counts for more. */
#define NODE_LOOKUPS 3.0
#define PACKED_NODE_LOOKUPS 8.0

/* Looking at the first n terms of the catalogue needs an effort of this constant times n times n. */
#define EFFORT_PER_SQUARED_TERM 1.5

/* A view whose terms are there already needs no look-up, but it takes one of the few places for views. */
#define VIEW_LOOKUPS 0.05

/* The best of many views cuts off more of the samples than of the tree, by about this many standard deviations. */
#define LUCK 0.5

enum {
    NODES_PER_WIDTH = 120, /* sample_tree generates this many nodes for each unit of its width. */
    WIDTH_PER_SAMPLE = 2,
    NODES_PER_TERM = 4, /* Following one term to one sample takes as long as this many nodes. */
    SAMPLE_ROUNDS =
        3, /* Samples that are cut off are replaced, so a choice draws this many times as many as it holds. */
    MIN_TERMS = 24,
    BLOCK = 16,
    MAX_SAMPLES = 1 << 13,
    NO_SAMPLE = UINT8_MAX, /* in `moves_left`: no h is above it */
};

/* One byte of each of several samples. */
typedef uint8_t Block __attribute__((vector_size(BLOCK), aligned(1), may_alias));

typedef struct {
    Tree tree;
    SearchSetup setup;
    int threshold;
    int term_count, view_count; /* Only these first terms and views of the catalogue are candidates. */
    TreeSample sample;
    PathValues *path_values;

    /* Random nodes of the setup's tree. Those that a new view cuts off leave their places empty. */
    size_t capacity, count;
    uint8_t *moves_left; /* by sample: the threshold minus g */
    uint8_t *distances;  /* by term, then by sample */
    Result *result;
} Chooser;

/* The time of one node, in look-ups; infinite if the setup has too many terms. */
static double node_time(const Chooser *chooser, const SearchSetup *setup) {
    int terms[TREE_MAX_TERMS], count = setup_list_terms(setup, terms), tiles = 0;
    for (int index = 0; index < count; index++)
        tiles += cells_count(setup->catalogue->terms[terms[index]].homes);
    double rest = (chooser->tree.is_packed ? PACKED_NODE_LOOKUPS : NODE_LOOKUPS) + VIEW_LOOKUPS * setup->view_count;
    return count < 0 ? INFINITY : rest + tiles / (setup->puzzle->cells - 1.0);
}

static bool draw_sample(Chooser *chooser, size_t max_paths) {
    chooser->sample.max_paths = max_paths;
    return tree_init(&chooser->tree, &chooser->setup) &&
           sample_tree(&chooser->sample, &chooser->tree, chooser->threshold, chooser->result);
}

static int compare_paths(const void *one, const void *other) {
    int order = memcmp(((const NodePath *)one)->path, ((const NodePath *)other)->path, PATH_BYTES);
    return order ? order : ((const NodePath *)one)->depth - ((const NodePath *)other)->depth;
}

/* The samples that are left are as random in the setup's tree as new ones. */
static bool fill_empty_places(Chooser *chooser) {
    TreeSample *sample = &chooser->sample;
    if (!draw_sample(chooser, chooser->capacity - chooser->count))
        return false;
    qsort(sample->paths, sample->path_count, sizeof *sample->paths, compare_paths);
    size_t place = 0;
    for (const NodePath *path = sample->paths; path < sample->paths + sample->path_count; path++) {
        if (place % 64 == 0 && limits_expired(sample->limits))
            return false;
        while (chooser->moves_left[place] != NO_SAMPLE)
            place++;
        const uint8_t *distances = path_values_at(chooser->path_values, path);
        for (int term = 0; term < chooser->term_count; term++)
            chooser->distances[term * chooser->capacity + place] = distances[term];
        chooser->moves_left[place++] = chooser->threshold - path->depth;
        chooser->count++;
    }
    return true;
}

/* All ones for each sample of the block that the view cuts off. */
static inline Block cut_off_in_block(const Chooser *chooser, const View *view, size_t first) {
    Block h = {0};
    for (const uint16_t *term = view->terms; term < view->terms + view->count; term++)
        h += *(const Block *)&chooser->distances[*term * chooser->capacity + first];
    return (Block)(h > *(const Block *)&chooser->moves_left[first]);
}

static size_t count_cut_off(const Chooser *chooser, const View *view) {
    size_t count = 0;
    for (size_t first = 0; first < chooser->capacity;) {
        Block counts = {0};
        for (int blocks = 0; blocks < UINT8_MAX && first < chooser->capacity; blocks++, first += BLOCK)
            counts -= cut_off_in_block(chooser, view, first);
        for (int lane = 0; lane < BLOCK; lane++)
            count += counts[lane];
    }
    return count;
}

static void add_view(Chooser *chooser, int index) {
    const View *view = &chooser->setup.catalogue->views[index];
    chooser->setup.views[chooser->setup.view_count++] = index;
    chooser->count -= count_cut_off(chooser, view);
    for (size_t first = 0; first < chooser->capacity; first += BLOCK)
        *(Block *)&chooser->moves_left[first] |= cut_off_in_block(chooser, view, first);
}

/* The view that saves most nodes for the time that it adds to each, or -1 if none would shorten the search. */
static int best_further_view(const Chooser *chooser) {
    SearchSetup larger = chooser->setup;
    larger.view_count++;
    double time = node_time(chooser, &chooser->setup), best_gain = 1;
    int best = -1;
    for (int view = 0; view < chooser->view_count; view++) {
        double cut_off = (double)count_cut_off(chooser, &larger.catalogue->views[view]);
        double saved = -log(1 - (cut_off - LUCK * sqrt(cut_off)) / ((double)chooser->count + 1));
        if (saved <= 0)
            continue;
        larger.views[larger.view_count - 1] = view;
        double gain = saved / log(node_time(chooser, &larger) / time);
        if (gain > best_gain) {
            best_gain = gain;
            best = view;
        }
    }
    return best;
}

static int view_with_highest_h(Chooser *chooser) {
    const uint8_t *distances = path_values_at(chooser->path_values, &(NodePath){0});
    int best = 0, best_h = 0;
    for (int index = 0; index < chooser->view_count; index++) {
        const View *view = &chooser->setup.catalogue->views[index];
        int h = 0;
        for (const uint16_t *term = view->terms; term < view->terms + view->count; term++)
            h += distances[*term];
        if (h > best_h) {
            best_h = h;
            best = index;
        }
    }
    return best;
}

static bool add_views(Chooser *chooser) {
    memset(chooser->moves_left, NO_SAMPLE, chooser->capacity);
    chooser->setup.views[0] = view_with_highest_h(chooser);
    chooser->setup.view_count = 1;
    while (chooser->setup.view_count < TREE_MAX_VIEWS) {
        if (3 * chooser->count < 2 * chooser->capacity && !fill_empty_places(chooser))
            return false;
        int view = best_further_view(chooser);
        if (view < 0)
            break;
        add_view(chooser, view);
    }
    return true;
}

/* A small effort looks at fewer terms, and at fewer samples. */
static bool choose_from_mix(Chooser *chooser, double effort) {
    const Catalogue *catalogue = chooser->setup.catalogue;
    int terms = (int)fmin(fmax(sqrt(effort / EFFORT_PER_SQUARED_TERM), MIN_TERMS), catalogue->term_count);
    while (chooser->view_count < catalogue->view_count &&
           (chooser->view_count < FIRST_VIEWS || catalogue->views[chooser->view_count].terms[0] < terms))
        chooser->view_count++;
    chooser->term_count = catalogue->views[chooser->view_count - 1].terms[0] + 1;
    double samples =
        effort / SAMPLE_ROUNDS / (NODES_PER_TERM * chooser->term_count + NODES_PER_WIDTH * WIDTH_PER_SAMPLE);
    size_t capacity = chooser->capacity = ((size_t)fmin(samples, MAX_SAMPLES) / BLOCK + 1) * BLOCK;
    chooser->sample.width = WIDTH_PER_SAMPLE * capacity;
    chooser->sample.paths = malloc(capacity * sizeof(NodePath));
    chooser->moves_left = calloc(1 + chooser->term_count, capacity);
    chooser->path_values = path_values_new(&chooser->setup, chooser->term_count, chooser->threshold);
    bool has_memory = chooser->sample.paths && chooser->moves_left && chooser->path_values;
    chooser->distances = has_memory ? chooser->moves_left + capacity : NULL;
    bool has_chosen = has_memory && add_views(chooser);
    path_values_free(chooser->path_values);
    free(chooser->moves_left);
    free(chooser->sample.paths);
    return has_chosen;
}

bool choose_views(const SearchSetup *direction, int threshold, double effort, const Limits *limits, Choice *choice,
                  Result *result) {
    Chooser *chooser = memory_allocate_aligned(_Alignof(Chooser), sizeof *chooser);
    if (!chooser)
        return false;
    const Catalogue *catalogue = direction->catalogue;
    *chooser = (Chooser){.setup = setup_with_first_views(direction, catalogue),
                         .threshold = threshold,
                         .sample = {.width = 1 + (size_t)fmin(effort / NODES_PER_WIDTH, WIDTH_PER_SAMPLE * MAX_SAMPLES),
                                    .random = &(Random){threshold},
                                    .limits = limits},
                         .result = result};
    bool is_mix = catalogue_offers_choice(catalogue);
    bool has_chosen = (!is_mix || choose_from_mix(chooser, effort)) && draw_sample(chooser, 0);
    *choice = (Choice){.setup = chooser->setup,
                       .nodes = chooser->sample.nodes,
                       .time = chooser->sample.nodes * node_time(chooser, &chooser->setup)};
    memory_free_aligned(chooser);
    return has_chosen;
}
