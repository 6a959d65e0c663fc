/* A game's use of the library: no files, little memory, and a thread for each player on one copy of the tables.
 * One player follows proven hints to the goal. Another asks for a proof on a hard board, and leaves before the answer.
 * A third takes suggestions on that board, which need no proof and come within a tenth of a second.
 *
 *     cc -pthread game.c $(pkg-config --cflags --libs slidestar)
 */
#include <pthread.h>
#include <slidestar.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int side, length; /* of the deal; -1 for any length */
    slidestar_solver *solver;
    pthread_t thread;
    atomic_bool has_left;
    int moves;
    slidestar_status status;
} Player;

static bool has_left(void *player) {
    return ((Player *)player)->has_left;
}

static void *play(void *context) {
    Player *player = context;
    uint16_t tiles[6 * 6];
    slidestar_position position = {player->side, player->side, tiles};
    uint64_t seed = 1;
    player->status = slidestar_scramble(player->solver, player->side, player->side, player->length, &seed, tiles, NULL);
    for (char *best; player->status == SLIDESTAR_OK; player->moves++) {
        player->status = slidestar_hint(player->solver, &position, &best, NULL);
        char move[] = {best ? best[0] : '\0', '\0'};
        slidestar_release(best);
        if (!*move)
            break;
        player->status = slidestar_play(player->solver, &position, move, tiles, NULL, NULL);
    }
    return NULL;
}

static bool take_suggestions(const slidestar_solver *original, int count) {
    slidestar_solver *solver = slidestar_clone(original);
    uint16_t tiles[6 * 6];
    slidestar_position position = {6, 6, tiles};
    uint64_t seed = 1;
    slidestar_set_fast(solver, true);
    slidestar_status status = slidestar_scramble(solver, 6, 6, -1, &seed, tiles, NULL);
    for (int turn = 0; turn < count && status == SLIDESTAR_OK; turn++) {
        slidestar_result *result;
        status = slidestar_suggest(solver, &position, &result, NULL);
        if (status == SLIDESTAR_OK) {
            printf("6x6: try %s, with %d moves to go\n", result->suggestion, result->length);
            status = slidestar_play(solver, &position, result->suggestion, tiles, NULL, NULL);
        }
        slidestar_release(result);
    }
    slidestar_free(solver);
    return status == SLIDESTAR_OK;
}

static bool start(Player *player, const slidestar_solver *original) {
    player->solver = slidestar_clone(original);
    return slidestar_set_canceller(player->solver, has_left, player) == SLIDESTAR_OK &&
           pthread_create(&player->thread, NULL, play, player) == 0;
}

static void finish(Player *player) {
    pthread_join(player->thread, NULL);
    printf("%dx%d: %s after %d moves\n", player->side, player->side, slidestar_status_name(player->status),
           player->moves);
    slidestar_free(player->solver);
}

int main(void) {
    static Player patient = {.side = 4, .length = 50}, hasty = {.side = 6, .length = -1};
    slidestar_solver *original = slidestar_new();
    slidestar_set_cache(original, NULL, NULL);
    slidestar_set_threads(original, 1);
    slidestar_set_memory_limit(original, 32 << 20);
    if (!take_suggestions(original, 3) || !start(&patient, original) || !start(&hasty, original)) {
        fputs("out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    finish(&patient);
    hasty.has_left = true;
    finish(&hasty);
    slidestar_free(original);
    return EXIT_SUCCESS;
}
