#include "src/search/learned/guided_beam.h"

#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/memory.h"
#include "platform/threads.h"
#include "src/search/memory_account.h"

enum {
    CHUNK = 256,                    /* Threads take this many nodes at a time, */
    CHUNK_CHILDREN = 3 * CHUNK + 1, /* which have at most this many children. */
    CHUNKS_PER_THREAD = 4,          /* Less work does not pay for starting a thread. */
    SCORE_BINS = 512,               /* Scores farther than this from the best count as equal. */
    FILTER_SLOTS_PER_NODE = 4,
    MIN_FILTER_BITS = 14,
    PREFETCH_DISTANCE = 16,
    PATIENCE = 100,      /* The beam has stalled after this many levels without a better score. */
    MIN_LEVELS_LEFT = 8, /* A paced beam that is longer than expected keeps time for this many more. */
};

typedef struct {
    const GuidedBeam *beam;
    Expander *expand;
    Level level;
    int node_count;
    GuidedNode *nodes, *children;
    int *child_counts; /* by chunk */
    uint8_t *tiles[2];
    Cursor *cursors;  /* by thread */
    uint32_t *filter; /* parts of the hashes of this level and earlier ones, each until another takes its slot */
    int filter_bits;

    /* The tree: for each node of each level, a bit for each move that leads to a node of the next level. */
    uint8_t *tree;
    size_t *level_starts;
    int depth;
} Search;

static int chunks_of(int nodes) {
    return (nodes + CHUNK - 1) / CHUNK;
}

static int threads_for(const GuidedBeam *beam, int nodes) {
    int threads = chunks_of(nodes) / CHUNKS_PER_THREAD;
    return threads < 1 ? 1 : threads < beam->limits->threads ? threads : beam->limits->threads;
}

/* Gives an array its place in a block, or only counts its bytes if there is no block. */
static void *carve(uint8_t *block, size_t *used, size_t count, size_t size) {
    void *array = block ? block + *used : NULL;
    *used += (count * size + 63) / 64 * 64;
    return array;
}

static size_t lay_out(Search *search, uint8_t *block) {
    const GuidedBeam *beam = search->beam;
    size_t used = 0, width = beam->width, chunks = chunks_of(beam->width);
    for (search->filter_bits = MIN_FILTER_BITS; (size_t)1 << search->filter_bits < width * FILTER_SLOTS_PER_NODE;)
        search->filter_bits++;
    search->cursors = carve(block, &used, threads_for(beam, beam->width), sizeof *search->cursors);
    search->nodes = carve(block, &used, width, sizeof *search->nodes);
    search->children = carve(block, &used, chunks * CHUNK_CHILDREN, sizeof *search->children);
    search->child_counts = carve(block, &used, chunks, sizeof *search->child_counts);
    search->tiles[0] = carve(block, &used, width, 8 * beam->shape->words);
    search->tiles[1] = carve(block, &used, width, 8 * beam->shape->words);
    search->filter = carve(block, &used, (size_t)1 << search->filter_bits, sizeof *search->filter);
    search->level_starts = carve(block, &used, beam->max_length + 1, sizeof *search->level_starts);
    search->tree = carve(block, &used, width, beam->max_length);
    return used;
}

size_t guided_beam_bytes(const GuidedBeam *beam) {
    return lay_out(&(Search){.beam = beam}, NULL);
}

static void start(Search *search) {
    const GuidedBeam *beam = search->beam;
    for (int thread = threads_for(beam, beam->width) - 1; thread >= 0; thread--)
        cursor_init(&search->cursors[thread], beam->guide, beam->shape);
    GuidedNode root = {0};
    for (int cell = 0; cell < beam->shape->rows * beam->shape->columns; cell++) {
        int place = place_at(cell / beam->shape->columns, cell % beam->shape->columns), tile = beam->tiles[place];
        if (tile == BLANK_TILE)
            root.blank = place;
        else
            root.hash += hash_change(tile, tile, place);
    }
    search->nodes[0] = root;
    search->node_count = 1;
    memcpy(search->tiles[1], beam->tiles, 8 * beam->shape->words);
    search->level = (Level){.guide = beam->guide, .turn_cost = beam->turn_cost, .nodes = search->nodes};
}

static bool expand_chunk(void *context, size_t chunk, int worker) {
    Search *search = context;
    int first = (int)chunk * CHUNK, end = first + CHUNK < search->node_count ? first + CHUNK : search->node_count;
    search->child_counts[chunk] =
        search->expand(&search->level, &search->cursors[worker], first, end, search->children + chunk * CHUNK_CHILDREN);
    return !limits_expired(search->beam->limits);
}

/* False if the limits expire. */
static bool expand_level(Search *search) {
    const Limits *limits = search->beam->limits;
    search->level.is_root = search->depth == 0;
    search->level.tiles = search->tiles[search->depth % 2];
    search->level.parent_tiles = search->tiles[1 - search->depth % 2];
    int helpers =
        threads_take(limits->busy_threads, limits->threads, threads_for(search->beam, search->node_count) - 1);
    bool is_whole = threads_for_each(1 + helpers, chunks_of(search->node_count), expand_chunk, search);
    *limits->busy_threads -= helpers;
    return is_whole;
}

/* Returns the child with the lowest score, and counts them all. */
static GuidedNode best_child(const Search *search, Result *result) {
    const GuidedNode *best = search->children;
    int lowest = best->score;
    for (int chunk = 0; chunk < chunks_of(search->node_count); chunk++) {
        const GuidedNode *child = search->children + chunk * CHUNK_CHILDREN, *end = child + search->child_counts[chunk];
        for (; child < end; child++) {
            if (child->score < lowest) {
                lowest = child->score;
                best = child;
            }
        }
        result->nodes += search->child_counts[chunk];
    }
    result->expanded += search->node_count;
    return *best;
}

