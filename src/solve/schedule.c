#include "src/solve/schedule.h"

#include <string.h>

#include "src/puzzle/counting.h"
#include "src/search/beam/beam.h"
#include "src/search/engine/engine.h"
#include "src/search/general/general.h"
#include "src/search/multi/crossings.h"
#include "src/search/multi/multi.h"
#include "src/search/textbook/textbook.h"
#include "src/search/walking_distance.h"

/* A stage that may not finish leaves the rest of the time to the next. */
#define FIRST_SHARE 0.25

enum {
    EASY_CELLS = 16,             /* Up to here a proof comes about as soon as a beam's solution would. */
    NARROW_SIDE = 3,             /* The engine's own beam often finds nothing on a board this narrow. */
    QUICK_PROOF_NODES = 100000,  /* These suffice for a position near its goal. */
    UNHURRIED_NODES = 10000000,  /* Beside this many, the time of a first solution is not noticed. */
    AMPLE_BEAM_NODES = 30000000, /* With these, the beam nearly always finds the optimum of a 24-puzzle. */
    LONG_TEXTBOOK_BOUND = 60,
    LONG_ENGINE_BOUND = 84,
    MULTI_FAST_NODES = 4000000,     /* A fast search in the multi-tile metric may spend these on a proof with tables, */
    MULTI_FAST_PLAIN_NODES = 20000, /* and these without. */
    MULTI_PROVABLE_CELLS = 20,      /* Up to here, multi-tile tables may prove any position. */
    MULTI_LONG_CROSSINGS = 22,      /* On a larger board, a proof from this bound on may take years. */
    GENERAL_FAST_NODES = 1000000,   /* Under other rules, a small board gets these before a solution without a proof. */
    MAX_COST_RATIO_FOR_IDA = 32,    /* Beyond this, IDA* would try endless detours with the cheap tiles. */
    MAX_BEST_FIRST_CELLS = 12,
    MAX_BEST_FIRST_POSITIONS = 100000000,
};

static const char out_of_reach[] = "is probably far out of reach";

/* What a schedule depends on. */
typedef struct {
    const SolveSettings *settings;
    const Puzzle *puzzle;
    bool has_deadline, has_files;
} Case;

#define SET_STAGES(stages, ...) memcpy(stages, (Stage[MAX_STAGES + 1]){__VA_ARGS__}, sizeof(Stage[MAX_STAGES + 1]))

static Stage only_if(StageCondition condition, Stage stage) {
    stage.condition = condition;
    return stage;
}

static Stage up_to(uint64_t max_nodes, Stage stage) {
    stage.max_nodes = max_nodes;
    return stage;
}

static Stage for_share(double time_share, Stage stage) {
    stage.time_share = time_share;
    return stage;
}

static Stage beam(Want want) {
    return (Stage){.method = &beam_method, .want = want};
}

/* ---- The single-tile metric ---- */

static Want want_of_proof(const Case *given) {
    if (given->settings->is_proof_only)
        return WANT_PROOF;
    if (!settings_seek_proof(given->settings))
        return given->settings->algorithm == SLIDESTAR_BEAM && given->has_deadline ? WANT_SHORT : WANT_FIRST;
    return given->has_deadline || given->puzzle->cells > EASY_CELLS || given->settings->tolerance > 1 ? WANT_BOTH
                                                                                                      : WANT_PROOF;
}

/* The search that raises the bound. */
static Stage proof_stage(const Case *given) {
    const SolveSettings *settings = given->settings;
    HeuristicKind kind = settings->heuristic;
    bool takes_tables = puzzle_takes_tables(given->puzzle);
    Stage stage = {.want = want_of_proof(given)};
    if (!settings_are_textbook(settings) && takes_tables &&
        (kind == HEURISTIC_AUTO || kind == HEURISTIC_MANHATTAN || kind == HEURISTIC_PDB)) {
        stage.method = &engine_method;
        stage.heuristic = HEURISTIC_MANHATTAN;
        stage.tables = kind == HEURISTIC_AUTO ? TABLES_WHEN_THEY_PAY : TABLES_NONE;
    } else {
        stage.method = settings_are_best_first(settings) ? &astar_method : &ida_method;
        stage.heuristic = kind == HEURISTIC_AUTO || kind == HEURISTIC_PDB ? HEURISTIC_LINEAR_CONFLICT : kind;
        if (settings_are_uninformed(settings))
            stage.heuristic = HEURISTIC_NONE;
        else if (kind == HEURISTIC_AUTO && takes_tables && given->puzzle->cells <= EASY_CELLS)
            stage.tables = TABLES_AT_ONCE;
    }
    if (given->has_files || kind == HEURISTIC_PDB)
        stage.tables = given->has_files ? TABLES_GIVEN : TABLES_AT_ONCE;
    return stage;
}

