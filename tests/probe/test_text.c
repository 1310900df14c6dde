#include "fixture.h"

#include <stddef.h>
#include <stdio.h>

Test(text, version_matches_the_header)
{
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", MNTB_VERSION_MAJOR, MNTB_VERSION_MINOR,
             MNTB_VERSION_PATCH);
    cr_assert_str_eq(mntb_version(), version);
}

/* Bindings in other languages that were written for the first release rely on these. */
Test(text, a_position_keeps_its_layout)
{
    if (sizeof(void *) == 8)
        cr_assert(sizeof(mntb_position) == 432 && offsetof(mntb_position, pieces) == 48);
    cr_assert_eq(sizeof(mntb_error), 512);
}

Test(text, a_move_goes_round)
{
    mntb_position position;
    ASSERT_OK(mntb_parse_position("Kh6 Ra1 kh8", &BOARD(8, 8), &position, &error));
    mntb_move move;
    char text[64];
    size_t length;
    ASSERT_OK(mntb_parse_move(&position, "Ra8", &move, &error));
    ASSERT_OK(mntb_format_move(&position, move, MNTB_UCI, text, &error));
    cr_assert_str_eq(text, "a1a8");
    ASSERT_OK(mntb_format_move(&position, move, MNTB_SAN, text, &error));
    cr_assert_str_eq(text, "Ra8#");
    ASSERT_OK(mntb_play_move(&position, move, &error));
    ASSERT_OK(mntb_format_fen(&position, text, sizeof text, &length, &error));
    cr_assert_str_eq(text, "R6k/8/7K/8/8/8/8/8 b - - 1 1");
    cr_assert_eq(length, strlen(text));
}

Test(text, a_short_buffer_gets_the_start_of_the_fen)
{
    mntb_position position = parsed(CAPABLANCA);
    char text[5];
    size_t length;
    ASSERT_OK(mntb_format_fen(&position, text, sizeof text, &length, &error));
    cr_assert_str_eq(text, "7k/8");
    cr_assert_eq(length, strlen(CAPABLANCA));
}

Test(text, bad_input_is_refused)
{
    mntb_position position = parsed(CAPABLANCA);
    char text[MNTB_MOVE_TEXT_SIZE];
    mntb_move diagonal = {.from = {0, 0}, .to = {1, 1}}, outside = {.from = {0, 0}, .to = {-1, 0}};
    ASSERT_FAILS(mntb_play_move(&position, diagonal, &error), MNTB_INVALID_ARGUMENT, "a1 to b2");
    ASSERT_FAILS(mntb_play_move(&position, outside, &error), MNTB_INVALID_ARGUMENT,
                 "off the board");
    ASSERT_FAILS(mntb_format_move(&position, outside, MNTB_SAN, text, &error),
                 MNTB_INVALID_ARGUMENT, "not legal");
    cr_assert_eq(position.side_to_move, MNTB_WHITE);
    ASSERT_FAILS(mntb_parse_position("", NULL, &position, &error), MNTB_BAD_SYNTAX, "");
    ASSERT_FAILS(mntb_parse_position(CAPABLANCA, &BOARD(0, 8), &position, &error),
                 MNTB_INVALID_ARGUMENT, "0x8");
    position.piece_count = -1;
    ASSERT_FAILS(mntb_format_fen(&position, NULL, 0, &(size_t){0}, &error), MNTB_INVALID_ARGUMENT,
                 "pieces");
}
