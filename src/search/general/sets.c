/* A table that counts every move is far stronger than additive tables while it holds most of the tiles that matter,
 * as with a partial goal, and far weaker when it holds few. So a set has the one sort, the other or both, by that
 * share. */
#include "src/search/general/sets.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "pdb/general/kind.h"
#include "platform/memory.h"

#define MAX_BYTES_UNASKED (512 * MEBIBYTE)

/* Tables that count every move are used from the first share on, and additive ones below the second. */
#define MIN_SHARE_FOR_WHOLE 0.5
#define MAX_SHARE_FOR_ADDITIVE 0.7

enum { MAX_WHOLE_TABLES = 3, ORDERINGS = 2, MIN_TYPICAL_UNITS = 16 };

/* A table of few orders is slow to build for its size, so each counts as having this many more. */
enum { EXTRA_ORDERS = 8 };

/* The greatest size of one table in each set. */
static const struct {
    const char *name;
    double max_states;
} levels[] = {{.name = "small", .max_states = 0.8e6},
              {.name = "medium", .max_states = 9e6},
              {.name = "large", .max_states = 140e6}};

/* A class of tiles, in the frame. */
typedef struct {
    Cells homes;
    int cost; /* of its cheapest tile, in the tables' unit */
} Group;

typedef struct {
    Frame frame;
    unsigned flags;
    Cells blank_homes;
    int count;
    Group groups[GRID_MAX_CELLS]; /* in reading order; the free tiles are among them only if the blank is not free */
    int free_cost;                /* of the free tiles if they are no group, or else UINT8_MAX */
} Groups;

/* A choice of groups, with a bit for each. */
typedef uint32_t Choice;

/* The dearest tile gets the whole byte, unless that would leave the typical tile too few units. Then the dearest tiles
 * are charged less than they cost. */
Cost general_unit(const Puzzle *puzzle) {
    Cost for_dearest = (puzzle_cost_range(puzzle).max + UINT8_MAX - 1) / UINT8_MAX;
    Cost for_typical = 1 + puzzle_median_cost(puzzle) / MIN_TYPICAL_UNITS;
    return for_dearest < for_typical ? for_dearest : for_typical;
}

unsigned general_flags(const Puzzle *puzzle, const Frame *frame, int view) {
    bool is_transposed = abs(frame->cell[view][1] - frame->cell[view][0]) != 1;
    bool sideways = puzzle->wrap & WRAP_LEFT_RIGHT, upright = puzzle->wrap & WRAP_TOP_BOTTOM;
    return ((is_transposed ? upright : sideways) ? PATTERN_JOINS_LEFT_RIGHT : 0) |
           ((is_transposed ? sideways : upright) ? PATTERN_JOINS_TOP_BOTTOM : 0) |
           (puzzle->is_multi_tile ? PATTERN_MULTI_TILE : 0);
}

static void find_groups(const Puzzle *puzzle, Groups *all) {
    *all = (Groups){.frame = puzzle_frame(puzzle), .free_cost = UINT8_MAX};
    all->flags = general_flags(puzzle, &all->frame, 0);
    Tile tile_at[GRID_MAX_CELLS] = {0};
    for (int cell = 0; cell < puzzle->cells; cell++)
        tile_at[all->frame.cell[0][cell]] = puzzle->goal[cell];
    Group *group_of[GRID_MAX_CELLS] = {0};
    Cost unit = general_unit(puzzle);
    for (int cell = 0; cell < puzzle->cells; cell++) {
        Tile tile = tile_at[cell];
        Cost units = puzzle_tile_cost(puzzle, tile) / unit;
        int cost = tile && units < UINT8_MAX ? (int)units : UINT8_MAX;
        if (puzzle_class(puzzle, tile) == puzzle_class(puzzle, 0)) {
            all->blank_homes |= cell_bit(cell);
            all->free_cost = cost < all->free_cost ? cost : all->free_cost;
            continue;
        }
        Group **group = &group_of[puzzle_class(puzzle, tile)];
        if (!*group) {
            *group = &all->groups[all->count++];
            (*group)->cost = cost;
        }
        (*group)->homes |= cell_bit(cell);
        (*group)->cost = cost < (*group)->cost ? cost : (*group)->cost;
    }
}

