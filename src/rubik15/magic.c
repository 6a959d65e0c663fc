/* Each square is an aim of its own, or two if either blank tile can be its zero. */
#include "src/rubik15/magic.h"

#include <stdlib.h>

#include "src/rubik15/iteration.h"

/* By the parity of the last setting, since each needs its own tables. */
typedef struct {
    Guide guides[2];
    Aim aims[2][2 * SQUARE_VIEWS * MOST_SQUARES];
    int count;
} Targets;

static bool add_square(Targets *targets, const Rubik *rubik, const Square *square, Error *error) {
    bool has_zero = false;
    for (int zero = TILE_STAR; zero == TILE_STAR || (zero == TILE_BLACK && has_zero); zero++, targets->count++) {
        uint8_t wanted[SLOTS] = {0};
        for (int cell = 0; cell < CENTRE_SLOTS; cell++) {
            wanted[slot_behind(cell)] = square->cells[cell] ? square->cells[cell] : zero;
            has_zero |= !square->cells[cell];
        }
        for (int parity = 0; parity < 2; parity++) {
            if (!aim_init(&targets->aims[parity][targets->count], &targets->guides[parity], rubik, wanted, error))
                return false;
        }
    }
    return true;
}

static void deepen(Quest *quest, const Targets *targets, const Rubik *rubik) {
    for (;; quest->lower_bound++) {
        const Aim *aims = targets->aims[(__builtin_parity(rubik->setting) + quest->lower_bound) % 2];
        for (const Aim *aim = aims; aim < aims + targets->count; aim++) {
            quest->outcome = watch_expired(quest->effort.watch)
                                 ? OUTCOME_STOPPED
                                 : aim_iterate(aim, quest->lower_bound, &quest->effort, quest->moves);
            if (quest->outcome == OUTCOME_OPTIMAL)
                quest->length = quest->lower_bound;
            if (quest->outcome != OUTCOME_LONGER)
                return;
        }
    }
}

static bool search(Quest *quest, Targets *targets, const Rubik *rubik, const Square *squares, int count, Error *error) {
    for (int parity = 0; parity < 2; parity++) {
        Partition set = rubik_centre_set(parity ? ENDS_ODD : ENDS_EVEN);
        if (!quest_obtain(quest, &set, false, &targets->guides[parity], &quest->obstacle)) {
            quest->outcome = watch_expired(quest->effort.watch) ? OUTCOME_STOPPED : OUTCOME_FULL;
            return true;
        }
    }
    quest->obstacle.code = ERROR_NONE; /* a table that was not in the cache leaves one */
    quest->table_memory *= 2;
    for (int index = 0; index < count; index++) {
        if (!add_square(targets, rubik, &squares[index], error))
            return false;
    }
    deepen(quest, targets, rubik);
    return true;
}

bool rubik_make_magic(Quest *quest, const Rubik *rubik, const Square *squares, int count, Error *error) {
    quest->length = -1;
    Targets *targets = calloc(1, sizeof *targets);
    bool searched = targets ? search(quest, targets, rubik, squares, count, error) : FAIL_MEMORY(error);
    free(targets);
    return searched;
}
