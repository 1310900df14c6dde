#include "table/codec/krk/tile.h"

#include <criterion/criterion.h>

Test(tiles, cover_the_planes_in_whole_blocks)
{
    const mntb_board boards[] = {{1, 1}, {8, 8}, {17, 17}, {3, 500}, {65, 70}, {1024, 1024}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        for (int count = 1; count < 70; count++) {
            mntb_layout layout = mntb_layout_of(boards[i]);
            int32_t next = 0;
            for (int number = 0; number < count; number++) {
                mntb_tile tile = mntb_tile_at(&layout, number, count);
                cr_assert(tile.first == next);
                cr_assert(tile.first == tile.end ||
                          mntb_patches_before(&layout, tile.first) <
                              mntb_patches_before(&layout, tile.first + 1));
                cr_assert(tile.first == tile.end ||
                          (mntb_tile_number(&layout, tile.first, count) == number &&
                           mntb_tile_number(&layout, tile.end - 1, count) == number));
                next = tile.end;
            }
            cr_assert_eq(next, layout.planes);
        }
}
