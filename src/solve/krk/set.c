#include "solve/krk/set.h"

#include <string.h>

set_shape set_shape_of(mntb_board board)
{
    set_shape shape = {.board = board, .lane_shift = 3};
    while (1 << shape.lane_shift < board.files)
        shape.lane_shift++;
    shape.lane_bits = 1 << shape.lane_shift;
    while (shape.lane_bits << shape.band_shift < VECTOR_BITS)
        shape.band_shift++;
    shape.bands = ((board.ranks - 1) >> shape.band_shift) + 1;
    shape.band_vectors = (shape.lane_bits << shape.band_shift) / VECTOR_BITS;
    shape.cut_words = (shape.bands + 63) / 64;
    shape.dense = shape.bands <= MAX_DENSE_BANDS;
    shape.row_words = (shape.lane_bits + 63) / 64;
    shape.header_bytes = set_header_bytes(shape.cut_words);
    shape.band_bytes = (size_t)shape.band_vectors * VECTOR_BYTES;
    shape.max_bytes = shape.header_bytes + (size_t)shape.bands * shape.band_bytes;
    for (int bit = 0; bit < 64; bit += shape.lane_bits)
        shape.lane_starts |= UINT64_C(1) << bit;
    if (shape.bands << shape.band_shift != board.ranks)
        shape.cut_at_end = UINT64_C(1) << (shape.bands - 1) % 64;
    return shape;
}

bool set_shape_make_masks(set_shape *shape)
{
    size_t files = (size_t)shape->board.files, words = shape->band_bytes / sizeof(uint64_t);
    size_t size = (files + (size_t)shape->bands) * shape->band_bytes;
    uint64_t *masks = aligned_alloc(VECTOR_BYTES, size);
    if (!masks)
        return false;
    memset(masks, 0, size);
    uint64_t *board = masks + files * words;
    size_t end = (size_t)shape->board.ranks << shape->lane_shift;
    for (size_t file = 0; file < files; file++) {
        for (size_t bit = file; bit < 64 * words; bit += (size_t)shape->lane_bits)
            masks[file * words + bit / 64] |= UINT64_C(1) << bit % 64;
        for (size_t bit = file; bit < end; bit += (size_t)shape->lane_bits)
            board[bit / 64] |= UINT64_C(1) << bit % 64;
    }
    shape->file_masks = (uint8_t *)masks;
    shape->board_mask = (uint8_t *)board;
    return true;
}

void set_shape_free(set_shape *shape)
{
    free(shape->file_masks);
    shape->file_masks = shape->board_mask = NULL;
}

void set_make_empty(const set_shape *shape, rook_set *set)
{
    int runs = shape->dense ? shape->bands : 1;
    size_t bytes = shape->header_bytes + (size_t)runs * shape->band_bytes;
    memset(set, 0, bytes);
    set->bytes = (uint32_t)bytes;
    set->cuts[0] = (UINT64_C(1) << runs) - 1;
}

static const uint64_t *band_of(const set_shape *shape, const rook_set *set, int band)
{
    int runs = __builtin_popcountll(set->cuts[band / 64] << (63 - band % 64));
    for (int word = 0; word < band / 64; word++)
        runs += __builtin_popcountll(set->cuts[word]);
    return (const uint64_t *)((const uint8_t *)set + shape->header_bytes +
                              (size_t)(runs - 1) * shape->band_bytes);
}

bool set_contains(const set_shape *shape, const rook_set *set, mntb_square square)
{
    int lane = square.rank & ((1 << shape->band_shift) - 1);
    int bit = lane * shape->lane_bits + square.file;
    return band_of(shape, set, square.rank >> shape->band_shift)[bit / 64] >> bit % 64 & 1;
}

mntb_square set_first_gain(const set_shape *shape, const rook_set *smaller, const rook_set *larger)
{
    for (int word = 0; word < shape->cut_words; word++)
        for (uint64_t cuts = smaller->cuts[word] | larger->cuts[word]; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            const uint64_t *before = band_of(shape, smaller, band);
            const uint64_t *after = band_of(shape, larger, band);
            for (int i = 0; i < shape->band_vectors * VECTOR_BITS / 64; i++) {
                if (before[i] == after[i])
                    continue;
                int bit = 64 * i + __builtin_ctzll(before[i] ^ after[i]);
                return mntb_square_at(bit & (shape->lane_bits - 1),
                                      (band << shape->band_shift) + (bit >> shape->lane_shift));
            }
        }
    return mntb_square_at(-1, -1);
}

bool set_list_grow(set_list *list, size_t capacity)
{
    /* Offsets into a list are kept in 32 bits. */
    uint8_t *bytes = capacity > UINT32_MAX - VECTOR_BYTES
                         ? NULL
                         : aligned_alloc(VECTOR_BYTES, in_whole_vectors(capacity));
    if (!bytes)
        return false;
    if (list->size)
        memcpy(bytes, list->bytes, list->size);
    free(list->bytes);
    *list = (set_list){bytes, list->size, capacity};
    return true;
}

void set_list_free(set_list *list)
{
    free(list->bytes);
    *list = (set_list){0};
}
