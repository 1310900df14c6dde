#include "table/codec/krk/dictionary.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

const uint8_t *mntb_dictionary_get(const mntb_dictionary *dictionary, uint32_t number, size_t *size)
{
    const uint32_t *ends = (const uint32_t *)dictionary->ends.bytes;
    uint32_t start = number ? ends[number - 1] : 0;
    *size = ends[number] - start;
    return dictionary->text.bytes + start;
}

/* The slot that holds the string, or else the empty one where it belongs. */
static uint16_t *find_slot(const mntb_dictionary *dictionary, const uint8_t *bytes, size_t size)
{
    for (uint64_t hash = XXH3_64bits(bytes, size);; hash++) {
        uint16_t *slot = &dictionary->slots[hash & (dictionary->slot_count - 1)];
        if (!*slot)
            return slot;
        size_t held_size;
        const uint8_t *held = mntb_dictionary_get(dictionary, *slot - 1U, &held_size);
        if (held_size == size && memcmp(held, bytes, size) == 0)
            return slot;
    }
}

static bool add_slots(mntb_dictionary *dictionary)
{
    uint32_t slot_count = dictionary->slot_count ? 4 * dictionary->slot_count : 512;
    uint16_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(dictionary->slots);
    dictionary->slots = slots;
    dictionary->slot_count = slot_count;
    for (uint32_t number = 0; number < dictionary->count; number++) {
        size_t size;
        const uint8_t *bytes = mntb_dictionary_get(dictionary, number, &size);
        *find_slot(dictionary, bytes, size) = (uint16_t)(number + 1);
    }
    return true;
}

int32_t mntb_dictionary_add(mntb_dictionary *dictionary, const uint8_t *bytes, size_t size)
{
    if (2 * dictionary->count >= dictionary->slot_count && !add_slots(dictionary))
        return -1;
    uint16_t *slot = find_slot(dictionary, bytes, size);
    if (*slot)
        return *slot - 1;
    if (dictionary->count == UINT16_MAX || size > UINT32_MAX - dictionary->text.size)
        return -1;
    mntb_buffer_append(&dictionary->text, bytes, size);
    uint32_t end = (uint32_t)dictionary->text.size;
    mntb_buffer_append(&dictionary->ends, &end, sizeof end);
    if (dictionary->text.failed || dictionary->ends.failed)
        return -1;
    *slot = (uint16_t)++dictionary->count;
    return *slot - 1;
}

void mntb_dictionary_free(mntb_dictionary *dictionary)
{
    mntb_buffer_free(&dictionary->text);
    mntb_buffer_free(&dictionary->ends);
    free(dictionary->slots);
    *dictionary = (mntb_dictionary){0};
}
