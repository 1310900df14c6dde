/* Any values come back from a block, whatever its shape, and every kernel treats a block alike. */
#include "base/random.h"
#include "general/tables.h"
#include "table/codec/general/block.h"
#include "table/codec/general/encoder.h"

#include <criterion/criterion.h>
#include <zstd.h>

/* Each value is usually near that in the row before it, or in the square before it. */
static int16_t *random_values(size_t count, size_t area, int most_plies, uint64_t *seed)
{
    size_t like = mntb_random_below(seed, 2) ? area : 1;
    int16_t *values = calloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        int value = (int)mntb_random_below(seed, most_plies + 3) - 2;
        if (i >= like && values[i - like] >= 0 && mntb_random_below(seed, 8))
            value = values[i - like] + (mntb_random_below(seed, 4) ? 0 : value % 36 - 18);
        values[i] = (int16_t)(value < MNTB_SLICE_ILLEGAL || value > most_plies ? 0 : value);
    }
    return values;
}

static mntb_buffer encode(const mntb_block_kernel *kernel, const mntb_general_layout *layout,
                          const int16_t *values)
{
    mntb_general_encoder *encoder = mntb_general_encoder_create(layout, kernel);
    mntb_buffer bytes = {0};
    cr_assert(mntb_general_encode(encoder, values, mntb_rows_in_block(layout, 0), &bytes));
    mntb_general_encoder_destroy(encoder);
    return bytes;
}

/* The block as every kernel decodes it, or NULL if every kernel refuses it. */
static mntb_general_block *decode(const mntb_general_layout *layout, const uint8_t *bytes,
                                  size_t size)
{
    mntb_general_block *first = NULL;
    for (int i = 0; mntb_block_kernel_at(i); i++) {
        mntb_decoded decoded = {0};
        mntb_status status =
            mntb_decode_with(mntb_block_kernel_at(i), layout, 0,
                             mntb_cursor_over(size ? bytes : (uint8_t *)"", size), &decoded);
        mntb_general_block *block = decoded.block;
        cr_assert_eq(status, (i ? first : block) ? MNTB_OK : MNTB_CORRUPT_FILE);
        if (!i) {
            first = block;
        } else if (block) {
            cr_assert(!memcmp(block->codes, first->codes, (size_t)first->count << first->wide));
            free(block);
        }
    }
    return first;
}

/* Changes a byte of the streams, as damage behind a right checksum would. Returns how many of
 * several such blocks are refused. */
static int refusals_of_damage(const mntb_general_layout *layout, mntb_buffer block, uint64_t *seed)
{
    size_t length = (size_t)ZSTD_getFrameContentSize(block.bytes + 1, block.size - 1);
    size_t room = ZSTD_compressBound(length);
    uint8_t *content = malloc(length), *damaged = malloc(1 + room);
    cr_assert_eq(ZSTD_decompress(content, length, block.bytes + 1, block.size - 1), length);
    int refusals = 0;
    for (int trial = 0; trial < 4; trial++) {
        uint8_t *byte = &content[mntb_random_below(seed, (int32_t)length)], sound = *byte;
        *byte = (uint8_t)mntb_random_below(seed, 256);
        damaged[0] = block.bytes[0];
        size_t size = 1 + ZSTD_compress(damaged + 1, room, content, length, -50);
        mntb_general_block *decoded = decode(layout, damaged, size);
        refusals += !decoded;
        free(decoded);
        *byte = sound;
    }
    free(content);
    free(damaged);
    return refusals;
}

static int round_trip(int files, int ranks, uint32_t rows, int most_plies, uint64_t *seed)
{
    mntb_ending ending = ending_of("KQvKR", files, ranks, &mntb_orthodox);
    mntb_general_layout layout;
    cr_assert_eq(mntb_general_layout_init(&layout, &ending, rows), MNTB_OK);
    size_t area = (size_t)layout.area, count = mntb_rows_in_block(&layout, 0) * area;
    int16_t *values = random_values(count, area, most_plies, seed);
    mntb_buffer bytes = encode(&mntb_portable_block_kernel, &layout, values);
    for (int i = 0; mntb_block_kernel_at(i + 1); i++) {
        mntb_buffer other = encode(mntb_block_kernel_at(i), &layout, values);
        cr_assert(other.size == bytes.size &&
                  (!other.size || !memcmp(other.bytes, bytes.bytes, other.size)));
        mntb_buffer_free(&other);
    }
    mntb_general_block *block = decode(&layout, bytes.bytes, bytes.size);
    cr_assert_not_null(block);
    for (uint32_t i = 0; i < count; i++)
        if (values[i] != MNTB_SLICE_ILLEGAL && mntb_general_plies(block, i) != values[i])
            cr_assert_fail("%dx%d, %u rows: value %u", files, ranks, rows, i);
    int refusals = 0;
    if (bytes.size) {
        cr_assert_null(decode(&layout, bytes.bytes, bytes.size - 1));
        refusals = refusals_of_damage(&layout, bytes, seed);
    }
    free(block);
    mntb_buffer_free(&bytes);
    free(values);
    mntb_general_layout_free(&layout);
    return refusals;
}

Test(general_codec, random_blocks_come_back_from_every_kernel)
{
    uint64_t seed = 1;
    int refusals = 0;
    for (int trial = 0; trial < 120; trial++) {
        int files = 1 + (int)mntb_random_below(&seed, 9),
            ranks = 1 + (int)mntb_random_below(&seed, 16);
        int rows = trial % 2 ? files * ranks * (1 + trial % 11) : 1 + trial;
        refusals += round_trip(files, ranks, (uint32_t)rows,
                               (int[]){20, 254, 255, 30000}[trial / 2 % 4], &seed);
    }
    cr_assert_gt(refusals, 0);
}
