/* Whole tables on MPI ranks. The leader holds the batch, and gives each rank that reports the next
 * task that is ready. It makes tables too, and answers the others whenever its solver reports
 * progress. */
#include "modes.h"

#include "batch/stop.h"
#include "world.h"

#include <time.h>

enum {
    REPORT_TAG = 2,
    ORDER_TAG = 3
};
/* In place of a task: the batch is over, or else nothing can start until another task ends. */
static const size_t NO_TASK = SIZE_MAX, NOT_YET = SIZE_MAX - 1;
static const struct timespec NAP = {.tv_nsec = 1000000}, LONG_NAP = {.tv_nsec = 20000000};

/* What a rank sends when its task has ended. It also asks for the next task. */
typedef struct work_report {
    task_grant grant; /* its task may be NO_TASK */
    task_report table;
    mntb_error error;
} work_report;

static work_report do_task(batch *work, task_grant asked, mntb_progress progress)
{
    work_report report = {.grant = asked};
    /* The grant is made anew, since this rank may have other processors than the leader. */
    task_order order = {schedule_grant(&work->plan, asked.task), progress, team_of_one()};
    order.grant.wait = asked.wait;
    report.error.status = folder_create(&work->folder, &report.error); /* its disk may be its own */
    if (report.error.status == MNTB_OK)
        report.error.status = batch_do(work, order, &report.table, &report.error);
    return report;
}

int follower_go_on(void *context, const char *stage, double fraction)
{
    (void)context, (void)stage, (void)fraction;
    return !stop_signal();
}

static void take_orders(batch *work)
{
    for (work_report report = {.grant.task = NO_TASK};;) {
        task_grant order;
        MPI_Request request;
        MPI_Irecv(&order, sizeof order, MPI_BYTE, TEAM_LEADER, ORDER_TAG, MPI_COMM_WORLD, &request);
        MPI_Send(&report, sizeof report, MPI_BYTE, TEAM_LEADER, REPORT_TAG, MPI_COMM_WORLD);
        world_doze(request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        if (order.task == NO_TASK)
            return;
        report.grant.task = NO_TASK;
        if (order.task == NOT_YET)
            nanosleep(&LONG_NAP, NULL);
        else
            report = do_task(work, order, (mntb_progress){follower_go_on, NULL});
    }
}

typedef struct dealer {
    batch *work;
    int working; /* other ranks that have not been told that the batch is over */
    scheduler queue;
    task_meter own;
} dealer;

static task_grant next_order(dealer *self)
{
    task_grant grant;
    bool going = !self->work->stopped && !stop_signal();
    while (going && schedule_start(&self->queue, &grant)) {
        if (batch_is_ready(self->work, grant.task))
            return grant;
        schedule_end(&self->queue, &grant);
    }
    return (task_grant){.task = going && self->queue.running ? NOT_YET : NO_TASK};
}

static void take_report(dealer *self, const work_report *report, task_meter *meter)
{
    const mntb_error *failure = report->error.status ? &report->error : NULL;
    batch_record(self->work, report->grant.task, report->table, failure);
    schedule_end(&self->queue, &report->grant);
    batch_meter_end(meter);
}

/* False if no rank is asking. */
static bool answer_one(dealer *self)
{
    int asking;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, REPORT_TAG, MPI_COMM_WORLD, &asking, &status);
    if (!asking)
        return false;
    work_report report;
    MPI_Recv(&report, sizeof report, MPI_BYTE, status.MPI_SOURCE, REPORT_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    if (report.grant.task != NO_TASK)
        take_report(self, &report, &(task_meter){self->work, report.grant.task, 0});
    task_grant order = next_order(self);
    self->working -= order.task == NO_TASK;
    MPI_Send(&order, sizeof order, MPI_BYTE, status.MPI_SOURCE, ORDER_TAG, MPI_COMM_WORLD);
    return true;
}

static int answer_all(void *context, const char *stage, double own_fraction)
{
    dealer *self = context;
    while (answer_one(self))
        continue;
    return batch_meter_go_on(&self->own, stage, own_fraction);
}

static void give_orders(batch *work, int others)
{
    dealer self = {.work = work, .working = others, .queue = {&work->plan, .ranks = others + 1}};
    for (task_grant order; (order = next_order(&self)).task != NO_TASK || self.working;) {
        bool idle = order.task == NO_TASK || order.task == NOT_YET;
        self.own = (task_meter){work, idle ? 0 : order.task, 0};
        if (idle) {
            answer_all(&self, NULL, 0);
            nanosleep(&NAP, NULL);
        } else {
            work_report report = do_task(work, order, (mntb_progress){answer_all, &self});
            take_report(&self, &report, &self.own);
        }
    }
}

void deal_tables(const mntb_team *team, batch *work)
{
    if (team_leads(team))
        give_orders(work, team->size - 1);
    else
        take_orders(work);
}
