/* First choose the files and the ranks that have no queen. Their crossings, the camp, are the only
 * squares for knights, and there are few to spare. Then place the queens rank by rank, striking out
 * the camp's squares that they spoil, and go back as soon as too few are left. */
#include "problems/puzzles/queens_knights.h"

#include "problems/puzzles/knights.h"

#include <stdio.h>

enum {
    MAX_SIDE = QUEENS_KNIGHTS_MAX_SEARCHED_SIDE,
    NODES_A_POLL = 1 << 14
};

/* The unspoilt squares, as a mask of files for each of the camp's ranks. */
typedef struct camp {
    uint32_t files[MAX_SIDE];
} camp;

typedef struct searcher {
    mntb_board board;
    int size, camp_size;
    int queen_ranks[MAX_SIDE], camp_ranks[MAX_SIDE];
    mntb_square queens[MAX_SIDE];
    queens_knights *found;
    mntb_progress progress;
    unsigned nodes;
    mntb_status status;
    mntb_error *error;
} searcher;

static bool is_over(const searcher *search)
{
    return search->status != MNTB_OK || search->found->size == search->size;
}

static void poll_watch(searcher *search)
{
    if (++search->nodes % NODES_A_POLL)
        return;
    char stage[48];
    snprintf(stage, sizeof stage, "searching for %d of each", search->size);
    if (!mntb_go_on(search->progress, stage, 0))
        search->status = MNTB_INTERRUPTED;
}

static void place_knights(searcher *search, const camp *left)
{
    bool blocked[MAX_SIDE * MAX_SIDE];
    for (int index = 0; index < mntb_area(search->board); index++)
        blocked[index] = true;
    for (int i = 0; i < search->camp_size; i++)
        for (int file = 0; file < search->board.files; file++)
            blocked[search->camp_ranks[i] * search->board.files + file] =
                !(left->files[i] >> file & 1);

    knights_answer knights;
    search->status = knights_place(search->board, blocked, &knights, search->error);
    queens_knights *found = search->found;
    if (search->status == MNTB_OK && knights.count >= search->size) {
        found->size = 0;
        for (int index = 0; found->size < search->size; index++)
            if (knights.occupied[index]) {
                found->queens[found->size] = search->queens[found->size];
                found->knights[found->size++] = mntb_square_of(search->board, index);
            }
    }
    knights_free(&knights);
}

static uint32_t either_side(uint32_t file, int distance)
{
    return file << distance | file >> distance;
}

/* Strikes out a queen's diagonals and the squares that would attack her; returns the rest. */
static int spoil(const searcher *search, const camp *before, int rank, uint32_t file, camp *after)
{
    int left = 0;
    for (int i = 0; i < search->camp_size; i++) {
        int gap = abs(search->camp_ranks[i] - rank);
        uint32_t spoilt = either_side(file, gap) | (gap <= 2 ? either_side(file, 3 - gap) : 0);
        after->files[i] = before->files[i] & ~spoilt;
        left += __builtin_popcount(after->files[i]);
    }
    return left;
}

static void place_queens(searcher *search, int queen, uint32_t files, uint32_t rising,
                         uint32_t falling, const camp *left)
{
    if (queen == search->size) {
        place_knights(search, left);
        return;
    }
    poll_watch(search);
    int rank = search->queen_ranks[queen];
    camp rest = {0};
    int gap = queen + 1 < search->size ? search->queen_ranks[queen + 1] - rank : 0;
    for (uint32_t choices = files & ~(rising | falling); choices && !is_over(search);
         choices &= choices - 1) {
        uint32_t file = choices & -choices;
        if (spoil(search, left, rank, file, &rest) < search->size)
            continue;
        search->queens[queen] = mntb_square_at(__builtin_ctz(file), rank);
        place_queens(search, queen + 1, files ^ file, (rising | file) << gap,
                     (falling | file) >> gap, &rest);
    }
}

static void search_lines(searcher *search, uint32_t queen_files, uint32_t queen_ranks)
{
    camp whole = {0};
    search->camp_size = 0;
    for (int rank = 0, queens = 0; rank < search->board.ranks; rank++) {
        if (queen_ranks >> rank & 1) {
            search->queen_ranks[queens++] = rank;
        } else {
            whole.files[search->camp_size] =
                ~queen_files & UINT32_MAX >> (32 - search->board.files);
            search->camp_ranks[search->camp_size++] = rank;
        }
    }
    place_queens(search, 0, queen_files, 0, 0, &whole);
}

static uint64_t reflect(uint64_t lines, int side)
{
    uint64_t image = 0;
    for (; lines; lines &= lines - 1)
        image |= UINT64_C(1) << (side - 1 - __builtin_ctzll(lines));
    return image;
}

/* The next set of as many lines that is not the reflection of an earlier one, or 0. */
static uint64_t next_lines(uint64_t lines, int side)
{
    do {
        uint64_t carried = lines + (lines & -lines);
        lines = carried | (lines ^ carried) >> (2 + __builtin_ctzll(lines));
        if (lines >> side)
            return 0;
    } while (reflect(lines, side) < lines);
    return lines;
}

mntb_status queens_knights_search(mntb_board board, int size, mntb_progress progress,
                                  queens_knights *found, mntb_error *error)
{
    searcher search = {
        .board = board, .size = size, .found = found, .progress = progress, .error = error};
    uint64_t first = (UINT64_C(1) << size) - 1;
    for (uint64_t ranks = first; ranks && !is_over(&search); ranks = next_lines(ranks, board.ranks))
        for (uint64_t files = board.files == board.ranks ? ranks : first;
             files && !is_over(&search); files = next_lines(files, board.files))
            search_lines(&search, (uint32_t)files, (uint32_t)ranks);
    return search.status;
}