/* Before a beam, the engine settles positions near the goal. It gets no tables that the user has not asked for. */
static Stage brief_proof(Stage proof) {
    proof.want = WANT_PROOF;
    if (proof.tables == TABLES_WHEN_THEY_PAY)
        proof.tables = TABLES_NONE;
    return up_to(QUICK_PROOF_NODES, proof);
}

static void list_single_tile_stages(Stage *stages, const Case *given) {
    const SolveSettings *settings = given->settings;
    const Puzzle *puzzle = given->puzzle;
    Stage proof = proof_stage(given), unproven = beam(settings->is_fast ? WANT_FIRST : WANT_SHORT);
    Stage deeper = only_if(IF_GAVE_UP, proof); /* The textbook IDA* has no limit on depth. */
    deeper.method = &ida_method;
    bool is_engine = proof.method == &engine_method;
    bool is_large = puzzle->cells > EASY_CELLS;
    bool is_narrow = is_large && (puzzle->rows <= NARROW_SIDE || puzzle->columns <= NARROW_SIDE);

    if (settings_are_textbook(settings) || (!is_engine && proof.want == WANT_PROOF)) {
        SET_STAGES(stages, proof);
    } else if (!is_engine && !settings_seek_proof(settings)) {
        SET_STAGES(stages, up_to(QUICK_PROOF_NODES, proof), unproven);
    } else if (!is_engine) {
        bool would_never_end = settings->tolerance > 1 && !given->has_deadline; /* see task_widens_beam */
        SET_STAGES(stages, up_to(QUICK_PROOF_NODES, proof), only_if(IF_PROOF_LONG, beam(WANT_SHORT)),
                   only_if(IF_PROOF_NOT_LONG, for_share(FIRST_SHARE, beam(would_never_end ? WANT_FIRST : WANT_SHORT))),
                   only_if(IF_TIME_LEFT, proof));
    } else if (proof.want == WANT_PROOF) {
        SET_STAGES(stages, proof, deeper);
    } else if (!settings_seek_proof(settings) && is_large) {
        SET_STAGES(stages, brief_proof(proof), unproven);
    } else if (!settings_seek_proof(settings)) {
        SET_STAGES(stages, proof, only_if(IF_NO_SOLUTION, unproven));
    } else if (is_large && given->has_deadline && !settings->checkpoint) {
        SET_STAGES(stages, up_to(QUICK_PROOF_NODES, proof), beam(WANT_FIRST),
                   only_if(IF_PROOF_LONG, up_to(AMPLE_BEAM_NODES, for_share(FIRST_SHARE, beam(WANT_SHORT)))),
                   only_if(IF_TIME_LEFT, proof), deeper);
    } else if ((is_narrow || (is_large && settings->tolerance > 1)) && !settings->checkpoint) {
        SET_STAGES(stages, up_to(settings->tolerance > 1 ? QUICK_PROOF_NODES : UNHURRIED_NODES, proof),
                   beam(WANT_FIRST), proof, deeper);
    } else {
        SET_STAGES(stages, proof, deeper, only_if(IF_NO_SOLUTION, beam(WANT_FIRST)));
    }
}

static void make_single_tile(Schedule *schedule, const Case *given) {
    list_single_tile_stages(schedule->stages, given);
    bool is_engine = schedule->stages->method == &engine_method;
    const Puzzle *puzzle = given->puzzle;
    if (puzzle->cells > EASY_CELLS && puzzle->rows > 1 && puzzle->columns > 1)
        schedule->long_bound = is_engine ? LONG_ENGINE_BOUND : LONG_TEXTBOOK_BOUND;
    schedule->warning = is_engine ? "may take hours or more" : out_of_reach;
}

/* ---- The multi-tile metric ---- */

static bool multi_tile_proof_is_long(const Problem *problem) {
    if (problem->puzzle->cells <= MULTI_PROVABLE_CELLS)
        return false;
    Crossings board;
    crossings_init(&board, problem->puzzle, problem->start);
    return crossings_bound(&board) >= MULTI_LONG_CROSSINGS;
}

