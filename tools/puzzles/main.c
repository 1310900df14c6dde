/* mntb-puzzles: hands the command line to the puzzle that it names. */
#include "cli/program.h"
#include "puzzles.h"

static const cli_command puzzles[] = {
    {"tour", run_tour, "a knight's tour, or why there is none"},
    {"queens", run_queens, "queens of which none attacks another, placed or counted"},
    {"knights", run_knights, "the most such knights, with some squares blocked"},
    {"queens-knights", run_queens_knights, "the most such queens and knights, in equal numbers"},
    {0},
};

static const cli_program program = {
    "mntb-puzzles", MNTB_PROGRAM_VERSION,
    "The classic chessboard puzzles, on any board.\n\n"
    "Usage: mntb-puzzles PUZZLE BOARD [OPTION...]\n\nPuzzles:\n",
    "\nA board is FILESxRANKS, or one number for a square board.\n"
    "'mntb-puzzles PUZZLE --help' tells more.\n\nExample:\n  mntb-puzzles tour 8x8 --closed\n",
    puzzles};

int main(int argc, char **argv)
{
    return cli_run_program(&program, argc, argv);
}
