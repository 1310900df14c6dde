#include "table/writer.h"

#include "base/parcel.h"
#include "table/codec.h"
#include "table/header.h"

#include <stdatomic.h>

/* A block that has some of its slices. A piece has one black king, so threads never share one. */
typedef struct open_block {
    atomic_int missing;
    mntb_buffer pieces[MNTB_PATCH_SQUARES];
} open_block;

typedef struct block_draft {
    _Atomic(open_block *) open; /* NULL before the first slice, and after the last */
    mntb_buffer encoded;
} block_draft;

struct mntb_writer {
    mntb_layout layout;
    uint32_t first_block, block_count;
    block_draft *blocks;
};

static uint32_t blocks_before(const mntb_layout *layout, int32_t plane)
{
    return (uint32_t)(mntb_patches_before(layout, plane) * layout->parts);
}

static block_draft *block_at(const mntb_writer *writer, uint32_t block)
{
    return &writer->blocks[block - writer->first_block];
}

mntb_writer *mntb_writer_create(mntb_board board)
{
    return mntb_writer_create_tile(board, mntb_whole_tile(board));
}

mntb_writer *mntb_writer_create_tile(mntb_board board, mntb_tile tile)
{
    mntb_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return NULL;
    writer->layout = mntb_layout_of(board);
    writer->first_block = blocks_before(&writer->layout, tile.first);
    writer->block_count = blocks_before(&writer->layout, tile.end) - writer->first_block;
    writer->blocks = calloc((size_t)writer->block_count + 1, sizeof *writer->blocks);
    if (writer->blocks)
        return writer;
    free(writer);
    return NULL;
}

static void close_block(block_draft *draft)
{
    open_block *open = draft->open;
    if (!open)
        return;
    for (int i = 0; i < MNTB_PATCH_SQUARES; i++)
        mntb_buffer_free(&open->pieces[i]);
    free(open);
    draft->open = NULL;
}

void mntb_writer_destroy(mntb_writer *writer)
{
    if (!writer)
        return;
    for (uint32_t i = 0; i < writer->block_count; i++) {
        close_block(&writer->blocks[i]);
        mntb_buffer_free(&writer->blocks[i].encoded);
    }
    free(writer->blocks);
    free(writer);
}

/* The lines of a range that are at most one from `line`. */
static int lines_touching(int line, int first, int count)
{
    int touching = 0;
    for (int near = line - 1; near <= line + 1; near++)
        touching += near >= first && near < first + count;
    return touching;
}

static int pairs_in_block(const mntb_layout *layout, uint32_t block)
{
    mntb_extent extent = mntb_block_extent(layout, block);
    mntb_box white = extent.white;
    int pairs = 0;
    for (int32_t i = 0; i < mntb_area(extent.black.size); i++) {
        mntb_square black = mntb_box_square(extent.black, i);
        if (!mntb_symmetry_home(layout->board, black))
            pairs += mntb_area(white.size) -
                     lines_touching(black.file, white.corner.file, white.size.files) *
                         lines_touching(black.rank, white.corner.rank, white.size.ranks);
    }
    return pairs;
}

/* Of threads that open a block at once, all but the first give theirs up. */
static open_block *opened(mntb_writer *writer, uint32_t block)
{
    block_draft *draft = block_at(writer, block);
    open_block *present = draft->open;
    if (present)
        return present;
    open_block *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return NULL;
    atomic_init(&fresh->missing, pairs_in_block(&writer->layout, block));
    if (atomic_compare_exchange_strong(&draft->open, &present, fresh))
        return fresh;
    free(fresh);
    return present;
}

static bool encode(mntb_writer *writer, uint32_t block)
{
    block_draft *draft = block_at(writer, block);
    bool encoded = mntb_encode_block(&writer->layout, block, draft->open->pieces, &draft->encoded);
    close_block(draft);
    return encoded;
}

bool mntb_writer_add(mntb_writer *writer, mntb_square white_king, mntb_square black_king,
                     const mntb_grid *grid)
{
    mntb_place place = mntb_locate(&writer->layout, white_king, black_king);
    int32_t piece = mntb_box_index(mntb_patch_around(writer->layout.board, black_king), black_king);
    open_block *open = opened(writer, place.block);
    if (!open || !mntb_piece_add(&open->pieces[piece], place.slice, grid))
        return false;
    return atomic_fetch_sub(&open->missing, 1) > 1 || encode(writer, place.block);
}

bool mntb_writer_put_index(mntb_writer *writer, int32_t plane, mntb_buffer *index)
{
    uint32_t end = blocks_before(&writer->layout, plane + 1);
    for (uint32_t block = blocks_before(&writer->layout, plane); block < end; block++) {
        if (block_at(writer, block)->open && !encode(writer, block))
            return false;
        const mntb_buffer *encoded = &block_at(writer, block)->encoded;
        mntb_put_number(index, encoded->size, 4);
        mntb_put_number(index, mntb_checksum(encoded->bytes, encoded->size), MNTB_CHECKSUM_BYTES);
    }
    return !index->failed;
}

bool mntb_writer_move_blocks(mntb_writer *writer, int32_t plane, mntb_buffer *file)
{
    uint32_t end = blocks_before(&writer->layout, plane + 1);
    for (uint32_t block = blocks_before(&writer->layout, plane); block < end; block++) {
        mntb_buffer *encoded = &block_at(writer, block)->encoded;
        mntb_buffer_append(file, encoded->bytes, encoded->size);
        mntb_buffer_free(encoded);
    }
    return !file->failed;
}

bool mntb_writer_finish(mntb_writer *writer, const mntb_statistics *statistics, mntb_buffer *file)
{
    mntb_buffer index = {0};
    for (int32_t plane = 0; plane < writer->layout.planes && !index.failed; plane++)
        index.failed = !mntb_writer_put_index(writer, plane, &index);
    mntb_header_write(file, &writer->layout, statistics, &index);
    mntb_buffer_append(file, index.bytes, index.size);
    mntb_buffer_free(&index);
    for (int32_t plane = 0; plane < writer->layout.planes; plane++)
        mntb_writer_move_blocks(writer, plane, file);
    return !file->failed;
}

void mntb_writer_save(const mntb_writer *writer, int32_t plane, mntb_buffer *out)
{
    uint32_t end = blocks_before(&writer->layout, plane + 1);
    for (uint32_t block = blocks_before(&writer->layout, plane); block < end; block++) {
        const block_draft *draft = block_at(writer, block);
        const open_block *open = draft->open;
        mntb_put_parcel(out, draft->encoded.bytes, draft->encoded.size);
        mntb_put_varint(out, open ? (uint64_t)open->missing : 0);
        for (int i = 0; open && i < MNTB_PATCH_SQUARES; i++)
            mntb_put_parcel(out, open->pieces[i].bytes, open->pieces[i].size);
    }
}

bool mntb_writer_load(mntb_writer *writer, int32_t plane, mntb_cursor *in)
{
    uint32_t end = blocks_before(&writer->layout, plane + 1);
    for (uint32_t block = blocks_before(&writer->layout, plane); block < end; block++) {
        if (!mntb_unpack_parcel(in, &block_at(writer, block)->encoded))
            return false;
        int missing = (int)mntb_take_varint(in);
        if (!missing)
            continue;
        open_block *open = opened(writer, block);
        if (!open)
            return false;
        open->missing = missing;
        for (int i = 0; i < MNTB_PATCH_SQUARES; i++)
            if (!mntb_unpack_parcel(in, &open->pieces[i]))
                return false;
    }
    return true;
}
