/* The ways in which a batch can be ended from outside. */
#ifndef MNTB_BATCH_STOP_H
#define MNTB_BATCH_STOP_H

/* From now on SIGINT, SIGTERM and SIGHUP only ask the batch to stop, and SIGPIPE is ignored. */
void stop_watch(void);

/* Restores SIGPIPE, so that the summary ends quietly if its reader has gone. */
void stop_watching(void);

/* The signal that has asked, or 0. */
int stop_signal(void);

/* Dies of that signal, if there was one: only then does a shell stop its own script or loop. */
void stop_pass_on(void);

#endif
