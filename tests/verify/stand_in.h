/* A stand-in for the library that serves the plain solver's values, so that any one value or
 * statistic can be made wrong. */
#ifndef MNTB_TESTS_STAND_IN_H
#define MNTB_TESTS_STAND_IN_H

#include "plain/general.h"
#include "verify/verify.h"

enum {
    MAX_PLIES = 20256 /* a code that an unlimited phase curses is above 20,000 */,
    MAX_ENDINGS = 64
};

struct mntb_tablebase {
    mntb_ending ending;
    mntb_table_id id;
    mntb_rule rule;
    mntb_statistics statistics;
    uint64_t histograms[2][MAX_PLIES], classes[2][MAX_PLIES];
    mntb_position lie; /* `lie_value` is served for it, unless it has no men */
    int32_t lie_value;
    mntb_status read_status;
    int count;
    mntb_material materials[MAX_ENDINGS];
    plain_ending *solved[MAX_ENDINGS];
};

/* Starts again with true values. The variant may be NULL. They are the DTZ codes under the rule,
 * or with MNTB_NO_RULE the distances to mate. */
void serve(mntb_tablebase *fake, const mntb_variant *variant, const char *material,
           mntb_board board, mntb_rule rule);
void stop_serving(mntb_tablebase *fake);

/* Every placement of the men with each side to move has a number, from 0. */
int position_count(const mntb_tablebase *fake);
mntb_position numbered(const mntb_tablebase *fake, int number);

int32_t true_plies(mntb_tablebase *fake, const mntb_position *position);

/* The men may come in any order. */
bool is_position(const mntb_position *position, const mntb_piece *men, int count, int side);

#endif
