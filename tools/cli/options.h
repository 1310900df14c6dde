/* Command lines. A command describes its options once, for both the parser and --help. */
#ifndef MNTB_CLI_OPTIONS_H
#define MNTB_CLI_OPTIONS_H

#include <mntb/mntb.h>
#include <stdbool.h>

typedef struct cli_option {
    const char *name;  /* without the dashes; NULL ends a list */
    const char *value; /* its name in the help, or NULL for a flag */
    const char *help;  /* NULL only in cli_format_option */
    mntb_status (*read)(const char *text, void *target, mntb_error *error);
    void *target;
} cli_option;

typedef struct cli_usage {
    const char *synopsis; /* "mntb longest BOARD... [OPTION...]" */
    const char *description;
    const char *example; /* one command a line */
    int min_operands;
    int max_operands; /* or CLI_ANY */
} cli_usage;

enum {
    CLI_ANY = -1,
    CLI_MAX_THREADS = 1024
};

typedef struct cli_arguments {
    char **operands;
    int count;
    int exit_code; /* set when cli_parse returns false */
} cli_arguments;

/* argv[0] is the command's name. False means that the help or an error has been printed. */
bool cli_parse(const cli_usage *usage, const cli_option *options, int argc, char **argv,
               cli_arguments *arguments);

typedef enum cli_format {
    FORMAT_TEXT = 1,
    FORMAT_TSV = 2,
    FORMAT_JSON = 4,
    FORMAT_MARKDOWN = 8,
    FORMAT_LATEX = 16,
    FORMAT_SVG = 32,
    FORMAT_EPD = 64,
    FORMAT_BFILE = 128
} cli_format;

typedef struct cli_format_choice {
    cli_format chosen;
    unsigned allowed;
} cli_format_choice;

typedef struct cli_range {
    int least, most;
    int *number; /* where it goes */
} cli_range;

/* Readers, each with the type of its target. */
mntb_status cli_read_flag(const char *text, void *target, mntb_error *error);    /* bool */
mntb_status cli_read_text(const char *text, void *target, mntb_error *error);    /* const char * */
mntb_status cli_read_count(const char *text, void *target, mntb_error *error);   /* int, from 1 */
mntb_status cli_read_range(const char *text, void *target, mntb_error *error);   /* cli_range */
mntb_status cli_read_seconds(const char *text, void *target, mntb_error *error); /* double */
mntb_status cli_read_size(const char *text, void *target, mntb_error *error);    /* uint64_t */
mntb_status cli_read_board(const char *text, void *target, mntb_error *error);   /* mntb_board */
mntb_status cli_read_format(const char *text, void *target, mntb_error *error);  /* the choice */

typedef struct cli_format_list {
    char text[80];
} cli_format_list;

cli_format_list cli_list_formats(unsigned formats); /* "text, tsv or json" */

mntb_status cli_read_integer(const char *text, int64_t least, int64_t most, int64_t *number,
                             mntb_error *error);

/* Options that mean the same everywhere. */
cli_option cli_dir_option(const char **dir);
cli_option cli_threads_option(int *threads);
cli_option cli_memory_option(uint64_t *bytes);
cli_option cli_format_option(cli_format_choice *format); /* its help lists the allowed formats */

/* The folders that hold tables: --dir if given, else $MNTB_PATH, else ./tables. */
const char *cli_search_path(const char *dir);

#endif
