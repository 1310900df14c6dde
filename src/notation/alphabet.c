#include "notation/alphabet.h"

mntb_alphabet mntb_alphabet_of(const mntb_variant *variant)
{
    mntb_alphabet alphabet = {0};
    if (!variant->name && variant->letters[MNTB_KNIGHT])
        alphabet.kinds['S' - 'A'] = MNTB_KNIGHT;
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++)
        if (variant->letters[kind])
            alphabet.kinds[variant->letters[kind] - 'A'] = (uint8_t)kind;
    return alphabet;
}

mntb_alphabet mntb_german_alphabet(void)
{
    return (mntb_alphabet){{['K' - 'A'] = MNTB_KING,
                            ['D' - 'A'] = MNTB_QUEEN,
                            ['T' - 'A'] = MNTB_ROOK,
                            ['L' - 'A'] = MNTB_BISHOP,
                            ['S' - 'A'] = MNTB_KNIGHT,
                            ['B' - 'A'] = MNTB_PAWN}};
}

bool mntb_letters_are_german(const mntb_variant *variant, uint32_t letters)
{
    uint32_t telling = mntb_letter_bit('D') | mntb_letter_bit('T') | mntb_letter_bit('L');
    uint32_t shared = mntb_letter_bit('K') | mntb_letter_bit('S') | mntb_letter_bit('B');
    return variant == &mntb_orthodox && (letters & telling) && !(letters & ~(telling | shared));
}
