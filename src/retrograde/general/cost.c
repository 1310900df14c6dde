#include "retrograde/general/cost.h"

#include "retrograde/general/shape.h"

#include <math.h>

/* The counts of shape.h and of the layout, in numbers that cannot overflow. */
typedef struct rough_shape {
    int pawns, pieces;
    double area, layers, rows;
    double planes, ghosts; /* of one placement */
    double sectors, placements, placements_kept;
} rough_shape;

static rough_shape measure(const mntb_ending *ending)
{
    mntb_board board = ending->board;
    unsigned symmetries = mntb_ending_symmetries(ending);
    rough_shape shape = {.pawns = mntb_count_kind(ending->material, MNTB_PAWN),
                         .area = mntb_area(board),
                         .planes = 1,
                         .sectors = 1,
                         .placements = 1,
                         .placements_kept = 1};
    shape.pieces = ending->material.men - 2 - shape.pawns;
    shape.layers = ceil(shape.area / WORD_BITS);
    shape.rows = pow(shape.area, shape.pieces + (shape.pawns > 0));
    double files = symmetries >> MNTB_MIRROR_FILES & 1 ? (board.files + 1) / 2 : board.files;
    if (!shape.pawns) {
        double ranks = symmetries >> MNTB_MIRROR_RANKS & 1 ? (board.ranks + 1) / 2 : board.ranks;
        bool triangle = symmetries == MNTB_ALL_SYMMETRIES;
        shape.planes = triangle ? files * (files + 1) / 2 : files * ranks;
        shape.ghosts = fmin(triangle ? 3 * files : files + ranks + 1, shape.area - shape.planes);
        return shape;
    }
    double ranks = mntb_last_pawn_rank(&ending->variant->pawns, board);
    shape.sectors = files * pow(board.files, shape.pawns - 1);
    for (int man = 1, alike = 1; man < ending->material.men; man++) {
        const uint8_t *kinds = ending->material.kinds;
        alike = kinds[man] == MNTB_PAWN && kinds[man - 1] == MNTB_PAWN ? alike + 1 : 1;
        shape.sectors = ceil(shape.sectors / alike);
    }
    shape.placements = pow(ranks, shape.pawns);
    shape.placements_kept = fmin(shape.placements, 2 * shape.placements / ranks + 1);
    return shape;
}

int general_most_threads(const mntb_ending *ending)
{
    enum {
        WORDS_WORTH_A_THREAD = 1 << 13
    };
    rough_shape shape = measure(ending);
    double tasks = shape.sectors * shape.planes;
    double words = tasks * shape.placements * shape.rows * shape.layers;
    return (int)fmax(1, fmin(tasks, words / WORDS_WORTH_A_THREAD));
}

mntb_cost general_estimate(const mntb_ending *ending, mntb_workload workload)
{
    rough_shape shape = measure(ending);
    double plane_words = shape.rows * shape.layers, plane_values = 2 * shape.rows * shape.area;
    double planes = shape.sectors * shape.placements * shape.planes;
    double plies = 6.0 * (ending->board.files + ending->board.ranks);
    double seconds =
        planes * plane_words * plies * (shape.pieces + 1) * 1.5e-9 + planes * plane_values *
                                                                         (workload.table ? 25e-9
                                                                          : shape.pawns  ? 8e-9
                                                                                         : 0);
    double disk = workload.table ? 1024 + 0.08 * planes * plane_values : 0;
    double seeds = shape.planes * (shape.pawns ? 400 * plane_words : 100 * shape.rows);
    double placement = 8 * plane_words * (3 * shape.planes + shape.ghosts) + seeds;
    if (workload.table || shape.pawns)
        placement += 2 * plane_values * shape.planes * shape.placements_kept;
    double open = fmin(shape.sectors, workload.threads);
    double smaller = fmin(MNTB_DEFAULT_CACHE_SIZE, planes * plane_values);
    double memory = open * placement + workload.threads * (4e6 + 28 * shape.rows) + smaller +
                    2 * disk + 16 * shape.area * shape.layers;
    return (mntb_cost){seconds, (uint64_t)memory, (uint64_t)disk};
}