/* False if there can be no such table. */
static bool make_pattern(const Groups *all, Choice choice, bool is_additive, Pattern *pattern) {
    const Frame *frame = &all->frame;
    *pattern = (Pattern){.rows = frame->rows, .columns = frame->columns, .blank_home = frame->blank_home};
    PatternRules *rules = &pattern->rules;
    for (int cell = 0; cell < frame->rows * frame->columns; cell++)
        rules->drawing[cell] = all->blank_homes & cell_bit(cell) ? BLANK_HOME : OTHER_TILE;
    if (popcount(choice) > PATTERN_MAX_CLASSES)
        return false;
    int other_cost = is_additive ? 0 : all->free_cost;
    for (int index = 0, letter = 0; index < all->count; index++) {
        const Group *group = &all->groups[index];
        if (!(choice >> index & 1)) {
            other_cost = group->cost < other_cost ? group->cost : other_cost;
            continue;
        }
        for (Cells homes = group->homes; homes; homes &= homes - 1)
            rules->drawing[cells_first(homes)] = (char)(FIRST_CLASS + letter);
        rules->costs[letter++] = group->cost;
    }
    rules->other_cost = other_cost;
    rules->flags = all->flags;
    general_pattern_finish(pattern);
    return is_additive == pattern_is_additive(pattern) && pattern->kind->accepts(pattern);
}

static bool fits(const Groups *all, Choice choice, bool is_additive, double max_states) {
    Pattern pattern;
    GeneralSize size;
    return make_pattern(all, choice, is_additive, &pattern) && general_size(&pattern, &size) &&
           (double)size.shapes * size.slots * (size.orders + EXTRA_ORDERS) <= max_states;
}

static int tiles_in(const Groups *all, Choice choice) {
    int tiles = 0;
    for (; choice; choice &= choice - 1)
        tiles += cells_count(all->groups[cells_first(choice)].homes);
    return tiles;
}

static uint64_t bytes_of(const Partition *set) {
    uint64_t bytes = 0;
    for (const Pattern *pattern = set->patterns; pattern < set->patterns + set->count; pattern++)
        bytes += pattern->kind->size(&(Table){.pattern = *pattern});
    return bytes;
}

static void add_pattern(Partition *set, const Groups *all, Choice choice, bool is_additive) {
    Pattern pattern;
    if (make_pattern(all, choice, is_additive, &pattern) && !partition_has(set, &pattern))
        set->patterns[set->count++] = pattern;
}

/* ---- Tables that count every move ---- */

/* The groups that such a table needs in order to be exact. One group, the largest, is told by the cells that are left,
 * unless the free tiles take that part. */
static Choice groups_that_matter(const Groups *all) {
    Choice every = cell_bit(all->count) - 1;
    if (cells_count(all->blank_homes) > 1 || all->count == 1)
        return every;
    int largest = 0;
    for (int index = 1; index < all->count; index++) {
        int more = cells_count(all->groups[index].homes) - cells_count(all->groups[largest].homes);
        if (more > 0 || (more == 0 && all->groups[index].cost < all->groups[largest].cost))
            largest = index;
    }
    return every & ~cell_bit(largest);
}

/* Takes the groups in turn, beginning at another one for each table, so that each leaves out others. Those far from the
 * blank's home come first. */
static Choice choose_whole(const Groups *all, int number, double max_states) {
    Choice wanted = groups_that_matter(all), choice = 0;
    int members[GRID_MAX_CELLS], count = 0;
    for (int index = GRID_MAX_CELLS - 1; index >= 0; index--) {
        if (wanted >> index & 1)
            members[count++] = index;
    }
    for (int step = 0; step < count; step++) {
        Choice more = choice | cell_bit(members[(step + number * count / MAX_WHOLE_TABLES) % count]);
        choice = fits(all, more, false, max_states) ? more : choice;
    }
    return choice;
}

/* ---- Additive tables ---- */

/* A path through the board that stays compact: it crosses a band of two rows, a column at a time, and comes back in the
 * next band. The second ordering has bands of columns. It starts far from the blank's home. */
static int place_on_path(const Frame *frame, int ordering, int cell) {
    int row = frame->rows - 1 - cell / frame->columns, column = frame->columns - 1 - cell % frame->columns;
    int across = ordering ? column : row, along = ordering ? row : column;
    int length = ordering ? frame->rows : frame->columns, band = across / 2;
    return (band * length + (band % 2 ? length - 1 - along : along)) * 2 + across % 2;
}

