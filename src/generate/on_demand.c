#include "generate/on_demand.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/system/resources.h"
#include "probe/table_id.h"

#include <stdio.h>

static const on_demand_options DEFAULTS = {0};

static mntb_cost cost_of(const mntb_ending *ending, int threads)
{
    return mntb_estimate(ending, (mntb_workload){true, mntb_solve_threads(ending, threads), 1});
}

static mntb_status find_table(mntb_tablebase *tablebase, const mntb_ending *ending,
                              mntb_error *error)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    const mntb_statistics *statistics;
    return mntb_get_table_statistics(tablebase, &id, &statistics, error);
}

/* MNTB_MISSING_TABLE is no failure here, and leaves `error` as it was. */
static mntb_status look_for(mntb_tablebase *tablebase, const mntb_ending *ending, mntb_error *error)
{
    mntb_error failure;
    mntb_status status = find_table(tablebase, ending, &failure);
    if (status != MNTB_OK && status != MNTB_MISSING_TABLE && error)
        *error = failure;
    return status;
}

/* ---- The limit ---- */

static int32_t squares_allowed(int32_t max_squares)
{
    return max_squares == ON_DEMAND_NOTHING ? 0 : max_squares ? max_squares : ON_DEMAND_SQUARES;
}

/* Of KRvK on an oblong board of about so many squares, which costs more than a square one. */
static double seconds_allowed(int32_t squares)
{
    int32_t side = 1;
    while ((side + 1) * (side + 1) <= squares)
        side++;
    mntb_ending krk = mntb_krk_ending((mntb_board){side, side + 1});
    return cost_of(&krk, 1).seconds;
}

bool on_demand_is_within_limit(const mntb_ending *ending, int32_t max_squares)
{
    int32_t squares = squares_allowed(max_squares);
    if (mntb_is_krk(ending))
        return mntb_area(ending->board) <= squares;
    mntb_cost cost = cost_of(ending, 1);
    return cost.memory <= (uint64_t)squares * ON_DEMAND_BYTES_PER_SQUARE &&
           cost.seconds <= seconds_allowed(squares);
}

on_demand_command on_demand_command_for(const mntb_ending *ending, const char *rules)
{
    bool orthodox = !rules || !*rules;
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    mntb_board board = orthodox ? stored.board : ending->board;
    mntb_material_letters material = mntb_spell_material(stored.material, stored.variant);
    bool usual = !strcmp(material.text, "KRvK");
    on_demand_command command;
    snprintf(command.text, sizeof command.text, "mntb generate %dx%d%s%s%s%s", board.files,
             board.ranks, usual ? "" : " --material ", usual ? "" : material.text,
             orthodox ? "" : " ", orthodox ? "" : rules);
    return command;
}

/* The command is that of the ending asked for, which makes the smaller ones too. */
static mntb_status refuse(mntb_tablebase *tablebase, const mntb_ending *asked,
                          const mntb_ending *missing, const on_demand_options *options,
                          mntb_error *error)
{
    mntb_error absent = {0}; /* names the folders that were searched */
    find_table(tablebase, missing, &absent);
    char reason[64] = "it is too large to solve unasked";
    if (mntb_is_krk(missing))
        snprintf(reason, sizeof reason, "only boards of up to %d squares are solved unasked",
                 squares_allowed(options->max_squares));
    return MNTB_FAIL(error, MNTB_MISSING_TABLE, "there is %.240s, and %s: run '%s'", absent.message,
                     reason, on_demand_command_for(asked, options->rules).text);
}

/* ---- Planning ---- */

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* The cache of blocks stays from one solve to the next, and so do the tables made. */
static void add_cost(on_demand_plan *plan, const mntb_ending *ending, mntb_cost next)
{
    mntb_cost *total = &plan->cost;
    uint64_t blocks = mntb_smaller_cache(ending);
    uint64_t peak = larger(total->memory - plan->block_bytes, total->disk + next.memory - blocks);
    plan->block_bytes = larger(plan->block_bytes, blocks);
    total->memory = peak + plan->block_bytes;
    total->seconds += next.seconds;
    total->disk += next.disk;
}

