#include "solve/general/cost.h"

#include "solve/general/shape.h"

#include <math.h>

static const double PROCESS_BYTES = 5 << 20;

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

static double values_of_a_side(rough_shape shape)
{
    return shape.sectors * shape.placements * shape.planes * shape.rows * shape.area;
}

/* A promotion is read with White's king going round the board, which is a block for each of his
 * squares. That much must fit, and with the whole table in the cache no block is decoded twice. */
uint64_t general_smaller_cache(const mntb_ending *ending)
{
    static const double BLOCK_BYTES = 1 << 17, AMPLE = 1 << 30, LEAST = 1 << 20;
    mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
    mntb_material material = ending->material;
    bool both_promote = material.kinds[material.white_men - 1] == MNTB_PAWN &&
                        material.kinds[material.men - 1] == MNTB_PAWN;
    double whole = 0, needed = 0;
    for (int i = 0, count = mntb_smaller_endings(ending, smaller); i < count; i++) {
        bool is_capture = smaller[i].material.men < material.men;
        whole += values_of_a_side(measure(&smaller[i])) * (is_capture || both_promote ? 2 : 1);
        needed += is_capture ? 0 : BLOCK_BYTES * mntb_area(ending->board);
    }
    return (uint64_t)(LEAST + fmin(1.05 * whole, fmax(AMPLE, needed)));
}

/* The figures are fitted to runs of three to five men (docs/batches.md says how well). */
mntb_cost general_estimate(const mntb_ending *ending, mntb_workload workload)
{
    rough_shape shape = measure(ending);
    double values = 2 * values_of_a_side(shape), plane_words = shape.rows * shape.layers;
    double words = values / 2 / shape.area * shape.layers;
    double movers = shape.pieces + (shape.pawns > 0);
    double nanoseconds =
        words * movers * movers * 6 * (ending->board.files + ending->board.ranks) +
        values * ((workload.table ? 16 : 0) + (shape.pawns ? 8 : 0) + (shape.pieces ? 0 : 8));
    double disk = workload.table ? 512 + 0.08 * values : 0;

    double seeds =
        20 * shape.rows * (ending->material.men - 2) + (shape.pawns ? 400 * plane_words : 0);
    double loss_sets = mntb_is_dtz(ending) ? 2 : 1;
    double placement =
        8 * plane_words * (2 * shape.planes + loss_sets * (shape.planes + shape.ghosts)) +
        seeds * shape.planes;
    if (workload.table || shape.pawns)
        placement += 4 * shape.rows * shape.area * shape.planes * shape.placements_kept;
    double worker = (workload.table ? 3e6 : 5e5) + 28 * shape.rows + seeds / shape.layers;
    double memory = PROCESS_BYTES + fmin(shape.sectors, workload.threads) * placement +
                    workload.threads * worker + 2 * disk + 16 * shape.area * shape.layers +
                    20 * shape.rows;
    return (mntb_cost){nanoseconds / 1e9, (uint64_t)memory + general_smaller_cache(ending),
                       (uint64_t)disk};
}
