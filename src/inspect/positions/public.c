/* The call of <mntb/positions.h>. */
#include "base/error.h"
#include "inspect/positions/select.h"
#include "probe/table_id.h"

mntb_status mntb_list_positions(mntb_tablebase *tablebase, const mntb_table_id *table,
                                const mntb_position_filter *filter,
                                const mntb_generate_options *options, mntb_position_sink sink,
                                mntb_error *error)
{
    if (!tablebase || !table || !filter || !sink.take)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "listing positions needs a tablebase, a table, a filter and a sink");
    if (filter->only_moves < 0 || filter->only_moves > MNTB_MAX_ONLY_MOVES)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "a line of only moves has at most %d",
                         MNTB_MAX_ONLY_MOVES);
    mntb_generate_options given = options ? *options : (mntb_generate_options){0};
    mntb_ending ending = {0};
    table_view view;
    mntb_status status = mntb_ending_of_id(table, &ending, error);
    if (status == MNTB_OK)
        status =
            view_attach(&view, tablebase, &ending, given.metric == MNTB_DTZ, given.rule, error);
    return status ? status : select_positions(&view, *filter, sink, given.progress, error);
}
