/* What the commands that deal positions share. */
#ifndef CLI_SCRAMBLE_H
#define CLI_SCRAMBLE_H

#include "src/cli/settings.h"

extern const Option option_count, option_seed;

/* That of --seed, or else a random one. False, after a complaint, if the system gives none. */
bool choose_seed(const Settings *settings, uint64_t *seed);

#endif
