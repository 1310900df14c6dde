/* Eight 16-bit numbers at a time. These are the compiler's generic vectors, which become plain
 * arithmetic on a processor that has none. A comparison fills the lanes where it is true. */
#ifndef MNTB_TABLE_CODEC_KRK_LANES_H
#define MNTB_TABLE_CODEC_KRK_LANES_H

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    MNTB_LANES = 8
};

typedef int16_t mntb_lanes __attribute__((vector_size(2 * MNTB_LANES)));

static inline mntb_lanes mntb_lanes_load(const void *words)
{
    mntb_lanes lanes;
    memcpy(&lanes, words, sizeof lanes);
    return lanes;
}

/* A byte for each lane. */
static inline mntb_lanes mntb_lanes_widen(const uint8_t *bytes)
{
#ifdef __SSE2__
    return (mntb_lanes)_mm_unpacklo_epi8(_mm_loadl_epi64((const void *)bytes), _mm_setzero_si128());
#else
    mntb_lanes lanes = {0};
    for (int i = 0; i < MNTB_LANES; i++)
        lanes[i] = bytes[i];
    return lanes;
#endif
}

static inline void mntb_lanes_store(uint16_t *words, mntb_lanes lanes)
{
    memcpy(words, &lanes, sizeof lanes);
}

/* A bit for each lane that a comparison has filled. */
static inline unsigned mntb_lanes_set(mntb_lanes lanes)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)lanes, _mm_setzero_si128()));
#else
    unsigned bits = 0;
    for (int i = 0; i < MNTB_LANES; i++)
        bits |= (unsigned)(lanes[i] & 1) << i;
    return bits;
#endif
}

#endif
