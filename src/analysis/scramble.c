#include "src/analysis/scramble.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/analysis/census/census.h"
#include "src/analysis/monotone_walk.h"
#include "src/analysis/random_runs.h"
#include "src/puzzle/random_position.h"
#include "src/puzzle/solvability.h"

enum {
    MAX_CENSUS_CELLS = 12,
    MAX_TABLE_CELLS = 16,
    EASY_LENGTH = 40,        /* a walk of this many moves is quick to solve on any board */
    EASY_JOINED_LENGTH = 30, /* with joined edges the heuristic is weaker */
    MAX_WALK_LENGTH = 1000,
    MAX_WALKS = 24,
    MAX_EXCHANGES = 400,
    MAX_STARTS = 8,
    CANDIDATES = 12,              /* for each exchange */
    MAX_SETBACK = 2,              /* the ground that an exchange may lose */
    MAX_CLIMB_CELLS = 25,         /* On a larger board the proofs of a climb have no tables. */
    CLIMB_HEIGHT = 4,             /* A climb starts a multiple of this below the length wanted, */
    MAX_CLIMB_HEIGHT = 20,        /* and at most this far below. */
    MAX_CLIMB_MOVES_PER_CELL = 5, /* A longer length is refused without trying a climb. */
    CLIMB_STEPS = 300,
    MAX_STEP_MOVES = 4,
    EASY_MOVES_PER_CELL = 3, /* A length of up to this many is quickly dealt on most boards. */
};

typedef struct {
    DistanceOracle *oracle;
    Random *random;
    int length; /* wanted */
    Tile *tiles;
    int distance; /* of `tiles` */
} Scrambler;

/* No position with the blank's home in a corner is further from the goal. These are the published diameters, and for
 * 5x5 an upper bound (OEIS A151944 and A087725); on smaller boards a census is quick. */
static const struct {
    int short_side, long_side, moves;
} known_bounds[] = {{2, 5, 55}, {2, 6, 80}, {2, 7, 108}, {2, 8, 140}, {3, 4, 53}, {3, 5, 84}, {4, 4, 80}, {5, 5, 205}};

static int lesser(int first, int second) {
    return first < second ? first : second;
}

/* Another home adds at most its way to a corner. Joined edges add no distance, unless they add positions. */
static int distance_bound(const Puzzle *puzzle) {
    if (puzzle->rows == 1 || puzzle->columns == 1)
        return line_longest(puzzle);
    int row = puzzle->home[0] / puzzle->columns, column = puzzle->home[0] % puzzle->columns;
    int to_corner = lesser(row, puzzle->rows - 1 - row) + lesser(column, puzzle->columns - 1 - column);
    for (size_t index = 0; index < sizeof known_bounds / sizeof *known_bounds; index++) {
        int short_side = known_bounds[index].short_side;
        if (short_side == lesser(puzzle->rows, puzzle->columns) &&
            short_side * known_bounds[index].long_side == puzzle->cells && !puzzle_has_odd_cycle(puzzle))
            return known_bounds[index].moves + to_corner;
    }
    return INT_MAX;
}

/* The same in the multi-tile metric, where no distance is longer. On 4x4 the diameter is 43 (Norskog and Davidson
 * 2010), and any home is two moves from a corner at most. */
static int multi_tile_bound(const Puzzle *puzzle) {
    if (puzzle->rows == 1 || puzzle->columns == 1)
        return puzzle->cells > 1;
    if (puzzle->rows != 4 || puzzle->columns != 4)
        return distance_bound(puzzle);
    return 43 + (puzzle->home[0] / 4 % 3 != 0) + (puzzle->home[0] % 4 % 3 != 0);
}

static bool refuse_as_impossible(Scrambler *scrambler, int bound) {
    const Puzzle *puzzle = scrambler->oracle->puzzle;
    return FAIL(&scrambler->oracle->error, SLIDESTAR_BAD_ARGUMENT,
                "no %dx%d position has length %d: none needs more than %d", puzzle->rows, puzzle->columns,
                scrambler->length, bound);
}

