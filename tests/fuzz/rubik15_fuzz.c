/* Reads arbitrary bytes as a position of Rubik's Fifteen, and what follows the first ! as pushes. */
#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "src/slidestar.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assert_printable(const char *message) {
    assert(*message);
    for (; *message; message++)
        assert(*message >= ' ' && *message <= '~');
}

/* A position reads back from its own text. */
static bool is_solvable(const slidestar_rubik15 *position) {
    slidestar_rubik15_facts facts;
    slidestar_rubik15 again;
    assert(slidestar_rubik15_check(position, &facts, NULL) == SLIDESTAR_OK);
    assert(slidestar_rubik15_parse(facts.text, &again, NULL) == SLIDESTAR_OK);
    assert(memcmp(&again, position, sizeof again) == 0);
    return facts.solvable;
}

/* Pushes keep a position solvable or not, and are undone by those of the other case in reverse order. */
static void check_pushes(const slidestar_rubik15 *start, const char *pushes) {
    slidestar_rubik15 position = *start;
    slidestar_error error;
    size_t played, undone;
    slidestar_status status = slidestar_rubik15_play(&position, pushes, &played, &error);
    if (status != SLIDESTAR_OK)
        assert_printable(error.message);
    assert(is_solvable(&position) == is_solvable(start));
    char *reversed = calloc(played + 1, 1);
    for (size_t left = played; left; pushes++) {
        if (!isspace((unsigned char)*pushes))
            reversed[--left] = *pushes ^ ('a' ^ 'A');
    }
    assert(status != SLIDESTAR_OK || !pushes[strspn(pushes, " \t\n\v\f\r")]);
    assert(slidestar_rubik15_play(&position, reversed, &undone, NULL) == SLIDESTAR_OK);
    assert(undone == played && memcmp(&position, start, sizeof position) == 0);
    free(reversed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size), *pushes = strchrnul(text, '!');
    if (*pushes)
        *pushes++ = '\0';
    slidestar_rubik15 position;
    slidestar_error error;
    if (slidestar_rubik15_parse(text, &position, &error) == SLIDESTAR_OK) {
        assert(slidestar_rubik15_count_cells(text) == sizeof position.cells);
    } else {
        assert_printable(error.message);
        position = slidestar_rubik15_scramble(&(uint64_t){size});
    }
    check_pushes(&position, pushes);
    free(text);
    return 0;
}
