#include "codec/krk/counts.h"

#include <zstd.h>
#include <zstd_errors.h>

enum {
    ZSTD_LEVEL = 3,
    MAX_LENGTH = 1 << 17,
    MAX_VARINT_BYTES = 10,
    PERIOD = 4
};

/* The line through the counts one and two periods earlier. The arithmetic wraps. */
static uint64_t extrapolate(const uint64_t *counts, size_t plies)
{
    return plies < (size_t)2 * PERIOD
               ? 0
               : 2 * counts[plies - PERIOD] - counts[plies - (size_t)2 * PERIOD];
}

static void put_array(mntb_buffer *out, const uint64_t *counts, size_t length)
{
    for (size_t plies = 0; plies < length; plies++) {
        uint64_t difference = counts[plies] - extrapolate(counts, plies);
        mntb_put_varint(out, difference << 1 ^ (0 - (difference >> 63)));
    }
}

static void take_array(mntb_cursor *in, uint64_t *counts, size_t length)
{
    for (size_t plies = 0; plies < length; plies++) {
        uint64_t folded = mntb_take_varint(in);
        counts[plies] = extrapolate(counts, plies) + (folded >> 1 ^ (0 - (folded & 1)));
    }
}

static void put_square(mntb_buffer *out, mntb_square square)
{
    mntb_put_varint(out, (uint64_t)square.file);
    mntb_put_varint(out, (uint64_t)square.rank);
}

void mntb_put_statistics(mntb_buffer *out, const mntb_statistics *statistics)
{
    mntb_put_varint(out, (uint64_t)(statistics->longest_plies + 1) / 2);
    put_square(out, statistics->white_king);
    put_square(out, statistics->white_rook);
    put_square(out, statistics->black_king);
    for (int side = 0; side < 2; side++) {
        mntb_put_varint(out, statistics->legal[side]);
        mntb_put_varint(out, statistics->drawn[side]);
    }
    mntb_put_varint(out, (uint64_t)statistics->length);

    mntb_buffer arrays = {0};
    put_array(&arrays, statistics->histogram, (size_t)statistics->length);
    put_array(&arrays, statistics->classes, (size_t)statistics->length);
    size_t most = ZSTD_compressBound(arrays.size);
    void *frame = arrays.failed ? NULL : mntb_buffer_reserve(out, most);
    size_t size = frame ? ZSTD_compress(frame, most, arrays.bytes, arrays.size, ZSTD_LEVEL) : 0;
    out->failed |= !frame || ZSTD_isError(size);
    out->size += out->failed ? 0 : size;
    mntb_buffer_free(&arrays);
}

static int32_t take_below(mntb_cursor *in, int32_t limit)
{
    uint64_t number = mntb_take_varint(in);
    in->failed |= number >= (uint64_t)limit;
    return in->failed ? 0 : (int32_t)number;
}

static mntb_square take_square(mntb_cursor *in, mntb_board board)
{
    int file = take_below(in, board.files);
    return mntb_square_at(file, take_below(in, board.ranks));
}

static mntb_status take_arrays(const mntb_cursor *frame, uint64_t *arrays, size_t length)
{
    size_t most = 2 * length * MAX_VARINT_BYTES;
    uint8_t *bytes = malloc(most + 1);
    if (!bytes)
        return MNTB_OUT_OF_MEMORY;
    size_t size = ZSTD_decompress(bytes, most, frame->next, mntb_bytes_left(frame));
    mntb_cursor in = mntb_cursor_over(bytes, ZSTD_isError(size) ? 0 : size);
    take_array(&in, arrays, length);
    take_array(&in, arrays + length, length);
    bool sound = !ZSTD_isError(size) && !in.failed && !mntb_bytes_left(&in);
    free(bytes);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation)
        return MNTB_OUT_OF_MEMORY;
    return sound ? MNTB_OK : MNTB_CORRUPT_FILE;
}

mntb_status mntb_take_statistics(mntb_cursor *in, mntb_board board, mntb_statistics *statistics,
                                 uint64_t **arrays)
{
    statistics->board = board;
    statistics->longest_plies = 2 * take_below(in, MAX_LENGTH / 2) - 1;
    statistics->white_king = take_square(in, board);
    statistics->white_rook = take_square(in, board);
    statistics->black_king = take_square(in, board);
    for (int side = 0; side < 2; side++) {
        statistics->legal[side] = mntb_take_varint(in);
        statistics->drawn[side] = mntb_take_varint(in);
    }
    statistics->length = take_below(in, MAX_LENGTH);

    size_t length = (size_t)statistics->length;
    if (!(*arrays = calloc(2 * length + 1, sizeof **arrays)))
        return MNTB_OUT_OF_MEMORY;
    statistics->histogram = *arrays;
    statistics->classes = *arrays + length;
    return in->failed ? MNTB_CORRUPT_FILE : take_arrays(in, *arrays, length);
}
