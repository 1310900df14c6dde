#include "solve/krk/rows.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* Calls `body(lane_bits, shape, ...)` with a constant for the common sizes of a lane. */
#define SPECIALISE(body, shape, ...)                                                               \
    ((shape)->lane_bits == 32    ? body(32, shape, __VA_ARGS__)                                    \
     : (shape)->lane_bits == 64  ? body(64, shape, __VA_ARGS__)                                    \
     : (shape)->lane_bits == 128 ? body(128, shape, __VA_ARGS__)                                   \
     : (shape)->lane_bits == 16  ? body(16, shape, __VA_ARGS__)                                    \
     : (shape)->lane_bits == 8   ? body(8, shape, __VA_ARGS__)                                     \
                                 : body((shape)->lane_bits, shape, __VA_ARGS__))

INLINE size_t words_in(int lane_bits)
{
    return (size_t)(lane_bits + 63) / 64;
}

INLINE int lanes_in_band(int lane_bits)
{
    return lane_bits < VECTOR_BITS ? VECTOR_BITS / lane_bits : 1;
}

INLINE uint64_t lane_word(int lane_bits, const uint64_t *band, int lane, size_t word)
{
    if (lane_bits >= 64)
        return band[(size_t)lane * words_in(lane_bits) + word];
    return band[lane * lane_bits / 64] >> lane * lane_bits % 64 & ((UINT64_C(1) << lane_bits) - 1);
}

bool rows_allocate(const set_shape *shape, rook_rows *rows)
{
    /* A run for each lane, and a few more that are written or copied ahead of need. */
    size_t most = ((size_t)shape->bands << shape->band_shift) + 4;
    rows->starts = calloc(most, sizeof *rows->starts);
    rows->bits = calloc(most * (size_t)shape->row_words, sizeof *rows->bits);
    return rows->starts && rows->bits;
}

void rows_free(rook_rows *rows)
{
    free(rows->starts);
    free(rows->bits);
    *rows = (rook_rows){0};
}

/* A bit for each lane of a word that is not empty. The product gathers the lanes' top bits. */
INLINE uint32_t lanes_in_use(int lane_bits, uint64_t word)
{
    int lanes = 64 / lane_bits;
    uint64_t firsts = UINT64_MAX / ((UINT64_C(1) << lane_bits) - 1), gather = 0;
    uint64_t tops = firsts << (lane_bits - 1);
    for (int lane = 0; lane < lanes; lane++)
        gather |= UINT64_C(1) << lane * (lane_bits - 1);
    return (uint32_t)(((((word & ~tops) + ~tops) | word) & tops) * gather >> (64 - lanes));
}

/* A band of short lanes has many, and few of them start a run, so only those are visited. */
INLINE int unpack_short_lanes(int lane_bits, const uint64_t *band, int first_rank, uint64_t *last,
                              const rook_rows *rows, int count)
{
    uint32_t starts = first_rank == 0;
#pragma GCC unroll 4
    for (int word = 0; word < VECTOR_BITS / 64; word++) {
        uint64_t changes = band[word] ^ (band[word] << lane_bits | *last);
        starts |= lanes_in_use(lane_bits, changes) << word * (64 / lane_bits);
        *last = band[word] >> (64 - lane_bits);
    }
    for (; starts; starts &= starts - 1, count++) {
        int lane = __builtin_ctz(starts);
        rows->starts[count] = (uint16_t)(first_rank + lane);
        rows->bits[count] = lane_word(lane_bits, band, lane, 0);
    }
    return count;
}

/* Returns the new number of runs. `last` is the lane before the band, and then its last. */
INLINE int unpack_band(int lane_bits, const uint64_t *band, int first_rank, uint64_t *last,
                       const rook_rows *rows, int count)
{
    if (lane_bits == 8 || lane_bits == 16)
        return unpack_short_lanes(lane_bits, band, first_rank, last, rows, count);
    size_t words = words_in(lane_bits);
#pragma GCC unroll 8
    for (int lane = 0; lane < lanes_in_band(lane_bits); lane++) {
        bool is_new = lane == 0 && first_rank == 0;
        for (size_t word = 0; word < words; word++) {
            uint64_t bits = lane_word(lane_bits, band, lane, word);
            is_new |= bits != last[word];
            rows->bits[(size_t)count * words + word] = last[word] = bits;
        }
        rows->starts[count] = (uint16_t)(first_rank + lane);
        count += is_new;
    }
    return count;
}

