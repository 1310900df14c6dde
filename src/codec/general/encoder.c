#include "codec/general/encoder.h"

#include "codec/codec.h"
#include "codec/general/statistics.h"
#include "container/write.h"

#include <zstd.h>

enum {
    ZSTD_LEVEL = 5
};

struct mntb_general_encoder {
    size_t area, capacity;
    ZSTD_CCtx *context;
    uint8_t *codes, *frame;
};

mntb_general_encoder *mntb_general_encoder_create(const mntb_general_layout *layout)
{
    mntb_general_encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder)
        return NULL;
    encoder->area = (size_t)layout->area;
    size_t most = 2 * encoder->area << layout->row_shift;
    encoder->capacity = ZSTD_compressBound(most);
    encoder->context = ZSTD_createCCtx();
    encoder->codes = malloc(most);
    encoder->frame = malloc(1 + encoder->capacity);
    if (encoder->context && encoder->codes && encoder->frame)
        return encoder;
    mntb_general_encoder_destroy(encoder);
    return NULL;
}

void mntb_general_encoder_destroy(mntb_general_encoder *encoder)
{
    if (!encoder)
        return;
    ZSTD_freeCCtx(encoder->context);
    free(encoder->codes);
    free(encoder->frame);
    free(encoder);
}

bool mntb_general_encode(mntb_general_encoder *encoder, const int16_t *values, uint32_t rows,
                         mntb_buffer *block)
{
    size_t count = rows * encoder->area;
    unsigned code = 0, all = 0;
    for (size_t i = 0; i < count; i++) {
        code = values[i] == MNTB_SLICE_ILLEGAL ? code : (unsigned)(values[i] + 1);
        encoder->codes[i] = (uint8_t)code;
        encoder->codes[count + i] = (uint8_t)(code >> 8);
        all |= code;
    }
    if (!all)
        return true;
    bool wide = all > UINT8_MAX;
    encoder->frame[0] = wide;
    size_t size = ZSTD_compressCCtx(encoder->context, encoder->frame + 1, encoder->capacity,
                                    encoder->codes, count << wide, ZSTD_LEVEL);
    return !ZSTD_isError(size) && mntb_buffer_copy(block, encoder->frame, 1 + size);
}

void mntb_put_general_front(mntb_buffer *out, const mntb_general_layout *layout,
                            const mntb_statistics *statistics, const mntb_buffer *blocks)
{
    mntb_buffer index = {0}, rest = {0};
    for (uint32_t i = 0; i < mntb_general_blocks(layout); i++)
        mntb_put_index_entry(&index, blocks[i].bytes, blocks[i].size);
    mntb_put_rules(&rest, &layout->ending);
    mntb_put_general_statistics(&rest, statistics);
    out->failed |= rest.failed;
    if (!rest.failed)
        mntb_put_header(out, &layout->ending,
                        (mntb_codec_fields){MNTB_GENERAL_CODEC, (uint32_t)layout->row_shift,
                                            mntb_cursor_over(rest.bytes, rest.size)},
                        &index);
    mntb_buffer_append(out, index.bytes, index.size);
    mntb_buffer_free(&index);
    mntb_buffer_free(&rest);
}
