/* Proves a table right from the rules (docs/verification.md). This folder sees only the public
 * headers, and so shares no code with the solvers. */
#ifndef MNTB_VERIFY_VERIFY_H
#define MNTB_VERIFY_VERIFY_H

#include <mntb/variant.h>

/* All zeros asks for the defaults. */
typedef struct verify_options {
    int threads;            /* 0: one for each processor */
    uint64_t memory;        /* start no more threads than have room in so many bytes; 0: no limit */
    bool sample;            /* test every checksum but only some positions, which proves nothing */
    bool every_square;      /* test KRvK square by square and with no symmetry */
    mntb_progress progress; /* called on the caller's thread */
} verify_options;

/* A position whose stored value does not follow from its successors' values. */
typedef struct verify_fault {
    mntb_piece men[MNTB_MAX_MEN]; /* White's king, Black's king, and the others */
    int count, side_to_move;
    int32_t stored, derived; /* plies, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL */
} verify_fault;

typedef struct verify_report {
    uint64_t positions; /* the legal positions covered, with either side to move */
    uint64_t faults;
    /* If there are faults, the one nearest to mate. A wrong value upsets its neighbours' tests
     * too, but unless the run sampled, this position's own value is wrong. */
    verify_fault first;
} verify_report;

/* Tests a table's checksums, values and statistics. That proves it right if its smaller tables
 * are. `id` has the men in the table's own order, though its board may lie either way. A table that
 * is damaged or wrong gives MNTB_CORRUPT_FILE. `options` may be NULL. */
mntb_status verify_ending(mntb_tablebase *tablebase, const mntb_table_id *id,
                          const verify_options *options, verify_report *report, mntb_error *error);

enum {
    VERIFY_MAX_SMALLER = MNTB_MAX_MEN * MNTB_MAX_MEN * (MNTB_MAX_PROMOTIONS + 1)
};

/* Lists the tables that verify_ending reads beside this one, some perhaps twice, with either side
 * first. Returns their number. */
int verify_smaller_tables(const mntb_table_id *id, mntb_table_id smaller[VERIFY_MAX_SMALLER]);

#endif