mntb_status on_demand_make_plan(mntb_tablebase *tablebase, const mntb_ending *ending,
                                const on_demand_options *options, on_demand_plan *plan,
                                mntb_error *error)
{
    options = options ? options : &DEFAULTS;
    *plan = (on_demand_plan){0};
    mntb_status status = mntb_check_ending(ending, error);
    if (status == MNTB_OK)
        status = plan_make(&plan->tables, ending, 1, true, (plan_limits){1, UINT64_MAX}, error);
    if (status != MNTB_OK)
        return status;
    const mntb_ending *too_large = NULL;
    for (size_t i = 0; i < plan->tables.count; i++) {
        plan_task *task = &plan->tables.tasks[i];
        status = look_for(tablebase, &task->ending, error);
        if (status != MNTB_OK && status != MNTB_MISSING_TABLE)
            return status;
        mntb_cost cost = cost_of(&task->ending, options->threads);
        plan->disk += cost.disk;
        if (status == MNTB_OK) {
            task->report.result = TASK_KEPT;
            continue;
        }
        plan->missing++;
        add_cost(plan, &task->ending, cost);
        if (!on_demand_is_within_limit(&task->ending, options->max_squares))
            too_large = &task->ending;
    }
    return too_large ? refuse(tablebase, ending, too_large, options, error) : MNTB_OK;
}

/* ---- Solving ---- */

/* One table's part in the progress of all. */
typedef struct share {
    mntb_progress whole;
    mntb_ending_name name;
    double start, size;
} share;

static int report_share(void *context, const char *stage, double fraction)
{
    (void)stage;
    const share *part = context;
    return mntb_go_on(part->whole, part->name.text, part->start + part->size * fraction);
}

/* Another thread may have solved it meanwhile, before or during this solve. */
static mntb_status solve_one(const mntb_ending *ending, const mntb_solve_options *options,
                             uint64_t *bytes, mntb_error *error)
{
    mntb_tablebase *tablebase = options->smaller;
    mntb_status status = look_for(tablebase, ending, error);
    if (status != MNTB_MISSING_TABLE)
        return status;
    mntb_buffer table = {0};
    status = mntb_solve_table(ending, options, &table, error);
    if (status == MNTB_OK && look_for(tablebase, ending, NULL) != MNTB_OK) {
        status = mntb_add_memory(tablebase, table.bytes, table.size, NULL, error);
        *bytes += table.size;
    }
    mntb_buffer_free(&table);
    return status;
}

mntb_status on_demand_follow_plan(mntb_tablebase *tablebase, on_demand_plan *plan,
                                  const on_demand_options *options, mntb_error *error)
{
    if (!plan->missing)
        return MNTB_OK;
    options = options ? options : &DEFAULTS;
    share part = {.whole = options->progress};
    mntb_solve_options solving = {.threads = system_threads(options->threads),
                                  .progress = {report_share, &part},
                                  .smaller = tablebase};
    mntb_status status = MNTB_OK;
    for (size_t i = 0; i < plan->tables.count && status == MNTB_OK; i++) {
        if (!task_is_open(&plan->tables.tasks[i]))
            continue;
        const mntb_ending *ending = &plan->tables.tasks[i].ending;
        part.name = mntb_name_of_ending(ending);
        part.start += part.size;
        part.size = cost_of(ending, options->threads).seconds / plan->cost.seconds;
        status = solve_one(ending, &solving, &plan->solved_bytes, error);
    }
    return status;
}

mntb_status on_demand_solve(mntb_tablebase *tablebase, const mntb_ending *ending,
                            const on_demand_options *options, mntb_error *error)
{
    on_demand_plan plan;
    mntb_status status = on_demand_make_plan(tablebase, ending, options, &plan, error);
    if (status == MNTB_OK)
        status = on_demand_follow_plan(tablebase, &plan, options, error);
    plan_free(&plan.tables);
    return status;
}

mntb_status on_demand_solve_for(mntb_tablebase *tablebase, const mntb_position *position,
                                const on_demand_options *options, mntb_error *error)
{
    if (position->piece_count <= 2)
        return MNTB_OK;
    if (position->piece_count > MNTB_MAX_MEN)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL, "no table has more than %d men",
                         MNTB_MAX_MEN);
    mntb_ending ending = on_demand_ending_of(position);
    return on_demand_solve(tablebase, &ending, options, error);
}