INLINE void unpack(int lane_bits, const set_shape *shape, const rook_set *set, rook_rows *out)
{
    rook_rows rows = *out;
    int lanes = lanes_in_band(lane_bits), count = 0;
    const uint8_t *run = (const uint8_t *)set + shape->header_bytes - shape->band_bytes;
    uint64_t last[MAX_ROW_WORDS];
    memset(last, 0, words_in(lane_bits) * sizeof *last);
    for (int word = 0; word < shape->cut_words; word++)
        for (uint64_t cuts = set->cuts[word]; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            run += shape->band_bytes;
            bool striped;
            do { /* A band that is not all one row starts new runs each time that it repeats. */
                int rank = band++ * lanes;
                count = unpack_band(lane_bits, (const uint64_t *)run, rank, last, &rows, count);
                bool repeats = (band < shape->bands) & !(set->cuts[band / 64] >> band % 64 & 1);
                striped = repeats & (rows.starts[count - 1] > rank);
            } while (striped);
        }
    count -= rows.starts[count - 1] >= shape->board.ranks; /* the empty lanes past the board */
    rows.starts[count] = (uint16_t)shape->board.ranks;
    out->count = count;
}

void rows_from_set(const set_shape *shape, const rook_set *set, rook_rows *rows)
{
    SPECIALISE(unpack, shape, set, rows);
}

/* `row` is the run that holds the lane before the band, and the result holds its last. */
INLINE int pack_band(int lane_bits, const rook_rows *rows, int row, int first_rank, uint64_t *band)
{
    size_t words = words_in(lane_bits);
    uint64_t gathered = 0;
#pragma GCC unroll 32
    for (int lane = 0; lane < lanes_in_band(lane_bits); lane++) {
        row += rows->starts[row + 1] == first_rank + lane;
        const uint64_t *bits = rows->bits + (size_t)row * words;
        if (lane_bits >= 64) {
            memcpy(band + (size_t)lane * words, bits, words * sizeof *bits);
            continue;
        }
        int shift = lane * lane_bits % 64;
        gathered = (shift ? gathered : 0) | *bits << shift;
        band[lane * lane_bits / 64] = gathered;
    }
    return row;
}

INLINE void pack(int lane_bits, const set_shape *shape, const rook_rows *rows, rook_set *set)
{
    /* One more run, empty and endless, stands for the lanes past the board. */
    size_t words = words_in(lane_bits);
    memset(rows->bits + (size_t)rows->count * words, 0, words * sizeof *rows->bits);
    rows->starts[rows->count + 1] = UINT16_MAX;

    int lanes = lanes_in_band(lane_bits), row = 0;
    uint8_t *end = (uint8_t *)set + shape->header_bytes;
    set->cuts[0] = 0;
    for (int word = 1; word < shape->cut_words; word++)
        set->cuts[word] = 0;
    for (int band = 0; band < shape->bands; end += shape->band_bytes) {
        row = pack_band(lane_bits, rows, row, band * lanes, (uint64_t *)end);
        set->cuts[band / 64] |= UINT64_C(1) << band % 64;
        bool repeats = rows->starts[row] <= band * lanes && !shape->dense;
        band = repeats ? rows->starts[row + 1] / lanes : band + 1;
    }
    set->bytes = (uint32_t)(end - (uint8_t *)set);
}

void rows_to_set(const set_shape *shape, const rook_rows *rows, rook_set *set)
{
    SPECIALISE(pack, shape, rows, set);
}

static uint64_t reversed(uint64_t bits)
{
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(bits);
}

