#include "src/rubik15/magic.h"

#include <stdlib.h>

enum { HIGHEST = 15 };

static int slot_behind(int cell) {
    return cell - cell % 3 + 2 - cell % 3;
}

Square rubik_back(const Rubik *rubik) {
    Square square;
    for (int cell = 0; cell < CENTRE_SLOTS; cell++) {
        int tile = rubik_tile_in(rubik, slot_behind(cell));
        square.cells[cell] = tile > HIGHEST ? 0 : tile;
    }
    return square;
}

/* Two zeros would be possible as far as the tiles go, but no magic square has them. */
bool square_is_magic(const Square *square) {
    static const uint8_t lines[][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                       {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    const uint8_t *cells = square->cells;
    int left[HIGHEST + 1] = {[0] = 1}; /* beyond the first tile of each number */
    for (int cell = 0; cell < CENTRE_SLOTS; cell++) {
        if (cells[cell] > HIGHEST || left[cells[cell]]-- < 0)
            return false;
    }
    for (size_t line = 0; line < sizeof lines / sizeof *lines; line++) {
        if (cells[lines[line][0]] + cells[lines[line][1]] + cells[lines[line][2]] != cells[0] + cells[1] + cells[2])
            return false;
    }
    return true;
}

Square square_view(const Square *square, int view) {
    Square seen;
    for (int cell = 0; cell < CENTRE_SLOTS; cell++) {
        int row = view & 4 ? 2 - cell / 3 : cell / 3, column = view & 2 ? 2 - cell % 3 : cell % 3;
        seen.cells[cell] = square->cells[view & 1 ? 3 * column + row : 3 * row + column];
    }
    return seen;
}

/* The four lines through the centre show that the sum is three times the centre, so the centre and the two top corners
 * fix the rest. Of the eight views, one has the lowest corner on the left and the next on the right. A number that is
 * out of range, negative ones too, is refused as a cell. */
int magic_squares(Square squares[MOST_SQUARES]) {
    int count = 0;
    for (int centre = 0; centre <= HIGHEST; centre++) {
        for (int right = centre; right >= 0; right--) {
            for (int left = right; left >= 0; left--) {
                Square square = {{left, 3 * centre - left - right, right, centre + right - left, centre,
                                  centre + left - right, 2 * centre - right, left + right - centre, 2 * centre - left}};
                if (square_is_magic(&square) && count < MOST_SQUARES)
                    squares[count++] = square;
            }
        }
    }
    return count;
}

/* ---- The search. Each square is an aim of its own, or two if either blank tile can be its zero. ---- */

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
                                 : aim_sweep(aim, quest->lower_bound, &quest->effort, quest->moves);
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
