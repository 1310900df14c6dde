#include "table/codec/general/encoder.h"

#include <zstd.h>

enum {
    ZSTD_LEVEL = 1,
    SHORTEST_MATCH = 6 /* shorter ones cost more than the literals that they save */
};

struct mntb_general_encoder {
    const mntb_encoder_kernel *kernel;
    size_t area, capacity; /* of each array of codes, and of each stream */
    mntb_predictor predictors[MNTB_PREDICTORS];
    mntb_code_rows upright, turned;
    uint8_t *streams;
    ZSTD_CCtx *context;
    mntb_buffer frame;
};

mntb_general_encoder *mntb_general_encoder_create(const mntb_general_layout *layout,
                                                  const mntb_encoder_kernel *kernel)
{
    mntb_general_encoder *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->kernel = kernel;
    self->area = (size_t)layout->area;
    size_t each = self->capacity =
        (2 * self->area * layout->rows_per_block / MNTB_SEGMENT + 2) * MNTB_SEGMENT;
    mntb_list_predictors(layout->ending.board, self->predictors);
    self->context = ZSTD_createCCtx();
    self->streams = aligned_alloc(MNTB_SEGMENT, (MNTB_STREAMS + 4) * each);
    if (!self->context || !self->streams) {
        mntb_general_encoder_destroy(self);
        return NULL;
    }
    uint8_t *arrays = memset(self->streams + MNTB_STREAMS * each, 0, 4 * each);
    self->upright = (mntb_code_rows){arrays, arrays + each};
    self->turned = (mntb_code_rows){arrays + 2 * each, arrays + 3 * each};
    ZSTD_CCtx_setParameter(self->context, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(self->context, ZSTD_c_minMatch, SHORTEST_MATCH);
    return self;
}

void mntb_general_encoder_destroy(mntb_general_encoder *self)
{
    if (!self)
        return;
    free(self->streams);
    ZSTD_freeCCtx(self->context);
    mntb_buffer_free(&self->frame);
    free(self);
}

static mntb_cursor stream_of(const mntb_general_encoder *self, const mntb_stream_ends *streams,
                             int number)
{
    return (mntb_cursor){self->streams + (size_t)number * self->capacity, streams->next[number],
                         false};
}

/* Puts two bytes' low halves in each byte, and returns the new end. */
static uint8_t *pack_halves(uint8_t *first, uint8_t *end)
{
    size_t count = (size_t)(end - first + 1) / 2;
    *end = 0;
    for (size_t i = 0; i < count; i++)
        first[i] = (uint8_t)(first[2 * i] | first[2 * i + 1] << 4);
    return first + count;
}

/* Returns the streams' total size. */
static size_t transform(mntb_general_encoder *self, mntb_code_rows rows, size_t count,
                        mntb_stream_ends *out)
{
    for (size_t i = 0; i < MNTB_STREAMS; i++)
        out->next[i] = self->streams + i * self->capacity;
    self->kernel->transform(self->predictors, self->area, rows, count, out);
    out->next[MNTB_CHANGES] =
        pack_halves(self->streams + MNTB_CHANGES * self->capacity, out->next[MNTB_CHANGES]);
    size_t size = 0;
    for (int i = 0; i < MNTB_STREAMS; i++)
        size += (size_t)(out->next[i] - stream_of(self, out, i).next);
    return size;
}

static void transpose(const mntb_general_encoder *self, mntb_code_rows rows, size_t count)
{
    mntb_transpose_codes(rows.codes, self->area, count, self->turned.codes);
    mntb_transpose_codes(rows.matters, self->area, count, self->turned.matters);
}

/* Codes two squares from the middle of the block both ways up. */
static bool is_better_transposed(mntb_general_encoder *self, size_t count)
{
    size_t square = self->area * self->area, squares = count / square;
    size_t first = (squares - 1) / 2 * square, length = (squares > 1 ? 2 : 1) * square;
    mntb_code_rows sample = {self->upright.codes + first, self->upright.matters + first};
    mntb_stream_ends streams;
    transpose(self, sample, length);
    return transform(self, self->turned, length, &streams) <
           transform(self, sample, length, &streams);
}

static bool compress_chunk(mntb_general_encoder *self, mntb_cursor chunk, ZSTD_EndDirective end)
{
    ZSTD_inBuffer in = {chunk.next, mntb_bytes_left(&chunk), 0};
    ZSTD_outBuffer out = {self->frame.bytes, self->frame.capacity, self->frame.size};
    size_t left = ZSTD_compressStream2(self->context, &out, &in, end);
    self->frame.size = out.pos;
    return end == ZSTD_e_continue ? !ZSTD_isError(left) : !left;
}

/* Each stream ends a block of the frame, so that it gets a Huffman code of its own. */
static bool compress(mntb_general_encoder *self, const mntb_stream_ends *streams)
{
    mntb_buffer sizes = {0};
    size_t total = 0;
    for (int i = 0; i < MNTB_STREAMS; i++) {
        mntb_cursor stream = stream_of(self, streams, i);
        mntb_put_varint(&sizes, mntb_bytes_left(&stream));
        total += mntb_bytes_left(&stream);
    }
    total += sizes.size;
    ZSTD_CCtx_reset(self->context, ZSTD_reset_session_only);
    ZSTD_CCtx_setPledgedSrcSize(self->context, total);
    bool done = !sizes.failed &&
                mntb_buffer_reserve(&self->frame, ZSTD_compressBound(total) + MNTB_SEGMENT) &&
                compress_chunk(self, mntb_cursor_over(sizes.bytes, sizes.size), ZSTD_e_continue);
    for (int i = 0; done && i < MNTB_STREAMS; i++)
        done = compress_chunk(self, stream_of(self, streams, i),
                              i + 1 < MNTB_STREAMS ? ZSTD_e_flush : ZSTD_e_end);
    mntb_buffer_free(&sizes);
    return done;
}

bool mntb_general_encode(mntb_general_encoder *self, const int16_t *values, uint32_t rows,
                         mntb_buffer *block)
{
    size_t count = rows * self->area;
    int greatest = self->kernel->split(values, count, self->upright);
    if (!greatest)
        return true;
    bool wide = greatest > UINT8_MAX;
    bool transposed = mntb_can_transpose(self->area, rows) && is_better_transposed(self, count);
    count <<= wide;
    if (transposed)
        transpose(self, self->upright, count);
    mntb_stream_ends streams;
    transform(self, transposed ? self->turned : self->upright, count, &streams);
    self->frame.size = 0;
    mntb_buffer_put(&self->frame,
                    (wide ? MNTB_WIDE_BLOCK : 0) | (transposed ? MNTB_TRANSPOSED_BLOCK : 0));
    return compress(self, &streams) && mntb_buffer_copy(block, self->frame.bytes, self->frame.size);
}
