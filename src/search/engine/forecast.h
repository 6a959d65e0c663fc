/* Predicts the size of the next iteration, and from that shares the work between the proof, the beam and the choice of
 * views. */
#ifndef SEARCH_ENGINE_FORECAST_H
#define SEARCH_ENGINE_FORECAST_H

#include "src/search/engine/engine.h"

typedef struct {
    int threshold;                     /* of the next iteration */
    uint64_t predicted_nodes;          /* of the next iteration */
    double growth;                     /* from one iteration to the next */
    uint64_t nodes[MAX_DEPTH / 2 + 1]; /* of the earlier iterations, by half their threshold; 0 if not run */
    uint64_t chosen_at;                /* the predicted nodes at the last choice of views */
    size_t beam_width;                 /* of the last beam */
    double beam_seconds;               /* that the last beam took; used only with a deadline or a checkpoint */
    bool has_run_last_beam;
} Forecast;

void forecast_record_iteration(Forecast *forecast, uint64_t nodes);

/* Records a choice, under which the next iteration is estimated to have this many nodes. */
void forecast_record_choice(Forecast *forecast, double nodes);

/* The nodes of the iterations from the next one up to a threshold, and at least those of the next one. */
uint64_t forecast_nodes_until(const Forecast *forecast, int threshold);

/* Sets the worker's batch size, its cache and its room for deep nodes. */
void forecast_prepare(const Forecast *forecast, size_t memory_limit, Worker *worker);

/* How many nodes to put in order at the start of that iteration, or 0. */
size_t forecast_frontier_size(const Forecast *forecast, const Task *task, const Worker *worker);

/* The effort for a choice (choice.h) in each of the directions, or 0 if no choice is due. */
double forecast_choice_effort(const Forecast *forecast, const Task *task, int directions);

/* The width of a beam to run now, or 0. `best` is the incumbent's length, or 0. */
size_t forecast_beam_width(Forecast *forecast, const Task *task, int best);

/* What a beam costs, in nodes of the proof. */
uint64_t forecast_beam_nodes(const Forecast *forecast, size_t width);

#endif
