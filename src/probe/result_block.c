/* Each loop here is simple enough for the compiler to make vectors of it. */
#include "probe/result_block.h"

#include "table/codec/general/block.h"

/* A block's codes are its values plus one, so 0 is a draw and an even one is a win. */
static inline uint8_t grade_of(uint8_t low_byte, bool decisive, bool cursed)
{
    return (uint8_t)((decisive ? 2 - (low_byte & 1) : 0) | (cursed ? MNTB_CURSED_GRADE : 0));
}

/* Overwrites the low bytes of the codes. */
static void grade(mntb_general_block *block, int32_t last_code)
{
    size_t count = block->count;
    uint8_t *restrict low = block->codes;
    if (block->wide) {
        const uint8_t *restrict high = block->codes + count;
        for (size_t i = 0; i < count; i++)
            low[i] = grade_of(low[i], low[i] | high[i], (low[i] | high[i] << 8) > last_code);
        return;
    }
    uint8_t last = last_code < UINT8_MAX ? (uint8_t)last_code : UINT8_MAX;
    for (size_t i = 0; i < count; i++)
        low[i] = grade_of(low[i], low[i], low[i] > last);
}

static uint8_t bits_needed(const uint8_t *grades, size_t count)
{
    uint8_t in_any = 0, in_all = UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        in_any |= grades[i];
        in_all &= grades[i];
    }
    return in_any == in_all ? 0 : in_any & MNTB_CURSED_GRADE ? 4 : 2;
}

/* Puts two fields of `bits` bits in each byte, in place, and returns the number of bytes. */
static inline size_t pair_up(uint8_t *fields, size_t count, int bits)
{
    for (size_t i = 0; i < count / 2; i++)
        fields[i] = (uint8_t)(fields[2 * i] | fields[2 * i + 1] << bits);
    if (count % 2)
        fields[count / 2] = fields[count - 1];
    return (count + 1) / 2;
}

mntb_status mntb_keep_results(mntb_decoded *decoded, int32_t last_in_time)
{
    mntb_general_block *full = decoded->block;
    grade(full, last_in_time + 1);
    uint8_t bits = bits_needed(full->codes, full->count);
    size_t bytes = bits == 2 ? pair_up(full->codes, full->count, 2) : full->count;
    bytes = bits ? pair_up(full->codes, bytes, 4) : 1;
    mntb_result_block *block = malloc(sizeof *block + bytes);
    if (block) {
        *block = (mntb_result_block){bits};
        memcpy(block->grades, full->codes, bytes);
        *decoded = (mntb_decoded){block, sizeof *block + bytes};
    }
    free(full);
    return block ? MNTB_OK : MNTB_OUT_OF_MEMORY;
}
