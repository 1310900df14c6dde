/* Tables on demand: from a file if there is one, and otherwise solved in memory.
 *
 * A solved table goes into the caller's tablebase, which keeps it until it is closed. So a front
 * end asks its question, and on MNTB_MISSING_TABLE calls one of these and asks again. */
#ifndef MNTB_GENERATE_ON_DEMAND_H
#define MNTB_GENERATE_ON_DEMAND_H

#include "generate/plan.h"

/* The one limit on what is solved unasked: KRvK on boards of so many squares, and any other table
 * that is estimated to take no longer than those, and so much memory for each of the squares. */
enum {
    ON_DEMAND_SQUARES = 1600,
    ON_DEMAND_BYTES_PER_SQUARE = 128 << 10,
    ON_DEMAND_NOTHING = -1
};

/* All zeros, or NULL, asks for the defaults. */
typedef struct on_demand_options {
    int32_t max_squares;    /* 0: ON_DEMAND_SQUARES */
    int threads;            /* 0: one for each processor */
    mntb_progress progress; /* over all the tables of a call; its stage is a table's name */
    const char *rules; /* for messages, the options that chose the variant: "--variant grand" */
} on_demand_options;

/* Makes sure that the tablebase answers the ending, and all that it leads to. If a missing table is
 * past the limit, nothing is solved, and MNTB_MISSING_TABLE names the command that makes it. A
 * damaged table is an error. Threads may call this at once. */
mntb_status on_demand_solve(mntb_tablebase *tablebase, const mntb_ending *ending,
                            const on_demand_options *options, mntb_error *error);

/* The same for the ending of a legal position. */
mntb_status on_demand_solve_for(mntb_tablebase *tablebase, const mntb_position *position,
                                const on_demand_options *options, mntb_error *error);

/* Of a position with one king a side, and at most MNTB_MAX_MEN men. */
static inline mntb_ending on_demand_ending_of(const mntb_position *position)
{
    const mntb_variant *variant = mntb_variant_of(position);
    mntb_material men = mntb_material_of(position->pieces, position->piece_count, variant, NULL);
    return mntb_make_ending(position->board, men, variant);
}

/* Whether a missing table is small enough to solve. `max_squares` is as in the options. */
bool on_demand_is_within_limit(const mntb_ending *ending, int32_t max_squares);

/* ---- The steps of solving, for a caller that must know the cost first ---- */

typedef struct on_demand_plan {
    batch_plan tables; /* all that the ending needs; the open tasks are the missing ones */
    size_t missing;
    uint64_t disk;        /* the estimated size of them all */
    mntb_cost cost;       /* of the missing ones. The memory is the peak, with the tables made */
    uint64_t block_bytes; /* the part of that memory which is the tablebase's cache */
    uint64_t solved_bytes;
} on_demand_plan;

/* Fails as on_demand_solve does. The caller frees `tables`, even after a failure. */
mntb_status on_demand_make_plan(mntb_tablebase *tablebase, const mntb_ending *ending,
                                const on_demand_options *options, on_demand_plan *plan,
                                mntb_error *error);

/* Counts `solved_bytes` as it goes. */
mntb_status on_demand_follow_plan(mntb_tablebase *tablebase, on_demand_plan *plan,
                                  const on_demand_options *options, mntb_error *error);

typedef struct on_demand_command {
    char text[832];
} on_demand_command;

/* "mntb generate 10x10 --material KQvKR". `rules` is as in the options. */
on_demand_command on_demand_command_for(const mntb_ending *ending, const char *rules);

#endif