static void make_multi_tile(Schedule *schedule, const Case *given, const Problem *problem) {
    const SolveSettings *settings = given->settings;
    bool seeks_proof = settings_seek_proof(settings);
    Stage proof = {.method = &multi_method,
                   .heuristic = settings_are_uninformed(settings) ? HEURISTIC_NONE : HEURISTIC_AUTO};
    if (!settings_are_textbook(settings) && puzzle_takes_tables(given->puzzle) &&
        (seeks_proof || given->puzzle->cells <= EASY_CELLS))
        proof.tables = settings->heuristic == HEURISTIC_PDB ? TABLES_AT_ONCE : TABLES_WHEN_THEY_PAY;
    if (settings->is_proof_only || settings_are_textbook(settings)) {
        SET_STAGES(schedule->stages, proof);
        return;
    }
    bool is_long = seeks_proof && multi_tile_proof_is_long(problem);
    Stage brief = up_to(proof.tables ? MULTI_FAST_NODES : MULTI_FAST_PLAIN_NODES, proof);
    if (!seeks_proof) {
        SET_STAGES(schedule->stages, brief, beam(settings->is_fast ? WANT_FIRST : WANT_SHORT));
    } else if (settings->tolerance > 1) {
        SET_STAGES(schedule->stages, brief, beam(WANT_FIRST), proof);
    } else if (given->puzzle->cells > EASY_CELLS && !given->has_deadline) {
        /* Only a cancellation can end this proof early, and it would not wait for a beam. */
        SET_STAGES(schedule->stages, brief, beam(WANT_FIRST), proof);
        schedule->long_bound = is_long ? -1 : schedule->long_bound;
    } else if (is_long) {
        SET_STAGES(schedule->stages, for_share(FIRST_SHARE, proof), beam(WANT_SHORT));
        schedule->long_bound = -1;
    } else {
        SET_STAGES(schedule->stages, proof, beam(WANT_FIRST));
    }
    schedule->warning = out_of_reach;
}

/* ---- Classes of tiles, costs and plain tables ---- */

static bool needs_general_method(const Case *given) {
    return puzzle_needs_general_tables(given->puzzle) || given->settings->has_plain_tables;
}

static Stage general_proof_stage(const Case *given) {
    const SolveSettings *settings = given->settings;
    HeuristicKind kind = settings->heuristic;
    Stage stage = {.method = settings_are_best_first(settings) ? &general_astar_method : &general_ida_method,
                   .heuristic = kind == HEURISTIC_PDB ? HEURISTIC_AUTO : kind};
    if (settings_are_uninformed(settings))
        stage.heuristic = HEURISTIC_NONE;
    else if (kind == HEURISTIC_PDB)
        stage.tables = TABLES_AT_ONCE;
    else if (kind == HEURISTIC_AUTO && grid_takes_tables(given->puzzle->rows, given->puzzle->columns))
        stage.tables = TABLES_WHEN_THEY_PAY;
    return stage;
}

/* IDA* meets the same positions again and again if some tiles are nearly free, or if there are few positions and no
 * tables. */
static bool suits_best_first(const Puzzle *puzzle) {
    CostRange costs = puzzle_cost_range(puzzle);
    if (puzzle->cost_of)
        return puzzle->cells <= MAX_BEST_FIRST_CELLS && costs.max / costs.min > MAX_COST_RATIO_FOR_IDA;
    return puzzle->cells > GRID_MAX_CELLS && !puzzle->is_multi_tile &&
           reachable_count(puzzle) <= MAX_BEST_FIRST_POSITIONS;
}

/* A* gives way to IDA* when it runs out of memory. */
static Stage *add_general_proof(Stage *next, const Case *given) {
    if (!settings_are_textbook(given->settings) && suits_best_first(given->puzzle)) {
        *next = general_proof_stage(given);
        next++->method = &general_astar_method;
    }
    *next = general_proof_stage(given);
    return next + 1;
}

static Stage classic_beam(const Case *given) {
    const SolveSettings *settings = given->settings;
    bool shares_time = settings_seek_proof(settings) && given->puzzle->cells > GRID_MAX_CELLS && given->has_deadline &&
                       settings->tolerance <= 1;
    bool is_short = settings_seek_proof(settings) ? shares_time : !settings->is_fast;
    Stage stage = for_share(shares_time ? 1 - FIRST_SHARE : 0, beam(is_short ? WANT_SHORT : WANT_FIRST));
    stage.is_classic = true;
    return stage;
}

static void make_general(Schedule *schedule, const Case *given) {
    const SolveSettings *settings = given->settings;
    const Puzzle *puzzle = given->puzzle;
    Stage *first = schedule->stages, *next = add_general_proof(first, given);
    bool seeks_proof = settings_seek_proof(settings), is_large = puzzle->cells > GRID_MAX_CELLS;
    if (!settings->is_proof_only && !settings_are_textbook(settings)) {
        bool is_brief = !seeks_proof || puzzle->cells > EASY_CELLS;
        if (is_brief) {
            *first = up_to(is_large ? QUICK_PROOF_NODES : GENERAL_FAST_NODES, *first);
            next = first + 1;
        }
        *next++ = classic_beam(given);
        if (is_brief && seeks_proof)
            next = add_general_proof(next, given);
    }
    next->method = NULL;
    if (is_large && first->method == &general_ida_method && puzzle->rows > 1 && puzzle->columns > 1)
        schedule->long_bound = 0;
    schedule->warning = "may take hours or more";
}

