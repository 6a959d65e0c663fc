#include "tools/pdb-builder/ranking.h"

#include <math.h>
#include <stdlib.h>

#include "pdb/kind.h"
#include "platform/threads.h"
#include "src/puzzle/random_position.h"
#include "src/search/engine/choice.h"

/* These are enough for a choice to look at every term, with more samples than the solver can afford. */
#define MIN_EFFORT 1e6
#define EFFORT_PER_SQUARED_TERM 25.0

typedef struct {
    const TableSet *mix;
    const Catalogue *catalogue;
    const Puzzle *puzzle;
    const Job *job;
    int position_count;
    Choice *choices; /* by position; one that failed has no views */
} Trials;

/* Random positions need about 16 more moves than their Manhattan distance on 4x4, 24 on 5x5, and more on narrow boards.
 */
static int typical_threshold(const Puzzle *puzzle, const Tile *tiles) {
    int distance = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        distance += tiles[cell] ? tile_distance(puzzle, tiles[cell], cell) : 0;
    int excess = 2 * ((puzzle->cells * (puzzle->columns + puzzle->rows) / puzzle->rows + 3) / 4);
    return distance + excess < MAX_DEPTH ? distance + excess : distance;
}

static bool try_position(void *context, size_t index, int worker) {
    const Trials *trials = context;
    Tile tiles[GRID_MAX_CELLS];
    random_position(trials->puzzle, &(Random){random_mix(index + 1)}, tiles);
    SearchSetup setup = {.puzzle = trials->puzzle, .tiles = tiles, .catalogue = trials->catalogue};
    Limits limits = limits_none(NULL);
    limits.kernel = trials->job->kernel;
    double terms = trials->catalogue->term_count, effort = fmax(MIN_EFFORT, EFFORT_PER_SQUARED_TERM * terms * terms);
    Result result = {0};
    Choice *choice = &trials->choices[index];
    /* A threshold that reaches a solution is too high. */
    for (int threshold = typical_threshold(trials->puzzle, tiles); threshold > 0; threshold -= 4) {
        bool has_chosen = choose_views(&setup, threshold, effort, &limits, choice, &result);
        choice->setup.view_count *= has_chosen && choice->nodes > 0;
        if (has_chosen || !result.best.moves)
            break;
        result_release(&result);
    }
    result_release(&result);
    return worker > 0 || job_continues(trials->job, (double)index / trials->position_count);
}

static int table_of(const Trials *trials, int term) {
    int index = 0;
    while (trials->mix->tables[index] != trials->catalogue->terms[term].table)
        index++;
    return index;
}

/* The uses of the view's tables that are not ranked yet, for each of their bytes. */
static double worth_of(const Trials *trials, const View *view, const double *uses, const bool *is_ranked) {
    double sum = 0, bytes = 1;
    for (const uint16_t *term = view->terms; term < view->terms + view->count; term++) {
        int table = table_of(trials, *term);
        sum += is_ranked[table] ? 0 : uses[table];
        bytes += is_ranked[table] ? 0 : (double)trials->mix->tables[table]->size;
    }
    return sum / bytes;
}

static bool is_one_sided(const Catalogue *catalogue, const View *view) {
    int reflected = 0;
    for (const uint16_t *term = view->terms; term < view->terms + view->count; term++)
        reflected += catalogue->terms[*term].side;
    return reflected == 0 || reflected == view->count;
}

/* The first view is the most used one whose tables are a partition as they are, since a search starts with it. The next
 * is always the one whose new tables are used most for their size. */
static void order_tables(const Trials *trials, const double *view_uses, const double *uses, Ranking *ranking) {
    const Catalogue *catalogue = trials->catalogue;
    bool is_ranked[MAX_TABLES] = {false};
    int count = 0;
    for (;;) {
        const View *best = NULL;
        double best_worth = count ? 0 : -1;
        for (int index = 0; index < catalogue->view_count; index++) {
            const View *view = &catalogue->views[index];
            if (count ? view_uses[index] == 0 : !is_one_sided(catalogue, view))
                continue;
            double worth = count ? worth_of(trials, view, uses, is_ranked) : view_uses[index];
            if (worth > best_worth) {
                best_worth = worth;
                best = view;
            }
        }
        if (!best)
            break;
        for (const uint16_t *term = best->terms; term < best->terms + best->count; term++) {
            int table = table_of(trials, *term);
            if (!is_ranked[table])
                ranking->order[count++] = table;
            is_ranked[table] = true;
        }
    }
    ranking->used_count = count;
    for (int table = 0; table < trials->mix->partition.count; table++) {
        if (!is_ranked[table])
            ranking->order[count++] = table;
    }
}

static void count_uses(const Trials *trials, double *view_uses, Ranking *ranking) {
    double uses[MAX_TABLES] = {0}, log_sum = 0;
    int counted = 0;
    for (const Choice *choice = trials->choices; choice < trials->choices + trials->position_count; choice++) {
        for (int place = 0; place < choice->setup.view_count; place++) {
            double weight = 1.0 / (2 + place); /* A view that is chosen later saves less. */
            const View *view = &trials->catalogue->views[choice->setup.views[place]];
            view_uses[choice->setup.views[place]] += weight;
            for (const uint16_t *term = view->terms; term < view->terms + view->count; term++)
                uses[table_of(trials, *term)] += weight;
        }
        log_sum += choice->setup.view_count ? log(choice->nodes) : 0;
        counted += choice->setup.view_count > 0;
    }
    ranking->nodes = counted ? exp(log_sum / counted) : 0;
    order_tables(trials, view_uses, uses, ranking);
}

bool rank_tables(const TableSet *mix, int position_count, const Job *job, Ranking *ranking, Error *error) {
    const Pattern *first = mix->partition.patterns;
    Tile goal[GRID_MAX_CELLS];
    for (int cell = 0; cell < first->rows * first->columns; cell++)
        goal[cell] = cell == first->blank_home ? 0 : cell + (cell < first->blank_home);
    Puzzle *puzzle = puzzle_new(first->rows, first->columns, WRAP_NONE, goal);
    Catalogue *catalogue = catalogue_new(mix);
    Trials trials = {.mix = mix,
                     .catalogue = catalogue,
                     .puzzle = puzzle,
                     .job = job,
                     .position_count = position_count,
                     .choices = calloc(position_count, sizeof(Choice))};
    double *view_uses = calloc(CATALOGUE_MAX_VIEWS, sizeof *view_uses);
    bool ranked = (puzzle && catalogue && trials.choices && view_uses) || FAIL_MEMORY(error);
    ranked = ranked && (threads_for_each(job->threads, position_count, try_position, &trials) || FAIL_STOPPED(error));
    if (ranked)
        count_uses(&trials, view_uses, ranking);
    free(view_uses);
    free(trials.choices);
    free(catalogue);
    free(puzzle);
    return ranked;
}
