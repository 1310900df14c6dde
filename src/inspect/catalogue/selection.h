/* Which tables a review tests, when it is given an ending or a folder. Unless a metric or a rule
 * narrows the choice, that is all the tables that are there. */
#ifndef MNTB_CATALOGUE_SELECTION_H
#define MNTB_CATALOGUE_SELECTION_H

#include "inspect/catalogue/catalogue.h"
#include "inspect/catalogue/review.h"

#include <mntb/generate.h>

/* Start from zeros and the settings, and call selection_free at the end. */
typedef struct selection {
    review *review;
    const mntb_variant *variant;
    int metric;     /* MNTB_DTM, MNTB_DTZ, or 0 for both */
    mntb_rule rule; /* of the DTZ tables */
    bool scanned;
    catalogue present; /* the files of the review's search path */
} selection;

/* Reviews the tables of the material on the board. If it has none, the one missing gets a verdict.
 */
void selection_review_ending(selection *self, mntb_board board, mntb_material material);

/* Whether the file has the metric and the rule. It needs no review. A file that cannot be opened is
 * chosen, so that its fault is reported. */
bool selection_has_file(const selection *self, const char *path);

/* Reviews a folder's files. The result speaks only of the folder: it fails if that cannot be read,
 * or has no table to test. */
mntb_status selection_review_folder(selection *self, const char *folder, mntb_error *error);

void selection_free(selection *self);

#endif
