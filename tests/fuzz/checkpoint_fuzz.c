/* Lays arbitrary bytes over a checkpoint and mends its checksum, so that they reach the checks behind that. */
#include <assert.h>
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "src/search/engine/checkpoint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Tile goal[] = {1, 2, 3, 4, 5, 6, 7, 8, 0}, tiles[] = {1, 2, 3, 4, 0, 6, 7, 5, 8};

static void decode(const Puzzle *puzzle, const uint8_t *bytes, size_t size) {
    Checkpoint checkpoint = {puzzle, tiles, .path = "file"};
    Answer answer = {0};
    Error error;
    if (checkpoint_decode(&checkpoint, bytes, size, &answer, &error)) {
        assert(!answer.moves || (answer.length >= 2 && answer.length >= answer.lower_bound));
        for (size_t index = 0; index < checkpoint.trail_count; index++)
            assert(checkpoint.trails[index].depth < answer.lower_bound);
    } else {
        assert(error.code >= ERROR_CHECKPOINT_DAMAGED && error.code <= ERROR_CHECKPOINT_FOREIGN && !answer.moves &&
               !checkpoint.trails);
    }
    free(answer.moves);
    free(checkpoint.trails);
}

/* Each three bytes are an offset and the byte to put there. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Puzzle *puzzle = puzzle_new(3, 3, WRAP_NONE, goal);
    decode(puzzle, data, size);
    Trail trails[] = {{0}, {1, {MOVE_DOWN}}};
    Answer answer = {.moves = (uint8_t[]){MOVE_DOWN, MOVE_RIGHT}, .length = 2};
    size_t file_size;
    uint8_t *file = checkpoint_encode(&(Checkpoint){puzzle, tiles, {.bound = 2}, .trails = trails, .trail_count = 2},
                                      &answer, &file_size);
    for (size_t index = 0; index + 3 <= size; index += 3)
        file[(data[index] + 256 * data[index + 1]) % file_size] = data[index + 2];
    uint64_t checksum = htole64(XXH3_64bits(file, file_size - sizeof checksum));
    memcpy(file + file_size - sizeof checksum, &checksum, sizeof checksum);
    decode(puzzle, file, file_size);
    free(file);
    free(puzzle);
    return 0;
}
