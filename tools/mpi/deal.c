/* The leader makes tables like any other rank, and answers the others between its own steps. */
#include "modes.h"

#include "generate/stop.h"

#include <time.h>

enum {
    REPORT_TAG = 2,
    ORDER_TAG = 3
};
static const size_t NO_TASK = SIZE_MAX;
static const mntb_team ALONE = {.size = 1};

typedef struct work_order {
    size_t task;
    bool waits;
} work_order;

/* It also asks for the next order. A rank's first has no task. */
typedef struct work_report {
    size_t task;
    table_report table;
    mntb_error error;
} work_report;

static work_report work(generation *run, work_order order, solve_options options)
{
    work_report report = {.task = order.task};
    options.threads = batch_threads_alone(&run->plan, order.task);
    run->waits = order.waits;
    report.error.status = folder_create(&run->folder, &report.error); /* its disk may be its own */
    if (report.error.status == MNTB_OK)
        report.error.status = generation_make(run, order.task, &ALONE, &options, &report.error);
    report.table = run->reports[order.task];
    return report;
}

static bool not_stopped(void *context, double fraction)
{
    (void)context, (void)fraction;
    return !stop_signal();
}

static void take_orders(generation *run)
{
    for (work_report report = {.task = NO_TASK};;) {
        work_order order;
        MPI_Request request;
        MPI_Irecv(&order, sizeof order, MPI_BYTE, TEAM_LEADER, ORDER_TAG, MPI_COMM_WORLD, &request);
        MPI_Send(&report, sizeof report, MPI_BYTE, TEAM_LEADER, REPORT_TAG, MPI_COMM_WORLD);
        world_doze(request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        if (order.task == NO_TASK)
            return;
        report = work(run, order, (solve_options){.progress = not_stopped});
    }
}

typedef struct dealer {
    generation *run;
    int working; /* other ranks that have not been sent home */
    size_t next;
    bool stopped;
    double done_seconds, total_seconds, own_seconds;
} dealer;

/* Goes through the tasks once, and then again for those that another run was making. */
static work_order next_order(dealer *self)
{
    generation *run = self->run;
    size_t count = run->plan.count;
    while (!self->stopped && !stop_signal() && self->next < count) {
        size_t task = self->next++;
        if (!run->plan.tasks[task].settled)
            return (work_order){task, false};
    }
    for (size_t task = 0; !self->stopped && !stop_signal() && task < count; task++)
        if (run->reports[task].result == TABLE_BUSY && run->plan.tasks[task].settled) {
            run->plan.tasks[task].settled = false;
            return (work_order){task, true};
        }
    return (work_order){NO_TASK, false};
}

static void take_report(dealer *self, const work_report *report)
{
    if (report->task == NO_TASK)
        return;
    self->run->reports[report->task] = report->table;
    generation_record(self->run, report->task, report->error.status ? &report->error : NULL);
    self->stopped |= report->error.status == MNTB_INTERRUPTED;
    if (report->table.result != TABLE_BUSY)
        self->done_seconds += self->run->plan.tasks[report->task].cost.seconds;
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
    take_report(self, &report);
    work_order order = next_order(self);
    self->working -= order.task == NO_TASK;
    MPI_Send(&order, sizeof order, MPI_BYTE, status.MPI_SOURCE, ORDER_TAG, MPI_COMM_WORLD);
    return true;
}

static bool answer_all(void *context, double own_fraction)
{
    dealer *self = context;
    while (answer_one(self))
        continue;
    double done = self->done_seconds + own_fraction * self->own_seconds;
    return !self->total_seconds || generation_go_on(self->run, done / self->total_seconds);
}

static void give_orders(generation *run, int others)
{
    dealer self = {.run = run, .working = others};
    for (size_t task = 0; task < run->plan.count; task++)
        self.total_seconds +=
            run->plan.tasks[task].settled ? 0 : run->plan.tasks[task].cost.seconds;
    for (work_order order; (order = next_order(&self)).task != NO_TASK;) {
        self.own_seconds = run->plan.tasks[order.task].cost.seconds;
        work_report report =
            work(run, order, (solve_options){.progress = answer_all, .context = &self});
        take_report(&self, &report);
    }
    for (answer_all(&self, 0); self.working; answer_all(&self, 0))
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

void deal_boards(mpi_world *world, generation *run)
{
    if (team_leads(&world->team))
        give_orders(run, world->team.size - 1);
    else
        take_orders(run);
}
