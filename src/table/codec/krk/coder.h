/* An adaptive binary arithmetic coder. Each call both encodes and decodes: it writes the value
 * that it is given, or ignores that and reads one, and returns the value either way. So the model
 * is written once, and the two directions cannot drift apart. */
#ifndef MNTB_TABLE_CODEC_KRK_CODER_H
#define MNTB_TABLE_CODEC_KRK_CODER_H

#include "base/bytes.h"
#include "table/codec/krk/lanes.h"

typedef struct mntb_coder {
    uint32_t low, high, code;
    mntb_buffer *out; /* NULL when decoding */
    mntb_cursor in;
} mntb_coder;

/* All zeros is an even chance, with nothing seen. */
typedef struct mntb_probability {
    int16_t lean; /* the chance of a 1 is (32768 + lean) / 65536 */
    uint16_t seen;
} mntb_probability;

static inline mntb_coder mntb_encoder(mntb_buffer *out)
{
    return (mntb_coder){.high = UINT32_MAX, .out = out};
}

static inline void mntb_encoder_finish(mntb_coder *coder)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        mntb_buffer_put(coder->out, (uint8_t)(coder->low >> shift));
}

static inline mntb_coder mntb_decoder(const uint8_t *bytes, size_t size)
{
    mntb_coder coder = {.high = UINT32_MAX, .in = mntb_cursor_over(bytes, size)};
    for (int i = 0; i < 4; i++)
        coder.code = coder.code << 8 | mntb_take_byte(&coder.in);
    return coder;
}

/* Moves the probability toward the bit: by about one part in the number seen, down to one in 64. */
static inline void mntb_learn(mntb_probability *probability, bool bit)
{
    static const uint8_t shifts[] = {1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4,
                                     4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6};
    unsigned chance = (unsigned)(32768 + probability->lean), shift = shifts[probability->seen];
    chance = bit ? chance + ((65535 - chance) >> shift) : chance - (chance >> shift);
    *probability =
        (mntb_probability){(int16_t)((int)chance - 32768),
                           (uint16_t)(probability->seen + (probability->seen < sizeof shifts - 1))};
}

/* Writes or consumes the leading bytes on which `low` and `high` agree. */
void mntb_coder_shift(mntb_coder *coder);

/* Always inlined, so that the caller's branch on the bit is the same as this one. */
static inline __attribute__((always_inline)) bool
mntb_code_bit(mntb_coder *coder, mntb_probability *probability, bool bit)
{
    uint32_t low = coder->low, high = coder->high;
    uint32_t middle = low + (uint32_t)((high - low) * (uint64_t)(32768 + probability->lean) >> 16);
    if (coder->out ? bit : coder->code <= middle) {
        coder->high = middle;
        mntb_learn(probability, true);
        if ((low ^ middle) >> 24 == 0)
            mntb_coder_shift(coder);
        return true;
    }
    coder->low = middle + 1;
    mntb_learn(probability, false);
    if (((middle + 1) ^ high) >> 24 == 0)
        mntb_coder_shift(coder);
    return false;
}

enum {
    MNTB_NUMBER_BITS = 17
};

typedef struct mntb_number_contexts {
    mntb_probability length[MNTB_NUMBER_BITS], digits[MNTB_NUMBER_BITS][MNTB_NUMBER_BITS];
} mntb_number_contexts;

/* A number below 2^17 - 1, as the length of number + 1 in unary and then its lower bits. */
uint32_t mntb_code_number(mntb_coder *coder, mntb_number_contexts *contexts, uint32_t number);

/* 0, 1, -1, 2, -2... as 0, 1, 2, 3, 4... */
static inline uint32_t mntb_fold_sign(int difference)
{
    return (uint32_t)(difference > 0 ? 2 * difference - 1 : -2 * difference);
}

static inline int mntb_unfold_sign(uint32_t folded)
{
    return folded & 1 ? (int)(folded / 2 + 1) : -(int)(folded / 2);
}

/* A 16-bit value as its distance from another. */
static inline uint16_t mntb_code_near(mntb_coder *coder, mntb_number_contexts *contexts, int near,
                                      uint16_t value)
{
    int difference = (uint16_t)(value - near + 32768) - 32768;
    return (uint16_t)(near + mntb_unfold_sign(
                                 mntb_code_number(coder, contexts, mntb_fold_sign(difference))));
}

/* A guess has 16 bits. One with its top bit set is no guess. */
enum {
    MNTB_NO_GUESS = -1,
    MNTB_GUESS_SETS = 1 << MNTB_LANES
};

static inline mntb_lanes mntb_guess(int a, int b, int c, int d, int e, int f, int g, int h)
{
    return (mntb_lanes){(int16_t)a, (int16_t)b, (int16_t)c, (int16_t)d,
                        (int16_t)e, (int16_t)f, (int16_t)g, (int16_t)h};
}

/* Codes a bit for each distinct guess in turn, until one is right. The bit's context is the set of
 * lanes that hold that guess. False if none is right; otherwise sets `value`. */
static inline __attribute__((always_inline)) bool
mntb_code_guess(mntb_coder *coder, mntb_probability probabilities[MNTB_GUESS_SETS],
                mntb_lanes guesses, uint16_t *value)
{
    for (unsigned left = mntb_lanes_set(guesses >= 0); left;) {
        int16_t guess = guesses[__builtin_ctz(left)];
        unsigned agreeing = mntb_lanes_set(guesses == guess);
        if (mntb_code_bit(coder, &probabilities[agreeing], guess == *value)) {
            *value = (uint16_t)guess;
            return true;
        }
        left &= ~agreeing;
    }
    return false;
}

#endif
