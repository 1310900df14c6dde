/* What finished tables say about U(files, n). */
#ifndef MNTB_PROVE_WIDTH_SURVEY_H
#define MNTB_PROVE_WIDTH_SURVEY_H

#include "theory/prove/width/classes.h"

/* A bound of n + offset for every n >= from. */
typedef struct prove_line {
    int offset, from;
} prove_line;

/* Both return false if there is no memory. */

/* The least offset that serves all long boards: VALUE_NEVER if none does. */
bool prove_survey_upper(prove_table *chase, prove_table *opening, prove_line *line);

/* From which length on some defence always lasts n + offset moves: 0 if from none. */
bool prove_survey_lower(prove_table *defence, int offset, int *from);

#endif
