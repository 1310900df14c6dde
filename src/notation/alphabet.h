/* Which letter names which piece, for a reader. */
#ifndef MNTB_NOTATION_ALPHABET_H
#define MNTB_NOTATION_ALPHABET_H

#include "notation/text.h"

typedef struct mntb_alphabet {
    uint8_t kinds[26];
} mntb_alphabet;

/* The variant's own letters. Where no variant is named, S is a knight too, as problemists write. */
mntb_alphabet mntb_alphabet_of(const mntb_variant *variant);

/* K, D, T, L, S and B. */
mntb_alphabet mntb_german_alphabet(void);

/* For a letter of either case; MNTB_NO_PIECE for any other character. */
static inline int mntb_kind_in(const mntb_alphabet *alphabet, char letter)
{
    return is_letter(letter) ? alphabet->kinds[to_lower(letter) - 'a'] : MNTB_NO_PIECE;
}

/* The letters that a text uses for its pieces, as a set. */
static inline uint32_t mntb_letter_bit(char letter)
{
    return is_letter(letter) ? 1U << (to_lower(letter) - 'a') : 0;
}

static inline uint32_t mntb_letters_in(mntb_span text)
{
    uint32_t letters = 0;
    for (const char *at = text.at; at < text.end; at++)
        letters |= mntb_letter_bit(*at);
    return letters;
}

/* Whether German has all these letters, and the orthodox rules lack one. So B is a pawn (Bauer)
 * beside D, T or L, and otherwise a bishop. */
bool mntb_letters_are_german(const mntb_variant *variant, uint32_t letters);

#endif