static bool refuse_as_out_of_reach(Scrambler *scrambler) {
    const Puzzle *puzzle = scrambler->oracle->puzzle;
    return FAIL(&scrambler->oracle->error, SLIDESTAR_OUT_OF_REACH,
                "length %d is out of reach on %dx%d: no such position could be found and proven; try a shorter length",
                scrambler->length, puzzle->rows, puzzle->columns);
}

/* Each walk has as many moves as are missing, so it cannot overshoot. This stalls beyond the board's mean distance. */
static bool walk_outwards(Scrambler *scrambler) {
    const Puzzle *puzzle = scrambler->oracle->puzzle;
    memcpy(scrambler->tiles, puzzle->goal, puzzle->cells * sizeof *scrambler->tiles);
    scrambler->distance = 0;
    for (int walk = 0; walk < MAX_WALKS && scrambler->distance < scrambler->length; walk++) {
        int moves = lesser(scrambler->length - scrambler->distance, MAX_WALK_LENGTH);
        (scrambler->oracle->puzzle->is_multi_tile ? random_runs : random_walk)(puzzle, scrambler->random, moves,
                                                                               scrambler->tiles);
        if (!oracle_distance(scrambler->oracle, scrambler->tiles, 0, scrambler->length - 1, &scrambler->distance))
            return false;
    }
    return true;
}

/* Of a few exchanges of tiles, the one that looks furthest from the goal. */
static void choose_exchange(Scrambler *scrambler, const Heuristic *heuristic, Tile chosen[MAX_TABLE_CELLS]) {
    size_t size = heuristic->puzzle->cells * sizeof *chosen;
    for (int count = 0, highest = -1; count < CANDIDATES; count++) {
        Tile candidate[MAX_TABLE_CELLS];
        random_exchange(heuristic->puzzle, scrambler->random, memcpy(candidate, scrambler->tiles, size));
        int estimate = heuristic_evaluate(heuristic, candidate).h;
        if (estimate > highest) {
            highest = estimate;
            memcpy(chosen, candidate, size);
        }
    }
}

/* A local search for a position at least as far as is wanted. It keeps exchanges that stay near the furthest so far. */
static bool exchange_outwards(Scrambler *scrambler) {
    const Puzzle *puzzle = scrambler->oracle->puzzle;
    Heuristic *heuristic = heuristic_new(puzzle, puzzle->wrap ? HEURISTIC_MANHATTAN : HEURISTIC_LINEAR_CONFLICT, NULL);
    bool sound = heuristic || FAIL_MEMORY(&scrambler->oracle->error);
    int furthest = scrambler->distance;
    for (int count = 0; sound && count < MAX_EXCHANGES && furthest < scrambler->length; count++) {
        Tile tiles[MAX_TABLE_CELLS];
        int distance;
        choose_exchange(scrambler, heuristic, tiles);
        sound = oracle_distance(scrambler->oracle, tiles, 0, INT_MAX, &distance);
        if (sound && distance >= furthest - MAX_SETBACK) {
            memcpy(scrambler->tiles, tiles, puzzle->cells * sizeof *tiles);
            scrambler->distance = distance;
            furthest = distance > furthest ? distance : furthest;
        }
    }
    free(heuristic);
    return sound;
}

/* A census settles whether the length occurs at all. */
static bool take_deepest(Scrambler *scrambler) {
    const Puzzle *puzzle = scrambler->oracle->puzzle;
    const Request *request = &scrambler->oracle->request;
    Census census;
    Error cause;
    bool taken = census_run(puzzle, INT_MAX, &request->limits, &request->state->store, &census, &cause);
    if (taken) {
        size_t index = random_below(scrambler->random, census.deepest_count);
        memcpy(scrambler->tiles, census.deepest + index * puzzle->cells, puzzle->cells * sizeof *scrambler->tiles);
        scrambler->distance = census.depths - 1;
    }
    census_release(&census);
    if (!taken)
        return FAIL(&scrambler->oracle->error, cause.status, "length %d takes a census: %s", scrambler->length,
                    cause.message);
    return scrambler->distance >= scrambler->length || refuse_as_impossible(scrambler, scrambler->distance);
}

