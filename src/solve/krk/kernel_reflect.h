/* Reflecting sets in vectors, written once for all kernels (see kernel_form.h).
 *
 * A square's bit number is its rank's binary digits and then its file's. Inverting the one or the
 * other digits mirrors a board whose sides are powers of two, and exchanging them transposes it. */
#ifndef MNTB_SOLVE_KRK_KERNEL_REFLECT_H
#define MNTB_SOLVE_KRK_KERNEL_REFLECT_H

#include "solve/krk/kernel_form.h"

INLINE uint8_t *store_next(uint8_t *end, vector v)
{
    vector_store(end, v);
    return end + VECTOR_BYTES;
}

INLINE vector mirror_files_in(form f, vector band)
{
#pragma GCC unroll 6
    for (int bits = 1; bits < 64; bits *= 2)
        if (bits < f.lane_bits)
            band = vector_swap(band, bits);
    return vector_shift_down(band, f.lane_bits - f.shape->board.files);
}

/* The bits whose number has the digit worth `bits`. */
INLINE vector with_digit(int bits)
{
    if (bits < 64)
        return vector_repeat(UINT64_MAX / ((UINT64_C(1) << bits) + 1) << bits);
    return bits == 64 ? vector_or(bits_between(64, 128), bits_between(192, 256))
                      : bits_between(128, 256);
}

/* Exchanges a file's digit and a rank's. The higher digits of a rank number its band. */
INLINE void exchange_digits(vector *bands, int count, int file_digit, int rank_digit)
{
    vector in_file = with_digit(file_digit);
    int apart = rank_digit / VECTOR_BITS;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        if (!apart) {
            vector crossed = vector_swap(vector_swap(bands[i], file_digit), rank_digit);
            vector in_rank = with_digit(rank_digit);
            vector in_one =
                vector_without(vector_or(in_file, in_rank), vector_and(in_file, in_rank));
            bands[i] = choose(in_one, crossed, bands[i]);
        } else if (!(i & apart)) {
            vector low = bands[i], high = bands[i + apart];
            bands[i] = choose(in_file, vector_swap(high, file_digit), low);
            bands[i + apart] = choose(in_file, high, vector_swap(low, file_digit));
        }
}

/* A dense square board lies in the corner of one whose side is a lane. */
INLINE void transpose_dense(int lane_bits, vector *bands)
{
#pragma GCC unroll 5
    for (int digit = 1; digit < lane_bits; digit *= 2)
        exchange_digits(bands, lane_bits < 32 ? 1 : MAX_DENSE_BANDS, digit, digit * lane_bits);
}

/* The padding comes first after the mirror, and is taken out by reading from further on. */
INLINE void mirror_dense_ranks(form f, vector *bands)
{
    vector turned[MAX_DENSE_BANDS + 1] = {0};
    for (int i = 0; i < f.dense_bands; i++) {
        vector band = bands[f.dense_bands - 1 - i];
#pragma GCC unroll 5
        for (int bits = 128; bits >= 8; bits /= 2)
            if (bits >= f.lane_bits)
                band = vector_swap(band, bits);
        turned[i] = band;
    }
    int padding = f.dense_bands * VECTOR_BITS - bit_of(f, 0, f.shape->board.ranks);
    for (int i = 0; i < f.dense_bands; i++)
        bands[i] = vector_window(turned[i], turned[i + 1], padding);
}

INLINE bool write_image(form f, mntb_symmetry symmetry, const rook_set *set, rook_set *out)
{
    if (!f.dense_bands && (symmetry != MNTB_MIRROR_FILES || f.lane_bits > 64))
        return false;
    memcpy(out, set, set_header_bytes(f.words));
    const uint8_t *runs = first_run(f, set);
    uint8_t *end = (uint8_t *)out + set_header_bytes(f.words);
    if (!f.dense_bands) {
        for (; runs < (const uint8_t *)set + set->bytes; runs += VECTOR_BYTES)
            end = store_next(end, mirror_files_in(f, vector_load(runs)));
        return true;
    }

    vector bands[MAX_DENSE_BANDS] = {0};
    for (int i = 0; i < f.dense_bands; i++)
        bands[i] = symmetry & MNTB_MIRROR_FILES ? mirror_files_in(f, load_part(runs, i))
                                                : load_part(runs, i);
    if (symmetry & MNTB_MIRROR_RANKS)
        mirror_dense_ranks(f, bands);
    if (symmetry & MNTB_TRANSPOSE) {
        if (f.lane_bits == 8)
            transpose_dense(8, bands);
        else if (f.lane_bits == 16)
            transpose_dense(16, bands);
        else
            transpose_dense(32, bands);
    }
    for (int i = 0; i < f.dense_bands; i++)
        end = store_next(end, bands[i]);
    return true;
}

#endif
