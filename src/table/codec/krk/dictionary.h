/* Gives each distinct string of bytes a number, from 0 in order of first appearance. The encoder
 * numbers a block's matrices with it. A dictionary of all zeros is empty. */
#ifndef MNTB_TABLE_CODEC_KRK_DICTIONARY_H
#define MNTB_TABLE_CODEC_KRK_DICTIONARY_H

#include "base/buffer.h"

typedef struct mntb_dictionary {
    mntb_buffer text; /* the strings, end to end */
    mntb_buffer ends; /* a uint32_t for each */
    uint16_t *slots;  /* a hash table of numbers plus 1 */
    uint32_t count, slot_count;
} mntb_dictionary;

/* The string's number, or -1 if there is no room. */
int32_t mntb_dictionary_add(mntb_dictionary *dictionary, const uint8_t *bytes, size_t size);

const uint8_t *mntb_dictionary_get(const mntb_dictionary *dictionary, uint32_t number,
                                   size_t *size);
void mntb_dictionary_free(mntb_dictionary *dictionary);

#endif
