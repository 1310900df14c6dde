#include "table/writer.h"

#include "table/codec.h"
#include "table/header.h"

#include <stdatomic.h>

typedef struct block_draft {
    atomic_int missing_pieces;
    mntb_buffer encoded;
} block_draft;

/* A piece is the part of a block that lies in one plane. */
struct mntb_writer {
    mntb_layout layout;
    mntb_piece_draft **pieces; /* by plane, and then by part; NULL until the first slice */
    block_draft *blocks;
};

static size_t piece_count(const mntb_layout *layout)
{
    return (size_t)layout->planes * (size_t)layout->blocks_per_plane;
}

/* The pieces of a block are consecutive, because it has one part or one plane. */
static mntb_piece_draft **pieces_of(const mntb_writer *writer, uint32_t block)
{
    return writer->pieces + (size_t)block * (size_t)writer->layout.planes_per_block;
}

mntb_writer *mntb_writer_create(mntb_board board)
{
    mntb_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return NULL;
    writer->layout = mntb_layout_of(board);
    writer->pieces = calloc(piece_count(&writer->layout), sizeof *writer->pieces);
    writer->blocks = calloc(writer->layout.blocks, sizeof *writer->blocks);
    if (!writer->pieces || !writer->blocks) {
        mntb_writer_destroy(writer);
        return NULL;
    }
    for (uint32_t block = 0; block < writer->layout.blocks; block++)
        atomic_init(&writer->blocks[block].missing_pieces,
                    mntb_block_extent(&writer->layout, block).planes);
    return writer;
}

void mntb_writer_destroy(mntb_writer *writer)
{
    if (!writer)
        return;
    for (size_t piece = 0; writer->pieces && piece < piece_count(&writer->layout); piece++)
        mntb_piece_destroy(writer->pieces[piece]);
    for (uint32_t block = 0; writer->blocks && block < writer->layout.blocks; block++)
        mntb_buffer_free(&writer->blocks[block].encoded);
    free(writer->pieces);
    free(writer->blocks);
    free(writer);
}

static bool encode(mntb_writer *writer, uint32_t block)
{
    mntb_piece_draft **pieces = pieces_of(writer, block);
    bool encoded =
        mntb_encode_block(&writer->layout, block, pieces, &writer->blocks[block].encoded);
    for (int32_t i = 0; i < mntb_block_extent(&writer->layout, block).planes; i++) {
        mntb_piece_destroy(pieces[i]);
        pieces[i] = NULL;
    }
    return encoded;
}

bool mntb_writer_add(mntb_writer *writer, mntb_square white_king, mntb_square black_king,
                     const mntb_grid *grid)
{
    const mntb_layout *layout = &writer->layout;
    int32_t plane = mntb_home_index(layout->board, black_king);
    int32_t part = white_king.rank / layout->ranks_per_block;
    mntb_piece_draft **piece =
        &writer->pieces[(size_t)plane * (size_t)layout->blocks_per_plane + (size_t)part];
    if (!*piece) {
        uint32_t block = mntb_locate(layout, white_king, black_king).block;
        *piece = mntb_piece_create(layout->board, black_king, mntb_block_extent(layout, block));
    }
    if (!*piece || !mntb_piece_add(*piece, white_king, grid))
        return false;
    if (!mntb_piece_is_full(*piece))
        return true;
    uint32_t block = mntb_locate(layout, white_king, black_king).block;
    return atomic_fetch_sub(&writer->blocks[block].missing_pieces, 1) > 1 || encode(writer, block);
}

bool mntb_writer_finish(mntb_writer *writer, const mntb_statistics *statistics, mntb_buffer *file)
{
    mntb_buffer index = {0};
    for (uint32_t block = 0; block < writer->layout.blocks && !index.failed; block++) {
        const mntb_buffer *encoded = &writer->blocks[block].encoded;
        index.failed = writer->blocks[block].missing_pieces && !encode(writer, block);
        mntb_put_number(&index, encoded->size, 4);
        mntb_put_number(&index, mntb_checksum(encoded->bytes, encoded->size), MNTB_CHECKSUM_BYTES);
    }
    mntb_header_write(file, &writer->layout, statistics, &index);
    mntb_buffer_append(file, index.bytes, index.size);
    mntb_buffer_free(&index);
    for (uint32_t block = 0; block < writer->layout.blocks; block++) {
        mntb_buffer *encoded = &writer->blocks[block].encoded;
        mntb_buffer_append(file, encoded->bytes, encoded->size);
        mntb_buffer_free(encoded);
    }
    return !file->failed;
}
