#include "cli/deadline.h"

static int go_on(void *context, const char *stage, double fraction)
{
    cli_deadline *deadline = context;
    cli_progress_show(&deadline->progress, fraction, "%s", stage);
    return deadline->seconds == 0 || cli_now() - deadline->progress.started < deadline->seconds;
}

mntb_progress cli_deadline_start(cli_deadline *deadline)
{
    deadline->progress = cli_progress_start();
    return (mntb_progress){go_on, deadline};
}
