/* Reads positions from text that arrives in pieces. docs/input.md has the grammar.
 *
 *   reader    bytes  -> lines                    with plain
 *   splitter  lines  -> rows of cells            with prose, label, cells and token
 *   grouper   rows   -> the rows of a position   with extent, header, margins, side_by_side and tile_cells
 *   delivery  those  -> an entry                 with reading, flat, hole and layout
 *
 * With labels, the lines go to tile_labels.h instead. Nothing after the reader sees less than a line, so results do not
 * depend on how the input is cut.
 */
#ifndef TEXT_READER_H
#define TEXT_READER_H

#include "src/slidestar.h"
#include "src/text/tile_labels.h"

typedef struct slidestar_reader Reader;

/* As the functions of the public header; the size must be valid or all 0. */
Reader *reader_new(Dimensions size, bool typed, slidestar_entry_receiver *receiver, void *context);
void reader_free(Reader *reader);
bool reader_set_blank(Reader *reader, const char *word, Error *error);
bool reader_set_labels(Reader *reader, Labels *labels); /* false when out of memory */
void reader_expect_pairs(Reader *reader);
void reader_restart(Reader *reader, Dimensions size);
bool reader_feed(Reader *reader, const char *bytes, size_t size);
bool reader_pause(Reader *reader);
void reader_finish(Reader *reader);

#endif
