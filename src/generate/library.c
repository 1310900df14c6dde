/* The calls of <mntb/generate.h>. Each checks its arguments, and runs one batch. */
#include <mntb/generate.h>

#include "base/error.h"
#include "generate/batch.h"
#include "generate/endings.h"
#include "generate/longest.h"
#include "generate/on_demand.h"
#include "probe/table_id.h"

static mntb_status missing(const char *argument, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%s is NULL", argument);
}

/* Puts the defaults in place of NULL. */
static mntb_status check_options(const mntb_generate_options **options, mntb_error *error)
{
    static const mntb_generate_options defaults = {0};
    const mntb_generate_options *given = *options = *options ? *options : &defaults;
    if (given->threads < 0)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the number of threads is negative");
    if (given->metric < MNTB_ALL_METRICS || given->metric > MNTB_DTZ)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%d is no metric", given->metric);
    return MNTB_OK;
}

static batch_request request_for(const mntb_generate_options *options, batch_goal goal)
{
    return (batch_request){.goal = goal,
                           .folder = options->folder,
                           .search_path = options->folder,
                           .limits = {options->threads, options->memory},
                           .force = options->force,
                           .progress = options->progress};
}

static mntb_status read_table_id(const mntb_table_id *table, mntb_ending *ending, mntb_error *error)
{
    return table ? mntb_ending_of_id(table, ending, error) : missing("the table", error);
}

static mntb_status add_files(mntb_tablebase *tablebase, const batch *work, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (size_t task = 0; task < work->plan.count && status == MNTB_OK; task++) {
        table_files files;
        folder_name_files(&work->folder, &work->plan.tasks[task].ending, &files);
        status = mntb_add_table_file(tablebase, files.table.text, NULL, error);
    }
    return status;
}

static mntb_status generate(mntb_tablebase *tablebase, const mntb_ending *endings, size_t count,
                            const mntb_generate_options *options, mntb_error *error)
{
    if (!options->folder && !tablebase)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the tables need a folder or a tablebase");
    batch_request request = request_for(options, options->folder ? BATCH_FILES : BATCH_MEMORY);
    request.tablebase = request.folder ? NULL : tablebase;
    ending_list tables;
    batch work = {0};
    mntb_status status = endings_of_metric_for_all(endings, count, (mntb_metric)options->metric,
                                                   options->rule, &tables, error);
    if (status == MNTB_OK)
        status = batch_begin(&work, &request, tables.endings, tables.count, error);
    free(tables.endings);
    if (status == MNTB_OK) {
        batch_survey(&work);
        batch_prepare(&work);
        batch_run(&work);
        status = batch_finish(&work, error);
    }
    if (status == MNTB_OK && request.folder && tablebase)
        status = add_files(tablebase, &work, error);
    batch_free(&work);
    return status;
}

mntb_status mntb_generate(mntb_tablebase *tablebase, const mntb_table_id *table,
                          const mntb_generate_options *options, mntb_error *error)
{
    mntb_ending ending;
    mntb_status status = check_options(&options, error);
    if (status != MNTB_OK || (status = read_table_id(table, &ending, error)) != MNTB_OK)
        return status;
    return generate(tablebase, &ending, 1, options, error);
}

mntb_status mntb_generate_all(mntb_tablebase *tablebase, const mntb_variant *variant,
                              mntb_board board, int men, const mntb_generate_options *options,
                              mntb_error *error)
{
    if (men < 3 || men > MNTB_MAX_MEN)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "a table has from 3 to %d men, not %d",
                         MNTB_MAX_MEN, men);
    mntb_status status = check_options(&options, error);
    if (status != MNTB_OK)
        return status;
    ending_choice choice = {variant ? variant : &mntb_orthodox, &board, 1, .men = men};
    ending_list list;
    status = endings_list(&choice, &list, error);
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
    mntb_status status = check_options(&options, error);
    if (status != MNTB_OK || (status = read_table_id(table, &ending, error)) != MNTB_OK)
        return status;
    longest_request request = {.batch = request_for(options, BATCH_LONGEST)};
    longest_result result;
    batch work;
    status = longest_begin(&work, &request, &ending, 1, &result, error);
    if (status == MNTB_OK)
        status = longest_finish(&work, &request, &result, 1, error);
    batch_free(&work);
    if (status != MNTB_OK)
        return status;
    *plies = result.win.plies;
    if (result.win.plies >= 0)
        *position = mntb_win_position(&ending, &result.win, MNTB_WHITE);
    return MNTB_OK;
}

static mntb_status solve_on_demand(mntb_tablebase *tablebase, const mntb_ending *ending,
                                   mntb_count_rule rule, const mntb_generate_options *options,
                                   mntb_error *error)
{
    metric_endings wanted = endings_of_metric(ending, (mntb_metric)options->metric, rule);
    batch work;
    mntb_error refusal;
    mntb_status status = on_demand_plan(&work, tablebase, &wanted, options, &refusal, error);
    if (status == MNTB_OK && work.settled < work.total) {
        batch_run(&work);
        status = batch_finish(&work, error);
    }
    batch_free(&work);
    if (status == MNTB_OK && refusal.status != MNTB_OK)
        return MNTB_FAIL(error, refusal.status, "%s", refusal.message);
    return status;
}

mntb_status mntb_solve_on_demand(mntb_tablebase *tablebase, const mntb_table_id *table,
                                 const mntb_generate_options *options, mntb_error *error)
{
    mntb_ending ending;
    mntb_status status =
        tablebase ? check_options(&options, error) : missing("the tablebase", error);
    if (status != MNTB_OK || (status = read_table_id(table, &ending, error)) != MNTB_OK)
        return status;
    mntb_count_rule rule = mntb_resolve_rule(ending.variant, ending.board, options->rule);
    return solve_on_demand(tablebase, &ending, rule, options, error);
}

mntb_status mntb_solve_on_demand_for(mntb_tablebase *tablebase, const mntb_position *position,
                                     const mntb_generate_options *options, mntb_error *error)
{
    mntb_status status = check_options(&options, error);
    if (status != MNTB_OK)
        return status;
    /* A probe tests the arguments and the position. */
    mntb_value value;
    status = mntb_probe(tablebase, position, &value, NULL);
    if (status != MNTB_OK && status != MNTB_MISSING_TABLE)
        return mntb_probe(tablebase, position, &value, error);
    if (position->piece_count <= 2)
        return MNTB_OK;
    if (position->piece_count > MNTB_MAX_MEN)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL, "no table has more than %d men",
                         MNTB_MAX_MEN);
    mntb_ending ending = on_demand_ending_of(position);
    if ((status = mntb_check_ending(&ending, error)) != MNTB_OK)
        return status;
    return solve_on_demand(tablebase, &ending, mntb_rule_of(position), options, error);
}
