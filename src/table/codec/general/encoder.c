#include "table/codec/general/encoder.h"

#include "table/codec/general/predictor.h"

#include <zstd.h>

enum {
    ZSTD_LEVEL = 5,
    SHORTEST_MATCH = 6, /* shorter ones cost more than the literals that they save */
    DEAREST_MISS = 3
};

typedef struct stream_set {
    uint8_t *start, *ends[MNTB_STREAMS]; /* each starts `stream_capacity` after the one before */
    bool change_is_half;
} stream_set;

/* A block's codes one way up, and what they come to. */
typedef struct candidate {
    uint8_t *codes;
    uint8_t *matters; /* for each code, DEAREST_MISS, or 0 if any will do */
    stream_set streams;
} candidate;

struct mntb_general_encoder {
    size_t area, stream_capacity;
    mntb_predictor predictors[MNTB_PREDICTORS];
    candidate candidates[2]; /* as it is, and transposed */
    ZSTD_CCtx *context;
    mntb_buffer frame;
};

mntb_general_encoder *mntb_general_encoder_create(const mntb_general_layout *layout)
{
    mntb_general_encoder *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->area = (size_t)layout->area;
    size_t most = self->stream_capacity = 2 * self->area * layout->rows_per_block + MNTB_SEGMENT;
    mntb_list_predictors(layout->ending.board, self->predictors);
    self->context = ZSTD_createCCtx();
    bool complete = self->context;
    for (candidate *each = self->candidates; each < self->candidates + 2; each++) {
        each->codes = calloc(most, 1);
        each->matters = calloc(most, 1);
        each->streams.start = malloc(MNTB_STREAMS * most);
        complete &= each->codes && each->matters && each->streams.start;
    }
    if (!complete) {
        mntb_general_encoder_destroy(self);
        return NULL;
    }
    ZSTD_CCtx_setParameter(self->context, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(self->context, ZSTD_c_minMatch, SHORTEST_MATCH);
    return self;
}

void mntb_general_encoder_destroy(mntb_general_encoder *self)
{
    if (!self)
        return;
    for (candidate *each = self->candidates; each < self->candidates + 2; each++) {
        free(each->codes);
        free(each->matters);
        free(each->streams.start);
    }
    ZSTD_freeCCtx(self->context);
    mntb_buffer_free(&self->frame);
    free(self);
}

/* ---- The transform ---- */

/* A segment's codes, of which none past the row's end matters. */
typedef struct segment {
    uint8_t *codes;
    uint8_t matters[MNTB_SEGMENT];
    size_t length;
} segment;

/* Roughly what the misses cost: one by more than a move is dearer. */
static inline int price(const segment *wanted, const mntb_predictor *predictor)
{
    uint8_t predicted[MNTB_SEGMENT], sum = 0;
    mntb_predict(predictor, wanted->codes, predicted);
    for (int i = 0; i < MNTB_SEGMENT; i++) {
        uint8_t code = wanted->codes[i], guess = predicted[i];
        uint8_t gap = (uint8_t)((code > guess ? code : guess) - (code < guess ? code : guess));
        sum = (uint8_t)(sum + (gap < wanted->matters[i] ? gap : wanted->matters[i]));
    }
    return sum;
}

/* The first of the cheapest. */
static int choose_predictor(const mntb_general_encoder *self, const segment *wanted, size_t row)
{
    int best = price(wanted, &self->predictors[0]) << 8;
    for (int i = 1; i < MNTB_PREDICTORS && best >> 8; i++)
        if (self->predictors[i].reach <= row) {
            int score = price(wanted, &self->predictors[i]) << 8 | i;
            best = score < best ? score : best;
        }
    return best & 0xff;
}

static inline void put_code(stream_set *out, uint8_t code, uint8_t predicted)
{
    int gain = code - predicted,
        change = code ? MNTB_CHANGE_TO_ZERO + gain / 2 : MNTB_CHANGE_TO_ZERO;
    bool escapes = code && (gain % 2 || change < 0 || change >= MNTB_CHANGE_ESCAPES);
    if (!predicted || escapes)
        *out->ends[MNTB_LITERALS]++ = code;
    if (!predicted)
        return;
    change = escapes ? MNTB_CHANGE_ESCAPES : change;
    if (out->change_is_half)
        out->ends[MNTB_CHANGES][-1] |= (uint8_t)(change << 4);
    else
        *out->ends[MNTB_CHANGES]++ = (uint8_t)change;
    out->change_is_half ^= true;
}

/* Gathers the low bits of eight bytes. */
static inline unsigned pack_bits(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return (unsigned)(mntb_little_endian(word) * UINT64_C(0x0102040810204080) >> 56);
}

/* A code that does not matter becomes what is predicted, as it will in the decoder. */
static inline void put_segment(stream_set *out, const segment *wanted, int number,
                               const mntb_predictor *predictor)
{
    uint8_t predicted[MNTB_SEGMENT], decoded[MNTB_SEGMENT], differs[MNTB_SEGMENT];
    mntb_predict(predictor, wanted->codes, predicted);
    for (int i = 0; i < MNTB_SEGMENT; i++) {
        uint8_t code = wanted->codes[i], guess = predicted[i];
        decoded[i] = wanted->matters[i] ? code : guess;
        differs[i] = decoded[i] != predicted[i];
    }
    memcpy(wanted->codes, decoded, wanted->length);
    uint64_t mask = 0;
    unsigned groups = 0;
    for (int group = 0; group < MNTB_SEGMENT / 8; group++) {
        unsigned bits = pack_bits(differs + (ptrdiff_t)8 * group);
        mask |= (uint64_t)bits << 8 * group;
        groups |= (unsigned)(bits != 0) << group;
        *out->ends[MNTB_MASKS] = (uint8_t)bits;
        out->ends[MNTB_MASKS] += bits != 0;
    }
    *out->ends[MNTB_MODES]++ = (uint8_t)(2 * number + (groups != 0));
    *out->ends[MNTB_GROUPS] = (uint8_t)groups;
    out->ends[MNTB_GROUPS] += groups != 0;
    for (; mask; mask &= mask - 1)
        put_code(out, decoded[__builtin_ctzll(mask)], predicted[__builtin_ctzll(mask)]);
}

static mntb_cursor stream_of(const mntb_general_encoder *self, const stream_set *streams,
                             int number)
{
    return (mntb_cursor){streams->start + (size_t)number * self->stream_capacity,
                         streams->ends[number], false};
}

/* Returns the streams' total size. */
static size_t transform(const mntb_general_encoder *self, candidate *block, size_t count)
{
    stream_set out = {.start = block->streams.start};
    for (size_t i = 0; i < MNTB_STREAMS; i++)
        out.ends[i] = out.start + i * self->stream_capacity;
    for (size_t row = 0; row < count; row += self->area)
        for (size_t first = row, end = row + self->area; first < end; first += MNTB_SEGMENT) {
            segment wanted = {.codes = block->codes + first, .length = MNTB_SEGMENT};
            memcpy(wanted.matters, block->matters + first, MNTB_SEGMENT);
            if (end - first < MNTB_SEGMENT) {
                wanted.length = end - first;
                memset(wanted.matters + wanted.length, 0, MNTB_SEGMENT - wanted.length);
            }
            int number = choose_predictor(self, &wanted, row);
            put_segment(&out, &wanted, number, &self->predictors[number]);
        }
    block->streams = out;
    size_t size = 0;
    for (int i = 0; i < MNTB_STREAMS; i++)
        size += (size_t)(out.ends[i] - stream_of(self, &out, i).next);
    return size;
}

/* ---- Blocks ---- */

/* Returns all the codes, ORed together. */
static unsigned split_into_bytes(const int16_t *restrict values, size_t count,
                                 uint8_t *restrict codes, uint8_t *restrict matters)
{
    uint16_t all = 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t code = values[i] < 0 ? 0 : (uint16_t)(values[i] + 1);
        codes[i] = (uint8_t)code;
        codes[count + i] = (uint8_t)(code >> 8);
        matters[i] = matters[count + i] = values[i] == MNTB_SLICE_ILLEGAL ? 0 : DEAREST_MISS;
        all |= code;
    }
    return all;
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
static bool compress(mntb_general_encoder *self, const stream_set *streams)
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
    candidate *upright = &self->candidates[0], *turned = &self->candidates[1];
    size_t count = rows * self->area;
    unsigned all = split_into_bytes(values, count, upright->codes, upright->matters);
    if (!all)
        return true;
    bool wide = all > UINT8_MAX, transposed = mntb_can_transpose(self->area, rows);
    count <<= wide;
    if (transposed) {
        mntb_transpose_codes(upright->codes, self->area, count, turned->codes);
        mntb_transpose_codes(upright->matters, self->area, count, turned->matters);
    }
    size_t size = transform(self, upright, count);
    transposed = transposed && transform(self, turned, count) < size;
    self->frame.size = 0;
    mntb_buffer_put(&self->frame,
                    (wide ? MNTB_WIDE_BLOCK : 0) | (transposed ? MNTB_TRANSPOSED_BLOCK : 0));
    return compress(self, &self->candidates[transposed].streams) &&
           mntb_buffer_copy(block, self->frame.bytes, self->frame.size);
}
