#include "cli/program.h"
#include "cli/report.h"
#include "commands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Commands with heavy libraries are programs of their own, so that the others start quickly. */
static int run_sibling(int argc, char **argv)
{
    (void)argc;
    char name[32];
    snprintf(name, sizeof name, "mntb-%s", argv[0]);
    argv[0] = name;
    cli_run_sibling(argv);
    cli_note("cannot run %s: %s (it is built only where its libraries are installed)", name,
             strerror(errno));
    return EXIT_ENVIRONMENT;
}

static const cli_command commands[] = {
    {"generate", run_generate, "solve boards and write their tables"},
    {"longest", run_longest, "find U(m,n), the longest mate on each board"},
    {"stats", run_stats, "show a table's counts and histogram"},
    {"list", run_list, "list the tables present"},
    {"positions", run_positions, "list the positions that pass some filters"},
    {"export", run_export, "write a table as a NumPy array"},
    {"probe", run_probe, "give a position's outcome, distance and ranked moves"},
    {"line", run_line, "write a best-play line to mate as PGN"},
    {"review", run_review, "mark the mistakes in the endings of games"},
    {"verify", run_verify, "prove tables right from the rules"},
    {"check", run_check, "test a claim on a range of boards"},
    {"prove", run_sibling, "find or check a proof for all board lengths"},
    {"solve", run_solve, "solve a direct mate with any material"},
    {"explain", run_explain, "show who controls the king's field"},
    {"uci", run_uci, "play as a UCI engine"},
    {"serve", run_sibling, "serve the explorer and its HTTP API"},
    {"bench", run_bench, "measure this machine"},
    {0},
};

static const cli_program program = {
    "mntb", MNTB_PROGRAM_VERSION,
    "Endgame tablebases for every chessboard.\n"
    "The default ending is king and rook against king.\n\n"
    "Usage: mntb COMMAND [ARGUMENT...]\n\nCommands:\n",
    "\nA board is FILESxRANKS, as in 3x8. 3..8x3..13 is a range, and 3..20 is the square\n"
    "boards. 'mntb COMMAND --help' tells more, and 'mntb --version' gives the version.\n\n"
    "Example:\n  mntb longest 3..8x3..13\n",
    commands};

int main(int argc, char **argv)
{
    return cli_run_program(&program, argc, argv);
}