static void mirror_files(const set_shape *shape, rook_rows *rows)
{
    int used = (shape->board.files + 63) / 64, excess = 64 * used - shape->board.files;
    for (int row = 0; row < rows->count; row++) {
        uint64_t *bits = rows->bits + (size_t)row * (size_t)shape->row_words;
        uint64_t turned[MAX_ROW_WORDS + 1] = {0};
        for (int word = 0; word < used; word++)
            turned[word] = reversed(bits[used - 1 - word]);
        for (int word = 0; word < used; word++)
            bits[word] = turned[word] >> excess | turned[word + 1] << 1 << (63 - excess);
    }
}

INLINE void mirror_ranks(int lane_bits, const set_shape *shape, const rook_rows *in, rook_rows *out)
{
    size_t words = words_in(lane_bits);
    int count = out->count = in->count;
    for (int row = 0; row < count; row++) {
        out->starts[row] = (uint16_t)(shape->board.ranks - in->starts[count - row]);
        memcpy(out->bits + (size_t)row * words, in->bits + (size_t)(count - 1 - row) * words,
               words * sizeof *out->bits);
    }
    out->starts[count] = (uint16_t)shape->board.ranks;
}

/* One word of the bits from `bit` on. */
INLINE uint64_t bits_from(int bit, size_t word)
{
    bit -= 64 * (int)word;
    return bit >= 64 ? 0 : UINT64_MAX << (bit < 0 ? 0 : bit);
}

/* Sets the bit of each file that differs from the one before it in some row. */
INLINE void mark_file_cuts(size_t words, const rook_rows *rows, uint64_t *cuts)
{
    const uint64_t *bits = rows->bits;
    for (int row = 0; row < rows->count; row++) {
        uint64_t carry = 0;
        for (size_t word = 0; word < words; word++, bits++) {
            cuts[word] |= *bits ^ (*bits << 1 | carry);
            carry = *bits >> 63;
        }
    }
}

/* Each run of equal files becomes a run of equal ranks. The board is square. */
INLINE void transpose(int lane_bits, const set_shape *shape, const rook_rows *in, rook_rows *out)
{
    size_t words = words_in(lane_bits);
    uint64_t cuts[MAX_ROW_WORDS];
    memset(cuts, 0, words * sizeof *cuts);
    cuts[0] = 1;
    mark_file_cuts(words, in, cuts);
    int count = 0;
    for (size_t word = 0; word < words; word++)
        for (uint64_t left = cuts[word]; left; left &= left - 1)
            out->starts[count++] = (uint16_t)(64 * (int)word + __builtin_ctzll(left));
    count -= out->starts[count - 1] == shape->board.files;
    out->starts[count] = (uint16_t)shape->board.files;
    out->count = count;

    memset(out->bits, 0, (size_t)count * words * sizeof *out->bits);
    for (int row = 0; row < in->count; row++) {
        const uint64_t *bits = in->bits + (size_t)row * words;
        uint64_t ranks[MAX_ROW_WORDS];
        for (size_t word = 0; word < words; word++)
            ranks[word] = bits_from(in->starts[row], word) ^ bits_from(in->starts[row + 1], word);
        for (int column = 0; column < count; column++) {
            unsigned file = out->starts[column];
            uint64_t chosen = -(bits[words > 1 ? file / 64 : 0] >> file % 64 & 1);
            for (size_t word = 0; word < words; word++)
                out->bits[(size_t)column * words + word] |= ranks[word] & chosen;
        }
    }
}

static void exchange(rook_rows *a, rook_rows *b)
{
    rook_rows kept = *a;
    *a = *b;
    *b = kept;
}

void rows_reflect(const set_shape *shape, mntb_symmetry symmetry, rook_rows *rows, rook_rows *spare)
{
    if (symmetry & MNTB_MIRROR_FILES)
        mirror_files(shape, rows);
    if (symmetry & MNTB_MIRROR_RANKS) {
        SPECIALISE(mirror_ranks, shape, rows, spare);
        exchange(rows, spare);
    }
    if (symmetry & MNTB_TRANSPOSE) {
        SPECIALISE(transpose, shape, rows, spare);
        exchange(rows, spare);
    }
}
