/* Each table divided among all MPI ranks, which make the same calls in the same order. */
#include "modes.h"

/* Only the leader knows which tasks are open, and whether the batch has been stopped. */
static void split_table(const mntb_team *team, batch *work, size_t task, bool wait)
{
    bool leads = team_leads(team);
    if (!team_any(team, leads && !work->stopped && batch_is_ready(work, task)))
        return;
    task_meter meter = {work, task, 0};
    task_order order = {schedule_grant(&work->plan, task),
                        {leads ? batch_meter_go_on : follower_go_on, &meter},
                        team};
    order.grant.wait = wait;
    task_report report;
    mntb_error error;
    mntb_status status = batch_do(work, order, &report, &error);
    if (leads) {
        batch_record(work, task, report, status == MNTB_OK ? NULL : &error);
        batch_meter_end(&meter);
    }
}

/* The second pass waits for the tables that other runs were making. */
void split_tables(const mntb_team *team, batch *work)
{
    for (int pass = 0; pass < 2; pass++)
        for (size_t place = 0; place < work->plan.count; place++)
            split_table(team, work, work->plan.order[place], pass > 0);
}
