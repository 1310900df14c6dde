#include "table/codec/krk/header.h"

#include "table/codec/codec.h"
#include "table/codec/krk/counts.h"

#include <zstd.h>

enum {
    ZSTD_LEVEL = 3
};

static void put_array(mntb_buffer *out, const uint64_t *counts, size_t length)
{
    for (size_t plies = 0; plies < length; plies++) {
        uint64_t difference = counts[plies] - mntb_extrapolate_count(counts, plies);
        mntb_put_varint(out, difference << 1 ^ (0 - (difference >> 63)));
    }
}

static void put_square(mntb_buffer *out, mntb_square square)
{
    mntb_put_varint(out, (uint64_t)square.file);
    mntb_put_varint(out, (uint64_t)square.rank);
}

static void put_statistics(mntb_buffer *out, const mntb_statistics *statistics)
{
    const mntb_wins *wins = &statistics->wins[MNTB_WHITE];
    mntb_put_varint(out, (uint64_t)(wins->longest_plies + 1) / 2);
    for (int man = 0; man < 3; man++)
        put_square(out, wins->longest[man].square);
    for (int side = 0; side < 2; side++) {
        mntb_put_varint(out, statistics->legal[side]);
        mntb_put_varint(out, statistics->drawn[side]);
    }
    mntb_put_varint(out, (uint64_t)statistics->length);

    mntb_buffer arrays = {0};
    put_array(&arrays, wins->histogram, (size_t)statistics->length);
    put_array(&arrays, wins->classes, (size_t)statistics->length);
    size_t most = ZSTD_compressBound(arrays.size);
    void *frame = arrays.failed ? NULL : mntb_buffer_reserve(out, most);
    size_t size = frame ? ZSTD_compress(frame, most, arrays.bytes, arrays.size, ZSTD_LEVEL) : 0;
    out->failed |= !frame || ZSTD_isError(size);
    out->size += out->failed ? 0 : size;
    mntb_buffer_free(&arrays);
}

void mntb_header_write(mntb_buffer *out, const mntb_layout *layout,
                       const mntb_statistics *statistics, const mntb_buffer *index)
{
    mntb_buffer rest = {0};
    put_statistics(&rest, statistics);
    mntb_ending ending = mntb_krk_ending(layout->board);
    uint32_t part = (uint32_t)(layout->part.files | layout->part.ranks << 16);
    if (rest.failed)
        out->failed = true;
    else
        mntb_put_header(
            out, &ending,
            (mntb_codec_fields){MNTB_KRK_CODEC, part, mntb_cursor_over(rest.bytes, rest.size)},
            index);
    mntb_buffer_free(&rest);
}
