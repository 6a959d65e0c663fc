#include "src/cli/input/pairs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "src/cli/report.h"

void pairs_init(Pairs *pairs, Session *session, EntryReceiver *receiver, void *context) {
    pairs->session = session;
    pairs->receiver = receiver;
    pairs->context = context;
    pairs->is_holding = pairs->is_answered = pairs->has_paired = pairs->has_warned = false;
    pairs->lone_start = 0;
}

static void hand_on_error(Pairs *pairs, const Entry *start, uint64_t line, const char *cause) {
    pairs->receiver(pairs->context, &(Entry){.error = cause, .line = line, .id = start->id, .name = start->name});
}

/* A pair has one result, so a fault in either board is its one error. */
static void hand_on_pair(Pairs *pairs, const Entry *start, const Entry *goal) {
    char cause[sizeof(slidestar_error) + 32] = "";
    const slidestar_position *from = &start->position, *to = &goal->position;
    pairs->has_paired = true;
    if (start->error) {
        pairs->receiver(pairs->context, start);
        return;
    }
    if (goal->error)
        snprintf(cause, sizeof cause, "in the goal, %s", goal->error);
    else if (from->rows != to->rows || from->columns != to->columns) {
        snprintf(cause, sizeof cause, "the goal is %dx%d, but its start is %dx%d", to->rows, to->columns, from->rows,
                 from->columns);
    } else if (!is_same_numbering(start->numbering, goal->numbering)) {
        snprintf(cause, sizeof cause, "the goal and its start do not have the same numbers");
    }
    if (*cause) {
        hand_on_error(pairs, start, goal->line, cause);
        return;
    }
    if (pairs->lone_start && !pairs->has_warned) {
        pairs->has_warned = true;
        snprintf(cause, sizeof cause,
                 "this goal serves only the start beside it, not the one on line %" PRIu64 "; --goal serves them all",
                 pairs->lone_start);
        report_remark(pairs->session, goal, cause);
    }
    Entry pair = *start;
    pair.goal = *to;
    pairs->receiver(pairs->context, &pair);
}

/* `has_neighbour`: another board comes next, and is not its partner. */
static void release_alone(Pairs *pairs, bool has_neighbour) {
    const Entry *held = &pairs->held.entry;
    if (!pairs->is_holding || pairs->is_answered)
        return;
    pairs->is_answered = true;
    if (pairs->session->settings->pairs && !held->error) {
        hand_on_error(pairs, held, held->line, "this start has no goal after it, which --pairs needs");
        return;
    }
    if (held->role == SLIDESTAR_ROLE_START)
        pairs->lone_start = held->line;
    bool is_goal = held->role == SLIDESTAR_ROLE_GOAL;
    bool is_odd =
        is_goal ? has_neighbour || pairs->has_paired : held->role == SLIDESTAR_ROLE_START && pairs->has_paired;
    if (is_odd && !held->error && !pairs->has_warned) {
        pairs->has_warned = true;
        report_remark(pairs->session, held,
                      is_goal
                          ? "this board is labelled as a goal, but has no start beside it, so it is read as a position"
                          : "this start has no goal beside it, so it has the default goal or that of --goal");
    }
    pairs->receiver(pairs->context, held);
}

static void join(Pairs *pairs, const Entry *entry, bool is_goal_first) {
    const Entry *held = &pairs->held.entry;
    pairs->is_holding = false;
    if (!pairs->is_answered) {
        hand_on_pair(pairs, is_goal_first ? entry : held, is_goal_first ? held : entry);
        return;
    }
    char cause[200];
    snprintf(cause, sizeof cause,
             "this %s came after the board on line %" PRIu64 " had been answered without it: give --pairs, and send "
             "each start before its goal",
             is_goal_first ? "start" : "goal", held->line);
    hand_on_error(pairs, entry, entry->line, cause);
}

void pairs_add(void *context, const Entry *entry) {
    Pairs *pairs = context;
    /* Advice that has been taken is not repeated. */
    if (entry->note && !(pairs->session->settings->pairs && strstr(entry->note, "--pairs")))
        report_remark(pairs->session, entry, entry->note);
    if (pairs->is_holding && !entry->goal.tiles) {
        const Entry *held = &pairs->held.entry;
        bool holds_goal = held->role == SLIDESTAR_ROLE_GOAL;
        /* A line that held both boards may have come to one error, and must not put the pairs after it out of step. */
        bool is_lost_pair = held->error && held->role == SLIDESTAR_ROLE_NONE && entry->role == SLIDESTAR_ROLE_START;
        bool alternates = pairs->session->settings->pairs && !is_lost_pair;
        bool is_goal_first = holds_goal && entry->role == SLIDESTAR_ROLE_START;
        if (is_goal_first || (!holds_goal && entry->role == SLIDESTAR_ROLE_GOAL) || alternates) {
            join(pairs, entry, is_goal_first);
            return;
        }
    }
    release_alone(pairs, true);
    pairs->is_holding = !entry->goal.tiles;
    pairs->is_answered = false;
    if (pairs->is_holding)
        keep_entry(&pairs->held, entry);
    else
        pairs->receiver(pairs->context, entry);
}

void pairs_pause(Pairs *pairs) {
    if (!pairs->session->settings->pairs)
        release_alone(pairs, false);
}

void pairs_finish(Pairs *pairs) {
    release_alone(pairs, false);
}
