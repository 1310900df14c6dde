#include "table/codec.h"

#include "base/bytes.h"

#include <string.h>
#include <zstd.h>

struct mntb_piece_draft {
    mntb_board board;
    mntb_extent extent;
    int missing;
    mntb_buffer records;
    uint32_t places[][2];
};

mntb_piece_draft *mntb_piece_create(mntb_board board, mntb_square black_king, mntb_extent extent)
{
    int slices = extent.ranks * board.files;
    mntb_piece_draft *piece = calloc(1, sizeof *piece + (size_t)slices * sizeof *piece->places);
    if (!piece)
        return NULL;
    piece->board = board;
    piece->extent = extent;
    for (int i = 0; i < slices; i++)
        piece->missing +=
            !mntb_touch(mntb_square_of(board, extent.first_rank * board.files + i), black_king);
    return piece;
}

void mntb_piece_destroy(mntb_piece_draft *piece)
{
    if (piece)
        mntb_buffer_free(&piece->records);
    free(piece);
}

static void put_words(mntb_buffer *out, const uint16_t *words, int count)
{
    for (int i = 0; i < count; i++)
        mntb_put_varint(out, words[i]);
}

bool mntb_piece_add(mntb_piece_draft *piece, mntb_square white_king, const mntb_grid *grid)
{
    white_king.rank = (int16_t)(white_king.rank - piece->extent.first_rank);
    uint32_t *place = piece->places[mntb_square_index(piece->board, white_king)];
    place[0] = (uint32_t)piece->records.size;
    uint16_t sizes[] = {(uint16_t)grid->columns, (uint16_t)grid->rows, (uint16_t)grid->base};
    put_words(&piece->records, sizes, 3);
    put_words(&piece->records, grid->file_starts, grid->columns);
    put_words(&piece->records, grid->rank_starts, grid->rows);
    put_words(&piece->records, grid->cells, grid->columns * grid->rows);
    place[1] = (uint32_t)piece->records.size;
    piece->missing--;
    return !piece->records.failed;
}

bool mntb_piece_is_full(const mntb_piece_draft *piece)
{
    return !piece->missing;
}

bool mntb_encode_block(const mntb_layout *layout, uint32_t number, mntb_piece_draft *const *pieces,
                       mntb_buffer *out)
{
    static const uint8_t drawn[] = {1, 1, 0, 0, 0, 0};
    mntb_extent extent = mntb_block_extent(layout, number);
    mntb_buffer raw = {0};
    for (int plane = 0; plane < extent.planes; plane++)
        for (int i = 0; i < extent.ranks * layout->board.files; i++) {
            const uint32_t *place = pieces[plane] ? pieces[plane]->places[i] : NULL;
            if (place && place[1])
                mntb_buffer_append(&raw, pieces[plane]->records.bytes + place[0],
                                   place[1] - place[0]);
            else
                mntb_buffer_append(&raw, drawn, sizeof drawn);
        }
    size_t bound = ZSTD_compressBound(raw.size);
    void *packed = raw.failed ? NULL : malloc(bound);
    size_t size = packed ? ZSTD_compress(packed, bound, raw.bytes, raw.size, 1) : 0;
    bool made = packed && !ZSTD_isError(size);
    if (made)
        mntb_buffer_append(out, packed, size);
    free(packed);
    mntb_buffer_free(&raw);
    return made && !out->failed;
}

mntb_status mntb_decode_block(const mntb_layout *layout, uint32_t number, const uint8_t *bytes,
                              size_t size, mntb_block **block)
{
    mntb_extent extent = mntb_block_extent(layout, number);
    uint32_t slices = (uint32_t)(extent.planes * extent.ranks * layout->board.files), used = 0;
    unsigned long long raw_size = ZSTD_getFrameContentSize(bytes, size);
    if (raw_size > 1 << 24)
        return MNTB_CORRUPT_FILE;
    size_t total = sizeof **block + slices * sizeof(mntb_slice) + 2 * (size_t)raw_size;
    uint8_t *raw = malloc((size_t)raw_size + 1);
    mntb_block *made = calloc(1, total);
    if (!raw || !made) {
        free(raw);
        free(made);
        return MNTB_OUT_OF_MEMORY;
    }
    mntb_cursor in = mntb_cursor_over(raw, (size_t)raw_size);
    in.failed = ZSTD_decompress(raw, (size_t)raw_size, bytes, size) != raw_size;
    made->size = (uint32_t)total;
    made->slice_count = slices;
    uint16_t *words = (uint16_t *)(made->slices + slices);
    for (uint32_t i = 0; i < slices && !in.failed; i++) {
        mntb_slice *slice = &made->slices[i];
        slice->columns = (uint16_t)mntb_take_varint(&in);
        slice->rows = (uint16_t)mntb_take_varint(&in);
        slice->base = (uint16_t)mntb_take_varint(&in);
        slice->starts = used;
        slice->cells = used + slice->columns + slice->rows;
        uint64_t end = slice->cells + (uint64_t)slice->columns * slice->rows;
        in.failed |= !slice->columns || !slice->rows || end > raw_size;
        while (!in.failed && used < end)
            words[used++] = (uint16_t)mntb_take_varint(&in);
    }
    free(raw);
    if (in.failed) {
        free(made);
        return MNTB_CORRUPT_FILE;
    }
    *block = made;
    return MNTB_OK;
}
