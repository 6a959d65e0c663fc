/* What programs that are already compiled rely on. This file only has to compile. Add a line for whatever the header
 * gains; to change or remove one is to break those programs (see docs/library.md). */
#include "src/slidestar.h"

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define TYPE(name, type) _Static_assert(__builtin_types_compatible_p(__typeof__(name), type), #name)

/* Sizes and offsets are those of 64-bit machines. A structure that may grow has no size here. */
#define BYTES(found, pinned) _Static_assert(sizeof(void *) != 8 || (found) == (pinned), #found)
#define SIZE(type, bytes) BYTES(sizeof(type), bytes)
#define FIELD(structure, name, type, offset)                                                                           \
    TYPE((structure){0}.name, type);                                                                                   \
    BYTES(offsetof(structure, name), offset)

VALUE(SLIDESTAR_LONGEST_SIDE, 100);
VALUE(SLIDESTAR_LONGEST_LABEL, 31);

SIZE(slidestar_status, 4);
VALUE(SLIDESTAR_OK, 0);
VALUE(SLIDESTAR_BAD_ARGUMENT, 1);
VALUE(SLIDESTAR_BAD_INPUT, 2);
VALUE(SLIDESTAR_ILLEGAL_MOVE, 3);
VALUE(SLIDESTAR_NO_SOLUTION, 4);
VALUE(SLIDESTAR_CANCELLED, 5);
VALUE(SLIDESTAR_TIME_LIMIT, 6);
VALUE(SLIDESTAR_MEMORY_LIMIT, 7);
VALUE(SLIDESTAR_OUT_OF_REACH, 8);
VALUE(SLIDESTAR_NO_MEMORY, 9);
VALUE(SLIDESTAR_FILE_ERROR, 10);
VALUE(SLIDESTAR_TABLE_DAMAGED, 11);
VALUE(SLIDESTAR_TABLE_VERSION, 12);
VALUE(SLIDESTAR_TABLE_FOREIGN, 13);
VALUE(SLIDESTAR_CHECKPOINT_DAMAGED, 14);
VALUE(SLIDESTAR_CHECKPOINT_VERSION, 15);
VALUE(SLIDESTAR_CHECKPOINT_FOREIGN, 16);
VALUE(SLIDESTAR_INTERNAL_ERROR, 17);

SIZE(slidestar_goal, 4);
VALUE(SLIDESTAR_BLANK_LAST, 0);
VALUE(SLIDESTAR_BLANK_FIRST, 1);
VALUE(SLIDESTAR_SPIRAL, 2);
VALUE(SLIDESTAR_ROWS, 3);
VALUE(SLIDESTAR_FRINGE, 4);

SIZE(slidestar_wrap, 4);
VALUE(SLIDESTAR_WRAP_NONE, 0);
VALUE(SLIDESTAR_WRAP_LEFT_RIGHT, 1);
VALUE(SLIDESTAR_WRAP_TOP_BOTTOM, 2);
VALUE(SLIDESTAR_WRAP_BOTH, 3);

SIZE(slidestar_metric, 4);
VALUE(SLIDESTAR_SINGLE_TILE, 0);
VALUE(SLIDESTAR_MULTI_TILE, 1);

SIZE(slidestar_algorithm, 4);
VALUE(SLIDESTAR_ALGORITHM_AUTO, 0);
VALUE(SLIDESTAR_IDA, 1);
VALUE(SLIDESTAR_ASTAR, 2);
VALUE(SLIDESTAR_BFS, 3);
VALUE(SLIDESTAR_IDDFS, 4);
VALUE(SLIDESTAR_BEAM, 5);

SIZE(slidestar_heuristic, 4);
VALUE(SLIDESTAR_HEURISTIC_AUTO, 0);
VALUE(SLIDESTAR_MISPLACED, 1);
VALUE(SLIDESTAR_MANHATTAN, 2);
VALUE(SLIDESTAR_LINEAR_CONFLICT, 3);
VALUE(SLIDESTAR_PDB, 4);
VALUE(SLIDESTAR_WALKING_DISTANCE, 5);
VALUE(SLIDESTAR_LEARNED, 6);

SIZE(slidestar_event_kind, 4);
VALUE(SLIDESTAR_EVENT_NOTE, 0);
VALUE(SLIDESTAR_EVENT_BUILD, 1);
VALUE(SLIDESTAR_EVENT_SEARCH, 2);

SIZE(slidestar_verdict, 4);
VALUE(SLIDESTAR_OPTIMAL, 0);
VALUE(SLIDESTAR_UNSOLVABLE, 1);
VALUE(SLIDESTAR_LIMIT, 2);
VALUE(SLIDESTAR_SOLVED, 3);

SIZE(slidestar_notation, 4);
VALUE(SLIDESTAR_NOTATION_BLANK, 0);
VALUE(SLIDESTAR_NOTATION_TILE, 1);
VALUE(SLIDESTAR_NOTATION_NUMBERS, 2);
VALUE(SLIDESTAR_NOTATION_WORDS, 3);

VALUE(SLIDESTAR_MAX_MOVES_DRAWN, 50000);
SIZE(slidestar_attempt_status, 4);
VALUE(SLIDESTAR_ATTEMPT_VALID, 0);
VALUE(SLIDESTAR_ATTEMPT_UNFINISHED, 1);
VALUE(SLIDESTAR_ATTEMPT_ILLEGAL, 2);
FIELD(slidestar_attempt, status, slidestar_attempt_status, 0);
FIELD(slidestar_attempt, moves, const char *, 8);
FIELD(slidestar_attempt, length, size_t, 16);
FIELD(slidestar_attempt, cost, double, 24);
FIELD(slidestar_attempt, illegal, const char *, 32);
FIELD(slidestar_attempt, end, slidestar_position, 40);

SIZE(slidestar_role, 4);
VALUE(SLIDESTAR_ROLE_NONE, 0);
VALUE(SLIDESTAR_ROLE_START, 1);
VALUE(SLIDESTAR_ROLE_GOAL, 2);

SIZE(slidestar_numbering, 8);
FIELD(slidestar_numbering, first, int, 0);
FIELD(slidestar_numbering, blank, int, 4);

VALUE(SLIDESTAR_RUBIK15_STAR, 16);
VALUE(SLIDESTAR_RUBIK15_BLACK, 17);
VALUE(SLIDESTAR_RUBIK15_SQUARES, 30);

SIZE(slidestar_rubik15_goal, 4);
VALUE(SLIDESTAR_RUBIK15_STANDARD, 0);
VALUE(SLIDESTAR_RUBIK15_TOP, 1);

SIZE(slidestar_error, 1028);
FIELD(slidestar_error, status, slidestar_status, 0);
FIELD(slidestar_error, message, char[1024], 4);

SIZE(slidestar_position, 16);
FIELD(slidestar_position, rows, int, 0);
FIELD(slidestar_position, columns, int, 4);
FIELD(slidestar_position, tiles, const uint16_t *, 8);

FIELD(slidestar_event, kind, slidestar_event_kind, 0);
FIELD(slidestar_event, message, const char *, 8);
FIELD(slidestar_event, fraction, double, 16);
FIELD(slidestar_event, bound, int, 24);
FIELD(slidestar_event, nodes, uint64_t, 32);
FIELD(slidestar_event, seconds, double, 40);
FIELD(slidestar_event, seconds_left, double, 48);
FIELD(slidestar_event, best, int, 56);
FIELD(slidestar_event, moves, const char *, 64);

FIELD(slidestar_result, verdict, slidestar_verdict, 0);
FIELD(slidestar_result, limit, slidestar_status, 4);
FIELD(slidestar_result, length, int, 8);
FIELD(slidestar_result, lower_bound, int, 12);
FIELD(slidestar_result, moves, const char *, 16);
FIELD(slidestar_result, message, const char *, 24);
FIELD(slidestar_result, algorithm, const char *, 32);
FIELD(slidestar_result, heuristic, const char *, 40);
FIELD(slidestar_result, partition, const char *, 48);
FIELD(slidestar_result, nodes, uint64_t, 56);
FIELD(slidestar_result, expanded, uint64_t, 64);
FIELD(slidestar_result, seconds, double, 72);
FIELD(slidestar_result, setup_seconds, double, 80);
FIELD(slidestar_result, peak_memory, size_t, 88);
FIELD(slidestar_result, table_memory, size_t, 96);
FIELD(slidestar_result, hints, const char *, 104);
FIELD(slidestar_result, hint_error, const slidestar_error *, 112);
FIELD(slidestar_result, cost, double, 120);
FIELD(slidestar_result, cost_bound, double, 128);
FIELD(slidestar_result, suggestion, const char *, 136);

FIELD(slidestar_grades, length, size_t, 0);
FIELD(slidestar_grades, distances, const int *, 8);
FIELD(slidestar_grades, better, const char *const *, 16);
FIELD(slidestar_grades, lower_bound, int, 24);
FIELD(slidestar_grades, proven, bool, 28);

FIELD(slidestar_solvability, solvable, bool, 0);
FIELD(slidestar_solvability, inversions, uint64_t, 8);
FIELD(slidestar_solvability, goal_inversions, uint64_t, 16);
FIELD(slidestar_solvability, blank_row, int, 24);
FIELD(slidestar_solvability, goal_blank_row, int, 28);
FIELD(slidestar_solvability, reason, const char *, 32);
FIELD(slidestar_solvability, explanation, const char *, 40);
FIELD(slidestar_solvability, swap, uint16_t[2], 48);

FIELD(slidestar_census, positions, const char *, 0);
FIELD(slidestar_census, reachable, const char *, 8);
FIELD(slidestar_census, complete, bool, 16);
FIELD(slidestar_census, longest, int, 20);
FIELD(slidestar_census, counts, const uint64_t *, 24);
FIELD(slidestar_census, mean, double, 32);
FIELD(slidestar_census, confirmed, uint64_t, 40);
FIELD(slidestar_census, deepest_count, size_t, 48);
FIELD(slidestar_census, deepest, const slidestar_position *, 56);

FIELD(slidestar_entry, position, slidestar_position, 0);
FIELD(slidestar_entry, error, const char *, 16);
FIELD(slidestar_entry, line, uint64_t, 24);
FIELD(slidestar_entry, id, int64_t, 32);
FIELD(slidestar_entry, length, int, 40);
FIELD(slidestar_entry, role, slidestar_role, 44);
FIELD(slidestar_entry, numbering, slidestar_numbering, 48);
FIELD(slidestar_entry, note, const char *, 56);

SIZE(slidestar_rubik15, 25);
FIELD(slidestar_rubik15, cells, uint8_t[25], 0);

SIZE(slidestar_rubik15_square, 9);
FIELD(slidestar_rubik15_square, cells, uint8_t[9], 0);

SIZE(slidestar_rubik15_facts, 268);
FIELD(slidestar_rubik15_facts, text, char[80], 0);
FIELD(slidestar_rubik15_facts, setting, char[7], 80);
FIELD(slidestar_rubik15_facts, back, slidestar_rubik15_square, 87);
FIELD(slidestar_rubik15_facts, is_magic, bool, 96);
FIELD(slidestar_rubik15_facts, solvable, bool, 97);
FIELD(slidestar_rubik15_facts, inversions, int, 100);
FIELD(slidestar_rubik15_facts, lower_levers, int, 104);
FIELD(slidestar_rubik15_facts, reason, char[160], 108);

FIELD(slidestar_rubik15_step, phase, int, 0);
FIELD(slidestar_rubik15_step, phase_purpose, const char *, 8);
FIELD(slidestar_rubik15_step, purpose, const char *, 16);
FIELD(slidestar_rubik15_step, moves, const char *, 24);
FIELD(slidestar_rubik15_step, repeats, int, 32);

TYPE(slidestar_observer, void(void *, const slidestar_event *));
TYPE(slidestar_canceller, bool(void *));
TYPE(slidestar_receiver, bool(void *, size_t, const slidestar_result *, const slidestar_error *));
TYPE(slidestar_solution_receiver, bool(void *, const char *));
TYPE(slidestar_entry_receiver, void(void *, const slidestar_entry *));
TYPE(slidestar_rubik15_step_receiver, void(void *, const slidestar_rubik15_step *));

TYPE(slidestar_version, const char *(void));
TYPE(slidestar_status_name, const char *(slidestar_status));
TYPE(slidestar_release, void(void *));
TYPE(slidestar_new, slidestar_solver *(void));
TYPE(slidestar_clone, slidestar_solver *(const slidestar_solver *));
TYPE(slidestar_free, void(slidestar_solver *));
TYPE(slidestar_set_goal, slidestar_status(slidestar_solver *, slidestar_goal));
TYPE(slidestar_set_wrap, slidestar_status(slidestar_solver *, slidestar_wrap));
TYPE(slidestar_set_metric, slidestar_status(slidestar_solver *, slidestar_metric));
TYPE(slidestar_set_algorithm, slidestar_status(slidestar_solver *, slidestar_algorithm));
TYPE(slidestar_set_heuristic, slidestar_status(slidestar_solver *, slidestar_heuristic));
TYPE(slidestar_set_fast, slidestar_status(slidestar_solver *, bool));
TYPE(slidestar_set_proof_only, slidestar_status(slidestar_solver *, bool));
TYPE(slidestar_set_hints, slidestar_status(slidestar_solver *, bool));
TYPE(slidestar_set_goal_position, slidestar_status(slidestar_solver *, const slidestar_position *, slidestar_error *));
TYPE(slidestar_set_labels, slidestar_status(slidestar_solver *, const char *, int, int, slidestar_error *));
TYPE(slidestar_get_label, const char *(const slidestar_solver *, int));
TYPE(slidestar_get_goal_size, void(const slidestar_solver *, int *, int *));
TYPE(slidestar_set_only, slidestar_status(slidestar_solver *, const char *, slidestar_error *));
TYPE(slidestar_set_costs, slidestar_status(slidestar_solver *, const char *, slidestar_error *));
TYPE(slidestar_set_within, slidestar_status(slidestar_solver *, double));
TYPE(slidestar_set_partition, slidestar_status(slidestar_solver *, const char *, slidestar_error *));
TYPE(slidestar_set_plain_tables, slidestar_status(slidestar_solver *, bool));
TYPE(slidestar_estimate,
     slidestar_status(slidestar_solver *, const slidestar_position *, double *, const char **, slidestar_error *));
TYPE(slidestar_get_classes, slidestar_status(const slidestar_solver *, int, int, uint16_t *, slidestar_error *));
TYPE(slidestar_is_goal,
     slidestar_status(const slidestar_solver *, const slidestar_position *, bool *, slidestar_error *));
TYPE(slidestar_cost_of_moves,
     slidestar_status(const slidestar_solver *, const slidestar_position *, const char *, double *, slidestar_error *));
TYPE(slidestar_reader_set_labels, slidestar_status(slidestar_reader *, const slidestar_solver *, slidestar_error *));
TYPE(slidestar_reader_expect_pairs, void(slidestar_reader *));
TYPE(slidestar_set_threads, slidestar_status(slidestar_solver *, int));
TYPE(slidestar_set_time_limit, slidestar_status(slidestar_solver *, double));
TYPE(slidestar_set_memory_limit, slidestar_status(slidestar_solver *, size_t));
TYPE(slidestar_set_cache, slidestar_status(slidestar_solver *, const char *, slidestar_error *));
TYPE(slidestar_add_table, slidestar_status(slidestar_solver *, const char *, slidestar_error *));
TYPE(slidestar_set_checkpoint, slidestar_status(slidestar_solver *, const char *, slidestar_error *));
TYPE(slidestar_validate_settings, slidestar_status(const slidestar_solver *, slidestar_error *));
TYPE(slidestar_set_observer, slidestar_status(slidestar_solver *, slidestar_observer *, void *));
TYPE(slidestar_set_canceller, slidestar_status(slidestar_solver *, slidestar_canceller *, void *));
TYPE(slidestar_cancel, void(slidestar_solver *));
TYPE(slidestar_resume, void(slidestar_solver *));
TYPE(slidestar_solve,
     slidestar_status(slidestar_solver *, const slidestar_position *, slidestar_result **, slidestar_error *));
TYPE(slidestar_solve_pairs, size_t(slidestar_solver *, const slidestar_position *, const slidestar_position *, size_t,
                                   slidestar_receiver *, void *));
TYPE(slidestar_solve_batch,
     size_t(slidestar_solver *, const slidestar_position *, size_t, slidestar_receiver *, void *));
TYPE(slidestar_hint, slidestar_status(slidestar_solver *, const slidestar_position *, char **, slidestar_error *));
TYPE(slidestar_list_solutions, slidestar_status(slidestar_solver *, const slidestar_position *,
                                                slidestar_solution_receiver *, void *, uint64_t *, slidestar_error *));
TYPE(slidestar_check, slidestar_status(const slidestar_solver *, const slidestar_position *, slidestar_solvability **,
                                       slidestar_error *));
TYPE(slidestar_take_census,
     slidestar_status(slidestar_solver *, int, int, int, slidestar_census **, slidestar_error *));
TYPE(slidestar_get_goal, slidestar_status(const slidestar_solver *, int, int, uint16_t *, slidestar_error *));
TYPE(slidestar_play, slidestar_status(const slidestar_solver *, const slidestar_position *, const char *, uint16_t *,
                                      size_t *, slidestar_error *));
TYPE(slidestar_grade,
     slidestar_status(slidestar_solver *, const slidestar_position *, const char *, int *, slidestar_error *));
TYPE(slidestar_scramble,
     slidestar_status(slidestar_solver *, int, int, int, uint64_t *, uint16_t *, slidestar_error *));
TYPE(slidestar_scramble_between,
     slidestar_status(slidestar_solver *, int, int, int, int, uint64_t *, uint16_t *, int *, slidestar_error *));
TYPE(slidestar_suggest,
     slidestar_status(slidestar_solver *, const slidestar_position *, slidestar_result **, slidestar_error *));
TYPE(slidestar_shorten, slidestar_status(slidestar_solver *, const slidestar_position *, const char *,
                                         slidestar_result **, slidestar_error *));
TYPE(slidestar_review, slidestar_status(slidestar_solver *, const slidestar_position *, const char *,
                                        slidestar_grades **, slidestar_error *));
TYPE(slidestar_reader_new, slidestar_reader *(int, int, bool, slidestar_entry_receiver *, void *));
TYPE(slidestar_reader_free, void(slidestar_reader *));
TYPE(slidestar_reader_feed, bool(slidestar_reader *, const char *, size_t));
TYPE(slidestar_reader_finish, void(slidestar_reader *));
TYPE(slidestar_reader_set_blank, slidestar_status(slidestar_reader *, const char *, slidestar_error *));
TYPE(slidestar_reader_restart, slidestar_status(slidestar_reader *, int, int, slidestar_error *));
TYPE(slidestar_reader_pause, bool(slidestar_reader *));
TYPE(slidestar_label_role, slidestar_role(const char *));
TYPE(slidestar_tile_number, int(slidestar_numbering, int));
TYPE(slidestar_set_numbering, slidestar_status(slidestar_solver *, slidestar_numbering));
TYPE(slidestar_parse_position, slidestar_status(const char *, int, int, slidestar_position **, slidestar_error *));
TYPE(slidestar_format_position, slidestar_status(const slidestar_position *, char **, slidestar_error *));
TYPE(slidestar_format_moves, slidestar_status(const slidestar_solver *, const slidestar_position *, const char *,
                                              slidestar_notation, char **, slidestar_error *));
TYPE(slidestar_parse_moves, slidestar_status(const slidestar_solver *, const slidestar_position *, const char *,
                                             slidestar_notation, char **, const char **, slidestar_error *));
TYPE(slidestar_notation_meaning, const char *(slidestar_notation));
TYPE(slidestar_guess_notation, slidestar_notation(const char *));
TYPE(slidestar_verify, slidestar_status(const slidestar_solver *, const slidestar_position *, const char *,
                                        slidestar_notation, slidestar_attempt **, slidestar_error *));
TYPE(slidestar_format_svg, slidestar_status(const slidestar_solver *, const slidestar_position *, const char *,
                                            slidestar_notation, bool, double, char **, slidestar_error *));
TYPE(slidestar_rubik15_get_goal, slidestar_rubik15(slidestar_rubik15_goal));
TYPE(slidestar_rubik15_scramble, slidestar_rubik15(uint64_t *));
TYPE(slidestar_rubik15_parse, slidestar_status(const char *, slidestar_rubik15 *, slidestar_error *));
TYPE(slidestar_rubik15_count_cells, size_t(const char *));
TYPE(slidestar_rubik15_check,
     slidestar_status(const slidestar_rubik15 *, slidestar_rubik15_facts *, slidestar_error *));
TYPE(slidestar_rubik15_play, slidestar_status(slidestar_rubik15 *, const char *, size_t *, slidestar_error *));
TYPE(slidestar_rubik15_solve, slidestar_status(slidestar_solver *, const slidestar_rubik15 *, slidestar_rubik15_goal,
                                               slidestar_result **, slidestar_error *));
TYPE(slidestar_rubik15_solve_by_hand,
     slidestar_status(const slidestar_rubik15 *, slidestar_rubik15_goal, slidestar_rubik15_step_receiver *, void *,
                      slidestar_result **, slidestar_error *));
TYPE(slidestar_rubik15_list_magic, int(slidestar_rubik15_square *));
TYPE(slidestar_rubik15_make_magic,
     slidestar_status(slidestar_solver *, const slidestar_rubik15 *, const slidestar_rubik15_square *, bool,
                      slidestar_result **, slidestar_error *));
