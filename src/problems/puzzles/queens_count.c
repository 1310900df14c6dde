/* Counting, row by row on bit masks, with the shorter side as the rows.
 *
 * Each full edge of the board (four of a square one, else two) holds one queen, which has a
 * distance to each end of that edge. The symmetries permute these distances freely, so it is enough
 * to search the placements where the first row's left distance, the margin, is the least. One in
 * which t distances equal the margin stands for (number of symmetries) / t placements.
 *
 * The distinct placements follow by Burnside's lemma. No reflection keeps two queens or more in
 * place, which leaves the few placements that a half or quarter turn keeps. */
#include "problems/puzzles/queens.h"

#include "base/error.h"
#include "base/system/resources.h"

#include <stdatomic.h>

enum {
    POLLS_A_CALL = 4096,
    PREFIX_ROWS = 3,   /* a task is a choice of columns in these */
    SHARES = 12,       /* a placement's weight is in twelfths, as t is at most 4 */
    POLL_ROWS_LEFT = 3 /* the progress is consulted only this far from the last row */
};

typedef struct census {
    int rows, columns;
    mntb_progress progress;
    int task_count;
    atomic_int tasks_done;
    atomic_bool stopped;
} census;

typedef struct counter {
    census *census;
    int last_row, margin;
    unsigned polls;
    uint32_t allowed[QUEENS_MAX_COUNTED_SIDE], placed[QUEENS_MAX_COUNTED_SIDE];
    uint32_t sides; /* a square board's outer columns, which must be filled by `sides_row` */
    int sides_row;
} counter;

static bool must_stop(counter *count)
{
    census *all = count->census;
    if (++count->polls % POLLS_A_CALL == 0) {
#pragma omp critical(queens_watch)
        if (!mntb_go_on(all->progress, "counting", (double)all->tasks_done / all->task_count))
            all->stopped = true;
    }
    return all->stopped;
}

static uint64_t weigh(const counter *count)
{
    int margin = count->margin, last = count->last_row;
    uint32_t at_margin = 1U << margin | 1U << (count->census->columns - 1 - margin);
    int ties = 1 + !!(count->placed[last] & at_margin);
    if (count->sides)
        ties += !!(count->placed[margin] & count->sides) +
                !!(count->placed[last - margin] & count->sides);
    return (uint64_t)(SHARES / ties);
}

static uint64_t count_from(counter *count, int row, uint32_t columns, uint32_t rising,
                           uint32_t falling, uint32_t choices)
{
    if (count->last_row - row == POLL_ROWS_LEFT && must_stop(count))
        return 0;
    uint64_t shares = 0;
    for (; choices; choices &= choices - 1) {
        uint32_t queen = count->placed[row] = choices & -choices, taken = columns | queen;
        if (row == count->last_row) {
            shares += weigh(count);
            continue;
        }
        uint32_t up = (rising | queen) << 1, down = (falling | queen) >> 1;
        uint32_t next = count->allowed[row + 1] & ~(taken | up | down);
        if (next && (row != count->sides_row || !(count->sides & ~taken)))
            shares += count_from(count, row + 1, taken, up, down, next);
        if (count->last_row - row > POLL_ROWS_LEFT && count->census->stopped)
            break;
    }
    return shares;
}

static uint64_t count_task(census *all, int task)
{
    int last = all->rows - 1, margin = task % (all->columns / 2);
    uint32_t full = (1U << all->columns) - 1;
    counter count = {.census = all, .last_row = last, .margin = margin, .sides_row = last - margin};
    count.sides = all->rows == all->columns ? 1U | 1U << last : 0;
    for (int row = 0; row <= last; row++)
        count.allowed[row] = row < margin || row > last - margin ? full & ~count.sides : full;
    count.allowed[last] &= full >> margin & full << margin;
    task /= all->columns / 2;
    for (int row = 1; row < PREFIX_ROWS && row <= last; row++, task /= all->columns)
        count.allowed[row] &= 1U << task % all->columns;
    count.polls = POLLS_A_CALL - 1;
    return count_from(&count, 0, 0, 0, 0, 1U << margin);
}

static uint64_t count_all(census *all, int threads)
{
    all->task_count = all->columns / 2;
    for (int row = 1; row < PREFIX_ROWS && row < all->rows; row++)
        all->task_count *= all->columns;
    uint64_t shares = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : shares) num_threads(threads)
    for (int task = 0; task < all->task_count; task++) {
        shares += all->stopped ? 0 : count_task(all, task);
        all->tasks_done++;
    }
    return shares;
}

typedef struct lines {
    uint64_t columns, rising, falling;
} lines;

static bool occupy(lines *taken, int row, int column)
{
    uint64_t file = UINT64_C(1) << column, rising = file << row;
    uint64_t falling = file << (QUEENS_MAX_COUNTED_SIDE - row);
    bool free =
        !(taken->columns & file) && !(taken->rising & rising) && !(taken->falling & falling);
    *taken = (lines){taken->columns | file, taken->rising | rising, taken->falling | falling};
    return free;
}

static bool survives_quarter_turn(const int *column_of, int side)
{
    for (int row = 0; row < side; row++)
        if (column_of[column_of[row]] != side - 1 - row)
            return false;
    return true;
}

/* The sum, over the placements that a half turn keeps, of the number of turns that keep them. */
static uint64_t count_turns(counter *count, int *column_of, int row, lines taken)
{
    int rows = count->census->rows, columns = count->census->columns, opposite = rows - 1 - row;
    if (row > opposite)
        return rows == columns && survives_quarter_turn(column_of, rows) ? 3 : 1;
    uint64_t turns = 0;
    for (int column = 0; column < columns; column++) {
        lines next = taken;
        column_of[opposite] = columns - 1 - column;
        if (occupy(&next, row, column) &&
            (row == opposite ? column == column_of[opposite]
                             : occupy(&next, opposite, column_of[opposite])) &&
            !must_stop(count)) {
            column_of[row] = column;
            turns += count_turns(count, column_of, row + 1, next);
        }
    }
    return turns;
}

mntb_status queens_count(mntb_board board, int threads, mntb_progress progress, queens_tally *tally,
                         mntb_error *error)
{
    mntb_board sides = mntb_upright(board);
    if (sides.ranks > QUEENS_MAX_COUNTED_SIDE)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "board %dx%d: the limit for counting is %d a side",
                         board.files, board.ranks, QUEENS_MAX_COUNTED_SIDE);
    if (sides.files == 1) {
        *tally = (queens_tally){(uint64_t)sides.ranks, (uint64_t)(sides.ranks + 1) / 2};
        return MNTB_OK;
    }
    census all = {.rows = sides.files, .columns = sides.ranks, .progress = progress};
    uint64_t symmetries = all.rows == all.columns ? 8 : 4;
    tally->all = count_all(&all, system_threads(threads)) * symmetries / SHARES;
    int column_of[QUEENS_MAX_COUNTED_SIDE] = {0};
    uint64_t turns = count_turns(&(counter){.census = &all}, column_of, 0, (lines){0});
    tally->distinct = (tally->all + turns) / symmetries;
    return all.stopped ? MNTB_FAIL(error, MNTB_INTERRUPTED,
                                   "the time ran out before the count "
                                   "was finished")
                       : MNTB_OK;
}
