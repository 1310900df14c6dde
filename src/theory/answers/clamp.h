/* A short mate does not depend on far distances, so a small board can answer for a large one.
 *
 * Along each axis the kings cut the board into three gaps. For a mate in t moves or fewer, a gap at
 * an end matters only up to t + 2 lines, the gap between the kings up to 2t + 3, and the rook's
 * distance from a king up to t + 1. Clamp.v in src/theory/coq proves it. */
#ifndef MNTB_ANSWERS_CLAMP_H
#define MNTB_ANSWERS_CLAMP_H

#include "theory/prove/check/check.h"

typedef struct clamped_position {
    proof_position position;
    int horizon; /* if either position is mate in at most so many moves, both have one distance */
} clamped_position;

/* Moves a legal position to a board with sides no longer than these, which must be 12 or more
 * unless they are the position's own. A side of s lines allows a horizon of at least (s - 8) / 4.
 */
clamped_position clamp_position(proof_position position, int files, int ranks);

#endif
