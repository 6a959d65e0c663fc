#include "src/cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static _Atomic(slidestar_solver *) target;
static atomic_bool is_waiting, received;

static void end_by_signal(void) {
    signal(SIGINT, SIG_DFL);
    raise(SIGINT);
}

static void handle(int number) {
    (void)number;
    received = true;
    slidestar_solver *solver = target;
    if (is_waiting)
        end_by_signal();
    else if (solver)
        slidestar_cancel(solver);
}

void interrupt_cancels(slidestar_solver *solver) {
    target = solver;
    if (solver)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_RESTART}, NULL);
}

void interrupt_set_waiting(bool waiting) {
    is_waiting = waiting;
    if (waiting && received)
        end_by_signal();
}

bool interrupted(void) {
    return received;
}
