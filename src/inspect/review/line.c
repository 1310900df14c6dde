#include "inspect/review/line.h"

#include "base/error.h"
#include "inspect/review/judge.h"

#include <stdlib.h>

enum {
    USUAL_PLIES = 4096 /* a longer line is found twice */
};

mntb_status find_best_line(mntb_tablebase *tablebase, const mntb_position *start, best_line *line,
                           mntb_error *error)
{
    for (size_t capacity = USUAL_PLIES;; capacity = line->count) {
        if (!(line->moves = mntb_buffer_reserve(&line->memory, capacity * sizeof *line->moves)))
            return mntb_no_memory(error, "the line");
        mntb_status status =
            mntb_best_line(tablebase, start, line->moves, capacity, &line->count, error);
        if (status != MNTB_OK)
            line->count = 0;
        if (line->count <= capacity)
            return status;
    }
}

mntb_status mark_only_moves(mntb_tablebase *tablebase, const mntb_position *start, best_line *line,
                            mntb_error *error)
{
    free(line->marks);
    if (!(line->marks = calloc(line->count + 1, sizeof *line->marks)))
        return mntb_no_memory(error, "the line");
    mntb_position position = *start;
    for (size_t i = 0; i < line->count; i++) {
        bool is_only;
        mntb_status status = has_only_line(tablebase, &position, 1, &is_only, error);
        if (status != MNTB_OK && !lacks_table(status))
            return status;
        line->marks[i].glyph = is_only ? MNTB_GOOD_MOVE : 0;
        mntb_make_move(&position, line->moves[i]);
    }
    return MNTB_OK;
}

void free_best_line(best_line *line)
{
    free(line->marks);
    mntb_buffer_free(&line->memory);
}
