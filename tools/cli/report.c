#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int cli_exit_code(mntb_status status)
{
    switch (status) {
    case MNTB_OK:
        return EXIT_DONE;
    case MNTB_CORRUPT_FILE:
        return EXIT_REFUTED;
    case MNTB_INVALID_ARGUMENT:
    case MNTB_BAD_SYNTAX:
    case MNTB_OVER_LIMIT:
    case MNTB_ILLEGAL_POSITION:
    case MNTB_UNSUPPORTED_MATERIAL:
        return EXIT_BAD_INPUT;
    default:
        return EXIT_ENVIRONMENT;
    }
}

__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list arguments)
{
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
    fprintf(stderr, "mntb: %s\n", line);
}

void cli_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

int cli_fail(const mntb_error *error)
{
    cli_note("%s", error->message);
    return cli_exit_code(error->status);
}

int cli_bad_input(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    return EXIT_BAD_INPUT;
}

int cli_no_memory(void)
{
    cli_note("not enough memory");
    return EXIT_ENVIRONMENT;
}
