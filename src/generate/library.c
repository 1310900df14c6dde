/* The calls of <mntb/generate.h>. */
#include <mntb/generate.h>

#include "base/error.h"
#include "generate/batch.h"
#include "generate/endings.h"
#include "generate/on_demand.h"
#include "probe/table_id.h"

static mntb_status missing(const char *argument, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%s is NULL", argument);
}

static mntb_status read_options(const mntb_generate_options *options, batch_request *request,
                                mntb_error *error)
{
    mntb_generate_options given = options ? *options : (mntb_generate_options){0};
    *request = (batch_request){.folder = given.folder,
                               .limits = {given.threads, given.memory},
                               .force = given.force,
                               .progress = given.progress};
    if (given.threads < 0)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the number of threads is negative");
    return MNTB_OK;
}

static mntb_status read_table_id(const mntb_table_id *table, mntb_ending *ending, mntb_error *error)
{
    return table ? mntb_ending_of_id(table, ending, error) : missing("the table", error);
}

/* Free the batch even if this fails. */
static mntb_status run(batch *work, const batch_request *request, const mntb_ending *endings,
                       size_t count, mntb_error *error)
{
    mntb_status status = batch_begin(work, request, endings, count, error);
    if (status != MNTB_OK)
        return status;
    batch_survey(work);
    batch_prepare(work);
    batch_run(work);
    return batch_finish(work, error);
}

static mntb_status add_files(mntb_tablebase *tablebase, const batch *work, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (size_t task = 0; task < work->plan.count && status == MNTB_OK; task++) {
        table_files files;
        folder_name_files(&work->folder, &work->plan.tasks[task].ending, &files);
        status = mntb_add_file(tablebase, files.table, NULL, error);
    }
    return status;
}

static mntb_status generate(mntb_tablebase *tablebase, const mntb_ending *endings, size_t count,
                            const mntb_generate_options *options, mntb_error *error)
{
    batch_request request;
    mntb_status status = read_options(options, &request, error);
    if (status != MNTB_OK)
        return status;
    if (!request.folder && !tablebase)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the tables need a folder or a tablebase");
    request.goal = request.folder ? BATCH_FILES : BATCH_MEMORY;
    request.tablebase = request.folder ? NULL : tablebase;
    batch work;
    status = run(&work, &request, endings, count, error);
    if (status == MNTB_OK && request.folder && tablebase)
        status = add_files(tablebase, &work, error);
    batch_free(&work);
    return status;
}

mntb_status mntb_generate(mntb_tablebase *tablebase, const mntb_table_id *table,
                          const mntb_generate_options *options, mntb_error *error)
{
    mntb_ending ending;
    mntb_status status = read_table_id(table, &ending, error);
    return status == MNTB_OK ? generate(tablebase, &ending, 1, options, error) : status;
}

mntb_status mntb_generate_all(mntb_tablebase *tablebase, const mntb_variant *variant,
                              mntb_board board, int men, const mntb_generate_options *options,
                              mntb_error *error)
{
    if (men < 3 || men > MNTB_MAX_MEN)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "a table has from 3 to %d men, not %d",
                         MNTB_MAX_MEN, men);
    ending_choice choice = {variant ? variant : &mntb_orthodox, &board, 1, .men = men};
    ending_list list;
    mntb_status status = endings_list(&choice, &list, error);
    if (status == MNTB_OK)
        status = generate(tablebase, list.endings, list.count, options, error);
    free(list.endings);
    return status;
}

mntb_status mntb_find_longest(const mntb_table_id *table, const mntb_generate_options *options,
                              int32_t *plies, mntb_position *position, mntb_error *error)
{
    if (!plies || !position)
        return missing("the result", error);
    mntb_ending ending;
    batch_request request;
    mntb_status status = read_table_id(table, &ending, error);
    if (status != MNTB_OK || (status = read_options(options, &request, error)) != MNTB_OK)
        return status;
    request.goal = BATCH_LONGEST;
    request.search_path = request.folder;
    batch work;
    mntb_longest_win win;
    status = run(&work, &request, &ending, 1, error);
    if (status == MNTB_OK && batch_longest(&work, &ending, &win)) {
        *plies = win.plies;
        if (win.plies >= 0)
            *position = mntb_win_position(&ending, &win, MNTB_WHITE);
    }
    batch_free(&work);
    return status;
}

static mntb_status read_on_demand(const mntb_tablebase *tablebase,
                                  const mntb_generate_options *options, on_demand_options *demand,
                                  mntb_error *error)
{
    batch_request request;
    mntb_status status = read_options(options, &request, error);
    *demand = (on_demand_options){.threads = request.limits.threads, .progress = request.progress};
    return tablebase ? status : missing("the tablebase", error);
}

mntb_status mntb_solve_on_demand(mntb_tablebase *tablebase, const mntb_table_id *table,
                                 const mntb_generate_options *options, mntb_error *error)
{
    mntb_ending ending;
    on_demand_options demand;
    mntb_status status = read_on_demand(tablebase, options, &demand, error);
    if (status == MNTB_OK)
        status = read_table_id(table, &ending, error);
    return status == MNTB_OK ? on_demand_solve(tablebase, &ending, &demand, error) : status;
}

mntb_status mntb_solve_on_demand_for(mntb_tablebase *tablebase, const mntb_position *position,
                                     const mntb_generate_options *options, mntb_error *error)
{
    on_demand_options demand;
    mntb_status status = read_on_demand(tablebase, options, &demand, error);
    if (status != MNTB_OK)
        return status;
    /* A probe tests the position, and tells whether anything is missing. */
    mntb_value value;
    status = mntb_probe(tablebase, position, &value, NULL);
    if (status != MNTB_OK && status != MNTB_MISSING_TABLE)
        return mntb_probe(tablebase, position, &value, error);
    return on_demand_solve_for(tablebase, position, &demand, error);
}
