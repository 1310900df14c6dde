#include "solve/krk/simplify.h"

#include "table/codec/krk/lanes.h"

/* An illegal cell. It has every bit, so the bits common to two cells that agree serve both. */
enum {
    ANY = UINT16_MAX
};

/* One direction of a grid. */
typedef struct axis {
    uint16_t *starts;
    int count, length;
    int white, black;         /* the kings' lines */
    int white_run, black_run; /* the intervals that hold them */
    size_t stride;
} axis;

static int end_of(const axis *a, int run)
{
    return run + 1 < a->count ? a->starts[run + 1] : a->length;
}

static bool is_one_line(const axis *a, int run)
{
    return end_of(a, run) - a->starts[run] == 1;
}

static axis axis_of(uint16_t *starts, int count, int length, int white, int black, size_t stride)
{
    return (axis){starts,
                  count,
                  length,
                  white,
                  black,
                  mntb_interval_of(starts, count, white),
                  mntb_interval_of(starts, count, black),
                  stride};
}

/* Frees the cells on one of the lines of Black's king, as far as White's. */
static void free_checks(uint16_t *cells, const axis *across, const axis *along)
{
    if (!is_one_line(across, across->black_run))
        return;
    int first = 0, last = along->count - 1;
    if (across->white == across->black && along->white < along->black)
        first = along->white_run + (along->starts[along->white_run] < along->white);
    else if (across->white == across->black)
        last = along->white_run - (end_of(along, along->white_run) > along->white + 1);
    for (int run = first; run <= last; run++)
        cells[(size_t)across->black_run * across->stride + (size_t)run * along->stride] = ANY;
}

static mntb_lanes free_cells(mntb_lanes cells)
{
    return cells == (int16_t)-1;
}

/* A bit for each of `lanes` that holds one of `left` cells. */
static unsigned lanes_in_use(int left, int lanes)
{
    return (1U << (left < lanes ? left : lanes)) - 1;
}

static unsigned conflicts_between(const uint16_t *a, const uint16_t *b)
{
    mntb_lanes x = mntb_lanes_load(a), y = mntb_lanes_load(b);
    return mntb_lanes_set((x == y) | free_cells(x) | free_cells(y)) ^ 0xff;
}

/* Joins each line to the one before where they agree, and closes the gaps. */
static inline void join_padded_lines(uint16_t *cells, size_t stride, int padded, int length,
                                     axis *lines)
{
    int kept = 1;
    uint16_t *last = cells, *starts = lines->starts;
    for (int line = 1, count = lines->count; line < count; line++) {
        const uint16_t *next = cells + (size_t)line * stride;
        unsigned conflicts = 0;
        for (int i = 0; i < padded; i += 2 * MNTB_LANES)
            conflicts |=
                (conflicts_between(last + i, next + i) |
                 conflicts_between(last + i + MNTB_LANES, next + i + MNTB_LANES) << MNTB_LANES) &
                lanes_in_use(length - i, 2 * MNTB_LANES);
        if (conflicts) {
            last += stride;
            starts[kept++] = starts[line];
        }
        for (int i = 0; i < padded; i += MNTB_LANES)
            mntb_lanes_store(last + i, conflicts
                                           ? mntb_lanes_load(next + i)
                                           : mntb_lanes_load(next + i) & mntb_lanes_load(last + i));
    }
    lines->count = kept;
}

/* Nearly all lines fit two vectors, and with that constant the inner loops disappear. */
static void join_lines(uint16_t *cells, size_t stride, int length, axis *lines)
{
    if (length <= 2 * MNTB_LANES)
        join_padded_lines(cells, stride, 2 * MNTB_LANES, length, lines);
    else
        join_padded_lines(cells, stride, (int)canvas_padded(length), length, lines);
}

/* Interleaving the two halves of eight rows, three times over, transposes them. */
static void turn_square(const uint16_t *from, size_t from_stride, uint16_t *to, size_t to_stride)
{
    mntb_lanes rounds[4][MNTB_LANES];
#pragma GCC unroll 8
    for (size_t i = 0; i < MNTB_LANES; i++)
        rounds[0][i] = mntb_lanes_load(from + i * from_stride);
#pragma GCC unroll 3
    for (size_t round = 1; round < 4; round++)
#pragma GCC unroll 4
        for (size_t i = 0; i < MNTB_LANES / 2; i++) {
            mntb_lanes a = rounds[round - 1][i], b = rounds[round - 1][i + MNTB_LANES / 2];
            rounds[round][2 * i] = (mntb_lanes){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
            rounds[round][2 * i + 1] = (mntb_lanes){a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
        }
#pragma GCC unroll 8
    for (size_t i = 0; i < MNTB_LANES; i++)
        mntb_lanes_store(to + i * to_stride, rounds[3][i]);
}

static void turn(const uint16_t *from, size_t from_stride, int rows, int columns, uint16_t *to,
                 size_t to_stride)
{
    for (size_t row = 0; row < (size_t)rows; row += MNTB_LANES)
        for (size_t column = 0; column < (size_t)columns; column += MNTB_LANES)
            turn_square(from + row * from_stride + column, from_stride,
                        to + column * to_stride + row, to_stride);
}

/* Takes out the padding, and says whether any cell is still free. */
static bool pack_rows(const uint16_t *cells, size_t stride, int columns, int rows, uint16_t *packed)
{
    unsigned any_free = 0;
    for (int row = 0; row < rows; row++, cells += stride, packed += columns)
        for (int i = 0; i < columns; i += MNTB_LANES) {
            mntb_lanes part = mntb_lanes_load(cells + i);
            mntb_lanes_store(packed + i, part);
            any_free |= mntb_lanes_set(free_cells(part)) & lanes_in_use(columns - i, MNTB_LANES);
        }
    return any_free;
}

static void fill_free_cells(uint16_t *cells, int columns, int rows)
{
    for (int i = 0; i < columns * rows; i++) {
        if (cells[i] != ANY)
            continue;
        bool has_left = i % columns, has_above = i >= columns;
        int trend = mntb_cell_trend(has_left ? cells[i - 1] : 0, has_above ? cells[i - columns] : 0,
                                    has_left && has_above ? cells[i - columns - 1] : 0);
        cells[i] = (uint16_t)(trend < 1 || trend >= ANY ? 1 : trend);
    }
}

mntb_grid canvas_simplify(const grid_canvas *canvas, mntb_board board, king_pair kings,
                          uint16_t *room)
{
    uint16_t *cells = canvas->cells;
    size_t stride = canvas->stride, turned_stride = canvas_padded(canvas->rows);
    axis files = axis_of(canvas->file_starts, canvas->columns, board.files, kings.white.file,
                         kings.black.file, 1);
    axis ranks = axis_of(canvas->rank_starts, canvas->rows, board.ranks, kings.white.rank,
                         kings.black.rank, stride);
    free_checks(cells, &files, &ranks);
    free_checks(cells, &ranks, &files);
    if (is_one_line(&files, files.white_run) && is_one_line(&ranks, ranks.white_run))
        cells[(size_t)ranks.white_run * stride + (size_t)files.white_run] = ANY;

    join_lines(cells, stride, files.count, &ranks);
    turn(cells, stride, ranks.count, files.count, room, turned_stride);
    join_lines(room, turned_stride, ranks.count, &files);
    turn(room, turned_stride, files.count, ranks.count, cells, stride);
    if (pack_rows(cells, stride, files.count, ranks.count, room))
        fill_free_cells(room, files.count, ranks.count);
    return (mntb_grid){files.count, ranks.count, canvas->base, files.starts, ranks.starts, room};
}
