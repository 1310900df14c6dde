/* A program whose first argument names one of its commands. */
#ifndef MNTB_CLI_PROGRAM_H
#define MNTB_CLI_PROGRAM_H

typedef struct cli_command {
    const char *name;                  /* NULL ends a list */
    int (*run)(int argc, char **argv); /* gets its name as argv[0], and returns the exit code */
    const char *summary;
} cli_command;

typedef struct cli_program {
    const char *name, *version;
    const char *opening, *closing; /* the help, before and after the list of commands */
    const cli_command *commands;
} cli_program;

/* All of main. It also answers --help, --version and "help COMMAND". */
int cli_run_program(const cli_program *program, int argc, char **argv);

/* Replaces this process with the program argv[0], which is looked for beside this one and then on
 * the PATH. It returns only if that fails, with errno set. */
void cli_run_sibling(char *const *argv);

#endif
