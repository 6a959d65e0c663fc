/* The commands of slidestar-bench. Each takes Settings. */
#ifndef BENCHMARKS_COMMANDS_H
#define BENCHMARKS_COMMANDS_H

int command_run(void *context, int count, char **operands);
int command_list(void *context, int count, char **operands);
int command_positions(void *context, int count, char **operands);
int command_signature(void *context, int count, char **operands);

#endif