/* Plays random best moves until the distance is the one wanted. */
static bool descend(Scrambler *scrambler) {
    int choices = MOVE_COUNT * run_max_reach(scrambler->oracle->puzzle); /* below 32 on a small board */
    for (unsigned tried = 0; scrambler->distance > scrambler->length;) {
        int move = (int)random_below(scrambler->random, choices);
        Run run = {.way = move % MOVE_COUNT, .reach = 1 + move / MOVE_COUNT};
        bool best = false;
        if (!(tried >> move & 1) &&
            !oracle_is_best(scrambler->oracle, scrambler->tiles, scrambler->distance, run, &best))
            return false;
        tried = best ? 0 : tried | 1U << move;
        if (best)
            scrambler->distance -= run_apply(scrambler->oracle->puzzle, scrambler->tiles, run);
        if (tried == (1U << choices) - 1)
            return FAIL(&scrambler->oracle->error, SLIDESTAR_INTERNAL_ERROR, "a position at length %d has no best move",
                        scrambler->distance);
    }
    return true;
}

/* Here any position can be solved in a moment, so the way is to find one that is far enough, and come back. */
static bool scramble_small_board(Scrambler *scrambler) {
    bool has_census = scrambler->oracle->puzzle->cells <= MAX_CENSUS_CELLS;
    /* A local search can stall on a lesser peak. Unless a census can take over, it gets fresh starts. */
    int starts_left = has_census ? 1 : MAX_STARTS;
    do {
        if (!walk_outwards(scrambler) || !exchange_outwards(scrambler))
            return false;
    } while (scrambler->distance < scrambler->length && --starts_left > 0);
    if (scrambler->distance < scrambler->length &&
        !(has_census ? take_deepest(scrambler) : refuse_as_out_of_reach(scrambler)))
        return false;
    return descend(scrambler);
}

/* Takes short random walks, and keeps those that lose little ground. None is long enough to overshoot. */
static bool climb(Scrambler *scrambler) {
    const Puzzle *puzzle = scrambler->oracle->puzzle;
    size_t size = puzzle->cells * sizeof *scrambler->tiles;
    int furthest = scrambler->distance;
    for (int step = 0; step < CLIMB_STEPS && scrambler->distance < scrambler->length; step++) {
        Tile tiles[MAX_CLIMB_CELLS];
        int moves =
            1 + (int)random_below(scrambler->random, lesser(MAX_STEP_MOVES, scrambler->length - scrambler->distance));
        random_walk(puzzle, scrambler->random, moves, memcpy(tiles, scrambler->tiles, size));
        int distance;
        if (!oracle_distance(scrambler->oracle, tiles, 0, scrambler->distance + moves - 1, &distance))
            return false;
        if (distance >= furthest - MAX_SETBACK) {
            memcpy(scrambler->tiles, tiles, size);
            scrambler->distance = distance;
            furthest = distance > furthest ? distance : furthest;
        }
    }
    return true;
}

/* For a length beyond the monotone walks. Near the end of a shorter one the heuristic is almost exact, so proofs there
 * are far cheaper than that of a random position. */
static bool climb_from_monotone_walk(Scrambler *scrambler) {
    DistanceOracle *oracle = scrambler->oracle;
    for (int height = CLIMB_HEIGHT; height <= lesser(MAX_CLIMB_HEIGHT, scrambler->length); height += CLIMB_HEIGHT) {
        scrambler->distance = scrambler->length - height;
        Outcome outcome = monotone_walk(oracle->puzzle, scrambler->random, scrambler->distance, &oracle->request.limits,
                                        scrambler->tiles);
        if (outcome == OUTCOME_MEMORY_LIMIT)
            return FAIL_MEMORY(&oracle->error);
        if (outcome == OUTCOME_OPTIMAL ? !climb(scrambler) : !oracle_has_time(oracle))
            return false;
        if (scrambler->distance == scrambler->length)
            return true;
    }
    return refuse_as_out_of_reach(scrambler);
}

