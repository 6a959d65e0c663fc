#include "src/api/result.h"

#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"

slidestar_result result_fields(const Result *result, const char *letters) {
    return (slidestar_result){.length = result->best.moves ? (int)result->best.cost : -1,
                              .lower_bound = (int)result->lower_bound,
                              .moves = letters,
                              .algorithm = result->algorithm ? result->algorithm : "none",
                              .heuristic = result->heuristic ? result->heuristic : "none",
                              .partition = result->tables ? result->tables->partition.name : "",
                              .nodes = result->nodes,
                              .expanded = result->expanded,
                              .setup_seconds = result->setup_seconds,
                              .peak_memory = result->peak_memory,
                              .table_memory = result->tables ? table_set_bytes(result->tables) : 0};
}

slidestar_result *publish(slidestar_result fields, const Monitor *monitor) {
    const char **strings[] = {&fields.moves, &fields.message, &fields.partition, &fields.hints, &fields.suggestion};
    size_t string_count = sizeof strings / sizeof *strings;
    size_t error_size = fields.hint_error ? sizeof *fields.hint_error : 0, size = sizeof fields + error_size;
    for (size_t index = 0; index < string_count; index++)
        size += *strings[index] ? strlen(*strings[index]) + 1 : 0;
    slidestar_result *result = malloc(size);
    if (!result)
        return NULL;
    if (fields.hint_error)
        fields.hint_error = memcpy(result + 1, fields.hint_error, error_size);
    char *text = (char *)(result + 1) + error_size;
    for (size_t index = 0; index < string_count; index++) {
        if (!*strings[index])
            continue;
        size_t bytes = strlen(*strings[index]) + 1;
        *strings[index] = memcpy(text, *strings[index], bytes);
        text += bytes;
    }
    /* Only a search with tile costs fills in these two. */
    if (fields.cost == 0 && fields.cost_bound == 0) {
        fields.cost = fields.length;
        fields.cost_bound = fields.lower_bound;
    }
    fields.seconds = clock_now() - monitor->start;
    *result = fields;
    return result;
}

slidestar_result *publish_unsolvable(const char *reason, const Monitor *monitor) {
    return publish((slidestar_result){.verdict = SLIDESTAR_UNSOLVABLE,
                                      .length = -1,
                                      .moves = "",
                                      .message = reason,
                                      .algorithm = "none",
                                      .heuristic = "none",
                                      .partition = ""},
                   monitor);
}

slidestar_result *publish_search(slidestar_result fields, Outcome outcome, const Error *obstacle, const Call *call,
                                 const Limits *limits) {
    Error limit;
    fields.verdict = outcome == OUTCOME_OPTIMAL ? SLIDESTAR_OPTIMAL
                     : fields.length < 0        ? SLIDESTAR_LIMIT
                                                : SLIDESTAR_SOLVED;
    fields.message = "";
    if (outcome != OUTCOME_OPTIMAL && outcome != OUTCOME_WITHIN_TOLERANCE && outcome != OUTCOME_UNPROVEN) {
        if (obstacle)
            limit = *obstacle;
        else
            error_name_limit(&limit, outcome, limits, "");
        fields.limit = call_status(call, &limit);
        fields.message = limit.message;
    }
    return publish(fields, limits->monitor);
}
