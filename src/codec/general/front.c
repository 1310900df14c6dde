#include "codec/codec.h"
#include "codec/general/encoder.h"
#include "codec/general/statistics.h"
#include "container/write.h"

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
                        (mntb_codec_fields){MNTB_GENERAL_CODEC, layout->rows_per_block,
                                            mntb_cursor_over(rest.bytes, rest.size)},
                        &index);
    mntb_buffer_append(out, index.bytes, index.size);
    mntb_buffer_free(&index);
    mntb_buffer_free(&rest);
}
