#include "solve/general/cost.h"

#include "solve/general/journal.h"

#include <math.h>

static const double PROCESS_BYTES = 6 << 20;
/* A cache that evicts leaves holes in the heap, so it takes this many times its size. */
static const double CACHE_WASTE = 1.1;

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

static int sides_with_pawns(mntb_material material)
{
    return (material.kinds[material.white_men - 1] == MNTB_PAWN) +
           (material.kinds[material.men - 1] == MNTB_PAWN);
}

typedef struct cache_needs {
    double ample, least;
} cache_needs;

/* With all that is read of the smaller tables in the cache, no block is decoded twice. That is the
 * whole of a capture's table. Of a promotion's it is one side to move, and if a pawn is left, only
 * the blocks with the new piece on the last rank. At the least, each thread needs a block for each
 * square of White's king, for each promotion. */
static cache_needs cache_of(const mntb_ending *ending, int threads)
{
    static const double BLOCK_BYTES = 1 << 17, MOST = 1 << 30, SPARE = 1 << 20;
    mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
    mntb_material material = ending->material;
    double captures = 0, promotions = 0, in_use = 0;
    for (int i = 0, count = mntb_smaller_endings(ending, smaller); i < count; i++) {
        rough_shape shape = measure(&smaller[i]);
        if (smaller[i].material.men < material.men) {
            captures += 2 * values_of_a_side(shape);
            continue;
        }
        double part = shape.pawns ? fmin(1, 1.3 / ending->board.ranks) : 1;
        promotions += values_of_a_side(shape) * part * sides_with_pawns(material);
        in_use += BLOCK_BYTES * mntb_area(ending->board);
    }
    double ample = SPARE + fmin(1.2 * (captures + promotions), fmax(MOST, in_use));
    return (cache_needs){ample, fmin(ample, SPARE + 1.05 * captures + in_use * threads)};
}

uint64_t general_smaller_cache(const mntb_ending *ending)
{
    return (uint64_t)cache_of(ending, 1).ample;
}

/* ---- Memory ----
 *
 * The figures below are fitted to runs of three to six men (docs/batches.md says how well). */

typedef struct memory_needs {
    double fixed; /* the sets, the seeds and the workers */
    cache_needs cache;
    double placements; /* the part of `fixed` that a checkpoint holds */
    double journals;   /* at their peak */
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
    rough_shape shape = measure(ending);
    /* A journal grows with the number of different values, and so with the lengths of the wins.
     * Under an n-move rule a capture gives only a result, so there are fewer seeds too. */
    bool is_dtz = mntb_is_dtz(ending), captures_zero = is_dtz && !ending->rule.counting;
    double journal_bytes_a_word = (is_dtz        ? 55
                                   : shape.pawns ? 170
                                                 : 110) *
                                  sqrt((ending->board.files + ending->board.ranks) / 16.0);
    double file_bytes_a_value = is_dtz ? 0.025 : 0.075;
    double parts = workload.parts, loss_sets = mntb_is_dtz(ending) ? 2 : 1;
    double planes = ceil(shape.planes / parts), ghosts = shape.ghosts;
    if (parts > 1 && !shape.pawns)
        ghosts = fmin(8 * planes, planes + 3 * sqrt(shape.planes) + 2);
    double sectors = ceil(shape.sectors / parts), share = solved_share(ending, shape);
    double plane_words = shape.rows * shape.layers,
           slab_words = fmin(plane_words, shape.area * shape.area * shape.layers);
    double page = fmin(shape.rows * shape.area, fmax(1 << 18, shape.area * shape.area));
    bool has_journals = workload.table || shape.pawns;

    double seeds =
        (captures_zero ? 6 : 12) * shape.rows * (ending->material.men - 2) * share +
        (captures_zero ? 60 : 220) * sides_with_pawns(ending->material) * plane_words * share;
    double tails =
        has_journals ? 2 * JOURNAL_CHUNK_BYTES * share * shape.rows * shape.area / page : 0;
    double placement =
        8 * plane_words * (2 * planes + loss_sets * (planes + ghosts)) + (seeds + tails) * planes;
    /* At Black's start, a rank's outboxes hold all its escapes. */
    placement += parts > 1 && !shape.pawns ? 10 * plane_words * share * (planes + 2) : 0;
    double side_by_side =
        fmin(workload.threads, sectors * pow(shape.placements, 1 - 1 / fmax(1, shape.pawns)));
    double worker = (workload.table ? 2.5e6 : 3e5) + (has_journals ? 4 * page : 0) +
                    2 * seeds * slab_words / plane_words;
    double open_placements = fmin(workload.threads, sectors) *
                             (workload.table ? shape.placements : shape.placements_kept);
    double values = 2 * values_of_a_side(shape) * share / parts;
    return (memory_needs){
        .fixed = PROCESS_BYTES + side_by_side * placement + workload.threads * worker,
        .cache = cache_of(ending, workload.threads),
        .placements = side_by_side * placement,
        .journals = has_journals
                        ? journal_bytes_a_word * plane_words * planes * share * open_placements
                        : 0,
        .blocks = workload.table ? 512 + file_bytes_a_value * values : 0};
}

uint64_t general_least_memory(const mntb_ending *ending, mntb_workload workload)
{
    memory_needs needs = memory_of(ending, workload);
    return (uint64_t)(needs.fixed + CACHE_WASTE * needs.cache.least);
}

/* What is left goes to the cache first, since to decode a block again costs more than to spill. */
memory_parts general_divide_memory(const mntb_ending *ending, mntb_workload workload,
                                   uint64_t memory)
{
    memory_needs needs = memory_of(ending, workload);
    double left = fmin((double)memory - needs.fixed, (double)(SIZE_MAX / 4));
    double cache = fmax(needs.cache.least, fmin(needs.cache.ample, left / CACHE_WASTE));
    double stores = fmax(0, left - CACHE_WASTE * cache);
    return (memory_parts){(size_t)cache, (size_t)stores,
                          (uint64_t)fmax(0, needs.journals + needs.blocks - stores)};
}

mntb_cost general_estimate(const mntb_ending *ending, mntb_workload workload)
{
    rough_shape shape = measure(ending);
    double values = 2 * values_of_a_side(shape) * solved_share(ending, shape) / workload.parts;
    double words = values / 2 / shape.area * shape.layers,
           movers = shape.pieces + (shape.pawns > 0);
    double seeding = (shape.pawns ? 5 : 0) + (shape.pieces ? 0 : 3);
    double nanoseconds =
        words * movers * 14 * (ending->board.files + ending->board.ranks) +
        values * ((workload.table ? 7 : 0) + seeding) * (mntb_is_dtz(ending) ? 0.6 : 1);
    memory_needs needs = memory_of(ending, workload);
    double stored = needs.journals + needs.blocks;
    return (mntb_cost){nanoseconds / 1e9,
                       (uint64_t)(needs.fixed + CACHE_WASTE * needs.cache.ample + stored),
                       (uint64_t)(needs.blocks * workload.parts),
                       (uint64_t)((0.6 * needs.placements + stored) * workload.parts)};
}
