/* Positions from text and to text. */
#include <stdlib.h>
#include <string.h>

#include "src/api/solver.h"
#include "src/text/label.h"
#include "src/text/notation.h"
#include "src/text/reader.h"

static bool size_is_open_or_valid(int rows, int columns, Error *error) {
    if ((!rows && !columns) || size_validate(rows, columns, error))
        return true;
    error->status = SLIDESTAR_BAD_ARGUMENT;
    return false;
}

int slidestar_tile_number(slidestar_numbering numbering, int tile) {
    return tile_number(numbering, tile);
}

slidestar_role slidestar_label_role(const char *label) {
    return label ? read_label((Span){label, strchr(label, '\0')}).role : SLIDESTAR_ROLE_NONE;
}

slidestar_reader *slidestar_reader_new(int rows, int columns, bool typed, slidestar_entry_receiver *receiver,
                                       void *context) {
    Error cause;
    if (!receiver || !size_is_open_or_valid(rows, columns, &cause))
        return NULL;
    return reader_new((Dimensions){.rows = rows, .columns = columns}, typed, receiver, context);
}

void slidestar_reader_free(slidestar_reader *reader) {
    reader_free(reader);
}

slidestar_status slidestar_reader_set_blank(slidestar_reader *reader, const char *word, slidestar_error *error) {
    if (!reader || !word)
        return FAIL_NULL(error);
    Error cause;
    return reader_set_blank(reader, word, &cause) ? SLIDESTAR_OK : api_fail(&cause, error);
}

slidestar_status slidestar_reader_set_labels(slidestar_reader *reader, const slidestar_solver *solver,
                                             slidestar_error *error) {
    if (!reader || !solver)
        return FAIL_NULL(error);
    return reader_set_labels(reader, solver->rules.labels) ? SLIDESTAR_OK : api_fail_memory(error);
}

void slidestar_reader_expect_pairs(slidestar_reader *reader) {
    if (reader)
        reader_expect_pairs(reader);
}

slidestar_status slidestar_reader_restart(slidestar_reader *reader, int rows, int columns, slidestar_error *error) {
    if (!reader)
        return FAIL_NULL(error);
    Error cause;
    if (!size_is_open_or_valid(rows, columns, &cause))
        return api_fail(&cause, error);
    reader_restart(reader, (Dimensions){rows, columns});
    return SLIDESTAR_OK;
}

bool slidestar_reader_pause(slidestar_reader *reader) {
    return reader && reader_pause(reader);
}

bool slidestar_reader_feed(slidestar_reader *reader, const char *bytes, size_t size) {
    return reader && (bytes || !size) && reader_feed(reader, bytes, size);
}

void slidestar_reader_finish(slidestar_reader *reader) {
    if (reader)
        reader_finish(reader);
}

typedef struct {
    slidestar_position *position;
    Error error; /* the first; SLIDESTAR_OK until then */
} Single;

static void keep_single(void *context, const slidestar_entry *entry) {
    Single *single = context;
    if (single->error.status != SLIDESTAR_OK)
        return;
    if (entry->error || single->position) {
        error_format(&single->error, SLIDESTAR_BAD_INPUT, "%s",
                     entry->error ? entry->error : "there is more than one position");
        return;
    }
    size_t bytes = sizeof(Tile) * entry->position.rows * entry->position.columns;
    slidestar_position *copy = single->position = malloc(sizeof *copy + bytes);
    if (!copy) {
        error_no_memory(&single->error);
        return;
    }
    *copy = entry->position;
    copy->tiles = memcpy(copy + 1, entry->position.tiles, bytes);
}

slidestar_status slidestar_parse_position(const char *text, int rows, int columns, slidestar_position **position,
                                          slidestar_error *error) {
    if (position)
        *position = NULL;
    if (!text || !position)
        return FAIL_NULL(error);
    Single single = {0};
    if (!size_is_open_or_valid(rows, columns, &single.error))
        return api_fail(&single.error, error);
    Reader *reader = reader_new((Dimensions){.rows = rows, .columns = columns}, false, keep_single, &single);
    if (!reader)
        return api_fail_memory(error);
    reader_feed(reader, text, strlen(text));
    reader_finish(reader);
    reader_free(reader);
    if (single.error.status == SLIDESTAR_OK && !single.position)
        error_format(&single.error, SLIDESTAR_BAD_INPUT, "there is no position");
    if (single.error.status != SLIDESTAR_OK) {
        free(single.position);
        return api_fail(&single.error, error);
    }
    *position = single.position;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_format_position(const slidestar_position *position, char **text, slidestar_error *error) {
    if (text)
        *text = NULL;
    if (!position || !text)
        return FAIL_NULL(error);
    Error cause;
    bool valid = position_validate(position->rows, position->columns, position->tiles, &cause);
    *text = valid ? format_position(position->rows, position->columns, position->tiles, &cause) : NULL;
    return *text ? SLIDESTAR_OK : api_fail(&cause, error);
}
