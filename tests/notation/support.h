#ifndef MNTB_TESTS_NOTATION_SUPPORT_H
#define MNTB_TESTS_NOTATION_SUPPORT_H

#include "base/random.h"
#include "notation/pgn.h"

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

static inline void expect_move_reads_back(const mntb_position *position, mntb_move move,
                                          const char *fen)
{
    mntb_move_text texts[] = {mntb_move_to_uci(position, move), mntb_move_san(position, move)};
    for (int i = 0; i < 2; i++) {
        mntb_move read;
        if (mntb_read_move(position, texts[i].text, strlen(texts[i].text), &read, NULL) !=
                MNTB_OK ||
            !mntb_same_move(read, move))
            cr_assert_fail("%s in %s", texts[i].text, fen);
    }
}

#endif
