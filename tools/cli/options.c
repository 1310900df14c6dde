#include "cli/options.h"

#include "cli/report.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_OPTIONS = 40,
    FIRST_CODE = 256,
    HELP_COLUMN = 24
};

static void print_help(const cli_usage *usage, const cli_option *options)
{
    printf("Usage: %s\n\n%s\n\nOptions:\n", usage->synopsis, usage->description);
    for (const cli_option *option = options; option->name; option++) {
        int width = printf("  --%s %s", option->name, option->value ? option->value : "");
        printf("%*s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "");
        puts(option->help
                 ? option->help
                 : cli_list_formats(((const cli_format_choice *)option->target)->allowed).text);
    }
    printf("%-*sshow this help\n\nExample:\n", HELP_COLUMN, "  --help");
    for (const char *line = usage->example; *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}

static int refuse_option(int code, char **argv)
{
    if (code == ':')
        return cli_bad_input("%s needs a value", argv[optind - 1]);
    if (optopt >= FIRST_CODE)
        return cli_bad_input("%s: this option takes no value", argv[optind - 1]);
    if (optopt)
        return cli_bad_input("unknown option -%c (see --help)", optopt);
    return cli_bad_input("unknown option %s (see --help)", argv[optind - 1]);
}

static int check_operands(const cli_usage *usage, const cli_arguments *arguments)
{
    if (arguments->count < usage->min_operands)
        return cli_bad_input("an argument is missing. Usage: %s", usage->synopsis);
    if (usage->max_operands != CLI_ANY && arguments->count > usage->max_operands)
        return cli_bad_input("unexpected argument '%s'. Usage: %s",
                             arguments->operands[usage->max_operands], usage->synopsis);
    return EXIT_DONE;
}

bool cli_parse(const cli_usage *usage, const cli_option *options, int argc, char **argv,
               cli_arguments *arguments)
{
    struct option known[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < MAX_OPTIONS && options[i].name; i++)
        known[i + 1] = (struct option){
            options[i].name, options[i].value ? required_argument : no_argument, 0, FIRST_CODE + i};

    *arguments = (cli_arguments){0};
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (code == 'h') {
            print_help(usage, options);
            return false;
        }
        if (code < FIRST_CODE) {
            arguments->exit_code = refuse_option(code, argv);
            return false;
        }
        const cli_option *option = &options[code - FIRST_CODE];
        mntb_error error;
        if (option->read(optarg, option->target, &error) != MNTB_OK) {
            arguments->exit_code = cli_bad_input("--%s: %s", option->name, error.message);
            return false;
        }
    }
    arguments->operands = argv + optind;
    arguments->count = argc - optind;
    arguments->exit_code = check_operands(usage, arguments);
    return arguments->exit_code == EXIT_DONE;
}

cli_option cli_dir_option(const char **dir)
{
    return (cli_option){"dir", "D", "the tables' folder (default: $MNTB_PATH, else ./tables)",
                        cli_read_text, dir};
}

static mntb_status read_threads(const char *text, void *target, mntb_error *error)
{
    return cli_read_range(text, &(cli_range){1, CLI_MAX_THREADS, target}, error);
}

cli_option cli_threads_option(int *threads)
{
    return (cli_option){"threads", "N", "threads to use (default: one for each processor)",
                        read_threads, threads};
}

cli_option cli_memory_option(uint64_t *bytes)
{
    return (cli_option){"memory", "SIZE",
                        "memory to stay within, as in 16G (default: all that may be used)",
                        cli_read_size, bytes};
}

cli_option cli_format_option(cli_format_choice *format)
{
    return (cli_option){"format", "F", NULL, cli_read_format, format};
}

const char *cli_search_path(const char *dir)
{
    if (dir)
        return dir;
    const char *path = getenv("MNTB_PATH");
    return path && path[strspn(path, ":")] ? path : "tables";
}
