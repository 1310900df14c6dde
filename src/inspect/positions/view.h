/* A table as it was asked for: White is the side named first, and the board lies as it was named.
 */
#ifndef MNTB_POSITIONS_VIEW_H
#define MNTB_POSITIONS_VIEW_H

#include "generate/on_demand.h"

typedef struct table_view {
    mntb_tablebase *tablebase;
    mntb_ending ending;
    uint64_t legal[2], drawn[2]; /* by side to move */
    mntb_wins wins[2];           /* by the winner's colour */
    int32_t lengths[2];          /* of their arrays, less the zeros at the end */
    int fastest_man;             /* to lift in a slice */
    int slowest_man;             /* the king whose square changes least often in the file */
    bool is_krk;
} table_view;

/* Tests the checksums of a table in the search path, or solves a small missing one. Close the view
 * even after a failure. */
mntb_status view_open(table_view *view, const char *search_path, const mntb_ending *ending,
                      const on_demand_options *solving, mntb_error *error);
void view_close(table_view *view);

/* The men in the order of the material, on a1. */
mntb_position view_position(const table_view *view, int side_to_move);

/* Of a side that has a win. */
mntb_position view_longest_win(const table_view *view, int winner);

/* The number of positions with this value, or with MNTB_SLICE_DRAW. */
uint64_t view_count(const table_view *view, int side_to_move, int32_t plies);

/* The positions that the side to move wins, or loses. */
uint64_t view_decided(const table_view *view, int side_to_move, mntb_outcome outcome);

static inline mntb_outcome outcome_of_plies(int32_t plies)
{
    return plies < 0 ? MNTB_DRAW : plies % 2 ? MNTB_WIN : MNTB_LOSS;
}

#endif
