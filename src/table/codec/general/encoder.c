/* Codes a block: splits its values into bytes, chooses which way up to code them, lets the kernel
 * make the streams (predictor.h), and packs those with zstd. The bytes depend on the values alone,
 * and not on the kernel or on the blocks that came before. */
#include "table/codec/general/encoder.h"

#include "table/codec/general/transpose.h"

#include <zstd.h>

enum {
    ZSTD_LEVEL = 1,
    SHORTEST_MATCH = 7, /* shorter ones cost more than the literals that they save */
    CODE_ARRAYS = 4
};

struct mntb_general_encoder {
    const mntb_block_kernel *kernel;
    mntb_predictor predictors[MNTB_PREDICTORS];
    uint8_t *memory; /* of the rows and the streams */
    mntb_code_rows upright, turned;
    mntb_streams streams;
    ZSTD_CCtx *context;
    mntb_buffer frame;
};

mntb_general_encoder *mntb_general_encoder_create(const mntb_general_layout *layout,
                                                  const mntb_block_kernel *kernel)
{
    mntb_general_encoder *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    size_t area = (size_t)layout->area;
    size_t each = (2 * area * layout->rows_per_block / MNTB_SEGMENT + 2) * MNTB_SEGMENT;
    uint8_t *memory = self->memory =
        aligned_alloc(MNTB_SEGMENT, (CODE_ARRAYS + MNTB_STREAMS) * each);
    self->context = ZSTD_createCCtx();
    if (!self->context || !memory) {
        mntb_general_encoder_destroy(self);
        return NULL;
    }
    self->kernel = kernel;
    mntb_list_predictors(layout->ending.board, self->predictors);
    self->upright = (mntb_code_rows){memory, memory + each, .area = area};
    self->turned = (mntb_code_rows){memory + 2 * each, memory + 3 * each, .area = area};
    for (size_t i = 0; i < MNTB_STREAMS; i++)
        self->streams.first[i] = memory + (CODE_ARRAYS + i) * each;
    ZSTD_CCtx_setParameter(self->context, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(self->context, ZSTD_c_minMatch, SHORTEST_MATCH);
    return self;
}

void mntb_general_encoder_destroy(mntb_general_encoder *self)
{
    if (!self)
        return;
    free(self->memory);
    ZSTD_freeCCtx(self->context);
    mntb_buffer_free(&self->frame);
    free(self);
}

/* Puts two changes in each byte, and returns the new end. */
static uint8_t *pack_changes(uint8_t *first, uint8_t *end)
{
    size_t count = (size_t)(end - first + 1) / 2;
    *end = 0;
    for (size_t i = 0; i < count; i++)
        first[i] = (uint8_t)(first[2 * i] | first[2 * i + 1] << 4);
    return first + count;
}

static void make_streams(mntb_general_encoder *self, mntb_code_rows rows)
{
    mntb_streams *streams = &self->streams;
    memcpy(streams->end, streams->first, sizeof streams->end);
    self->kernel->encode(self->predictors, rows, streams);
    streams->end[MNTB_CHANGES] =
        pack_changes(streams->first[MNTB_CHANGES], streams->end[MNTB_CHANGES]);
}

/* Makes the transposed rows too. */
static bool is_better_transposed(mntb_general_encoder *self)
{
    mntb_code_rows upright = self->upright, turned = self->turned;
    mntb_transpose_codes(upright.codes, upright.area, upright.count, turned.codes);
    mntb_transpose_codes(upright.matters, upright.area, upright.count, turned.matters);
    return self->kernel->estimate(self->predictors, turned) <
           self->kernel->estimate(self->predictors, upright);
}

static bool compress_chunk(mntb_general_encoder *self, const uint8_t *bytes, size_t size,
                           ZSTD_EndDirective end)
{
    ZSTD_inBuffer in = {bytes, size, 0};
    ZSTD_outBuffer out = {self->frame.bytes, self->frame.capacity, self->frame.size};
    size_t left = ZSTD_compressStream2(self->context, &out, &in, end);
    self->frame.size = out.pos;
    return end == ZSTD_e_continue ? !ZSTD_isError(left) : !left;
}

/* Each stream ends a block of the frame, so that it gets a Huffman code of its own. */
static bool compress(mntb_general_encoder *self)
{
    mntb_buffer front = {0};
    size_t sizes[MNTB_STREAMS], total = 0;
    for (int i = 0; i < MNTB_STREAMS; i++) {
        total += sizes[i] = (size_t)(self->streams.end[i] - self->streams.first[i]);
        mntb_put_varint(&front, sizes[i]);
    }
    total += front.size;
    ZSTD_CCtx_reset(self->context, ZSTD_reset_session_only);
    ZSTD_CCtx_setPledgedSrcSize(self->context, total);
    bool done = !front.failed &&
                mntb_buffer_reserve(&self->frame, ZSTD_compressBound(total) + MNTB_SEGMENT) &&
                compress_chunk(self, front.bytes, front.size, ZSTD_e_continue);
    for (int i = 0; done && i < MNTB_STREAMS; i++)
        done = compress_chunk(self, self->streams.first[i], sizes[i],
                              i + 1 < MNTB_STREAMS ? ZSTD_e_flush : ZSTD_e_end);
    mntb_buffer_free(&front);
    return done;
}

bool mntb_general_encode(mntb_general_encoder *self, const int16_t *values, uint32_t rows,
                         mntb_buffer *block)
{
    size_t area = self->upright.area, count = self->upright.count = rows * area;
    int greatest = self->kernel->split(values, self->upright);
    if (!greatest)
        return true;
    bool wide = greatest > UINT8_MAX;
    self->upright.count = self->turned.count = count << wide;
    bool transposed = mntb_can_transpose(area, rows) && is_better_transposed(self);
    make_streams(self, transposed ? self->turned : self->upright);
    self->frame.size = 0;
    mntb_buffer_put(&self->frame,
                    (wide ? MNTB_WIDE_BLOCK : 0) | (transposed ? MNTB_TRANSPOSED_BLOCK : 0));
    return compress(self) && mntb_buffer_copy(block, self->frame.bytes, self->frame.size);
}
