/* A solution as an animated picture. It has no script and no outside reference, so it also plays as an <img>. */
#ifndef CLI_SVG_H
#define CLI_SVG_H

#include "src/cli/session.h"

/* Writes the file that --svg names. A failure is reported and recorded, and leaves no half of a picture. */
void write_svg(Session *session, const slidestar_position *position, const slidestar_result *result);

#endif
