/* Decodes a block: unpacks its streams (predictor.h), lets the kernel make the rows, and turns them
 * upright. The block may hold any bytes, and then the only outcome besides rows is an error. */
#define _DEFAULT_SOURCE /* for mincore and madvise */

#include "table/codec/general/block.h"
#include "table/codec/general/kernel.h"
#include "table/codec/general/transpose.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>
#include <zstd_errors.h>

/* While the cache fills, a block's pages are new, and a fault for each would cost as much as the
 * decoding. Linux can supply them all in one call. If it refuses, they come by faults. */
static void *allocate_resident(size_t size)
{
    uint8_t *bytes = malloc(size);
#ifdef MADV_POPULATE_WRITE
    size_t page = (size_t)sysconf(_SC_PAGESIZE), before_page = -(uintptr_t)bytes % page;
    if (bytes && size >= 8 * page) {
        size_t length = (size - before_page) / page * page;
        unsigned char resident;
        if (!mincore(bytes + before_page + length - page, page, &resident) && !(resident & 1))
            madvise(bytes + before_page, length, MADV_POPULATE_WRITE);
    }
#endif
    return bytes;
}

/* The streams follow their sizes. */
static bool find_streams(uint8_t *content, size_t length, mntb_streams *streams)
{
    mntb_cursor in = mntb_cursor_over(content, length);
    uint64_t sizes[MNTB_STREAMS];
    for (int i = 0; i < MNTB_STREAMS; i++)
        sizes[i] = mntb_take_varint(&in);
    size_t left = mntb_bytes_left(&in);
    for (int i = 0; i < MNTB_STREAMS; i++) {
        if (sizes[i] > left)
            return false;
        streams->first[i] = content + length - left;
        left -= (size_t)sizes[i];
        streams->end[i] = content + length - left;
    }
    return !in.failed && !left;
}

/* Moves the changes to `room`, a byte each, as the kernel reads them. */
static void unpack_changes(mntb_streams *streams, uint8_t *restrict room)
{
    const uint8_t *restrict packed = streams->first[MNTB_CHANGES];
    size_t count = (size_t)(streams->end[MNTB_CHANGES] - packed);
    for (size_t i = 0; i < count; i++) {
        room[2 * i] = (uint8_t)((packed[i] & 0xf) + 1);
        room[2 * i + 1] = (uint8_t)((packed[i] >> 4) + 1);
    }
    streams->first[MNTB_CHANGES] = room;
    streams->end[MNTB_CHANGES] = room + 2 * count;
}

static mntb_status take_codes(const mntb_block_kernel *kernel, const mntb_general_layout *layout,
                              mntb_cursor frame, size_t count, uint8_t *codes)
{
    unsigned long long stated = ZSTD_getFrameContentSize(frame.next, mntb_bytes_left(&frame));
    if (stated > 5 * count + MNTB_SEGMENT) /* the streams cannot take more, and errors are huge */
        return MNTB_CORRUPT_FILE;
    size_t length = (size_t)stated;
    uint8_t *content = malloc(3 * length + MNTB_SEGMENT);
    if (!content)
        return MNTB_OUT_OF_MEMORY;
    size_t result = ZSTD_decompress(content, length, frame.next, mntb_bytes_left(&frame));
    mntb_streams streams;
    bool sound = result == length && find_streams(content, length, &streams);
    if (sound) {
        unpack_changes(&streams, content + length);
        memset(streams.end[MNTB_CHANGES], 0, MNTB_SEGMENT);
        mntb_predictor predictors[MNTB_PREDICTORS];
        mntb_list_predictors(layout->ending.board, predictors);
        sound = kernel->decode(predictors, &streams, (size_t)layout->area, count, codes);
    }
    free(content);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        return MNTB_OUT_OF_MEMORY;
    return sound ? MNTB_OK : MNTB_CORRUPT_FILE;
}

static mntb_status turn_upright(uint8_t *codes, size_t area, size_t count)
{
    size_t size = area * area;
    uint8_t *square = malloc(size);
    if (!square)
        return MNTB_OUT_OF_MEMORY;
    for (size_t start = 0; start < count; start += size)
        mntb_transpose_codes(memcpy(square, codes + start, size), area, size, codes + start);
    free(square);
    return MNTB_OK;
}

mntb_status mntb_decode_with(const mntb_block_kernel *kernel, const mntb_general_layout *layout,
                             uint32_t number, mntb_cursor in, mntb_decoded *decoded)
{
    uint32_t rows = mntb_rows_in_block(layout, number);
    bool all_draws = !mntb_bytes_left(&in);
    unsigned flags = mntb_take_byte(&in);
    if (flags > (MNTB_WIDE_BLOCK | MNTB_TRANSPOSED_BLOCK) ||
        (flags & MNTB_TRANSPOSED_BLOCK && !mntb_can_transpose((size_t)layout->area, rows)))
        return MNTB_CORRUPT_FILE;
    mntb_general_block head = {rows * (uint32_t)layout->area, flags & MNTB_WIDE_BLOCK};
    size_t count = (size_t)head.count << head.wide, block_size = sizeof head + count + MNTB_SEGMENT;
    mntb_general_block *block = allocate_resident(block_size);
    if (!block)
        return MNTB_OUT_OF_MEMORY;
    *block = head;
    mntb_status status = MNTB_OK;
    if (all_draws)
        memset(block->codes, 0, count);
    else
        status = take_codes(kernel, layout, in, count, block->codes);
    if (status == MNTB_OK && flags & MNTB_TRANSPOSED_BLOCK)
        status = turn_upright(block->codes, (size_t)layout->area, count);
    if (status == MNTB_OK)
        *decoded = (mntb_decoded){block, block_size};
    else
        free(block);
    return status;
}

mntb_status mntb_general_decode(const void *layout, uint32_t number, const uint8_t *bytes,
                                size_t size, mntb_decoded *decoded)
{
    return mntb_decode_with(mntb_block_kernel_at(0), layout, number,
                            size ? mntb_cursor_over(bytes, size) : (mntb_cursor){0}, decoded);
}
