/* Solving on demand: a batch in memory, which is refused unless all its missing tables are small.
 *
 * The solved tables go into the caller's tablebase. Programs call mntb_solve_on_demand; these are
 * its steps, for the cache of a server, which must reserve the memory before a solve starts. */
#ifndef MNTB_GENERATE_ON_DEMAND_H
#define MNTB_GENERATE_ON_DEMAND_H

#include "generate/batch.h"
#include "generate/endings.h"

/* A table is small if it is KRvK on a board of up to `max_squares`, or is estimated to take no
 * longer than that, and at most so much memory for each of those squares. */
enum {
    ON_DEMAND_SQUARES = 1600,
    ON_DEMAND_BYTES_PER_SQUARE = 128 << 10,
    ON_DEMAND_NOTHING = -1,
    ON_DEMAND_TABLE_OVERHEAD = 16 << 10 /* the memory of an open table, besides its bytes */
};

/* `max_squares` is as in mntb_generate_options. */
bool on_demand_is_within_limit(const mntb_ending *ending, int32_t max_squares);

/* Plans the missing tables of as many of the wanted endings as are small enough, and solves
 * nothing. If it leaves one out, `refusal` gets MNTB_MISSING_TABLE and the message; otherwise its
 * status is MNTB_OK. `wanted` keeps those that the batch provides. Free the batch whatever happens.
 */
mntb_status on_demand_plan(batch *work, mntb_tablebase *tablebase, metric_endings *wanted,
                           const mntb_generate_options *options, mntb_error *refusal,
                           mntb_error *error);

/* The DTM ending of a position that has one king a side, and at most MNTB_MAX_MEN men. */
static inline mntb_ending on_demand_ending_of(const mntb_position *position)
{
    const mntb_variant *variant = mntb_variant_of(position);
    mntb_material men = mntb_material_of(position->pieces, position->piece_count, variant, NULL);
    return mntb_make_ending(position->board, men, variant);
}

typedef struct on_demand_command {
    char text[832];
} on_demand_command;

/* "mntb generate 10x10 --material KQvKR". `options` is as `command_options`. */
on_demand_command on_demand_command_for(const mntb_ending *ending, const char *options);

#endif