/* Here a search can prove only short lengths. Longer ones come from a monotone walk, which needs none. */
static bool scramble_large_board(Scrambler *scrambler) {
    DistanceOracle *oracle = scrambler->oracle;
    if (!scrambler->oracle->puzzle->is_multi_tile &&
        scrambler->length <= (oracle->puzzle->wrap ? EASY_JOINED_LENGTH : EASY_LENGTH)) {
        if (!walk_outwards(scrambler))
            return false;
        if (scrambler->distance == scrambler->length)
            return true;
    }
    if (oracle->puzzle->class_of)
        return refuse_as_out_of_reach(scrambler); /* A monotone walk relies on each tile having one home. */
    Outcome outcome = (scrambler->oracle->puzzle->is_multi_tile ? monotone_walk_by_runs : monotone_walk)(
        oracle->puzzle, scrambler->random, scrambler->length, &oracle->request.limits, scrambler->tiles);
    if (outcome == OUTCOME_MEMORY_LIMIT)
        return FAIL_MEMORY(&oracle->error);
    if (outcome == OUTCOME_OPTIMAL)
        return true;
    if (!oracle_has_time(oracle))
        return false;
    bool can_climb = oracle->puzzle->cells <= MAX_CLIMB_CELLS && !puzzle_rules(oracle->puzzle) &&
                     scrambler->length <= MAX_CLIMB_MOVES_PER_CELL * oracle->puzzle->cells;
    return can_climb ? climb_from_monotone_walk(scrambler) : refuse_as_out_of_reach(scrambler);
}

static bool is_small(const Puzzle *puzzle) {
    return puzzle->cells <= (puzzle->wrap ? MAX_CENSUS_CELLS : MAX_TABLE_CELLS);
}

static bool find_position(Scrambler *scrambler) {
    const Puzzle *puzzle = scrambler->oracle->puzzle;
    if (scrambler->length < 0) {
        random_position(puzzle, scrambler->random, scrambler->tiles);
        return true;
    }
    if (!oracle_takes(puzzle, &scrambler->oracle->error))
        return false;
    if (puzzle->class_of && (puzzle->rows == 1 || puzzle->columns == 1))
        return FAIL(&scrambler->oracle->error, SLIDESTAR_BAD_ARGUMENT,
                    "on a single row or column, a length does not go with identical tiles or a partial goal");
    int bound = puzzle->class_of ? INT_MAX : puzzle->is_multi_tile ? multi_tile_bound(puzzle) : distance_bound(puzzle);
    if (scrambler->length > bound)
        return refuse_as_impossible(scrambler, bound);
    if (puzzle->rows == 1 || puzzle->columns == 1) {
        int steps = scrambler->length;
        if (scrambler->oracle->puzzle->is_multi_tile && steps > 0)
            steps += (int)random_below(scrambler->random, line_longest(puzzle));
        random_walk_on_line(puzzle, scrambler->random, steps, scrambler->tiles);
        return true;
    }
    return is_small(puzzle) ? scramble_small_board(scrambler) : scramble_large_board(scrambler);
}

bool scramble(DistanceOracle *oracle, Random *random, int length, Tile *tiles) {
    Scrambler scrambler = {.oracle = oracle, .random = random, .length = length};
    scrambler.tiles = tiles;
    return find_position(&scrambler);
}

/* A uniformly random position is best, if it can be proven and is in range. Next is any of the range's easy lengths. */
bool scramble_between(DistanceOracle *oracle, Random *random, int shortest, int longest, Tile *tiles, int *length) {
    const Puzzle *puzzle = oracle->puzzle;
    if (shortest < 0 || longest < shortest)
        return FAIL(&oracle->error, SLIDESTAR_BAD_ARGUMENT, "%d to %d is not a range of lengths", shortest, longest);
    if (shortest < longest && is_small(puzzle)) {
        random_position(puzzle, random, tiles);
        if (!oracle_distance(oracle, tiles, 0, longest, length))
            return false;
        if (*length >= shortest && *length <= longest)
            return true;
    }
    int easy = lesser(longest, puzzle->is_multi_tile ? puzzle->cells : EASY_MOVES_PER_CELL * puzzle->cells);
    *length = shortest + (easy > shortest ? (int)random_below(random, easy - shortest + 1) : 0);
    while (!scramble(oracle, random, *length, tiles)) {
        slidestar_status status = oracle->error.status;
        if (*length == shortest || (status != SLIDESTAR_OUT_OF_REACH && status != SLIDESTAR_BAD_ARGUMENT))
            return false;
        *length = shortest + (*length - shortest) / 2;
    }
    return true;
}
