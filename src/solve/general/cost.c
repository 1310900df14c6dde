#include "solve/general/cost.h"

#include "solve/general/journal.h"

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
        WORDS_WORTH_A_THREAD = 1 << 11
    };
    rough_shape shape = measure(ending);
    double words = shape.sectors * shape.planes * shape.placements * shape.rows * shape.layers;
    return (int)fmax(1, fmin(TASK_MAX_SLOTS, words / WORDS_WORTH_A_THREAD));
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

/* ---- Memory ----
 *
 * The figures below are fitted to runs of three to six men (docs/batches.md says how well). */

typedef struct memory_needs {
    double least;    /* the sets, the seeds, the workers and the cache: all that cannot spill */
    double journals; /* at their peak */
    double blocks;
} memory_needs;

/* The share of the stacks that is solved, since like men among the slow ones come in one order. */
static double solved_share(const mntb_ending *ending, rough_shape shape)
{
    mntb_material material = ending->material;
    double share = 1;
    for (int man = shape.pawns ? 2 : 3, alike = 1; man < material.men; man++) {
        bool follows = material.kinds[man] != MNTB_PAWN && mntb_men_are_alike(ending, man - 1, man);
        alike = follows ? alike + 1 : 1;
        share /= alike;
    }
    return share;
}

static memory_needs memory_of(const mntb_ending *ending, mntb_workload workload)
{
    static const double JOURNAL_BYTES_A_WORD = 110, FILE_BYTES_A_VALUE = 0.05;
    rough_shape shape = measure(ending);
    double parts = workload.parts, loss_sets = mntb_is_dtz(ending) ? 2 : 1;
    double planes = ceil(shape.planes / parts), ghosts = shape.ghosts;
    if (parts > 1 && !shape.pawns)
        ghosts = fmin(8 * planes, planes + 3 * sqrt(shape.planes) + 2);
    double sectors = ceil(shape.sectors / parts), share = solved_share(ending, shape);
    double plane_words = shape.rows * shape.layers,
           slab_words = fmin(plane_words, shape.area * shape.area * shape.layers);
    double page = fmin(shape.rows * shape.area, fmax(1 << 18, shape.area * shape.area));
    bool has_journals = workload.table || shape.pawns;

    double seeds = 12 * shape.rows * (ending->material.men - 2) * share +
                   (shape.pawns ? (mntb_is_dtz(ending) ? 50 : 130) * plane_words * share : 0);
    double tails =
        has_journals ? 2 * JOURNAL_CHUNK_BYTES * share * shape.rows * shape.area / page : 0;
    double placement =
        8 * plane_words * (2 * planes + loss_sets * (planes + ghosts)) + (seeds + tails) * planes;
    double side_by_side =
        fmin(workload.threads, sectors * pow(shape.placements, 1 - 1 / fmax(1, shape.pawns)));
    double worker = (workload.table ? 2.5e6 : 3e5) + (has_journals ? 4 * page : 0) +
                    2 * seeds * slab_words / plane_words;
    double open_placements = fmin(workload.threads, sectors) *
                             (workload.table ? shape.placements : shape.placements_kept);
    return (memory_needs){
        PROCESS_BYTES + (double)general_smaller_cache(ending) + side_by_side * placement +
            workload.threads * worker,
        has_journals ? JOURNAL_BYTES_A_WORD * plane_words * planes * share * open_placements : 0,
        workload.table ? 512 + FILE_BYTES_A_VALUE * 2 * values_of_a_side(shape) * share / parts
                       : 0};
}

uint64_t general_least_memory(const mntb_ending *ending, mntb_workload workload)
{
    return (uint64_t)memory_of(ending, workload).least;
}

size_t general_store_budget(const mntb_ending *ending, mntb_workload workload, uint64_t memory)
{
    uint64_t least = general_least_memory(ending, workload),
             left = memory > least ? memory - least : 0;
    return left < SIZE_MAX / 2 ? (size_t)left : SIZE_MAX / 2;
}

mntb_cost general_estimate(const mntb_ending *ending, mntb_workload workload)
{
    rough_shape shape = measure(ending);
    double values = 2 * values_of_a_side(shape) * solved_share(ending, shape) / workload.parts;
    double words = values / 2 / shape.area * shape.layers,
           movers = shape.pieces + (shape.pawns > 0);
    double nanoseconds =
        words * movers * 6 * (ending->board.files + ending->board.ranks) +
        values * ((workload.table ? 12 : 0) + (shape.pawns ? 5 : 0) + (shape.pieces ? 0 : 8));
    memory_needs memory = memory_of(ending, workload);
    return (mntb_cost){nanoseconds / 1e9,
                       (uint64_t)(memory.least + memory.journals + memory.blocks),
                       (uint64_t)(memory.blocks * workload.parts),
                       (uint64_t)((memory.least + memory.journals) * workload.parts)};
}
