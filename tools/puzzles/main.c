/* mntb-puzzles: hands the command line to the puzzle that it names. */
#include "puzzles.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} puzzles[] = {
    {"tour", run_tour, "a knight's tour, or why there is none"},
    {"queens", run_queens, "queens of which none attacks another, placed or counted"},
    {"knights", run_knights, "the most such knights, with some squares blocked"},
    {"queens-knights", run_queens_knights, "the most such queens and knights, in equal numbers"},
    {0},
};

static int print_help(FILE *stream, int exit_code)
{
    fputs("The classic chessboard puzzles, on any board.\n\n"
          "Usage: mntb-puzzles PUZZLE BOARD [OPTION...]\n\nPuzzles:\n",
          stream);
    for (int i = 0; puzzles[i].name; i++)
        fprintf(stream, "  %-16s%s\n", puzzles[i].name, puzzles[i].summary);
    fputs(
        "\nA board is FILESxRANKS, or one number for a square board.\n"
        "'mntb-puzzles PUZZLE --help' tells more.\n\nExample:\n  mntb-puzzles tour 8x8 --closed\n",
        stream);
    return exit_code;
}

static int run_puzzle(int argc, char **argv)
{
    for (int i = 0; puzzles[i].name; i++)
        if (!strcmp(argv[0], puzzles[i].name))
            return puzzles[i].run(argc, argv);
    if (!strcmp(argv[0], "help") && argc > 1 && strcmp(argv[1], "help") != 0)
        return run_puzzle(2, (char *[]){argv[1], "--help", NULL});
    if (!strcmp(argv[0], "--help") || !strcmp(argv[0], "-h") || !strcmp(argv[0], "help"))
        return print_help(stdout, EXIT_DONE);
    if (strcmp(argv[0], "--version") != 0)
        return cli_bad_input("unknown puzzle '%s' (see 'mntb-puzzles --help')", argv[0]);
    puts("mntb-puzzles " MNTB_PROGRAM_VERSION);
    return EXIT_DONE;
}

int main(int argc, char **argv)
{
    cli_start();
    return cli_finish(argc < 2 ? print_help(stderr, EXIT_BAD_INPUT)
                               : run_puzzle(argc - 1, argv + 1));
}
