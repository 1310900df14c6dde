#ifndef MNTB_TESTS_NOTATION_SUPPORT_H
#define MNTB_TESTS_NOTATION_SUPPORT_H

#include "notation/notation.h"

#include <criterion/criterion.h>
#include <string.h>

static inline mntb_position position_of(const char *text)
{
    mntb_reading reading;
    mntb_error error;
    cr_assert_eq(mntb_read_position(text, strlen(text), NULL, &reading, &error), MNTB_OK, "%s: %s",
                 text, error.message);
    return reading.position;
}

/* Replaces what the buffer held. */
static inline const char *fen_of(const mntb_position *position, mntb_buffer *buffer)
{
    buffer->size = 0;
    mntb_write_fen(buffer, position);
    return (const char *)buffer->bytes;
}

static inline uint32_t random_below(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 33) % bound;
}

#endif
