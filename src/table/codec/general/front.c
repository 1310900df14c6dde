/* Writes a table's header and index: the reverse of codec.c and statistics.c. */
#include "table/codec/codec.h"
#include "table/codec/general/encoder.h"
#include "table/container/write.h"

static void put_wins(mntb_buffer *out, const mntb_statistics *statistics, const mntb_wins *wins)
{
    mntb_put_varint(out, (uint64_t)(wins->longest_plies + 1) / 2);
    for (int man = 0; wins->longest_plies > 0 && man < statistics->men; man++)
        mntb_put_varint(out,
                        (uint64_t)mntb_square_index(statistics->board, wins->longest[man].square));
    for (int32_t plies = 0; plies < statistics->length; plies++) {
        mntb_put_varint(out, wins->histogram[plies]);
        mntb_put_varint(out, wins->classes[plies]);
    }
}

static void put_statistics(mntb_buffer *out, const mntb_statistics *statistics)
{
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        mntb_put_varint(out, statistics->legal[side]);
        mntb_put_varint(out, statistics->drawn[side]);
    }
    mntb_put_varint(out, (uint64_t)statistics->length);
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++)
        put_wins(out, statistics, &statistics->wins[winner]);
}

void mntb_put_general_front(mntb_buffer *out, const mntb_general_layout *layout,
                            const mntb_statistics *statistics, const mntb_buffer *index)
{
    mntb_buffer rest = {0};
    mntb_put_rules(&rest, &layout->ending);
    bool dtz = mntb_is_dtz(&layout->ending);
    if (dtz) {
        mntb_put_varint(&rest, (uint64_t)layout->ending.rule.moves);
        mntb_put_number(&rest, layout->ending.rule.counting, 1);
    }
    put_statistics(&rest, statistics);
    out->failed |= rest.failed;
    if (!rest.failed)
        mntb_put_header(out, &layout->ending,
                        (mntb_codec_fields){dtz ? MNTB_DTZ_CODEC : MNTB_DTM_CODEC,
                                            layout->rows_per_block,
                                            mntb_cursor_over(rest.bytes, rest.size)},
                        index);
    mntb_buffer_append(out, index->bytes, index->size);
    mntb_buffer_free(&rest);
}
