#include "generate/on_demand.h"

#include "base/error.h"
#include "generate/in_memory.h"

#include <stdio.h>

static mntb_cost cost_on_one_thread(const mntb_ending *ending)
{
    return mntb_estimate(ending, (mntb_workload){true, 1, 1});
}

static int32_t squares_allowed(int32_t max_squares)
{
    return max_squares < 0 ? 0 : max_squares ? max_squares : ON_DEMAND_SQUARES;
}

/* The time of KRvK on an oblong board of about so many squares, which costs more than a square. */
static double seconds_allowed(int32_t squares)
{
    int32_t side = 1;
    while ((int64_t)(side + 1) * (side + 1) <= squares && side < MNTB_MAX_SIDE - 1)
        side++;
    mntb_ending krk = mntb_krk_ending((mntb_board){side, side + 1});
    return cost_on_one_thread(&krk).seconds;
}

bool on_demand_is_within_limit(const mntb_ending *ending, int32_t max_squares)
{
    int32_t squares = squares_allowed(max_squares);
    if (mntb_is_krk(ending))
        return mntb_area(ending->board) <= squares;
    mntb_cost cost = cost_on_one_thread(ending);
    return cost.memory <= (uint64_t)squares * ON_DEMAND_BYTES_PER_SQUARE &&
           cost.seconds <= seconds_allowed(squares);
}

on_demand_command on_demand_command_for(const mntb_ending *ending, const char *options)
{
    char variant[96] = "", rule[32] = "";
    if (!options && ending->variant->name)
        snprintf(variant, sizeof variant, "--variant %s", ending->variant->name);
    options = options ? options : variant;
    mntb_rule named = endings_rule_of(ending);
    if (named != MNTB_OWN_RULE)
        snprintf(rule, sizeof rule, named < 0 ? " --rule makruk" : " --rule %d", named);
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    mntb_board board = *options ? ending->board : stored.board; /* a variant has one way up */
    mntb_material_letters material = mntb_spell_material(stored.material, stored.variant);
    bool usual = !strcmp(material.text, "KRvK");
    on_demand_command command;
    snprintf(command.text, sizeof command.text, "mntb generate %dx%d%s%s%s%s%s", board.files,
             board.ranks, usual ? "" : " --material ", usual ? "" : material.text, rule,
             *options ? " " : "", options);
    return command;
}

/* ---- Planning ---- */

typedef struct planner {
    batch *work;
    mntb_tablebase *tablebase;
    const mntb_generate_options *options;
    const mntb_ending *asked; /* the ending for which a refusal suggests a command */
} planner;

/* MNTB_MISSING_TABLE if the ending has no table and is too large to solve. */
static mntb_status check_size(const planner *self, const mntb_ending *ending, mntb_error *error)
{
    const mntb_statistics *statistics;
    mntb_error absent; /* names the folders that were searched */
    mntb_status status = in_memory_statistics(self->tablebase, ending, &statistics, &absent);
    if (status != MNTB_MISSING_TABLE ||
        on_demand_is_within_limit(ending, self->options->max_squares))
        return MNTB_OK;
    char reason[64] = "it is too large to solve unasked";
    if (mntb_is_krk(ending))
        snprintf(reason, sizeof reason, "only boards of up to %d squares are solved unasked",
                 squares_allowed(self->options->max_squares));
    return MNTB_FAIL(error, MNTB_MISSING_TABLE, "there is %.240s, and %s: run '%s'", absent.message,
                     reason,
                     on_demand_command_for(self->asked, self->options->command_options).text);
}

/* Puts the batch under the memory limit. MNTB_MISSING_TABLE if it cannot fit even on one thread. */
static mntb_status check_memory(const planner *self, mntb_error *error)
{
    batch *work = self->work;
    batch_plan *plan = &work->plan;
    uint64_t needed = 0, limit = self->options->memory ? self->options->memory : UINT64_MAX;
    plan->held += (work->total - work->settled) * ON_DEMAND_TABLE_OVERHEAD;
    for (size_t task = 0; task < plan->count; task++) {
        uint64_t memory = task_is_open(&plan->tasks[task]) ? plan_task_memory(plan, task, 1) : 0;
        needed = memory > needed ? memory : needed;
    }
    plan->limits.memory = limit;
    if (needed <= limit)
        return MNTB_OK;
    mntb_ending stored = mntb_stored_ending(self->asked, NULL);
    return MNTB_FAIL(error, MNTB_MISSING_TABLE,
                     "there is no table %s, and solving it takes about %.1f MiB: run '%s', or "
                     "raise --memory",
                     mntb_name_of_ending(&stored).text, (double)needed / (1 << 20),
                     on_demand_command_for(self->asked, self->options->command_options).text);
}

/* Plans all of the endings, or fails. Their own sizes are tested first, because that refuses most
 * requests without the cost of a plan. A damaged table is a failure. */
static mntb_status plan_all(const planner *self, const metric_endings *wanted, mntb_error *error)
{
    batch *work = self->work;
    batch_free(work);
    mntb_status status = MNTB_OK;
    for (size_t i = 0; i < wanted->count && status == MNTB_OK; i++)
        status = check_size(self, &wanted->endings[i], error);
    batch_request request = {.goal = BATCH_MEMORY,
                             .tablebase = self->tablebase,
                             .limits = {self->options->threads, UINT64_MAX}};
    if (status == MNTB_OK)
        status = batch_begin(work, &request, wanted->endings, wanted->count, error);
    if (status != MNTB_OK)
        return status;
    batch_survey(work);
    work->request.progress = self->options->progress;
    if (work->failure.status != MNTB_OK)
        return MNTB_FAIL(error, work->failure.status, "%s", work->failure.message);
    for (size_t task = work->plan.count; task-- > 0 && status == MNTB_OK;)
        if (task_is_open(&work->plan.tasks[task]))
            status = check_size(self, &work->plan.tasks[task].ending, error);
    return status == MNTB_OK ? check_memory(self, error) : status;
}

mntb_status on_demand_plan(batch *work, mntb_tablebase *tablebase, metric_endings *wanted,
                           const mntb_generate_options *options, mntb_error *refusal,
                           mntb_error *error)
{
    *work = (batch){0};
    const metric_endings all = *wanted;
    planner self = {work, tablebase, options, &all.endings[all.count - 1]};
    mntb_rescan(tablebase);
    refusal->status = plan_all(&self, wanted, refusal);
    if (refusal->status == MNTB_OK)
        return MNTB_OK;
    if (refusal->status != MNTB_MISSING_TABLE)
        return MNTB_FAIL(error, refusal->status, "%s", refusal->message);

    /* The two metrics together are past the limits. Plan the first that is within them and has
     * something left to solve. */
    metric_endings present = {0};
    for (size_t i = 0; all.count > 1 && i < all.count; i++) {
        *wanted = (metric_endings){{all.endings[i]}, 1};
        mntb_error failure;
        mntb_status status = plan_all(&self, wanted, &failure);
        if (status != MNTB_OK && status != MNTB_MISSING_TABLE)
            return MNTB_FAIL(error, status, "%s", failure.message);
        if (status == MNTB_OK && work->settled < work->total)
            return MNTB_OK;
        if (status == MNTB_OK)
            present = *wanted;
    }
    batch_free(work);
    *wanted = present;
    return MNTB_OK;
}
