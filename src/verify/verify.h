/* Proves a table right from the rules of chess (docs/verification.md). This folder sees only the
 * public header, and so shares no code with the solver. */
#ifndef MNTB_VERIFY_VERIFY_H
#define MNTB_VERIFY_VERIFY_H

#include <mntb/mntb.h>
#include <stdbool.h>

/* All zeros asks for the defaults. */
typedef struct verify_options {
    int threads; /* 0: one for each processor */
    bool sample; /* test every checksum but only some of the positions, which proves nothing */
    /* Called on the caller's thread with the fraction done. False stops with MNTB_INTERRUPTED. */
    bool (*progress)(void *context, double fraction);
    void *context;
} verify_options;

/* A position whose stored value does not follow from its successors' values. */
typedef struct verify_fault {
    mntb_square white_king, rook, black_king;
    int side_to_move;
    int32_t stored, derived; /* plies, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL */
} verify_fault;

typedef struct verify_report {
    uint64_t positions; /* the legal positions tested, with either side to move */
    uint64_t faults;
    /* If there are faults, the one nearest to mate. A wrong value upsets its neighbours' tests
     * too, but unless the run sampled, this position's own value is wrong. */
    verify_fault first;
} verify_report;

/* Tests the board's KRvK table: its checksums, its values and its statistics. A table that is
 * damaged or wrong gives MNTB_CORRUPT_FILE. `options` may be NULL. */
mntb_status verify_table(mntb_tablebase *tablebase, mntb_board board, const verify_options *options,
                         verify_report *report, mntb_error *error);

#endif
