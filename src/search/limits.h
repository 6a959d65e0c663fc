/* The limits of a search on time, nodes, memory and threads, and its link to the caller for cancellation and progress.
 */
#ifndef SEARCH_LIMITS_H
#define SEARCH_LIMITS_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "pdb/job.h"

/* The link to the caller. Each position has its own monitor. */
typedef struct {
    double start, last_report;           /* both by clock_now */
    bool (*is_cancelled)(void *context); /* Any thread may ask, and once the answer is true it must stay true. */
    void (*notify)(void *context, const slidestar_event *event);
    void *context;
    const struct Result *answer; /* The caller is shown the moves of this result alone, and not of its side searches. */
} Monitor;

#define ANY_NODES UINT64_MAX

/* A step that may spend less than the whole narrows a copy. */
typedef struct {
    double deadline;          /* by clock_now; it may be infinite */
    uint64_t max_nodes;       /* for Result.nodes, or ANY_NODES */
    size_t max_memory;        /* A method gets what the tables leave of the caller's limit. */
    size_t min_search_memory; /* Tables must leave this much of max_memory. */
    int threads;
    atomic_int *busy_threads; /* A search takes on helpers while this count, which includes it, is below `threads`. */
    Kernel kernel;
    Monitor *monitor;     /* or NULL */
    int64_t dearest_move; /* 0 unless the tiles have costs. Progress is told in moves, and this converts a bound. */
    bool hides_progress;  /* This is set when the search is not of the caller's own puzzle. */
} Limits;

/* One thread, the portable kernel, and no other limit. */
Limits limits_none(atomic_int *busy_threads);

/* Any thread may ask. Limits have expired if the call is cancelled or the deadline has passed. */
bool limits_cancelled(const Limits *limits);
bool limits_expired(const Limits *limits);

/* Whether it is time for another report of progress, which then counts as made. */
bool limits_report_is_due(const Limits *limits);

void limits_notify(const Limits *limits, const slidestar_event *event);
__attribute__((format(printf, 2, 3))) void limits_note(const Limits *limits, const char *format, ...);

/* Work on a table, as the caller sees it. */
typedef struct {
    const Limits *limits;
    const char *title; /* NULL if the work is not worth showing */
} JobProgress;

/* A job that reports its progress and stops when the limits expire. `progress` must outlive the job. */
Job limits_job(JobProgress *progress);

#endif
