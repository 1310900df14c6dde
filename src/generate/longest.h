/* The longest win of the side named first, with that side to move: read from the tables on the
 * search path, or else solved in memory. Nothing is written. */
#ifndef MNTB_GENERATE_LONGEST_H
#define MNTB_GENERATE_LONGEST_H

#include "generate/batch.h"

enum {
    /* Of processor time, so that the choice between solving and a theorem does not depend on the
     * number of threads. */
    LONGEST_MOST_SECONDS = 3600
};

typedef struct longest_request {
    batch_request batch; /* its goal is BATCH_LONGEST */
    bool dtz;            /* measure the distance to zeroing under `rule`, not to mate */
    mntb_rule rule;
    /* KRvK without a table is left to a theorem if it is past the limits on tables or on memory, or
     * would take over LONGEST_MOST_SECONDS. Only for distances to mate. */
    bool theorems;
} longest_request;

typedef enum longest_source {
    LONGEST_FAILED,
    LONGEST_SOLVED, /* now, or when its table was made */
    LONGEST_LEFT_TO_THEOREM
} longest_source;

typedef struct longest_result {
    mntb_ending ending; /* as it was asked for */
    longest_source source;
    mntb_longest_win win;    /* in plies. For the DTZ, of the wins that hold under the rule... */
    mntb_longest_win cursed; /* ...and of those that do not */
} longest_result;

/* Plans and surveys the work for some DTM endings. Free the batch even if this fails. */
mntb_status longest_begin(batch *work, const longest_request *request, const mntb_ending *endings,
                          size_t count, longest_result *results, mntb_error *error);

/* Runs the batch, and fills in the results. One ending's failure stops no other, and the first
 * is returned. */
mntb_status longest_finish(batch *work, const longest_request *request, longest_result *results,
                           size_t count, mntb_error *error);

#endif
