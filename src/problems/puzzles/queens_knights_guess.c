/* The knights go on a lattice with even gaps, where they use few lines and share a colour. The
 * queens then settle around them: one that is attacked moves to the safest square of its file. */
#include "problems/puzzles/queens_knights.h"

#include "base/error.h"
#include "base/random.h"
#include "chess/knight.h"

#include <limits.h>

enum {
    KNIGHT_WEIGHT = 4, /* a knight cannot move away, so its lines are worse than a queen's */
    MOVES_A_QUEEN = 24,
    RANDOM_MOVE_ODDS = 64
};

typedef struct field {
    mntb_board board;
    uint64_t *random;
    int *files, *ranks, *rising, *falling; /* the weight of the pieces on each line */
    bool *leapt_at;                        /* by square index */
} field;

static void add_weight(field *ground, mntb_square square, int weight)
{
    ground->files[square.file] += weight;
    ground->ranks[square.rank] += weight;
    ground->rising[square.file - square.rank + ground->board.ranks] += weight;
    ground->falling[square.file + square.rank] += weight;
}

/* Counts the attacks on a square, but not along its file, which has only the queen in question. */
static int danger(const field *ground, mntb_square square)
{
    return ground->ranks[square.rank] +
           ground->rising[square.file - square.rank + ground->board.ranks] +
           ground->falling[square.file + square.rank] +
           KNIGHT_WEIGHT * ground->leapt_at[mntb_square_index(ground->board, square)];
}

static void add_knight(field *ground, mntb_square square)
{
    add_weight(ground, square, KNIGHT_WEIGHT);
    for (int leap = 0; leap < MNTB_KNIGHT_LEAPS; leap++) {
        mntb_square to = mntb_knight_leap(square, leap);
        if (mntb_on_board(ground->board, to))
            ground->leapt_at[mntb_square_index(ground->board, to)] = true;
    }
}

/* Chooses `count` lines an even distance apart: one run, which may wrap round the board, as the
 * corners cost the queens only short diagonals. */
static void choose_lines(field *ground, int side, int count, int *lines)
{
    int parity = count <= side / 2 ? mntb_random_below(ground->random, 2) : 0;
    int available = (side + 1 - parity) / 2, first = mntb_random_below(ground->random, available);
    for (int i = 0; i < count; i++)
        lines[i] = (first + i) % available * 2 + parity;
}

static int most_knight_lines(int side, int size)
{
    int most = side - size < (side + 1) / 2 ? side - size : (side + 1) / 2;
    return most < size ? most : size;
}

static bool place_knights(field *ground, queens_knights *attempt)
{
    int size = attempt->size, files[QUEENS_KNIGHTS_MAX_SIZE] = {0},
        ranks[QUEENS_KNIGHTS_MAX_SIZE] = {0};
    int most_files = most_knight_lines(ground->board.files, size);
    int most_ranks = most_knight_lines(ground->board.ranks, size);
    int least_files = (size + most_ranks - 1) / most_ranks;
    if (least_files > most_files)
        return false;
    int file_count = least_files + mntb_random_below(ground->random, most_files - least_files + 1);
    choose_lines(ground, ground->board.files, file_count, files);
    choose_lines(ground, ground->board.ranks, (size + file_count - 1) / file_count, ranks);
    for (int i = 0; i < size; i++) {
        attempt->knights[i] = mntb_square_at(files[i % file_count], ranks[i / file_count]);
        add_knight(ground, attempt->knights[i]);
    }
    return true;
}

static mntb_square safest_square(field *ground, int file)
{
    int least = INT_MAX, ties = 0, best = 0;
    for (int rank = 0; rank < ground->board.ranks; rank++) {
        int threat = danger(ground, mntb_square_at(file, rank));
        if (threat < least) {
            least = threat;
            ties = 0;
        }
        if (threat == least && mntb_random_below(ground->random, ++ties) == 0)
            best = rank;
    }
    return mntb_square_at(file, best);
}

static void place_queens(field *ground, queens_knights *attempt)
{
    for (int i = 0; i < attempt->size; i++) {
        int file;
        do
            file = mntb_random_below(ground->random, ground->board.files);
        while (ground->files[file]);
        attempt->queens[i] = safest_square(ground, file);
        add_weight(ground, attempt->queens[i], 1);
    }
}

static bool settle_queens(field *ground, queens_knights *attempt)
{
    const int own_weight = 3;
    for (int moves = MOVES_A_QUEEN * attempt->size; moves > 0; moves--) {
        mntb_square *restless = NULL;
        for (int i = 0, seen = 0; i < attempt->size; i++)
            if (danger(ground, attempt->queens[i]) > own_weight &&
                mntb_random_below(ground->random, ++seen) == 0)
                restless = &attempt->queens[i];
        if (!restless)
            return true;
        add_weight(ground, *restless, -1);
        if (mntb_random_below(ground->random, RANDOM_MOVE_ODDS))
            *restless = safest_square(ground, restless->file);
        else
            restless->rank = (int16_t)mntb_random_below(ground->random, ground->board.ranks);
        add_weight(ground, *restless, 1);
    }
    return false;
}

mntb_status queens_knights_guess(mntb_board board, int size, uint64_t *random,
                                 queens_knights *found, mntb_error *error)
{
    size_t lines = (size_t)board.files + (size_t)board.ranks;
    int *weights = calloc(3 * lines, sizeof *weights);
    bool *leapt_at = calloc((size_t)mntb_area(board), sizeof *leapt_at);
    mntb_status status = weights && leapt_at ? MNTB_OK : mntb_no_memory(error, "the search");
    if (status == MNTB_OK) {
        field ground = {
            board,   random, weights, weights + board.files, weights + lines, weights + 2 * lines,
            leapt_at};
        queens_knights attempt = {.size = size};
        if (place_knights(&ground, &attempt)) {
            place_queens(&ground, &attempt);
            if (settle_queens(&ground, &attempt))
                *found = attempt;
        }
    }
    free(weights);
    free(leapt_at);
    return status;
}
