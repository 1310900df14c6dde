#include "table/codec/general/block.h"
#include "table/codec/general/predictor.h"

#include <zstd.h>
#include <zstd_errors.h>

enum {
    /* A segment is read with no tests, and takes at most this much from a stream. */
    SLACK = MNTB_SEGMENT + 1
};

/* The streams lie in one array, with slack after it. */
typedef struct stream_reader {
    const uint8_t *bytes;
    size_t next[MNTB_STREAMS], ends[MNTB_STREAMS]; /* in half bytes for the changes */
} stream_reader;

/* This and the next have no branches, which would be guessed wrong too often. */
static inline uint64_t take_mask(stream_reader *in, unsigned any)
{
    unsigned groups = in->bytes[in->next[MNTB_GROUPS]] * any;
    in->next[MNTB_GROUPS] += any;
    uint64_t mask = 0;
    for (int group = 0; group < MNTB_SEGMENT / 8; group++) {
        unsigned present = groups >> group & 1;
        mask |= (uint64_t)(in->bytes[in->next[MNTB_MASKS]] & -present) << 8 * group;
        in->next[MNTB_MASKS] += present;
    }
    return mask;
}

static inline uint8_t take_code(stream_reader *in, uint8_t predicted)
{
    size_t half = in->next[MNTB_CHANGES];
    int change = in->bytes[half / 2] >> half % 2 * 4 & 0xf, step = change - MNTB_CHANGE_TO_ZERO;
    unsigned changed = (unsigned)(predicted + 2 * step) & -(unsigned)(step != 0);
    unsigned is_literal = !predicted | (change == MNTB_CHANGE_ESCAPES);
    unsigned literal = in->bytes[in->next[MNTB_LITERALS]];
    in->next[MNTB_CHANGES] += predicted != 0;
    in->next[MNTB_LITERALS] += is_literal;
    return (uint8_t)(changed ^ ((changed ^ literal) & -is_literal));
}

static inline bool has_overrun(const stream_reader *in)
{
    bool overrun = false;
    for (int i = 0; i < MNTB_STREAMS; i++)
        overrun |= in->next[i] > in->ends[i];
    return overrun;
}

/* `codes` has room for a segment more than `count`. */
static bool take_rows(stream_reader in, const mntb_general_layout *layout, size_t count,
                      uint8_t *codes)
{
    mntb_predictor predictors[MNTB_PREDICTORS];
    mntb_list_predictors(layout->ending.board, predictors);
    size_t area = (size_t)layout->area;
    for (size_t row = 0; row < count; row += area)
        for (size_t first = row; first < row + area; first += MNTB_SEGMENT) {
            unsigned mode = in.bytes[in.next[MNTB_MODES]++];
            uint64_t mask = take_mask(&in, mode & 1);
            size_t left = row + area - first;
            if (mode / 2 >= MNTB_PREDICTORS || predictors[mode / 2].reach > row ||
                (left < MNTB_SEGMENT && mask >> left))
                return false;
            uint8_t predicted[MNTB_SEGMENT], *segment = codes + first;
            mntb_predict(&predictors[mode / 2], segment, predicted);
            memcpy(segment, predicted, sizeof predicted);
            for (; mask; mask &= mask - 1)
                segment[__builtin_ctzll(mask)] = take_code(&in, predicted[__builtin_ctzll(mask)]);
            if (has_overrun(&in))
                return false;
        }
    in.next[MNTB_CHANGES] += in.next[MNTB_CHANGES] % 2;
    bool all_read = true;
    for (int i = 0; i < MNTB_STREAMS; i++)
        all_read &= in.next[i] == in.ends[i];
    return all_read;
}

/* The streams follow their sizes. */
static bool find_streams(mntb_cursor content, stream_reader *reader)
{
    uint64_t sizes[MNTB_STREAMS];
    for (int i = 0; i < MNTB_STREAMS; i++)
        sizes[i] = mntb_take_varint(&content);
    reader->bytes = content.next;
    size_t start = 0;
    for (int i = 0; i < MNTB_STREAMS; start += (size_t)sizes[i++]) {
        if (sizes[i] > mntb_bytes_left(&content) - start)
            return false;
        reader->next[i] = start << (i == MNTB_CHANGES);
        reader->ends[i] = (start + (size_t)sizes[i]) << (i == MNTB_CHANGES);
    }
    return !content.failed && start == mntb_bytes_left(&content);
}

static mntb_status take_codes(const mntb_general_layout *layout, const uint8_t *frame, size_t size,
                              size_t count, uint8_t *codes)
{
    unsigned long long length = ZSTD_getFrameContentSize(frame, size);
    if (length > 5 * count + MNTB_SEGMENT) /* the streams cannot take more, and errors are huge */
        return MNTB_CORRUPT_FILE;
    uint8_t *content = malloc((size_t)length + SLACK);
    if (!content)
        return MNTB_OUT_OF_MEMORY;
    memset(content + length, 0, SLACK);
    size_t result = ZSTD_decompress(content, (size_t)length, frame, size);
    stream_reader reader;
    bool sound = result == length && find_streams(mntb_cursor_over(content, result), &reader) &&
                 take_rows(reader, layout, count, codes);
    free(content);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        return MNTB_OUT_OF_MEMORY;
    return sound ? MNTB_OK : MNTB_CORRUPT_FILE;
}

static mntb_status take_transposed_codes(const mntb_general_layout *layout, const uint8_t *frame,
                                         size_t size, size_t count, uint8_t *codes)
{
    uint8_t *stored = malloc(count + MNTB_SEGMENT);
    if (!stored)
        return MNTB_OUT_OF_MEMORY;
    mntb_status status = take_codes(layout, frame, size, count, stored);
    if (status == MNTB_OK)
        mntb_transpose_codes(stored, (size_t)layout->area, count, codes);
    free(stored);
    return status;
}

mntb_status mntb_general_decode(const void *opened, uint32_t number, const uint8_t *bytes,
                                size_t size, mntb_decoded *decoded)
{
    const mntb_general_layout *layout = opened;
    uint32_t rows = mntb_rows_in_block(layout, number);
    unsigned flags = size ? bytes[0] : 0;
    if (flags > (MNTB_WIDE_BLOCK | MNTB_TRANSPOSED_BLOCK) ||
        (flags & MNTB_TRANSPOSED_BLOCK && !mntb_can_transpose((size_t)layout->area, rows)))
        return MNTB_CORRUPT_FILE;
    mntb_general_block head = {rows * (uint32_t)layout->area, flags & MNTB_WIDE_BLOCK};
    size_t count = (size_t)head.count << head.wide, block_size = sizeof head + count + MNTB_SEGMENT;
    mntb_general_block *block = malloc(block_size);
    if (!block)
        return MNTB_OUT_OF_MEMORY;
    *block = head;
    mntb_status status = MNTB_OK;
    if (!size)
        memset(block->codes, 0, count);
    else if (flags & MNTB_TRANSPOSED_BLOCK)
        status = take_transposed_codes(layout, bytes + 1, size - 1, count, block->codes);
    else
        status = take_codes(layout, bytes + 1, size - 1, count, block->codes);
    if (status == MNTB_OK)
        *decoded = (mntb_decoded){block, block_size};
    else
        free(block);
    return status;
}
