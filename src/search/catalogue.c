#include "src/search/catalogue.h"

#include <stdlib.h>
#include <string.h>

static const View no_terms;
const Catalogue manhattan_catalogue = {.view_count = 1, .views = &no_terms};

/* A catalogue with its lists, in one block of memory. */
typedef struct {
    Catalogue catalogue;
    Term terms[FRAME_MAX_VIEWS * MAX_TABLES];
    View views[];
} Listing;

/* Returns the index of the term, which is an earlier one if that has the same tiles. */
static int add_term(Listing *listing, const Table *table, int side) {
    Catalogue *catalogue = &listing->catalogue;
    Term term = {.table = table, .side = side};
    for (int cell = 0; cell < table->space->grid.cells; cell++)
        term.homes |= (table->pattern.homes >> catalogue->reflect[side][cell] & 1) << cell;
    int index = 0;
    while (index < catalogue->term_count && catalogue->terms[index].homes != term.homes)
        index++;
    if (index == catalogue->term_count)
        listing->terms[catalogue->term_count++] = term;
    return index;
}

/* Disjoint tables give one view for each side, unless they are their own reflection. */
static void list_sides(Listing *listing, const TableSet *set, int sides) {
    Catalogue *catalogue = &listing->catalogue;
    for (int side = 0; side < sides; side++) {
        int known_terms = catalogue->term_count;
        View view = {.count = partition_count_disjoint(&set->partition)};
        for (int index = 0; index < view.count; index++)
            view.terms[view.count - 1 - index] = add_term(listing, set->tables[index], side);
        if (catalogue->term_count > known_terms)
            listing->views[catalogue->view_count++] = view;
    }
}

/* The terms so far, by the first of their homes. */
typedef struct {
    int counts[GRID_MAX_CELLS];
    uint16_t terms[GRID_MAX_CELLS][FRAME_MAX_VIEWS * MAX_TABLES];
} TermsByCell;

/* Completes the view in every way, with terms for the homes that are left. */
static void list_completions(Listing *listing, const TermsByCell *earlier, View *view, Cells left) {
    Catalogue *catalogue = &listing->catalogue;
    if (catalogue->view_count == CATALOGUE_MAX_VIEWS)
        return;
    if (!left) {
        listing->views[catalogue->view_count++] = *view;
        return;
    }
    int cell = cells_first(left);
    for (const uint16_t *term = earlier->terms[cell]; term < earlier->terms[cell] + earlier->counts[cell]; term++) {
        Cells homes = catalogue->terms[*term].homes;
        if (homes & ~left)
            continue;
        view->terms[view->count++] = *term;
        list_completions(listing, earlier, view, left & ~homes);
        view->count--;
    }
}

static bool list_mix(Listing *listing, const TableSet *set, int sides) {
    Catalogue *catalogue = &listing->catalogue;
    TermsByCell *earlier = calloc(1, sizeof *earlier);
    if (!earlier)
        return false;
    Cells all = set->tables[0]->space->grid.all & ~cell_bit(set->partition.patterns[0].blank_home);
    for (int index = 0; index < sides * set->partition.count; index++) {
        int term = catalogue->term_count;
        if (add_term(listing, set->tables[index / sides], index % sides) != term)
            continue;
        Cells homes = catalogue->terms[term].homes;
        list_completions(listing, earlier, &(View){.count = 1, .terms = {term}}, all & ~homes);
        earlier->terms[cells_first(homes)][earlier->counts[cells_first(homes)]++] = term;
    }
    free(earlier);
    return true;
}

Catalogue *catalogue_new(const TableSet *set) {
    const Partition *partition = &set->partition;
    Frame frame = frame_of(partition->patterns->rows, partition->patterns->columns, partition->patterns->blank_home);
    Listing *listing = malloc(sizeof *listing + (partition->is_mix ? CATALOGUE_MAX_VIEWS : frame.views) * sizeof(View));
    if (!listing)
        return NULL;
    Catalogue *catalogue = &listing->catalogue;
    *catalogue = (Catalogue){.terms = listing->terms, .views = listing->views};
    memcpy(catalogue->reflect, frame.cell, sizeof frame.cell);
    if (partition->is_mix && !list_mix(listing, set, frame.views)) {
        free(listing);
        return NULL;
    }
    if (catalogue->view_count == 0) { /* This also serves a mix whose tables make no whole partition. */
        catalogue->term_count = 0;
        list_sides(listing, set, frame.views);
    }
    return catalogue;
}

FramePosition catalogue_position(const Catalogue *catalogue, const Puzzle *puzzle, const Frame *frame,
                                 const Tile *tiles) {
    FramePosition position = {0};
    for (int side = 0; side < frame->views; side++) {
        const uint8_t *reflect = catalogue->reflect[side];
        for (int cell = 0; cell < puzzle->cells; cell++)
            position.cell_by_home[side][reflect[frame->cell[0][puzzle->home[tiles[cell]]]]] =
                reflect[frame->cell[0][cell]];
    }
    return position;
}

int term_cells(const Term *term, const FramePosition *position, uint8_t cells[PATTERN_MAX_TILES]) {
    int count = 0;
    for (Cells homes = term->table->pattern.homes; homes; homes &= homes - 1)
        cells[count++] = position->cell_by_home[term->side][cells_first(homes)];
    return count;
}

TableQuery term_query(const Term *term, const FramePosition *position) {
    const Table *table = term->table;
    uint8_t cells[PATTERN_MAX_TILES];
    term_cells(term, position, cells);
    return (TableQuery){.table = table,
                        .placement = space_place(table->space, cells),
                        .blank = position->cell_by_home[term->side][table->pattern.blank_home]};
}
