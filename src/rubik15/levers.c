#include "src/rubik15/levers.h"

#include <string.h>

// clang-format off
const uint8_t slot_after[PUSHES][SLOTS] = {
    { 3,  1,  2,  6,  4,  5,  9,  7,  8,  0, 10, 11, 12, 13, 14, 15, 16}, /* A (0 3 6 9) */
    { 9,  1,  2,  0,  4,  5,  3,  7,  8,  6, 10, 11, 12, 13, 14, 15, 16}, /* a */
    { 0,  4,  2,  3,  7,  5,  6, 10,  8,  9,  1, 11, 12, 13, 14, 15, 16}, /* B (1 4 7 10) */
    { 0, 10,  2,  3,  1,  5,  6,  4,  8,  9,  7, 11, 12, 13, 14, 15, 16}, /* b */
    { 0,  1,  5,  3,  4,  8,  6,  7, 11,  9, 10,  2, 12, 13, 14, 15, 16}, /* C (2 5 8 11) */
    { 0,  1, 11,  3,  4,  2,  6,  7,  5,  9, 10,  8, 12, 13, 14, 15, 16}, /* c */
    { 1,  2, 12,  4,  5, 13,  7,  8, 14,  9, 10, 11,  0,  3,  6, 15, 16}, /* M (0 1 2 12)(3 4 5 13)(6 7 8 14) */
    {12,  0,  1, 13,  3,  4, 14,  6,  7,  9, 10, 11,  2,  5,  8, 15, 16}, /* m */
    { 0,  1,  2,  3,  4,  5,  6,  7,  8, 10, 11, 15, 12, 13, 14,  9, 16}, /* T (9 10 11 15) */
    { 0,  1,  2,  3,  4,  5,  6,  7,  8, 15,  9, 10, 12, 13, 14, 11, 16}, /* t */
    { 0,  1,  2,  3,  4,  5,  6,  7,  8, 10, 11, 16, 12, 13, 14, 15,  9}, /* D (9 10 11 16) */
    { 0,  1,  2,  3,  4,  5,  6,  7,  8, 16,  9, 10, 12, 13, 14, 15, 11}, /* d */
};
// clang-format on

const Rubik rubik_goal = {.slots = {0, 1, 2, 12, 3, 4, 5, 13, 6, 7, 8, 14, 9, 10, 11, 16, 15}};

int push_of_letter(char letter) {
    static const char letters[] = PUSH_LETTERS;
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (int)(found - letters) : -1;
}

bool rubik_equals(const Rubik *one, const Rubik *other) {
    return memcmp(one, other, sizeof *one) == 0;
}

int rubik_tile_in(const Rubik *rubik, int slot) {
    int tile = 1;
    while (tile < SLOTS && rubik->slots[tile - 1] != slot)
        tile++;
    return tile;
}

static int outer_line(unsigned setting, int lever) {
    return lever_is_lower(setting, lever) ? 0 : FRAME_SIDE - 1;
}

int cell_of_slot(int slot, unsigned setting) {
    if (slot < CENTRE_SLOTS)
        return (1 + slot / 3) * FRAME_SIDE + 1 + slot % 3;
    if (slot < CENTRE_SLOTS + 3)
        return outer_line(setting, LEVER_A + slot % 3) * FRAME_SIDE + 1 + slot % 3;
    if (slot < TOP_CORNER)
        return (1 + slot % 3) * FRAME_SIDE + outer_line(setting, LEVER_M);
    return slot == TOP_CORNER ? outer_line(setting, LEVER_T) : FRAME_CELLS - FRAME_SIDE + outer_line(setting, LEVER_D);
}

int rubik_inversions(const Rubik *rubik) {
    int inversions = 0;
    for (int tile = 0; tile < SLOTS; tile++) {
        for (int lower = 0; lower < tile; lower++)
            inversions += rubik->slots[lower] > rubik->slots[tile];
    }
    return inversions;
}

int tile_mirrored(int tile) {
    return tile == TILE_BLACK ? tile : ((tile - 1) ^ 12) + 1;
}

Rubik rubik_mirrored(const Rubik *rubik) {
    static const uint8_t slots[SLOTS] = {6, 7, 8, 3, 4, 5, 0, 1, 2, 9, 10, 11, 14, 13, 12, 16, 15};
    unsigned setting = rubik->setting;
    Rubik mirrored = {.setting = (~setting & COLUMNS_UP) | lever_is_lower(setting, LEVER_M) << LEVER_M |
                                 lever_is_lower(setting, LEVER_D) << LEVER_T |
                                 lever_is_lower(setting, LEVER_T) << LEVER_D};
    for (int tile = 1; tile <= SLOTS; tile++)
        mirrored.slots[tile_mirrored(tile) - 1] = slots[rubik->slots[tile - 1]];
    return mirrored;
}

void moves_mirror(char *moves) {
    for (; *moves; moves++) {
        int push = push_of_letter(*moves);
        if (push >= 0)
            *moves = "aAbBcCMmDdTt"[push];
    }
}
