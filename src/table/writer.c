#include "table/writer.h"

#include "base/parcel.h"
#include "table/codec.h"
#include "table/header.h"

#include <stdatomic.h>

typedef struct block_draft {
    atomic_int missing_pieces; /* 0 once the block is encoded */
    mntb_buffer encoded;
} block_draft;

/* A piece is the part of a block that lies in one plane. */
struct mntb_writer {
    mntb_layout layout;
    mntb_tile tile;
    uint32_t first_block, block_count;
    size_t piece_count;
    mntb_piece_draft **pieces; /* by plane, and then by part; NULL until the first slice */
    block_draft *blocks;
};

static uint32_t blocks_before(const mntb_layout *layout, int32_t plane)
{
    return (uint32_t)(mntb_groups_before(layout, plane) * layout->blocks_per_plane);
}

static uint32_t block_number(const mntb_layout *layout, int32_t plane, int32_t part)
{
    return (uint32_t)(plane / layout->planes_per_block * layout->blocks_per_plane + part);
}

static block_draft *block_at(const mntb_writer *writer, uint32_t block)
{
    return &writer->blocks[block - writer->first_block];
}

static mntb_piece_draft **piece_at(const mntb_writer *writer, int32_t plane, int32_t part)
{
    size_t planes_before = (size_t)(plane - writer->tile.first);
    return &writer->pieces[planes_before * (size_t)writer->layout.blocks_per_plane + (size_t)part];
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
    mntb_layout layout = writer->layout = mntb_layout_of(board);
    writer->tile = tile;
    writer->first_block = blocks_before(&layout, tile.first);
    writer->block_count = blocks_before(&layout, tile.end) - writer->first_block;
    writer->piece_count = (size_t)(tile.end - tile.first) * (size_t)layout.blocks_per_plane;
    writer->pieces = calloc(writer->piece_count + 1, sizeof *writer->pieces);
    writer->blocks = calloc((size_t)writer->block_count + 1, sizeof *writer->blocks);
    if (!writer->pieces || !writer->blocks) {
        mntb_writer_destroy(writer);
        return NULL;
    }
    for (uint32_t i = 0; i < writer->block_count; i++)
        atomic_init(&writer->blocks[i].missing_pieces,
                    mntb_block_extent(&layout, writer->first_block + i).planes);
    return writer;
}

void mntb_writer_destroy(mntb_writer *writer)
{
    if (!writer)
        return;
    for (size_t i = 0; writer->pieces && i < writer->piece_count; i++)
        mntb_piece_destroy(writer->pieces[i]);
    for (uint32_t i = 0; writer->blocks && i < writer->block_count; i++)
        mntb_buffer_free(&writer->blocks[i].encoded);
    free(writer->pieces);
    free(writer->blocks);
    free(writer);
}

static bool encode(mntb_writer *writer, uint32_t block)
{
    /* The pieces of a block are consecutive, because it has one part or one plane. */
    const mntb_layout *layout = &writer->layout;
    mntb_piece_draft **pieces =
        writer->pieces + (size_t)(block - writer->first_block) * (size_t)layout->planes_per_block;
    bool encoded = mntb_encode_block(layout, block, pieces, &block_at(writer, block)->encoded);
    for (int32_t i = 0; i < mntb_block_extent(layout, block).planes; i++) {
        mntb_piece_destroy(pieces[i]);
        pieces[i] = NULL;
    }
    block_at(writer, block)->missing_pieces = 0;
    return encoded;
}

static mntb_piece_draft *new_piece(const mntb_layout *layout, int32_t plane, int32_t part)
{
    return mntb_piece_create(layout->board, mntb_home_square(layout->board, plane),
                             mntb_block_extent(layout, block_number(layout, plane, part)));
}

bool mntb_writer_add(mntb_writer *writer, mntb_square white_king, mntb_square black_king,
                     const mntb_grid *grid)
{
    const mntb_layout *layout = &writer->layout;
    int32_t plane = mntb_home_index(layout->board, black_king);
    int32_t part = white_king.rank / layout->ranks_per_block;
    mntb_piece_draft **piece = piece_at(writer, plane, part);
    if (!*piece)
        *piece = new_piece(layout, plane, part);
    if (!*piece || !mntb_piece_add(*piece, white_king, grid))
        return false;
    if (!mntb_piece_is_full(*piece))
        return true;
    uint32_t block = block_number(layout, plane, part);
    return atomic_fetch_sub(&block_at(writer, block)->missing_pieces, 1) > 1 ||
           encode(writer, block);
}

bool mntb_writer_put_index(mntb_writer *writer, int32_t plane, mntb_buffer *index)
{
    uint32_t end = blocks_before(&writer->layout, plane + 1);
    for (uint32_t block = blocks_before(&writer->layout, plane); block < end; block++) {
        if (block_at(writer, block)->missing_pieces && !encode(writer, block))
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
    const mntb_layout *layout = &writer->layout;
    for (int32_t part = 0; part < layout->blocks_per_plane; part++) {
        const mntb_piece_draft *piece = *piece_at(writer, plane, part);
        mntb_buffer_put(out, piece != NULL);
        if (!piece)
            continue;
        size_t mark = mntb_open_parcel(out);
        mntb_piece_save(piece, out);
        mntb_close_parcel(out, mark);
    }
    uint32_t end = blocks_before(layout, plane + 1);
    for (uint32_t block = blocks_before(layout, plane); block < end; block++) {
        const block_draft *draft = block_at(writer, block);
        mntb_put_varint(out, (uint64_t)draft->missing_pieces);
        mntb_put_parcel(out, draft->encoded.bytes, draft->encoded.size);
    }
}

bool mntb_writer_load(mntb_writer *writer, int32_t plane, mntb_cursor *in)
{
    const mntb_layout *layout = &writer->layout;
    for (int32_t part = 0; part < layout->blocks_per_plane; part++) {
        if (!mntb_take_byte(in))
            continue;
        mntb_cursor saved = mntb_take_parcel(in);
        mntb_piece_draft *piece = *piece_at(writer, plane, part) = new_piece(layout, plane, part);
        if (!piece || !mntb_piece_load(piece, saved.next, mntb_bytes_left(&saved)))
            return false;
    }
    uint32_t end = blocks_before(layout, plane + 1);
    for (uint32_t block = blocks_before(layout, plane); block < end; block++) {
        block_at(writer, block)->missing_pieces = (int)mntb_take_varint(in);
        if (!mntb_unpack_parcel(in, &block_at(writer, block)->encoded))
            return false;
    }
    return true;
}
