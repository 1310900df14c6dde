/* Runs the open tasks of a batch on this machine, in one pool of threads. Each table is an OpenMP
 * task, and when it ends it starts those that the scheduler then allows. A thread without a table
 * joins the loops of the others, so nothing waits but for a table that it needs, or for memory. */
#include "base/system/resources.h"
#include "generate/batch.h"
#include "generate/in_memory.h"
#include "generate/make.h"
#include "solve/tasks/tasks.h"

#include <inttypes.h>

enum {
    WORTH_TRIMMING_BYTES = 32 << 20
};

mntb_status batch_do(batch *self, task_order order, task_report *report, mntb_error *error)
{
    const plan_task *task = &self->plan.tasks[order.grant.task];
    mntb_solve_options options = {.threads = order.grant.threads, .progress = order.progress};
    mntb_status status;
    if (self->request.goal == BATCH_FILES) {
        options.memory = order.grant.memory;
        options.spill_folder = self->folder.path;
        table_order table = {.folder = &self->folder,
                             .team = order.team,
                             .force = self->request.force && task->asked,
                             .wait = order.grant.wait,
                             .checkpoint_seconds = self->request.checkpoint_seconds,
                             .note = batch_note,
                             .context = self};
        status = make_table(&table, &task->ending, &options, report, error);
    } else {
        status = in_memory_do(self, order.grant.task, options, report, error);
    }
    /* Otherwise the heap keeps what this table has freed, on top of the next one's memory. */
    if (order.grant.memory >= WORTH_TRIMMING_BYTES)
        system_trim_heap();
    return status;
}

static void trace_table(const batch *self, size_t number, task_strand *strand, trace_time start)
{
    const batch_plan *plan = &self->plan;
    const plan_task *task = &plan->tasks[number];
    mntb_buffer needs = {0};
    for (size_t i = task->first_need; i < task->needs_end; i++)
        mntb_buffer_format(&needs, "%s\"%s\"", needs.size ? "," : "",
                           plan_task_name(plan, plan->needs[i]).text);
    trace_event(strand->trace, "table", plan_task_name(plan, number).text, start,
                "\"id\":%" PRIu64 ",\"needs\":[%s],\"chain\":%.0f,\"most_threads\":%d", strand->id,
                needs.size && !needs.failed ? (const char *)needs.bytes : "",
                1e6 * task->chain_seconds, mntb_solve_threads(&task->ending, TASK_MAX_SLOTS));
    mntb_buffer_free(&needs);
}

static void run_task(batch *self, task_grant grant)
{
    task_meter meter = {self, grant.task, 0};
    if (!batch_is_ready(self, grant.task))
        return;
    task_report report = {0};
    task_trace *trace = self->request.trace;
    task_strand strand = {trace, trace ? trace_new_id(trace) : 0};
    trace_time start = trace ? trace_now() : (trace_time){0};
    tasks_follow(trace ? &strand : NULL);
    mntb_error error = {MNTB_INTERRUPTED, ""};
    mntb_status status = MNTB_INTERRUPTED;
    if (batch_meter_go_on(&meter, NULL, 0))
        status = batch_do(self, (task_order){grant, {batch_meter_go_on, &meter}, team_of_one()},
                          &report, &error);
    tasks_follow(NULL);
    if (trace)
        trace_table(self, grant.task, &strand, start);
    batch_record(self, grant.task, report, status == MNTB_OK ? NULL : &error);
    batch_meter_end(&meter);
}

/* Tells the scheduler of the task that has ended, unless that is NULL, and takes the next. */
static bool take_task(batch *self, scheduler *queue, const task_grant *ended, task_grant *grant)
{
    pthread_mutex_lock(&self->lock);
    if (ended)
        schedule_end(queue, ended);
    bool taken = !self->stopped && schedule_start(queue, grant);
    pthread_mutex_unlock(&self->lock);
    return taken;
}

static void start_tasks(batch *self, scheduler *queue, const task_grant *ended)
{
    for (task_grant grant; take_task(self, queue, ended, &grant); ended = NULL) {
#pragma omp task firstprivate(self, queue, grant)
        {
            run_task(self, grant);
            start_tasks(self, queue, &grant);
        }
    }
}

static int useful_threads(const batch_plan *plan)
{
    int threads = 0;
    for (size_t task = 0; task < plan->count && threads < plan->limits.threads; task++)
        threads += task_is_open(&plan->tasks[task]) ? plan->tasks[task].most_threads : 0;
    return threads < plan->limits.threads ? threads : plan->limits.threads;
}

void batch_run(batch *self)
{
    scheduler queue = {.plan = &self->plan};
    int threads = useful_threads(&self->plan);
    in_memory_size_cache(self);
    if (threads > 1) {
#pragma omp parallel num_threads(threads)
#pragma omp master
        start_tasks(self, &queue, NULL);
        return;
    }
    /* OpenMP allocates even for a team of one, and ends the process if it cannot. */
    task_grant grant;
    for (const task_grant *ended = NULL; take_task(self, &queue, ended, &grant); ended = &grant)
        run_task(self, grant);
}
