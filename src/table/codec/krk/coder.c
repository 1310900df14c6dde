#include "table/codec/krk/coder.h"

void mntb_coder_shift(mntb_coder *coder)
{
    while ((coder->low ^ coder->high) >> 24 == 0) {
        if (coder->out)
            mntb_buffer_put(coder->out, (uint8_t)(coder->low >> 24));
        else
            coder->code = coder->code << 8 | mntb_take_byte(&coder->in);
        coder->low <<= 8;
        coder->high = coder->high << 8 | 0xff;
    }
}

uint32_t mntb_code_number(mntb_coder *coder, mntb_number_contexts *contexts, uint32_t number)
{
    int length = 0;
    while (length < MNTB_NUMBER_BITS - 1 &&
           mntb_code_bit(coder, &contexts->length[length], (number + 1) >> (length + 1)))
        length++;
    uint32_t coded = 1;
    for (int digit = length - 1; digit >= 0; digit--)
        coded = coded << 1 |
                mntb_code_bit(coder, &contexts->digits[length][digit], (number + 1) >> digit & 1);
    return coded - 1;
}
