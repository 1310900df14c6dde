/* Each block collects its slices until the last has come. It is then queued for any thread to
 * encode, which frees the slices, so the uncompressed table is never in memory as a whole. */
#include "table/codec/krk/writer.h"

#include "base/record.h"
#include "table/codec/krk/encode.h"
#include "table/codec/krk/header.h"

#include <pthread.h>

enum {
    USUAL_BLOCK_BYTES = 4096
};

/* Threads that are on neighbouring planes add to the same blocks, though seldom at once. */
typedef struct pending_block {
    pthread_mutex_t lock;
    int missing; /* once the first slice has come */
    mntb_pending slices;
    mntb_buffer encoded;
    struct pending_block *next_full;
} pending_block;

struct mntb_writer {
    mntb_layout layout;
    uint32_t first_block, block_count;
    pending_block *blocks;
    mntb_spare_chunks spare;
    pthread_mutex_t full_lock;
    size_t full_count;
    pending_block *full; /* a list of those that wait to be encoded */
};

static uint32_t blocks_before(const mntb_layout *layout, int32_t plane)
{
    return (uint32_t)(mntb_patches_before(layout, plane) * layout->parts);
}

static pending_block *block_at(const mntb_writer *writer, uint32_t block)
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
    if (!writer || pthread_mutex_init(&writer->full_lock, NULL) != 0) {
        free(writer);
        return NULL;
    }
    if (pthread_mutex_init(&writer->spare.lock, NULL) != 0) {
        pthread_mutex_destroy(&writer->full_lock);
        free(writer);
        return NULL;
    }
    writer->layout = mntb_layout_of(board);
    writer->first_block = blocks_before(&writer->layout, tile.first);
    uint32_t count = blocks_before(&writer->layout, tile.end) - writer->first_block;
    writer->blocks = calloc((size_t)count + 1, sizeof *writer->blocks);
    while (writer->blocks && writer->block_count < count &&
           pthread_mutex_init(&writer->blocks[writer->block_count].lock, NULL) == 0)
        writer->blocks[writer->block_count++].slices.spare = &writer->spare;
    if (writer->blocks && writer->block_count == count)
        return writer;
    mntb_writer_destroy(writer);
    return NULL;
}

void mntb_writer_destroy(mntb_writer *writer)
{
    if (!writer)
        return;
    for (uint32_t i = 0; writer->blocks && i < writer->block_count; i++) {
        pthread_mutex_destroy(&writer->blocks[i].lock);
        mntb_pending_free(&writer->blocks[i].slices);
        mntb_buffer_free(&writer->blocks[i].encoded);
    }
    mntb_spare_chunks_free(&writer->spare);
    pthread_mutex_destroy(&writer->spare.lock);
    pthread_mutex_destroy(&writer->full_lock);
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

static bool encode(mntb_writer *writer, pending_block *pending)
{
    uint32_t block = writer->first_block + (uint32_t)(pending - writer->blocks);
    mntb_buffer bytes = {0};
    bool encoded = mntb_buffer_grow(&bytes, USUAL_BLOCK_BYTES) &&
                   mntb_encode_block(&writer->layout, block, &pending->slices, &bytes) &&
                   mntb_buffer_copy(&pending->encoded, bytes.bytes, bytes.size);
    mntb_buffer_free(&bytes);
    mntb_pending_free(&pending->slices);
    return encoded;
}

static void push_full(mntb_writer *writer, pending_block *pending)
{
    pthread_mutex_lock(&writer->full_lock);
    pending->next_full = writer->full;
    writer->full = pending;
    writer->full_count++;
    pthread_mutex_unlock(&writer->full_lock);
}

static pending_block *pop_full(mntb_writer *writer)
{
    pthread_mutex_lock(&writer->full_lock);
    pending_block *pending = writer->full;
    if (pending)
        writer->full = pending->next_full;
    writer->full_count -= pending != NULL;
    pthread_mutex_unlock(&writer->full_lock);
    return pending;
}

size_t mntb_writer_full_blocks(const mntb_writer *writer)
{
    return writer->full_count;
}

bool mntb_writer_encode_one(mntb_writer *writer)
{
    pending_block *pending = pop_full(writer);
    return !pending || encode(writer, pending);
}

bool mntb_writer_add(mntb_writer *writer, mntb_square white_king, mntb_square black_king,
                     const mntb_grid *grid)
{
    mntb_place place = mntb_locate(&writer->layout, white_king, black_king);
    pending_block *pending = block_at(writer, place.block);
    pthread_mutex_lock(&pending->lock);
    if (!pending->slices.chunks)
        pending->missing = pairs_in_block(&writer->layout, place.block);
    bool added = mntb_pending_add(&pending->slices, place.slice, grid);
    bool full = added && !--pending->missing;
    pthread_mutex_unlock(&pending->lock);
    if (full)
        push_full(writer, pending);
    return added;
}

bool mntb_writer_put_index(mntb_writer *writer, int32_t plane, mntb_buffer *index)
{
    while (writer->full_count)
        if (!mntb_writer_encode_one(writer))
            return false;
    uint32_t end = blocks_before(&writer->layout, plane + 1);
    for (uint32_t block = blocks_before(&writer->layout, plane); block < end; block++) {
        if (block_at(writer, block)->slices.chunks && !encode(writer, block_at(writer, block)))
            return false;
        const mntb_buffer *encoded = &block_at(writer, block)->encoded;
        mntb_put_index_entry(index, encoded->bytes, encoded->size);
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
        const pending_block *pending = block_at(writer, block);
        mntb_put_varint(out, (uint64_t)pending->missing);
        mntb_put_record(out, pending->encoded.bytes, pending->encoded.size);
        mntb_pending_save(&pending->slices, out);
    }
}

bool mntb_writer_load(mntb_writer *writer, int32_t plane, mntb_cursor *in)
{
    uint32_t end = blocks_before(&writer->layout, plane + 1);
    for (uint32_t block = blocks_before(&writer->layout, plane); block < end; block++) {
        pending_block *pending = block_at(writer, block);
        pending->missing = (int)mntb_take_varint(in);
        if (!mntb_unpack_record(in, &pending->encoded) || !mntb_pending_load(&pending->slices, in))
            return false;
        if (pending->slices.chunks && !pending->missing)
            push_full(writer, pending);
    }
    return true;
}
