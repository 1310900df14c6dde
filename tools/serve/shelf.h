/* The boards that the server has open. Each has a tablebase of its own, so that the one used
 * least recently can be closed to make room. Missing tables are solved in the background. Any
 * thread may borrow and return. */
#ifndef MNTB_SERVE_SHELF_H
#define MNTB_SERVE_SHELF_H

#include <mntb/mntb.h>
#include <stdbool.h>

typedef struct shelf_options {
    const char *search_path;
    int max_squares; /* of a board solved on demand */
    uint64_t memory; /* for all solves, solved tables and caches together */
} shelf_options;

typedef struct shelf shelf;

typedef struct shelf_loan {
    mntb_tablebase *tablebase; /* NULL unless the borrowing succeeded */
    struct shelf_entry *entry;
    bool solving; /* it failed only because the solve is still going on */
    double progress;
} shelf_loan;

/* NULL if memory is short. */
shelf *shelf_open(const shelf_options *options);

/* Waits up to `patience` seconds for a solve. Fails with MNTB_MISSING_TABLE for a board past the
 * limits, MNTB_OUT_OF_MEMORY when there is no room just now, and MNTB_INTERRUPTED when the solve
 * has not finished. */
mntb_status shelf_borrow(shelf *self, mntb_board board, double patience, shelf_loan *loan,
                         mntb_error *error);

/* Accepts a loan that failed, or one of zeros. */
void shelf_return(shelf *self, shelf_loan *loan);

/* Cancels the solves, waits until they have ended, and lets no more begin. */
void shelf_stop(shelf *self);

/* The shelf must be stopped, and all loans returned. */
void shelf_close(shelf *self);

#endif
