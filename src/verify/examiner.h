/* One thread's share of the work: it reads slices, derives them again and compares. */
#ifndef MNTB_VERIFY_EXAMINER_H
#define MNTB_VERIFY_EXAMINER_H

#include "census.h"
#include "verify.h"

enum {
    PATCH_MAX_FILES = 32
};

/* One square of Black's king with a rectangle of White's, which may overhang the board. */
typedef struct patch {
    mntb_square black_king, corner;
    int files, ranks;
} patch;

typedef struct examiner {
    mntb_tablebase *tablebase;
    mntb_board board;
    /* Black-to-move slices for three ranks of the patch and its border, so that each is read once
     * although nine pairs need it. */
    int32_t *window;
    int window_files;
    int32_t *stored, *derived; /* one slice each */
    int32_t *replies;          /* a White-to-move slice for each step of Black's king */
    census counts;
    verify_report found;
} examiner;

/* Free it even after a failure. */
bool verify_examiner_start(examiner *self, mntb_tablebase *tablebase, mntb_board board,
                           int32_t histogram_length);
void verify_examiner_free(examiner *self);

/* Faults are noted in `found`; only a failure to read is an error. */
mntb_status verify_examine(examiner *self, patch where, mntb_error *error);

/* Adds `part`'s faults to `total`'s. The result does not depend on the order. */
void verify_add_faults(verify_report *total, const verify_report *part);

#endif
