#include "cli/program.h"

#include "cli/report.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int print_help(const cli_program *program, int exit_code)
{
    FILE *stream = exit_code == EXIT_DONE ? stdout : stderr;
    int width = 0;
    for (const cli_command *command = program->commands; command->name; command++)
        width = (int)strlen(command->name) > width ? (int)strlen(command->name) : width;
    fputs(program->opening, stream);
    for (const cli_command *command = program->commands; command->name; command++)
        fprintf(stream, "  %-*s  %s\n", width, command->name, command->summary);
    fputs(program->closing, stream);
    return exit_code;
}

static int dispatch(const cli_program *program, int argc, char **argv)
{
    if (!strcmp(argv[0], "help") && argc > 1) {
        argv[0] = argv[1];
        argv[1] = "--help";
    }
    const char *name = argv[0];
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help"))
        return print_help(program, EXIT_DONE);
    for (const cli_command *command = program->commands; command->name; command++)
        if (!strcmp(name, command->name))
            return command->run(argc, argv);
    if (strcmp(name, "--version") != 0)
        return cli_bad_input("unknown command '%s' (see '%s --help')", name, program->name);
    printf("%s %s\n", program->name, program->version);
    return EXIT_DONE;
}

int cli_run_program(const cli_program *program, int argc, char **argv)
{
    cli_start();
    return cli_finish(argc < 2 ? print_help(program, EXIT_BAD_INPUT)
                               : dispatch(program, argc - 1, argv + 1));
}

void cli_run_sibling(char *const *argv)
{
    char path[PATH_MAX + NAME_MAX] = "";
    char *slash = readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? strrchr(path, '/') : NULL;
    if (slash) {
        snprintf(slash + 1, NAME_MAX, "%s", argv[0]);
        execv(path, argv);
    }
    execvp(argv[0], argv);
}
