/* Any values come back from a block, whatever its shape. */
#include "base/random.h"
#include "general/tables.h"
#include "table/codec/general/block.h"
#include "table/codec/general/encoder.h"

#include <criterion/criterion.h>

static void round_trip(int files, int ranks, uint32_t rows, int most_plies, uint64_t *seed)
{
    mntb_ending ending = ending_of("KQvKR", files, ranks, &mntb_orthodox);
    mntb_general_layout layout;
    cr_assert_eq(mntb_general_layout_init(&layout, &ending, rows), MNTB_OK);
    rows = mntb_rows_in_block(&layout, 0);
    size_t area = (size_t)layout.area, count = rows * area;
    size_t like = mntb_random_below(seed, 2) ? area : 1;
    int16_t *values = calloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        int value = (int)mntb_random_below(seed, most_plies + 3) - 2;
        if (i >= like && values[i - like] >= 0 && mntb_random_below(seed, 8))
            value = values[i - like] + (mntb_random_below(seed, 4) ? 0 : value % 18 - 1);
        values[i] = (int16_t)(value < MNTB_SLICE_ILLEGAL || value > most_plies ? 0 : value);
    }
    mntb_general_encoder *encoder = mntb_general_encoder_create(&layout, &mntb_portable_encoder);
    mntb_buffer bytes = {0};
    mntb_decoded decoded;
    cr_assert(mntb_general_encode(encoder, values, rows, &bytes));
    cr_assert_eq(mntb_general_decode(&layout, 0, bytes.bytes, bytes.size, &decoded), MNTB_OK);
    for (uint32_t i = 0; i < count; i++)
        if (values[i] != MNTB_SLICE_ILLEGAL && mntb_general_plies(decoded.block, i) != values[i])
            cr_assert_fail("%dx%d, %u rows: value %u", files, ranks, rows, i);
    free(decoded.block);
    if (bytes.size)
        cr_assert_eq(mntb_general_decode(&layout, 0, bytes.bytes, bytes.size - 1, &decoded),
                     MNTB_CORRUPT_FILE);
    mntb_buffer_free(&bytes);
    mntb_general_encoder_destroy(encoder);
    free(values);
    mntb_general_layout_free(&layout);
}

Test(general_codec, random_blocks_come_back)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < 120; trial++) {
        int files = 1 + (int)mntb_random_below(&seed, 9),
            ranks = 1 + (int)mntb_random_below(&seed, 16);
        int rows = trial % 2 ? files * ranks * (1 + trial % 5) : 1 + trial;
        round_trip(files, ranks, (uint32_t)rows, (int[]){20, 254, 255, 30000}[trial / 2 % 4],
                   &seed);
    }
}
