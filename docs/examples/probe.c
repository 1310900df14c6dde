/* Prints a position's result and the best line.
 *
 *   cc probe.c $(pkg-config --cflags --libs mntb) -o probe
 *   ./probe tables "7k/8/8/8/8/8/8/R6K w - - 0 1" */
#include <mntb/mntb.h>
#include <stdio.h>

enum {
    MAX_PLIES = 200
};

static mntb_status print_line(mntb_tablebase *tablebase, mntb_position position, mntb_error *error)
{
    mntb_move line[MAX_PLIES];
    size_t length;
    mntb_status status = mntb_best_line(tablebase, &position, line, MAX_PLIES, &length, error);
    for (size_t ply = 0; !status && ply < length && ply < MAX_PLIES; ply++) {
        char san[MNTB_MOVE_TEXT_SIZE];
        status = mntb_format_move(&position, line[ply], MNTB_SAN, san, error);
        if (!status) {
            printf("%s%s", san, ply + 1 < length ? " " : "\n");
            status = mntb_play_move(&position, line[ply], error);
        }
    }
    return status;
}

static mntb_status answer(mntb_tablebase *tablebase, const char *text, mntb_error *error)
{
    mntb_position position;
    mntb_assessment found;
    mntb_status status = mntb_parse_position(text, NULL, &position, error);
    if (!status)
        status = mntb_assess(tablebase, &position, &found, error);
    if (status)
        return status;
    fputs(mntb_result_name(found.result), stdout);
    if (found.value.outcome != MNTB_DRAW && found.known & MNTB_KNOWN_PLIES)
        printf(" in %d plies", (int)found.value.plies);
    putchar('\n');
    return print_line(tablebase, position, error);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: probe SEARCH_PATH POSITION\n", stderr);
        return 2;
    }
    mntb_tablebase *tablebase;
    mntb_error error;
    mntb_status status = mntb_open(argv[1], &tablebase, &error);
    if (!status)
        status = answer(tablebase, argv[2], &error);
    if (status)
        fprintf(stderr, "%s\n", error.message);
    mntb_close(tablebase);
    return status != MNTB_OK;
}
