#include "tests/support.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/search/learned/guide.h"

enum { MAX_RANKED_CELLS = 10 };

FILE *open_shared(const char *name) {
    const char *folder = getenv("SLIDESTAR_SHARED");
    Path path;
    Error error;
    FILE *file = folder && path_format(&path, &error, "%s/%s", folder, name) ? fopen(path.text, "re") : NULL;
    if (!file)
        fprintf(stderr, "SKIPPED: a test needs %s under $SLIDESTAR_SHARED\n", name);
    return file;
}

Path scratch_folder(void) {
    Path path;
    Error error;
    ck_assert(path_format(&path, &error, "%s/XXXXXX", getenv("SLIDESTAR_SCRATCH")));
    ck_assert_ptr_nonnull(mkdtemp(path.text));
    return path;
}

Task task_for(const Puzzle *puzzle, const Tile *tiles) {
    static atomic_int busy_threads = 1;
    static GuideStore guides;
    return (Task){.problem = {puzzle, tiles, INT_MAX}, .limits = limits_none(&busy_threads), .guides = &guides};
}

Puzzle *named_puzzle(int rows, int columns, Wrap wrap, slidestar_goal goal) {
    Tile tiles[MAX_CELLS];
    goal_fill(goal, rows, columns, tiles);
    Puzzle *puzzle = puzzle_new(rows, columns, wrap, tiles);
    ck_assert_ptr_nonnull(puzzle);
    return puzzle;
}

void shuffle_tiles(Random *random, int cells, Tile *tiles) {
    for (int cell = 0; cell < cells; cell++) {
        int other = random_below(random, cell + 1);
        tiles[cell] = cell;
        tiles[cell] = tiles[other];
        tiles[other] = cell;
    }
}

Puzzle *shuffled_puzzle(Random *random, int rows, int columns, Wrap wrap) {
    Tile goal[MAX_CELLS];
    shuffle_tiles(random, rows * columns, goal);
    return puzzle_new(rows, columns, wrap, goal);
}

void walk_from_goal(const Puzzle *puzzle, Random *random, int steps, Tile *tiles) {
    memcpy(tiles, puzzle->goal, puzzle->cells * sizeof *tiles);
    int blank = puzzle->home[0], previous = blank;
    for (int step = 0; step < steps; step++) {
        int choices[MOVE_COUNT], count = 0;
        for (int move = 0; move < MOVE_COUNT; move++) {
            int cell = puzzle->neighbour[blank][move];
            if (cell != NO_CELL && cell != previous)
                choices[count++] = cell;
        }
        int next = count ? choices[random_below(random, count)] : previous;
        tiles[blank] = tiles[next];
        tiles[next] = 0;
        previous = blank;
        blank = next;
    }
}

/* Check's assertions write to a pipe even when they pass, which is too slow for a loop over a whole board. */
int manhattan_distance(const Puzzle *puzzle, const Tile *tiles) {
    int sum = 0, columns = puzzle->columns;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        int home = puzzle->home[tiles[cell]];
        sum += tiles[cell] ? abs(cell / columns - home / columns) + abs(cell % columns - home % columns) : 0;
    }
    return sum;
}

void assert_solves(const Puzzle *puzzle, const Tile *tiles, const uint8_t *moves, int length) {
    Tile played[MAX_CELLS];
    memcpy(played, tiles, puzzle->cells * sizeof *tiles);
    if (puzzle_play(puzzle, played, moves, length) != length || !puzzle_is_goal(puzzle, played))
        ck_abort_msg("the %d moves do not solve the position", length);
}

size_t rank_of(const Tile *tiles, int cells) {
    size_t rank = 0;
    for (int cell = 0; cell < cells; cell++) {
        rank *= cells - cell;
        for (int later = cell + 1; later < cells; later++)
            rank += tiles[later] < tiles[cell];
    }
    return rank;
}

void position_of_rank(size_t rank, int cells, Tile *tiles) {
    for (int cell = cells - 1; cell >= 0; cell--) {
        tiles[cell] = rank % (cells - cell);
        rank /= cells - cell;
        for (int later = cell + 1; later < cells; later++)
            tiles[later] += tiles[later] >= tiles[cell];
    }
}

static Distances flood(const Puzzle *puzzle, int longest_run) {
    ck_assert_int_le(puzzle->cells, MAX_RANKED_CELLS);
    Distances all = {.count = 1};
    for (int factor = 2; factor <= puzzle->cells; factor++)
        all.count *= factor;
    all.distance = memset(malloc(all.count), UNREACHABLE, all.count);
    size_t *queue = malloc(all.count * sizeof *queue), tail = 0;
    all.distance[queue[tail++] = rank_of(puzzle->goal, puzzle->cells)] = 0;
    for (size_t head = 0; head < tail; head++) {
        for (int move = 0; move < MOVE_COUNT; move++) {
            Tile tiles[MAX_RANKED_CELLS];
            position_of_rank(queue[head], puzzle->cells, tiles);
            for (int run = 0; run < longest_run && puzzle_play(puzzle, tiles, &(uint8_t){move}, 1); run++) {
                size_t rank = rank_of(tiles, puzzle->cells);
                if (all.distance[rank] == UNREACHABLE)
                    all.distance[queue[tail++] = rank] = all.distance[queue[head]] + 1;
            }
        }
    }
    free(queue);
    return all;
}

Distances all_distances(const Puzzle *puzzle) {
    return flood(puzzle, 1);
}

Distances all_run_distances(const Puzzle *puzzle) {
    return flood(puzzle, MAX_RANKED_CELLS);
}
