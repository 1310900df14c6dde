/* A review verifies table files, each after the smaller tables that it rests on. A table of release
 * 1.1.0 that the library refuses as unproven is brought up to date once it has been proved. */
#ifndef MNTB_CATALOGUE_REVIEW_H
#define MNTB_CATALOGUE_REVIEW_H

#include "chess/ending.h"
#include "verify/verify.h"

typedef enum review_depth {
    REVIEW_POSITIONS, /* as the options of verify_ending say */
    REVIEW_CHECKSUMS, /* of the tables named, and not their smaller ones */
    REVIEW_HEADERS    /* a dry run */
} review_depth;

typedef struct review_verdict {
    const char *path; /* NULL if the table was looked up by its ending */
    mntb_board board; /* zeros if a file is too damaged to tell */
    mntb_material_letters material;
    mntb_count_rule rule; /* of a DTZ table */
    uint64_t positions, bytes;
    const mntb_position *wrong; /* a legal position whose value is wrong, or NULL */
    /* MNTB_CORRUPT_FILE if this very table is damaged, wrong or misnamed. A table whose smaller one
     * fails is not tested, and has MNTB_MISSING_TABLE. */
    mntb_error error;
    bool misnamed; /* the file holds another table than its name says */
    /* For an unproven table that passed: where it now is, or why it could not be written. */
    mntb_error upgrade;
} review_verdict;

/* Start from zeros and the settings, and call review_free at the end. */
typedef struct review {
    const char *search_path;
    review_depth depth;
    bool alone; /* smaller tables get no verdict: they are trusted if their checksums hold */
    verify_options options; /* half of `memory` is for the cache; 0: half of the machine's */
    void (*tell)(void *context, const review_verdict *verdict);
    void *context;
    mntb_buffer ledger;   /* the verdicts so far */
    mntb_buffer replaced; /* paths of files that have been brought up to date, each with a NUL */
} review;

/* Each of these tells a verdict for every table that it tests, smaller ones first, and returns the
 * status of the table named. No file is tested twice for being a smaller table. */

/* The ending may be given either way round. With a rule, its DTZ table is tested. */
mntb_status review_ending(review *self, const mntb_ending *ending);

/* Smaller tables are looked for beside the file, and then in the search path. */
mntb_status review_file(review *self, const char *path);

/* Whether the search path has a file for the ending. */
bool review_finds(const review *self, const mntb_ending *ending);

/* Also removes the files that have been replaced. */
void review_free(review *self);

#endif