/* ---- Refusals ---- */

static bool check_tables(const SolveSettings *settings, const Puzzle *puzzle, const Partition *files, Error *error) {
    if (!puzzle_takes_tables(puzzle) && (files->count || settings->heuristic == HEURISTIC_PDB)) {
        return FAIL(error, files->count ? SLIDESTAR_TABLE_FOREIGN : SLIDESTAR_BAD_ARGUMENT,
                    "pattern databases need a board with %stwo rows and columns or more, and %d cells or fewer",
                    puzzle->is_multi_tile ? "" : "no joined edges, ", GRID_MAX_CELLS);
    }
    if (!files->count)
        return true;
    const Pattern *pattern = &files->patterns[0];
    if (pattern->rows * pattern->columns != puzzle->cells ||
        (pattern->rows != puzzle->rows && pattern->rows != puzzle->columns))
        return FAIL(error, SLIDESTAR_TABLE_FOREIGN, "the tables are for another board: %dx%d, not %dx%d", pattern->rows,
                    pattern->columns, puzzle->rows, puzzle->columns);
    Frame frame = puzzle_frame(puzzle);
    return pattern_is_in_frame(pattern, &frame) ||
           FAIL(error, SLIDESTAR_TABLE_FOREIGN, "the tables are for a goal with another home for the blank");
}

static bool check_general(const Case *given, Error *error) {
    const Puzzle *puzzle = given->puzzle;
    HeuristicKind kind = given->settings->heuristic;
    const char *rules = puzzle->cost_of    ? "tile costs"
                        : puzzle->class_of ? "identical tiles or a partial goal"
                                           : "plain tables";
    if (given->settings->checkpoint)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "a search with %s cannot keep a checkpoint", rules);
    if (given->has_files)
        return FAIL(error, SLIDESTAR_TABLE_FOREIGN, "the table files are for the classic puzzle, not for %s", rules);
    if (kind == HEURISTIC_LINEAR_CONFLICT || kind == HEURISTIC_WALKING_DISTANCE)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "%s does not go with %s; use auto, pdb, manhattan or misplaced",
                    heuristic_name(kind), rules);
    return kind != HEURISTIC_PDB || grid_takes_tables(puzzle->rows, puzzle->columns) ||
           FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                "pattern databases need a board with two rows and columns or more, and %d cells or fewer",
                GRID_MAX_CELLS);
}

static bool check_walking_distance(const Case *given, Error *error) {
    return given->settings->heuristic != HEURISTIC_WALKING_DISTANCE || puzzle_takes_walking_distance(given->puzzle) ||
           FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                "walking-distance needs a board with no joined edges, sides of 2 to %d, and %d cells or fewer",
                WALKING_MAX_SIDE, WALKING_MAX_CELLS);
}

bool schedule_check_rules(const Stage *stages, unsigned rules, Error *error) {
    for (const Stage *stage = stages; stage->method; stage++) {
        if (rules & ~stage->method->rules & ~(stage->is_classic ? RULE_CLASSES | RULE_COSTS : 0))
            return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "the %s method is not sound under this puzzle's rules",
                        stage->method->name);
    }
    return true;
}

bool schedule_make(Schedule *schedule, const SolveSettings *settings, const Problem *problem, bool has_deadline,
                   const Partition *files, Error *error) {
    const Puzzle *puzzle = problem->puzzle;
    Case given = {.settings = settings, .puzzle = puzzle, .has_deadline = has_deadline, .has_files = files->count > 0};
    schedule->long_bound = MAX_COST;
    if (settings->heuristic == HEURISTIC_LEARNED)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT,
                    "the learned heuristic is no lower bound, so only an estimate takes it");
    bool is_general = needs_general_method(&given);
    if (is_general ? !check_general(&given, error) : !check_walking_distance(&given, error))
        return false;
    if (is_general)
        make_general(schedule, &given);
    else if (puzzle->is_multi_tile)
        make_multi_tile(schedule, &given, problem);
    else
        make_single_tile(schedule, &given);
    if (has_deadline || settings->tolerance > 1 || settings->is_proof_only || !settings_seek_proof(settings) ||
        settings_are_textbook(settings))
        schedule->warning = NULL;

    if (settings->checkpoint && schedule->stages->method != &engine_method) {
        return FAIL(
            error, SLIDESTAR_BAD_ARGUMENT,
            "a checkpoint needs the tuned engine's proof: a board with no joined edges, two rows and columns or "
            "more and %d cells or fewer, and the heuristic auto, pdb or manhattan",
            GRID_MAX_CELLS);
    }
    return (is_general || check_tables(settings, puzzle, files, error)) &&
           schedule_check_rules(schedule->stages, puzzle_rules(puzzle), error);
}
