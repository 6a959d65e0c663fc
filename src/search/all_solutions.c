#include "src/search/all_solutions.h"

#include <stdlib.h>
#include <string.h>

#include "platform/random.h"
#include "src/search/position_set.h"

#define TOO_SOON " before every solution was found"

enum { FIRST_SLOTS = 16 };

/* A hash table, at most half full. A slot is a count, then a key: 1 + the moves left, and the packed position. */
typedef struct {
    Budget budget;
    int key_words;
    uint64_t *slots;
    size_t capacity, used;
} Memo;

typedef struct {
    const Listing *listing;
    Packing packing;
    Memo memo;
    uint64_t key[1 + MOST_KEY_WORDS];
    Tile tiles[MOST_CELLS];
    int blank;
    char *letters; /* the path so far */
    size_t letter_count;
    uint64_t received;
    bool is_stopped; /* by the receiver */
    Error *error;
} Walk;

static size_t memo_bytes(const Memo *memo) {
    return memo->capacity * (1 + memo->key_words) * sizeof *memo->slots;
}

/* The slot that holds the key, or the empty one where it belongs. */
static uint64_t *memo_slot(const Memo *memo, const uint64_t *key) {
    uint64_t hash = 0;
    for (int index = 0; index < memo->key_words; index++)
        hash = random_mix(hash ^ key[index]);
    for (;; hash++) {
        uint64_t *slot = memo->slots + (hash & (memo->capacity - 1)) * (1 + memo->key_words);
        if (!slot[1] || memcmp(slot + 1, key, memo->key_words * sizeof *key) == 0)
            return slot;
    }
}

static void memo_put(Memo *memo, const uint64_t *key, uint64_t count) {
    uint64_t *slot = memo_slot(memo, key);
    memo->used += !slot[1];
    slot[0] = count;
    memcpy(slot + 1, key, memo->key_words * sizeof *key);
}

static bool memo_make_room(Memo *memo, Error *error) {
    if (2 * memo->used < memo->capacity)
        return true;
    Memo larger = {memo->budget, memo->key_words, .capacity = memo->slots ? 2 * memo->capacity : FIRST_SLOTS};
    larger.slots = budget_allocate(&larger.budget, memo_bytes(&larger));
    if (!larger.slots && larger.budget.refused)
        return fail_at_limit(OUTCOME_FULL, NULL, TOO_SOON, error);
    if (!larger.slots)
        return FAIL_MEMORY(error);
    for (size_t index = 0; memo->slots && index < memo->capacity; index++) {
        const uint64_t *slot = memo->slots + index * (1 + memo->key_words);
        if (slot[1])
            memo_put(&larger, slot + 1, slot[0]);
    }
    budget_release(&larger.budget, memo->slots, memo_bytes(memo));
    *memo = larger;
    return true;
}

static const uint64_t *present_key(Walk *walk, int left) {
    walk->key[0] = 1 + left;
    key_pack(&walk->packing, walk->tiles, walk->key + 1);
    return walk->key;
}

static bool slide(Walk *walk, Move move) {
    int next = walk->listing->puzzle->neighbour[walk->blank][move];
    if (next == NO_CELL)
        return false;
    walk->tiles[walk->blank] = walk->tiles[next];
    walk->tiles[next] = 0;
    walk->blank = next;
    return true;
}

static int longest_run(const Listing *listing) {
    const Puzzle *puzzle = listing->puzzle;
    return listing->slides_runs ? (puzzle->rows > puzzle->columns ? puzzle->rows : puzzle->columns) - 1 : 1;
}

static bool count_from(Walk *walk, int left, Move last, uint64_t *count);

/* Adds the solutions that begin in this direction. */
static bool count_direction(Walk *walk, int left, Move move, uint64_t *sum) {
    int run = 0;
    for (; run < longest_run(walk->listing) && slide(walk, move); run++) {
        walk->letters[walk->letter_count++] = MOVE_LETTERS[move];
        uint64_t count;
        if (!count_from(walk, left - 1, move, &count))
            return false;
        if (count > UINT64_MAX - *sum)
            return FAIL(walk->error, ERROR_OUT_OF_REACH, "there are 2^64 shortest solutions or more");
        *sum += count;
    }
    for (; run > 0; run--, walk->letter_count--)
        slide(walk, move_opposite(move));
    return true;
}

/* No shortest solution undoes a move or splits a run, so leaving those out changes no position's count. */
static bool count_onwards(Walk *walk, int left, Move last, uint64_t *count) {
    const Listing *listing = walk->listing;
    *count = left == 0;
    if (left == 0 && listing->receive) {
        walk->letters[walk->letter_count] = '\0';
        walk->received++;
        walk->is_stopped = !listing->receive(listing->receive_context, walk->letters);
        return !walk->is_stopped;
    }
    for (Move move = 0; move < MOVE_COUNT && left > 0; move++) {
        bool is_futile = move_opposite(move) == last || (listing->slides_runs && move == last);
        if (!is_futile && !count_direction(walk, left, move, count))
            return false;
    }
    return true;
}

/* The solutions of `left` moves from the walk's position. False ends the walk, wherever it stands. */
static bool count_from(Walk *walk, int left, Move last, uint64_t *count) {
    const Listing *listing = walk->listing;
    if (watch_expired(listing->watch))
        return fail_at_limit(OUTCOME_STOPPED, listing->watch, TOO_SOON, walk->error);
    const uint64_t *slot = memo_slot(&walk->memo, present_key(walk, left));
    *count = slot[0];
    if (slot[1])
        return *count == 0 || !listing->receive || count_onwards(walk, left, last, count);
    bool is_on_path;
    if (!listing->judge(listing->judge_context, walk->tiles, left, &is_on_path) ||
        (is_on_path && !count_onwards(walk, left, last, count)) || !memo_make_room(&walk->memo, walk->error))
        return false;
    memo_put(&walk->memo, present_key(walk, left), *count);
    return true;
}

bool all_solutions(const Listing *listing, const Tile *tiles, int length, uint64_t *count, Error *error) {
    Walk walk = {.listing = listing,
                 .packing = packing_for(listing->puzzle->cells),
                 .blank = position_blank(tiles),
                 .letters = malloc((size_t)length * longest_run(listing) + 1),
                 .error = error};
    walk.memo = (Memo){.budget.limit = listing->memory_limit, .key_words = 1 + walk.packing.words};
    memcpy(walk.tiles, tiles, listing->puzzle->cells * sizeof *tiles);
    bool counted = (walk.letters || FAIL_MEMORY(error)) && memo_make_room(&walk.memo, error) &&
                   count_from(&walk, length, MOVE_COUNT, count);
    if (!counted)
        *count = walk.received;
    budget_release(&walk.memo.budget, walk.memo.slots, memo_bytes(&walk.memo));
    free(walk.letters);
    return counted || walk.is_stopped;
}
