/* The ways in which a batch can be ended from outside. */
#ifndef MNTB_BATCH_STOP_H
#define MNTB_BATCH_STOP_H

/* Until stop_watching, SIGINT, SIGTERM and SIGHUP ask the batch to stop. */
void stop_watch(void);
void stop_watching(void);

/* The signal that has asked, or 0. */
int stop_signal(void);

/* Dies of that signal, if there was one: only then does a shell stop its own script or loop. */
void stop_pass_on(void);

#endif
