/* Random placements are tried first. If none passes, the positions are rare enough to search for.
 */
#include "inspect/positions/pick.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/random.h"
#include "inspect/positions/select.h"
#include "inspect/review/judge.h"

enum {
    MOST_TRIES = 20000
};

static mntb_status read_value(const table_view *view, const mntb_position *position, uint8_t side,
                              int32_t *value, mntb_error *error)
{
    mntb_square squares[MNTB_MAX_MEN];
    for (int man = 0; man < position->piece_count; man++)
        squares[man] = position->pieces[man].square;
    return (view->is_dtz ? mntb_probe_dtz_many : mntb_probe_many)(view->tablebase, position,
                                                                  squares, &side, 1, value, error);
}

static mntb_status test_position(const table_view *view, const mntb_position_filter *filter,
                                 const mntb_position *position, bool *passes, mntb_error *error)
{
    uint8_t side = position->side_to_move;
    int32_t value, other_value;
    mntb_status status = read_value(view, position, side, &value, error);
    *passes = !status && filter->sides >> side & 1 && filter_passes(view, filter, side, value);
    if (*passes && filter->zugzwang) {
        status = read_value(view, position, !side, &other_value, error);
        *passes = !status && is_wanted_zugzwang(view, filter, side, value, other_value);
    }
    if (*passes && filter->only_moves)
        status = has_only_line(view->tablebase, position, filter->only_moves, passes, error);
    return status;
}

static int keep(void *kept, const mntb_position *position, int32_t value)
{
    (void)value;
    *(mntb_position *)kept = *position;
    return false;
}

mntb_status pick_position(const table_view *view, mntb_position_filter filter,
                          mntb_progress progress, bool *found, mntb_position *position,
                          mntb_error *error)
{
    mntb_position_filter narrowed = filter;
    narrow_filter(view, &narrowed);
    mntb_board board = view->ending.board;
    uint64_t seed = filter.seed;
    for (int tries = 0; narrowed.sides && tries < MOST_TRIES; tries++) {
        if (!mntb_go_on(progress, "searching", 0))
            return MNTB_FAIL(error, MNTB_INTERRUPTED, "the search was interrupted");
        *position = view_position(view, mntb_random_below(&seed, 2));
        for (int man = 0; man < position->piece_count; man++)
            position->pieces[man].square =
                mntb_square_of(board, mntb_random_below(&seed, mntb_area(board)));
        mntb_status status = test_position(view, &narrowed, position, found, error);
        if (status != MNTB_OK || *found)
            return status;
    }
    filter.sample = 1;
    filter.classes = false;
    position->piece_count = 0;
    mntb_status status =
        select_positions(view, filter, (mntb_position_sink){keep, position}, progress, error);
    *found = position->piece_count > 0;
    return status;
}
