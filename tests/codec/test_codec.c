/* Random slices, which no guess fits, come back from the codec as they went in. */
#include "support/random_krk.h"
#include "table/codec/krk/decode.h"
#include "table/codec/krk/encode.h"

#include <criterion/criterion.h>

enum {
    MAX_LINES = 24,
    MAX_MOVES = 30000
};

typedef struct random_grid {
    mntb_grid grid;
    uint16_t starts[2][MAX_LINES], cells[MAX_LINES * MAX_LINES];
} random_grid;

static int below(uint32_t *state, int limit)
{
    return (int)random_below(state, (uint32_t)limit);
}

static void make_starts(uint32_t *state, uint16_t *starts, int count, int length)
{
    starts[0] = 0;
    for (int i = 1; i < count; i++)
        starts[i] = (uint16_t)(starts[i - 1] + 1 +
                               below(state, (length - starts[i - 1] - 1) / (count - i)));
}

/* Matrices come from a small stock, so that they recur with other cuts and bases. */
static void make_grid(mntb_board board, uint32_t seed, random_grid *made)
{
    uint32_t stock = (uint32_t)(1 + below(&seed, 20)) * 2654435761U;
    int columns = 1 + below(&stock, board.files < MAX_LINES ? board.files : MAX_LINES);
    int rows = 1 + below(&stock, board.ranks < MAX_LINES ? board.ranks : MAX_LINES);
    for (int i = 0, range = below(&stock, 4) ? 3 : MAX_MOVES; i < columns * rows; i++)
        made->cells[i] = (uint16_t)below(&stock, range);
    make_starts(&seed, made->starts[0], columns, board.files);
    make_starts(&seed, made->starts[1], rows, board.ranks);
    made->grid = (mntb_grid){columns,         rows,       below(&seed, MAX_MOVES), made->starts[0],
                             made->starts[1], made->cells};
}

static void expect_slice(mntb_board board, const mntb_block *block, uint32_t slice, mntb_krk krk,
                         const mntb_grid *grid)
{
    mntb_slice read = mntb_slice_of(block, slice);
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < 2 * grid->columns; column++) {
            /* Each cell's first square and its last. */
            int file = column / 2, rank = row;
            krk.rook = mntb_square_at(grid->file_starts[file], grid->rank_starts[rank]);
            if (column % 2)
                krk.rook = mntb_square_at(
                    (file + 1 < grid->columns ? grid->file_starts[file + 1] : board.files) - 1,
                    (rank + 1 < grid->rows ? grid->rank_starts[rank + 1] : board.ranks) - 1);
            int cell = grid->cells[row * grid->columns + file];
            if (mntb_slice_moves(&read, krk.rook) != (cell ? grid->base + cell : MNTB_NO_WIN))
                cr_assert_fail("%dx%d: slice %u differs", board.files, board.ranks, slice);
        }
}

/* The board's last block, with only its last plane filled in. */
static void round_trip(mntb_board board)
{
    mntb_layout layout = mntb_layout_of(board);
    uint32_t last = layout.blocks - 1;
    mntb_box white = mntb_block_extent(&layout, last).white;
    mntb_krk krk = {.black_king = mntb_home_square(board, layout.planes - 1)};
    mntb_pending pending = {0};
    mntb_buffer bytes = {0};
    mntb_decoded decoded = {0};
    for (int reading = 0; reading < 2; reading++) {
        for (int i = mntb_area(white.size) - 1; i >= 0; i--) {
            krk.white_king = mntb_box_square(white, i);
            random_grid made;
            make_grid(board, (uint32_t)(i + 1) * 2654435761U, &made);
            if (mntb_touch(krk.white_king, krk.black_king))
                continue;
            mntb_place place = mntb_locate(&layout, krk.white_king, krk.black_king);
            if (reading)
                expect_slice(board, decoded.block, place.slice, krk, &made.grid);
            else if (place.block != last || !mntb_pending_add(&pending, place.slice, &made.grid))
                cr_assert_fail("slice %u was not added", place.slice);
        }
        if (reading)
            break;
        cr_assert(mntb_encode_block(&layout, last, &pending, &bytes));
        cr_assert_eq(mntb_krk_codec.decode(&layout, last, bytes.bytes, bytes.size - 1, &decoded),
                     MNTB_CORRUPT_FILE);
        cr_assert_eq(mntb_krk_codec.decode(&layout, last, bytes.bytes, bytes.size, &decoded),
                     MNTB_OK);
    }
    free(decoded.block);
    mntb_buffer_free(&bytes);
    mntb_pending_free(&pending);
}

Test(codec, returns_random_slices_unchanged)
{
    static const mntb_board boards[] = {{1, 5},   {8, 8},   {7, 12},    {40, 40},
                                        {5, 256}, {5, 257}, {3, 30000}, {1024, 1024}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        round_trip(boards[i]);
}

static void expect_found(const mntb_layout *layout, mntb_square white_king, mntb_square black_king)
{
    mntb_place place = mntb_locate(layout, white_king, black_king);
    cr_assert_lt(place.block, layout->blocks);
    mntb_extent extent = mntb_block_extent(layout, place.block);
    int32_t slice = (int32_t)place.slice, part = mntb_area(extent.white.size);
    if (place.slice >= mntb_extent_slices(extent) ||
        !mntb_same_square(mntb_box_square(extent.white, slice % part), white_king) ||
        !mntb_same_square(mntb_box_square(extent.black, slice / part), black_king))
        cr_assert_fail("%dx%d: a pair is misplaced", layout->board.files, layout->board.ranks);
}

Test(layout, puts_each_pair_where_its_block_has_it)
{
    uint32_t seed = 2014;
    for (int round = 0; round < 3000; round++) {
        int files = 1 + below(&seed, round % 2 ? 1024 : 30), most = MNTB_MAX_SQUARES / files;
        most = round % 4 < 2 ? files + 200 : most < MNTB_MAX_SIDE ? most : MNTB_MAX_SIDE;
        mntb_board board = {files, round % 3 ? files + below(&seed, most - files + 1) : files};
        mntb_layout layout = mntb_layout_of(board);
        expect_found(&layout, random_square(board, &seed),
                     mntb_home_square(board, below(&seed, layout.planes)));
    }
}
