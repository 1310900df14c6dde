/* What the checker's files share. */
#ifndef MNTB_PROVE_CHECK_PARTS_H
#define MNTB_PROVE_CHECK_PARTS_H

#include "check.h"

/* Each adds to the theorem's count of positions. */
bool proof_check_width(const proof_width *width, proof_progress progress, proof_theorem *theorem,
                       proof_reason *reason);
bool proof_check_boards_upper(const proof_boards *boards, proof_progress progress,
                              proof_theorem *theorem, proof_reason *reason);
bool proof_check_boards_lower(const proof_boards *boards, proof_progress progress,
                              proof_theorem *theorem, proof_reason *reason);
bool proof_check_version_2_lower(const proof_boards *boards, proof_progress progress,
                                 proof_theorem *theorem, proof_reason *reason);

/* These give the reason, and return false. */
bool proof_fail(proof_reason *reason, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool proof_fail_at(proof_reason *reason, const proof_position *p, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void proof_report(proof_progress progress, const char *stage, int done, int total);

#endif
