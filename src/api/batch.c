/* Many positions on all threads, with their results in order. A thread that runs out of positions leaves its processor
 * to the searches that are still going, which then split. */
#include <stdlib.h>

#include "platform/threads.h"
#include "src/api/solve.h"

/* A position that is done, and may be waiting for those before it. With neither pointer, memory ran out. */
typedef struct {
    bool is_done;
    slidestar_result *result;
    slidestar_error *error;
} Slot;

typedef struct {
    Call *call;
    const slidestar_position *positions;
    const slidestar_position *goals; /* or NULL */
    size_t count;
    slidestar_receiver *receiver;
    void *context;
    atomic_size_t begun;
    atomic_bool stopped;

    /* Under the solver's callback lock. A single thread needs only one slot. */
    Slot *slots;
    size_t slot_count, received;
} Batch;

static void deliver(Batch *batch) {
    static const slidestar_error no_memory = {.status = SLIDESTAR_NO_MEMORY, .message = "out of memory"};
    for (Slot *slot; !batch->stopped && (slot = &batch->slots[batch->received % batch->slot_count])->is_done;) {
        const slidestar_error *error = slot->result || slot->error ? slot->error : &no_memory;
        if (!batch->receiver(batch->context, batch->received++, slot->result, error))
            batch->stopped = true;
        free(slot->result);
        free(slot->error);
        *slot = (Slot){0};
    }
}

static bool solve_positions(void *context, size_t task, int worker) {
    (void)task, (void)worker;
    Batch *batch = context;
    slidestar_solver *solver = batch->call->solver;
    for (size_t index; !batch->stopped && !call_is_cancelled(batch->call) && (index = batch->begun++) < batch->count;) {
        const slidestar_position *goal = batch->goals && batch->goals[index].tiles ? &batch->goals[index] : NULL;
        Error cause;
        Question question = {.goal = goal, .positions_waiting = batch->count - index - 1};
        Slot slot = {.is_done = true,
                     .result = solve_position(batch->call, &batch->positions[index], question, &cause)};
        if (!slot.result) {
            slot.error = malloc(sizeof *slot.error);
            call_fail(batch->call, &cause, slot.error);
        }
        mutex_lock(&solver->callback_lock);
        batch->slots[index % batch->slot_count] = slot;
        deliver(batch);
        mutex_unlock(&solver->callback_lock);
    }
    solver->shared->state.busy_threads--;
    return true;
}

static size_t solve_batch(slidestar_solver *solver, const slidestar_position *positions,
                          const slidestar_position *goals, size_t count, slidestar_receiver *receiver, void *context) {
    if (!solver || !positions || !receiver)
        return 0;
    Call call;
    call_begin(&call, solver);
    /* A best-first search may need the whole memory limit. */
    int threads = settings_are_best_first(&solver->settings) ? 1 : solver_threads(solver);
    if ((size_t)threads > count)
        threads = (int)count;
    Slot *slots = threads > 1 ? calloc(count, sizeof *slots) : NULL, only_slot = {0};
    if (!slots)
        threads = 1;
    Batch batch = {.call = &call,
                   .positions = positions,
                   .goals = goals,
                   .count = count,
                   .receiver = receiver,
                   .context = context,
                   .slots = slots ? slots : &only_slot,
                   .slot_count = slots ? count : 1};
    solver->shared->state.busy_threads += threads;
    threads_for_each(threads, threads, solve_positions, &batch);
    for (size_t index = batch.received; slots && index < count; index++) {
        free(slots[index].result);
        free(slots[index].error);
    }
    free(slots);
    return batch.received;
}

size_t slidestar_solve_batch(slidestar_solver *solver, const slidestar_position *positions, size_t count,
                             slidestar_receiver *receiver, void *context) {
    return solve_batch(solver, positions, NULL, count, receiver, context);
}

size_t slidestar_solve_pairs(slidestar_solver *solver, const slidestar_position *positions,
                             const slidestar_position *goals, size_t count, slidestar_receiver *receiver,
                             void *context) {
    return goals ? solve_batch(solver, positions, goals, count, receiver, context) : 0;
}
