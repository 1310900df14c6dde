/* An adaptive binary arithmetic coder. Each call both encodes and decodes: it writes the value
 * that it is given, or ignores that and reads one, and returns the value either way. So the model
 * is written once, and the two directions cannot drift apart. */
#ifndef MNTB_TABLE_CODER_H
#define MNTB_TABLE_CODER_H

#include "base/bytes.h"

typedef struct mntb_coder {
    uint32_t low, high, code;
    mntb_buffer *out; /* NULL when decoding */
    mntb_cursor in;
} mntb_coder;

/* All zeros is an even chance, with nothing seen. */
typedef struct mntb_odds {
    int16_t lean; /* the chance of a 1 is (32768 + lean) / 65536 */
    uint16_t seen;
} mntb_odds;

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

/* Moves the odds toward the bit: by about one part in the number seen, down to one in 64. */
static inline void mntb_odds_learn(mntb_odds *odds, bool bit)
{
    static const uint8_t shifts[] = {1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4,
                                     4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6};
    unsigned chance = (unsigned)(32768 + odds->lean), shift = shifts[odds->seen];
    chance = bit ? chance + ((65535 - chance) >> shift) : chance - (chance >> shift);
    *odds = (mntb_odds){(int16_t)((int)chance - 32768),
                        (uint16_t)(odds->seen + (odds->seen < sizeof shifts - 1))};
}

static inline bool mntb_code_bit(mntb_coder *coder, mntb_odds *odds, bool bit)
{
    uint64_t chance = (uint64_t)(32768 + odds->lean);
    uint32_t middle = coder->low + (uint32_t)((coder->high - coder->low) * chance >> 16);
    if (!coder->out)
        bit = coder->code <= middle;
    if (bit)
        coder->high = middle;
    else
        coder->low = middle + 1;
    mntb_odds_learn(odds, bit);

    while ((coder->low ^ coder->high) >> 24 == 0) {
        if (coder->out)
            mntb_buffer_put(coder->out, (uint8_t)(coder->low >> 24));
        else
            coder->code = coder->code << 8 | mntb_take_byte(&coder->in);
        coder->low <<= 8;
        coder->high = coder->high << 8 | 0xff;
    }
    return bit;
}

enum {
    MNTB_NUMBER_BITS = 17
};

typedef struct mntb_number_odds {
    mntb_odds length[MNTB_NUMBER_BITS], digits[MNTB_NUMBER_BITS][MNTB_NUMBER_BITS];
} mntb_number_odds;

/* A number below 2^17 - 1, as the length of number + 1 in unary and then its lower bits. */
static inline uint32_t mntb_code_number(mntb_coder *coder, mntb_number_odds *odds, uint32_t number)
{
    int length = 0;
    while (length < MNTB_NUMBER_BITS - 1 &&
           mntb_code_bit(coder, &odds->length[length], (number + 1) >> (length + 1)))
        length++;
    uint32_t coded = 1;
    for (int digit = length - 1; digit >= 0; digit--)
        coded = coded << 1 |
                mntb_code_bit(coder, &odds->digits[length][digit], (number + 1) >> digit & 1);
    return coded - 1;
}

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
static inline uint16_t mntb_code_near(mntb_coder *coder, mntb_number_odds *odds, int near,
                                      uint16_t value)
{
    int difference = (uint16_t)(value - near + 32768) - 32768;
    return (uint16_t)(near +
                      mntb_unfold_sign(mntb_code_number(coder, odds, mntb_fold_sign(difference))));
}

enum {
    MNTB_GUESSES = 8,
    MNTB_NO_GUESS = -1
};

/* Eight guesses of 16 bits, four to a word. One with its top bit set is no guess. */
typedef struct mntb_guesses {
    uint64_t words[2];
} mntb_guesses;

static inline uint64_t mntb_four_guesses(int a, int b, int c, int d)
{
    return (uint64_t)(uint16_t)a | (uint64_t)(uint16_t)b << 16 | (uint64_t)(uint16_t)c << 32 |
           (uint64_t)(uint16_t)d << 48;
}

/* A bit for each of the eight lanes whose top bit is set. */
static inline unsigned mntb_top_bits(uint64_t first, uint64_t second)
{
    const uint64_t lowest = 0x0001000100010001;
    return (unsigned)(((first >> 15 & lowest) | (second >> 11 & lowest << 4)) *
                          0x0001000200040008 >>
                      48) &
           0xff;
}

static inline unsigned mntb_guesses_equal_to(mntb_guesses guesses, uint16_t value)
{
    const uint64_t lowest = 0x0001000100010001, inner = 0x7fff * lowest;
    uint64_t a = guesses.words[0] ^ value * lowest, b = guesses.words[1] ^ value * lowest;
    return mntb_top_bits(~(((a & inner) + inner) | a), ~(((b & inner) + inner) | b));
}

/* Tries each different guess in turn. A guess is as likely as others have been that the same set
 * of guessers agreed on. False if none is right; otherwise sets `value`. */
static inline bool mntb_code_guess(mntb_coder *coder, mntb_odds odds[1 << MNTB_GUESSES],
                                   mntb_guesses guesses, uint16_t *value)
{
    for (unsigned left = 0xff & ~mntb_top_bits(guesses.words[0], guesses.words[1]); left;) {
        int first = __builtin_ctz(left);
        uint16_t guess =
            (uint16_t)((first < 4 ? guesses.words[0] : guesses.words[1]) >> first % 4 * 16);
        unsigned agreeing = mntb_guesses_equal_to(guesses, guess);
        if (mntb_code_bit(coder, &odds[agreeing], guess == *value)) {
            *value = guess;
            return true;
        }
        left &= ~agreeing;
    }
    return false;
}

#endif
