/* A plain breadth-first search of Rubik's Fifteen: the truth for the tests. */
#ifndef TESTS_RUBIK15_SUPPORT_H
#define TESTS_RUBIK15_SUPPORT_H

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "src/rubik15/text.h"
#include "src/slidestar.h"
#include "tests/support.h"

typedef struct {
    Rubik rubik;
    uint8_t depth;
} Reached;

/* The positions within some distance of one, nearest first. */
typedef struct {
    Reached *reached;
    size_t count, buckets;
    uint32_t *numbers; /* from 1, by hash */
} Ball;

static inline uint32_t *ball_bucket(const Ball *ball, const Rubik *rubik) {
    size_t bucket = XXH3_64bits(rubik, sizeof *rubik) % ball->buckets;
    while (ball->numbers[bucket] && !rubik_equals(&ball->reached[ball->numbers[bucket] - 1].rubik, rubik))
        bucket = (bucket + 1) % ball->buckets;
    return &ball->numbers[bucket];
}

static inline void ball_add(Ball *ball, Rubik rubik, int depth) {
    uint32_t *number = ball_bucket(ball, &rubik);
    if (!*number) {
        ball->reached[ball->count++] = (Reached){rubik, depth};
        *number = ball->count;
    }
}

static inline Ball ball_around(Rubik centre, int radius) {
    size_t room = (size_t)32 << radius;
    Ball ball = {calloc(room, sizeof(Reached)), 0, room, calloc(room, sizeof(uint32_t))};
    ball_add(&ball, centre, 0);
    for (const Reached *parent = ball.reached; parent->depth < radius; parent++) {
        for (int lever = 0; lever < LEVERS; lever++) {
            Rubik child = parent->rubik;
            rubik_push(&child, lever);
            if (lever_is_free(parent->rubik.setting, lever))
                ball_add(&ball, child, parent->depth + 1);
        }
    }
    return ball;
}

static inline void ball_release(Ball *ball) {
    free(ball->reached);
    free(ball->numbers);
}

static inline Rubik rubik_of(slidestar_rubik15 position) {
    Rubik rubik;
    Error error;
    ck_assert(rubik_from_cells(&rubik, position.cells, &error));
    return rubik;
}

static inline slidestar_rubik15 position_of(Rubik rubik) {
    slidestar_rubik15 position;
    rubik_to_cells(&rubik, position.cells);
    return position;
}

static inline Rubik after_moves(Rubik rubik, const char *moves) {
    size_t played;
    Error error;
    ck_assert_msg(rubik_play(&rubik, moves, &played, &error), "%s", error.message);
    return rubik;
}

static inline void assert_reaches(Rubik rubik, const slidestar_result *result, slidestar_rubik15_goal goal) {
    Rubik end = after_moves(rubik, result->moves), wanted = rubik_of(slidestar_rubik15_get_goal(goal));
    ck_assert(rubik_equals(&end, &wanted));
    ck_assert_int_eq(result->length, (int)strlen(result->moves));
}

#endif