static int bin_of(const GuidedNode *child, int lowest) {
    return child->score - lowest < SCORE_BINS ? child->score - lowest : SCORE_BINS - 1;
}

/* Moves the best children to the front, in their order, and returns their number. A histogram of the scores tells
 * the worst one that is kept, and how many ties with it there is room for. */
static int keep_best(Search *search, int width, int lowest) {
    int counts[SCORE_BINS] = {0}, chunks = chunks_of(search->node_count);
    for (int chunk = 0; chunk < chunks; chunk++) {
        const GuidedNode *child = search->children + chunk * CHUNK_CHILDREN, *end = child + search->child_counts[chunk];
        for (; child < end; child++)
            counts[bin_of(child, lowest)]++;
    }
    int last_bin = 0, ties = width;
    for (; last_bin < SCORE_BINS - 1 && counts[last_bin] < ties; last_bin++)
        ties -= counts[last_bin];
    GuidedNode *kept = search->children;
    for (int chunk = 0; chunk < chunks; chunk++) {
        const GuidedNode *child = search->children + chunk * CHUNK_CHILDREN, *end = child + search->child_counts[chunk];
        for (; child < end; child++) {
            int bin = bin_of(child, lowest);
            ties -= bin == last_bin;
            *kept = *child;
            kept += bin < last_bin + (ties >= 0);
        }
    }
    return (int)(kept - search->children);
}

/* Makes the next level of the first children that are new. Positions of earlier levels count as seen, which forces the
 * beam out of a local minimum. Scores are lowered so that the best is 0. */
static void descend(Search *search, int child_count, int lowest) {
    size_t level_start = search->level_starts[search->depth];
    uint8_t *moves_taken = search->tree + level_start;
    search->level_starts[++search->depth] = level_start + search->node_count;
    int shift = 64 - search->filter_bits, count = 0;
    for (int index = 0; index < child_count; index++) {
        if (index + PREFETCH_DISTANCE < child_count)
            __builtin_prefetch(&search->filter[search->children[index + PREFETCH_DISTANCE].hash >> shift]);
        const GuidedNode *child = &search->children[index];
        uint32_t *slot = &search->filter[child->hash >> shift];
        bool is_new = *slot != (uint32_t)child->hash;
        *slot = (uint32_t)child->hash;
        moves_taken[child->parent] |= is_new << child->move;
        search->nodes[count] = *child;
        search->nodes[count].linear = child->linear - lowest;
        count += is_new;
    }
    search->node_count = count;
}

/* Writes the moves that lead to a child of the current level. A level's node number n hangs on the nth bit that is set
 * in the level above. */
static void trace_back(const Search *search, GuidedNode child, uint8_t *moves) {
    moves[search->depth] = child.move;
    for (int depth = search->depth - 1, index = child.parent; depth >= 0; depth--) {
        const uint8_t *moves_taken = search->tree + search->level_starts[depth];
        int parent = 0;
        for (uint64_t word; search->tree + search->level_starts[depth + 1] - moves_taken >= parent + 8; parent += 8) {
            memcpy(&word, moves_taken + parent, sizeof word);
            if (popcount(word) > index)
                break;
            index -= popcount(word);
        }
        for (; popcount(moves_taken[parent]) <= index; parent++)
            index -= popcount(moves_taken[parent]);
        unsigned taken = moves_taken[parent];
        for (; index > 0; index--)
            taken &= taken - 1;
        moves[depth] = __builtin_ctz(taken);
        index = parent;
    }
}

/* The width that lets the remaining levels end on time, at the speed so far. */
static int paced_width(const Search *search, double start_time) {
    const GuidedBeam *beam = search->beam;
    size_t expanded = search->level_starts[search->depth];
    if (!beam->expected_length || expanded < (size_t)beam->width)
        return beam->width;
    double now = clock_now(), levels_left = fmax(beam->expected_length - search->depth, MIN_LEVELS_LEFT);
    double width = (beam->finish - now) / levels_left * (double)expanded / (now - start_time);
    return (int)fmin(beam->width, fmax(width, MIN_GUIDED_WIDTH));
}

static int search_levels(Search *search, Result *result, uint8_t *moves) {
    const GuidedBeam *beam = search->beam;
    double start_time = clock_now();
    int climb = 0, last_gain = 0; /* how far the best score is above its lowest, and the depth at which that was */
    while (search->node_count > 0 && search->depth < beam->max_length && search->depth < last_gain + PATIENCE) {
        if (!expand_level(search) || !limits_poll(beam->limits, result, result->nodes, 0))
            break;
        GuidedNode best = best_child(search, result);
        if (best.score == GOAL_SCORE) {
            trace_back(search, best, moves);
            return search->depth + 1;
        }
        climb += best.score - beam->turn_cost;
        if (climb < 0 || search->depth == 0) {
            climb = 0;
            last_gain = search->depth;
        }
        descend(search, keep_best(search, paced_width(search, start_time), best.score), best.score);
    }
    return 0;
}

bool guided_beam_run(const GuidedBeam *beam, Result *result, uint8_t *moves, int *length) {
    Search search = {.beam = beam, .expand = expand_portable};
#ifdef VECTOR_KERNEL_NAME
    if (beam->limits->kernel >= KERNEL_VECTOR)
        search.expand = expand_vector;
#endif
    size_t bytes = lay_out(&search, NULL);
    uint8_t *block = memory_allocate(bytes);
    if (!block)
        return false;
    raise_peak(&result->peak_memory, sizeof(Guide) + bytes);
    lay_out(&search, block);
    start(&search);
    *length = search_levels(&search, result, moves);
    memory_release(block, bytes);
    return true;
}
