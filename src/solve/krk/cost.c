/* The constants are fitted to measured runs, and the tests hold the estimates against real ones. */
#include "solve/krk/cost.h"

#include "solve/krk/state.h"
#include "table/codec/krk/header.h"

static const double MIB = 1 << 20;
/* A thread with fewer pairs than this costs more to start and wait for than it gains. */
static const int64_t PAIRS_PER_THREAD = 8192;

/* Pairs of kings with Black's at home. On one or two files none is ever open. */
static double busy_pairs(mntb_board board)
{
    return (double)mntb_home_count(board) * mntb_area(board) * (board.files > 2);
}

/* A pair is open for a few levels, and there are about as many levels as ranks. An oblong board
 * has no diagonal to fold at, and more of its planes are at their fullest together. */
static double most_open_pairs(mntb_board board)
{
    return busy_pairs(board) * (board.files == board.ranks ? 5.5 : 7) / (board.ranks + 8);
}

static double frontier_bytes(const set_shape *shape)
{
    return most_open_pairs(shape->board) * (130 + 6.5 * (double)shape->band_bytes);
}

/* Large slabs waste less at their ends, but one piece that is still in use keeps a whole slab. */
size_t krk_slab_bytes(const set_shape *shape)
{
    double share = 3.0 / mntb_home_count(shape->board) + 1.0 / 1024;
    return (size_t)(MIB / 32 + frontier_bytes(shape) * (share < 1 ? share : 1));
}

/* Open pairs' histories, and finished slices that wait for the rest of their block: about a level
 * for each rank of its part. Three files make very small slices. The last term is the encoded
 * blocks, and the few pairs that stay open for very long. */
static double table_bytes(const set_shape *shape)
{
    mntb_board board = shape->board;
    double waiting = 60 + (board.files == 3 ? 4.5 : 6.0) * mntb_layout_of(board).part.ranks;
    return most_open_pairs(board) * (150 + waiting) + 1.6 * busy_pairs(board) +
           128.0 * mntb_layout_of(board).blocks;
}

/* More threads need more memory: a slab cannot be reused until the slowest has read it. */
static double heap_overhead(int threads)
{
    return 1 + 0.4 * (threads - 1) / (threads + 7);
}

static double disk_bytes(mntb_board board)
{
    double per_pair = (0.15 + 75.0 / (board.ranks + 5)) * (board.files == 3 ? 0.45 : 1);
    return 100 + MNTB_INDEX_ENTRY_BYTES * (double)mntb_layout_of(board).blocks +
           busy_pairs(board) * per_pair;
}

/* A set that has a run at each king, and one before, between and after. */
static double simple_set_bytes(const set_shape *shape)
{
    return (double)(shape->header_bytes + 5 * shape->band_bytes);
}

/* What every square of Black's king has from the start. */
static double plane_bytes(const set_shape *shape)
{
    mntb_board board = shape->board;
    double planes = mntb_home_count(board),
           nodes = planes + (board.files > 1) * (board.files + board.ranks / 2.0);
    return planes * (double)(plane_settled_bytes(board) + sizeof(king_plane) + 64) +
           nodes * (sizeof(mesh_node) + 2 * simple_set_bytes(shape) + 64);
}

static double processor_seconds(const set_shape *shape, bool table)
{
    mntb_board board = shape->board;
    double planes = mntb_home_count(board);
    double busy = table ? 2.2 + 0.016 * board.files : 1.0 + 0.012 * board.files;
    double idle = planes * (3 + 0.0015 * (double)plane_settled_bytes(board)) +
                  (table ? 0.3 * mntb_layout_of(board).blocks : 0);
    return 1e-6 * (100 + busy_pairs(board) * busy + idle);
}

/* The share of the busiest MPI rank. It is more than an equal one, since the planes of a small tile
 * all peak at the same level, and those of the whole board do not. */
static double fullest_share(int parts)
{
    double others = 1 - 1.0 / parts;
    return (1 + 0.6 * others * others) / parts;
}

/* A rank of planes on each side of a tile, held once as frontiers and once as messages. */
static double halo_bytes(const set_shape *shape)
{
    double share = 2.0 * shape->board.files / mntb_home_count(shape->board);
    return frontier_bytes(shape) * (share < 1 ? share : 1);
}

mntb_cost krk_estimate(const mntb_ending *ending, mntb_workload workload)
{
    mntb_board board = ending->board;
    bool table = workload.table;
    int threads = workload.threads, parts = workload.parts;
    set_shape shape = set_shape_of(board);
    double divided =
        plane_bytes(&shape) + frontier_bytes(&shape) + (table ? table_bytes(&shape) : 0);
    double memory = 6 * MIB + threads * (MIB + (double)workspace_bytes(&shape)) +
                    divided * fullest_share(parts) * heap_overhead(threads) +
                    (parts > 1 ? halo_bytes(&shape) : 0);
    return (mntb_cost){processor_seconds(&shape, table) * fullest_share(parts), (uint64_t)memory,
                       table ? (uint64_t)disk_bytes(board) : 0, (uint64_t)(0.8 * divided)};
}

int krk_most_threads(const mntb_ending *ending)
{
    int64_t planes = mntb_home_count(ending->board);
    int64_t useful = planes * mntb_area(ending->board) / PAIRS_PER_THREAD;
    return useful < 1 ? 1 : (int)(useful < planes ? useful : planes);
}
