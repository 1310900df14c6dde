/* Tables hold no position with a right to take en passant, so that capture is tried here. */
#ifndef MNTB_VERIFY_EN_PASSANT_H
#define MNTB_VERIFY_EN_PASSANT_H

#include "examiner.h"

/* The man `passer` has just made a double step, which leaves the men so, and `men` still has his
 * side to move. Corrects a row of the step's scores for the right to take him. `spare` has two
 * rows. */
void verify_allow_en_passant(examiner *worker, placement men, int passer, score *scores,
                             score *spare);

#endif
