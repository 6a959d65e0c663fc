/* Solves the position that is its argument, such as "1 2 3/0 5 6/4 7 8", in a second at most.
 *
 *     cc solve.c $(pkg-config --cflags --libs slidestar)
 */
#include <slidestar.h>
#include <stdio.h>
#include <stdlib.h>

static void observe(void *context, const slidestar_event *event) {
    if (event->kind == SLIDESTAR_EVENT_SEARCH)
        fprintf(context, "at least %d moves after %.1f s\n", event->bound, event->seconds);
}

static void print(const slidestar_result *result) {
    if (result->verdict == SLIDESTAR_OPTIMAL)
        printf("%d moves: %s\n", result->length, result->moves);
    else if (result->verdict == SLIDESTAR_SOLVED)
        printf("%d moves, and at least %d are needed: %s\n", result->length, result->lower_bound, result->moves);
    else
        printf("no solution: %s\n", result->message);
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: solve POSITION\n", stderr);
        return EXIT_FAILURE;
    }
    slidestar_solver *solver = slidestar_new();
    if (!solver) {
        fputs("out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    slidestar_set_time_limit(solver, 1);
    slidestar_set_observer(solver, observe, stderr);

    slidestar_position *position;
    slidestar_result *result = NULL;
    slidestar_error error;
    slidestar_status status = slidestar_parse_position(arguments[1], 0, 0, &position, &error);
    if (status == SLIDESTAR_OK)
        status = slidestar_solve(solver, position, &result, &error);
    if (status == SLIDESTAR_OK)
        print(result);
    else
        fprintf(stderr, "%s: %s\n", slidestar_status_name(status), error.message);

    slidestar_release(result);
    slidestar_release(position);
    slidestar_free(solver);
    return status == SLIDESTAR_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