/* With costs the first ordering has the dearest groups first, since their conflicts matter most. */
static int next_group(const Groups *all, Choice left, int ordering) {
    int best = 0;
    for (int least = INT32_MAX; left; left &= left - 1) {
        const Group *group = &all->groups[cells_first(left)];
        int rank = place_on_path(&all->frame, ordering, cells_first(group->homes));
        rank -= ordering ? 0 : group->cost * 2 * GRID_MAX_CELLS;
        if (rank < least) {
            least = rank;
            best = cells_first(left);
        }
    }
    return best;
}

/* A table of one tile says no more than that tile's distance. */
static void add_additive(Partition *set, const Groups *all, int ordering, double max_states) {
    for (Choice left = cell_bit(all->count) - 1, choice = 0; left || choice;) {
        Choice next = left ? cell_bit(next_group(all, left, ordering)) : 0;
        if (next && !fits(all, next, true, max_states)) {
            left &= ~next;
        } else if (next && fits(all, choice | next, true, max_states)) {
            choice |= next;
            left &= ~next;
        } else {
            if (tiles_in(all, choice) > 1)
                add_pattern(set, all, choice, true);
            choice = 0;
        }
    }
}

/* ---- Sets ---- */

/* Takes back the tables beyond the first `count` if they make the set too large, unless they are all that it has. */
static void keep_within_limit(Partition *set, int count) {
    if (count > 0 && bytes_of(set) > MAX_BYTES_UNASKED)
        set->count = count;
}

static void make_set(Partition *set, const Groups *all, int level, bool is_plain) {
    double max_states = levels[level].max_states;
    Choice wanted = groups_that_matter(all);
    if (!is_plain && fits(all, wanted, false, max_states)) {
        add_pattern(set, all, wanted, false);
        return;
    }
    double share =
        is_plain || !wanted ? 0 : (double)tiles_in(all, choose_whole(all, 0, max_states)) / tiles_in(all, wanted);
    bool is_multi_tile = all->flags & PATTERN_MULTI_TILE;
    for (int ordering = 0; ordering < ORDERINGS && share < MAX_SHARE_FOR_ADDITIVE && !is_multi_tile; ordering++) {
        int count = set->count;
        add_additive(set, all, ordering, max_states);
        keep_within_limit(set, count);
    }
    for (int number = 0; number < MAX_WHOLE_TABLES && (share >= MIN_SHARE_FOR_WHOLE || is_multi_tile); number++) {
        int count = set->count;
        add_pattern(set, all, choose_whole(all, number, max_states), false);
        keep_within_limit(set, count);
    }
}

static int classic_sets(const Groups *all, Partition sets[MAX_PARTITIONS]) {
    int count = 0;
    for (int index = 0, listed = one_bit_kind.sets(&all->frame, sets); index < listed; index++) {
        if (sets[index].is_mix)
            continue;
        Partition *set = memmove(&sets[count], &sets[index], sizeof *set);
        bool is_possible = true;
        for (Pattern *pattern = set->patterns; pattern < set->patterns + set->count; pattern++) {
            Choice choice = 0;
            for (int group = 0; group < all->count; group++)
                choice |= all->groups[group].homes & pattern->homes ? cell_bit(group) : 0;
            is_possible &= make_pattern(all, choice, true, pattern);
        }
        count += is_possible;
    }
    return count;
}

int general_sets(const Puzzle *puzzle, bool is_plain, Partition sets[MAX_PARTITIONS]) {
    Groups all;
    find_groups(puzzle, &all);
    int count = puzzle_rules(puzzle) ? 0 : classic_sets(&all, sets);
    for (size_t level = 0; puzzle_rules(puzzle) && level < sizeof levels / sizeof *levels; level++) {
        Partition *set = &sets[count];
        *set = (Partition){0};
        snprintf(set->name, sizeof set->name, "%s", levels[level].name);
        make_set(set, &all, (int)level, is_plain);
        count += set->count && (count == 0 || !partitions_have_same_patterns(set, set - 1));
    }
    for (int index = 0; index < count; index++)
        sets[index].only_on_request = bytes_of(&sets[index]) > MAX_BYTES_UNASKED;
    return count;
}

uint64_t general_sets_hash(const Puzzle *puzzle, bool is_plain) {
    Groups all;
    find_groups(puzzle, &all);
    uint64_t words[] = {is_plain, puzzle_rules(puzzle) != 0, all.flags, all.blank_homes, all.free_cost};
    uint64_t hash = XXH3_64bits(words, sizeof words);
    for (const Group *group = all.groups; group < all.groups + all.count; group++)
        hash = XXH3_64bits_withSeed((uint64_t[]){group->homes, group->cost}, 2 * sizeof(uint64_t), hash);
    return hash;
}
