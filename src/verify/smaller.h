/* The smaller endings that captures and promotions lead to, by the verifier's own rules. */
#ifndef MNTB_VERIFY_SMALLER_H
#define MNTB_VERIFY_SMALLER_H

#include <mntb/variant.h>

enum {
    VERIFY_MAX_SMALLER = MNTB_MAX_MEN * MNTB_MAX_MEN * (MNTB_MAX_PROMOTIONS + 1)
};

/* Lists the tables that verify_ending reads beside this one, some perhaps twice, with either side
 * first. Returns their number. */
int verify_smaller_tables(const mntb_table_id *id, mntb_table_id smaller[VERIFY_MAX_SMALLER]);

/* Whether a promotion limit can bear on the ending. If so, pieces that move alike may differ. */
bool verify_has_binding_limit(const mntb_table_id *id);

/* Whether the ending has no pawn, and its smaller tables count nothing but draws. Then no decisive
 * line has a zeroing move, and the DTM is the DTZ under any rule. */
bool verify_every_capture_draws(mntb_tablebase *tablebase, const mntb_table_id *id);

#endif
