#include "theory/prove/width/find.h"

#include "base/error.h"
#include "theory/prove/width/write.h"

#include <mntb/generate.h>

enum {
    FIRST_REACH = 2,
    LAST_REACH = 7
};

mntb_status prove_check_width(int files, mntb_error *error)
{
    if (files < PROVE_MIN_FILES)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "White cannot force mate on a board of width %d, so there is no bound",
                         files);
    if (files > PROVE_MAX_FILES)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "width %d is out of reach: the search takes widths %d to %d", files,
                         PROVE_MIN_FILES, PROVE_MAX_FILES);
    return MNTB_OK;
}

mntb_status prove_gather(int files, prove_data *data, mntb_error *error)
{
    mntb_status status = prove_check_width(files, error);
    *data = (prove_data){.files = files};
    for (int ranks = PROVE_MIN_RANKS; status == MNTB_OK && ranks <= PROVE_SOLVED_RANKS; ranks++) {
        int32_t plies = 0;
        mntb_position longest;
        status = mntb_find_longest(&(mntb_table_id){NULL, {files, ranks}, "KRvK"},
                                   &(mntb_generate_options){.threads = 1}, &plies, &longest, error);
        int moves = data->longest[ranks] = (plies + 1) / 2;
        if (ranks == PROVE_MIN_RANKS || moves != ranks + data->guess.offset)
            data->guess = (prove_line){moves - ranks, ranks};
    }
    return status;
}

/* The gaps to the ends matter longest: White's king, in the middle of a short board, has to choose
 * between them. */
static prove_shape shape_of(int files, int reach)
{
    int least = 2 * reach + 1;
    return (prove_shape){files, prove_max(least, 4 * reach - 5), least, reach};
}

static bool is_better(prove_line a, prove_line b)
{
    return a.offset != b.offset ? a.offset < b.offset : a.from < b.from;
}

static void swap_tables(prove_table *a, prove_table *b)
{
    prove_table kept = *a;
    *a = *b;
    *b = kept;
}

static mntb_status improve_upper(prove_shape shape, mntb_progress progress, prove_argument *best,
                                 mntb_error *error)
{
    prove_table chase = {0}, opening = {0};
    prove_line line;
    mntb_status status = prove_iterate(BOUND_CHASE, shape, NULL, progress, &chase, error);
    if (status == MNTB_OK)
        status = prove_iterate(BOUND_OPENING, shape, &chase, progress, &opening, error);
    if (status == MNTB_OK && !prove_survey_upper(&chase, &opening, &line))
        status = mntb_no_memory(error, "the search for a proof");
    if (status == MNTB_OK && is_better(line, best->line)) {
        best->line = line;
        swap_tables(&best->chase, &chase);
        swap_tables(&best->opening, &opening);
    }
    prove_table_free(&chase);
    prove_table_free(&opening);
    return status;
}

static mntb_status improve_lower(prove_shape shape, mntb_progress progress, prove_argument *best,
                                 int *sharp_from, mntb_error *error)
{
    prove_table defence = {0};
    int from = 0;
    mntb_status status = prove_iterate(BOUND_DEFENCE, shape, NULL, progress, &defence, error);
    if (status == MNTB_OK && !prove_survey_lower(&defence, best->line.offset, &from))
        status = mntb_no_memory(error, "the search for a proof");
    if (from && (!*sharp_from || from < *sharp_from)) {
        *sharp_from = from;
        swap_tables(&best->defence, &defence);
    }
    prove_table_free(&defence);
    return status;
}

static mntb_status search(const prove_data *data, mntb_progress progress, prove_argument *best,
                          mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int reach = FIRST_REACH; reach <= LAST_REACH; reach++)
        if (status == MNTB_OK && is_better(data->guess, best->line))
            status = improve_upper(shape_of(data->files, reach), progress, best, error);
    if (best->line.offset > data->guess.offset)
        return status;
    int sharp_from = 0, wanted = prove_max(best->line.from, data->guess.from);
    for (int reach = FIRST_REACH; reach <= LAST_REACH; reach++)
        if (status == MNTB_OK && (!sharp_from || sharp_from > wanted))
            status =
                improve_lower(shape_of(data->files, reach), progress, best, &sharp_from, error);
    best->line.from = prove_max(best->line.from, sharp_from);
    return status;
}

mntb_status prove_find(const prove_data *data, mntb_progress progress, mntb_buffer *certificate,
                       mntb_error *error)
{
    prove_argument best = {.line = {VALUE_NEVER, 0}};
    mntb_status status = search(data, progress, &best, error);
    if (status == MNTB_INTERRUPTED)
        status = MNTB_OK;
    if (status == MNTB_OK && best.chase.rows)
        status = prove_write(&best, certificate, error);
    prove_table_free(&best.chase);
    prove_table_free(&best.opening);
    prove_table_free(&best.defence);
    return status;
}
