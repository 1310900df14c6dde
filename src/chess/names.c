#include "chess/names.h"

/* Writes a positive number in a base, and returns the end. Letters have no zero: aa follows z. */
static char *put_digits(char *out, int number, int base, char first_digit, bool has_zero)
{
    char reversed[8];
    int count = 0;
    for (; number > 0; number /= base) {
        number -= !has_zero;
        reversed[count++] = (char)(first_digit + number % base);
    }
    while (count)
        *out++ = reversed[--count];
    return out;
}

mntb_name mntb_file_name(int file)
{
    mntb_name name = {0};
    put_digits(name.text, file + 1, 26, 'a', false);
    return name;
}

mntb_name mntb_square_name(mntb_square square)
{
    mntb_name name = {0};
    put_digits(put_digits(name.text, square.file + 1, 26, 'a', false), square.rank + 1, 10, '0',
               true);
    return name;
}

const char *mntb_colour_name(int colour)
{
    return colour == MNTB_WHITE ? "White" : "Black";
}

const char *mntb_piece_name(const mntb_variant *variant, int kind)
{
    static const char *const names[] = {"piece", "pawn",  "knight", "bishop",
                                        "rook",  "queen", "king"};
    if (variant->piece_names[kind])
        return variant->piece_names[kind];
    return kind < MNTB_FIRST_FAIRY ? names[kind] : "fairy piece";
}
