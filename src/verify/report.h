/* What the verifier is asked to do, and what it finds. */
#ifndef MNTB_VERIFY_REPORT_H
#define MNTB_VERIFY_REPORT_H

#include <mntb/variant.h>

/* All zeros asks for the defaults. */
typedef struct verify_options {
    bool dtz; /* test the DTZ under `rule`, and not the DTM */
    mntb_rule rule;
    int threads;       /* 0: one for each processor */
    uint64_t memory;   /* bytes for all the threads, unless one alone needs more; 0: no limit */
    bool sample;       /* test every checksum but only some positions, which proves nothing */
    bool every_square; /* test KRvK square by square and with no symmetry */
    mntb_progress progress; /* called on the caller's thread */
} verify_options;

/* A position whose stored value does not follow from its successors' values. */
typedef struct verify_fault {
    mntb_piece men[MNTB_MAX_MEN]; /* White's king, Black's king, and the others */
    int count, side_to_move;
    int32_t stored, derived; /* as in a slice: plies, or DTZ codes */
    int advance;             /* how far the pawns have come */
} verify_fault;

typedef struct verify_report {
    uint64_t positions; /* the legal positions covered, with either side to move */
    uint64_t faults;
    /* The first fault, if there is one. A wrong value upsets its neighbours' tests
     * too, but unless the run sampled, this position's own value is wrong. */
    verify_fault first;
} verify_report;

#endif
