#include "table/codec/krk/counts.h"

#include <zstd.h>
#include <zstd_errors.h>

enum {
    MAX_LENGTH = 1 << 17,
    MAX_VARINT_BYTES = 10
};

static void take_array(mntb_cursor *in, uint64_t *counts, size_t length)
{
    for (size_t plies = 0; plies < length; plies++) {
        uint64_t folded = mntb_take_varint(in);
        counts[plies] = mntb_extrapolate_count(counts, plies) + (folded >> 1 ^ (0 - (folded & 1)));
    }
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
    mntb_wins *wins = &statistics->wins[MNTB_WHITE];
    wins->longest_plies = 2 * take_below(in, MAX_LENGTH / 2) - 1;
    wins->longest[0] = (mntb_piece){take_square(in, board), MNTB_WHITE, MNTB_KING};
    wins->longest[1] = (mntb_piece){take_square(in, board), MNTB_WHITE, MNTB_ROOK};
    wins->longest[2] = (mntb_piece){take_square(in, board), MNTB_BLACK, MNTB_KING};
    for (int side = 0; side < 2; side++) {
        statistics->legal[side] = mntb_take_varint(in);
        statistics->drawn[side] = mntb_take_varint(in);
    }
    statistics->length = take_below(in, MAX_LENGTH);

    size_t length = (size_t)statistics->length;
    if (!(*arrays = calloc(3 * length + 1, sizeof **arrays)))
        return MNTB_OUT_OF_MEMORY;
    wins->histogram = *arrays;
    wins->classes = *arrays + length;
    statistics->men = 3;
    const uint64_t *zeros = *arrays + 2 * length;
    statistics->wins[MNTB_BLACK] = (mntb_wins){-1, .histogram = zeros, .classes = zeros};
    return in->failed ? MNTB_CORRUPT_FILE : take_arrays(in, *arrays, length);
}
