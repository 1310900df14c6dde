/* Tables hold no position with a right to take en passant, so those are derived one at a time. */
#ifndef MNTB_VERIFY_EN_PASSANT_H
#define MNTB_VERIFY_EN_PASSANT_H

#include "examiner.h"

/* In both calls, the man `passer` has just made a double step. */

/* False too if the variant has no en passant. */
bool verify_is_beside_enemy_pawn(const placement *after, int passer);

/* The step's score, given its score without the right. `spare` is a row. */
int32_t verify_score_double_step(examiner *worker, const placement *after, int passer,
                                 int32_t score, int32_t *spare);

#endif
