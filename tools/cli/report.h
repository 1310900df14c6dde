/* Messages and exit codes, which all the programs share. */
#ifndef MNTB_CLI_REPORT_H
#define MNTB_CLI_REPORT_H

#include <jansson.h>
#include <mntb/mntb.h>

enum {
    EXIT_DONE = 0,
    EXIT_REFUTED = 1, /* a false claim, a wrong table or certificate, no mate */
    EXIT_BAD_INPUT = 2,
    EXIT_ENVIRONMENT = 3,
    EXIT_UNDECIDED = 4
};

int cli_exit_code(mntb_status status);

/* One line on standard error. Control characters in it are made harmless. */
void cli_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These report a failure, and return its exit code. */
int cli_fail(const mntb_error *error);
int cli_bad_input(const char *format, ...) __attribute__((format(printf, 1, 2)));
int cli_no_memory(void);

/* The first call in main. It makes closed standard streams harmless, exits if xxHash is too old,
 * and sets the default number of threads. From then until cli_finish, any call of exit(), such as
 * OpenMP makes when threads cannot start, ends the program with EXIT_ENVIRONMENT. */
void cli_start(void);

/* What main returns: `code`, unless standard output could not be written. */
int cli_finish(int code);

#endif
