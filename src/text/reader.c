#include "src/text/reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/text/characters.h"
#include "src/text/plain.h"
#include "src/text/splitter.h"

/* One allocation of under 2 MiB, of which short lines touch a few pages. */
struct slidestar_reader {
    slidestar_entry_receiver *receiver;
    void *context;
    bool typed, expects_pairs;
    int blank; /* as in a Row */
    PlainRules plain;
    LabelReader *labelled; /* or NULL */

    uint64_t line;
    size_t length; /* of the unfinished line in `text` */
    bool after_return, stopped;
    Splitter splitter;
    Grouper grouper;
    char text[MAX_LINE_BYTES];
};

void reader_restart(Reader *reader, Dimensions size) {
    reader->line = 1;
    reader->length = 0;
    reader->after_return = reader->stopped = false;
    if (reader->labelled)
        label_reader_restart(reader->labelled);
    grouper_init(&reader->grouper, size, reader->typed, reader->receiver, reader->context);
    reader->grouper.delivery.expects_pairs = reader->expects_pairs;
    splitter_init(&reader->splitter, &reader->grouper, reader->blank);
}

Reader *reader_new(Dimensions size, bool typed, slidestar_entry_receiver *receiver, void *context) {
    Reader *reader = malloc(sizeof *reader);
    if (!reader)
        return NULL;
    reader->receiver = receiver;
    reader->context = context;
    reader->typed = typed;
    reader->expects_pairs = false;
    reader->blank = 0;
    reader->labelled = NULL;
    reader->plain = (PlainRules){0};
    reader_restart(reader, size);
    return reader;
}

void reader_free(Reader *reader) {
    if (!reader)
        return;
    label_reader_free(reader->labelled);
    free(reader);
}

bool reader_set_labels(Reader *reader, Labels *labels) {
    LabelReader *labelled = labels ? label_reader_new(labels) : NULL;
    if (labels && !labelled)
        return false;
    label_reader_free(reader->labelled);
    reader->labelled = labelled;
    return true;
}

void reader_expect_pairs(Reader *reader) {
    reader->expects_pairs = true;
    reader_restart(reader, reader->grouper.delivery.size);
}

/* A number from 0 up is known by its value, so that 09 is 9. Any other word is replaced, unless it is a usual mark. */
bool reader_set_blank(Reader *reader, const char *word, Error *error) {
    Span token = {word, strchr(word, '\0')};
    bool is_negative = *word == '-' && is_digit(word[1]);
    int64_t value = token_value((Span){word + is_negative, token.end});
    bool is_number = is_digit(word[is_negative]) && value >= 0;
    if (!*word || token.end - word >= EXCERPT_SIZE || token_at(word, token.end).end < token.end ||
        strpbrk(word, "\r\n") || (is_number && value >= INT_MAX))
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                    "the blank must be one word of up to 31 bytes, or a number below 2^31");
    reader->blank = !is_number ? BLANK_IS_WORD : is_negative ? -value : value;
    memset(reader->plain.blank_word, 0, sizeof reader->plain.blank_word);
    for (int index = 0; token_value(token) == CELL_WORD && word[index]; index++)
        reader->plain.blank_word[index] = lower_case(word[index]);
    reader_restart(reader, reader->grouper.delivery.size);
    return true;
}

static bool stop(Reader *reader, const char *cause) {
    reader->stopped = true;
    grouper_abandon(&reader->grouper, reader->line, cause);
    return false;
}

/* Takes a line, which may lie in reader->text. */
static bool take_line(Reader *reader, Span line) {
    if (reader->labelled) {
        label_reader_take(reader->labelled, line, reader->line++, reader->receiver, reader->context);
        return true;
    }
    Span comment;
    const char *fault = make_plain(&reader->plain, &line, &comment, reader->text);
    if (fault)
        return stop(reader, fault);
    if (comment.start < comment.end)
        splitter_take_comment(&reader->splitter, comment);
    reader->stopped = !splitter_take(&reader->splitter, line, reader->line++);
    return !reader->stopped;
}

bool reader_feed(Reader *reader, const char *bytes, size_t size) {
    if (reader->stopped || !size)
        return !reader->stopped;
    for (const char *at = bytes, *end = bytes + size; at < end;) {
        bool second_half = reader->after_return && *at == '\n';
        reader->after_return = false;
        if (second_half) {
            at++;
            continue;
        }
        Span line = {at, at};
        size_t room = MAX_LINE_BYTES - reader->length;
        const char *limit = (size_t)(end - at) > room ? at + room + 1 : end;
        while (line.end < limit && *line.end != '\n' && *line.end != '\r')
            line.end++;
        size_t length = line.end - at;
        if (length > room)
            return stop(reader, "the line is longer than 1 MiB");
        if (reader->length || line.end == end) {
            memcpy(reader->text + reader->length, at, length);
            reader->length += length;
        }
        if (line.end == end)
            break;
        reader->after_return = *line.end == '\r';
        at = line.end + 1;
        if (reader->length)
            line = (Span){reader->text, reader->text + reader->length};
        reader->length = 0;
        if (!take_line(reader, line))
            return false;
    }
    return true;
}

bool reader_pause(Reader *reader) {
    if (reader->labelled)
        return reader->labelled->role == SLIDESTAR_ROLE_GOAL;
    return !reader->stopped && splitter_pause(&reader->splitter, (Span){reader->text, reader->text + reader->length});
}

void reader_finish(Reader *reader) {
    if (!reader->stopped && (!reader->length || take_line(reader, (Span){reader->text, reader->text + reader->length})))
        splitter_finish(&reader->splitter);
    if (reader->labelled && !reader->stopped)
        label_reader_finish(reader->labelled, reader->receiver, reader->context);
    reader->stopped = true;
}
