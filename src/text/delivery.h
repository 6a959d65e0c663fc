/* Reads the rows of one position in the light of its header and of the positions before it, and delivers the entry. */
#ifndef TEXT_DELIVERY_H
#define TEXT_DELIVERY_H

#include "src/slidestar.h"
#include "src/text/header.h"

typedef struct {
    slidestar_entry_receiver *receiver;
    void *context;
    Dimensions size; /* from the caller */
    bool typed;
    bool expects_pairs; /* two boards may stand side by side with no heading */
    Label label;        /* of the entry to come */
    Header header;      /* of the position to come */
    History history;
    Reading reading; /* large, and touched only as far as it is used */
} Delivery;

/* The rows of one position. */
typedef struct {
    const Row *rows;
    int count;
    const Row *next; /* the row after them, or NULL if none has come */
    bool marked;     /* slashes or brackets part them */
} Block;

void delivery_init(Delivery *delivery, Dimensions size, bool typed, slidestar_entry_receiver *receiver, void *context);

/* Gives the entry to come this label, unless it has no role. */
void delivery_label(Delivery *delivery, Label label);

/* The role that a label would give the entry to come. */
slidestar_role delivery_role(const Delivery *delivery, Label label);

/* A row above a position that gives this size, or with no size a number. */
void delivery_add_header(Delivery *delivery, const Row *row, Dimensions size);

/* What is known of the size of a position that begins with this row, or with `flat` is this row. */
RequiredSize delivery_required_size(const Delivery *delivery, const Row *row, bool flat);

/* Each delivers one entry: what the rows come to, the flat list that `reading` already holds, or an error. */
void delivery_read(Delivery *delivery, const Block *block);
void delivery_list(Delivery *delivery, const Row *row);
void delivery_error(Delivery *delivery, uint64_t line, const char *cause);

/* Delivers the position that `reading` holds. The note may be NULL. */
void delivery_position(Delivery *delivery, uint64_t line, const char *note);

/* The input has ended: a header that is left over is an error. */
void delivery_finish(Delivery *delivery);

#endif
