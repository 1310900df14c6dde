#include "support.h"

#include <stdio.h>

static size_t unescape(char *text)
{
    char *out = text;
    for (const char *at = text; *at; at++) {
        if (*at != '\\') {
            *out++ = *at;
        } else if (*++at == 'x') {
            *out++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *out++ = (char)(*at == 'n' ? '\n' : *at == 'r' ? '\r' : *at == 't' ? '\t' : *at);
        }
    }
    *out = '\0';
    return (size_t)(out - text);
}

static void expect_form(char *text, const char *expected, const char *message, mntb_buffer *fen)
{
    mntb_reading reading;
    mntb_error error;
    bool read = mntb_read_position(text, unescape(text), NULL, &reading, &error) == MNTB_OK;
    const char *found = read ? fen_of(&reading.position, fen) : "error";
    const char *said = read ? reading.warning : error.message;
    cr_expect(!strcmp(found, expected) && (message ? strstr(said, message) != NULL : !*said),
              "%s gave %s (%s)", text, found, said);
}

Test(forms, each_text_gives_its_position_or_its_message)
{
    FILE *file = fopen(TESTS_DIR "/notation/forms.tsv", "r");
    cr_assert_not_null(file);
    mntb_buffer fen = {0};
    int rows = 0;
    for (char row[1024], *rest; fgets(row, sizeof row, file);) {
        if (*row == '#')
            continue;
        char *text = strtok_r(row, "\t\n", &rest), *expected = strtok_r(NULL, "\t\n", &rest);
        expect_form(text, expected, strtok_r(NULL, "\t\n", &rest), &fen);
        rows++;
    }
    cr_assert_gt(rows, 100);
    mntb_buffer_free(&fen);
    fclose(file);
}

static mntb_status read_with(const char *text, mntb_read_options options, mntb_reading *reading)
{
    return mntb_read_position(text, strlen(text), &options, reading, NULL);
}

Test(forms, the_board_option_sizes_a_list_and_must_agree_with_a_fen)
{
    mntb_read_options options = {.board = {3, 4}};
    mntb_reading reading;
    cr_assert_eq(read_with("Ka1 Rb1 kc4", options, &reading), MNTB_OK);
    cr_assert(reading.piece_list && mntb_same_board(reading.position.board, options.board));
    cr_assert_eq(read_with("2k/3/3/KR1 w", options, &reading), MNTB_OK);
    cr_assert_not(reading.piece_list);
    cr_assert_eq(read_with("2k/3/KR1 w", options, &reading), MNTB_INVALID_ARGUMENT);
    cr_assert_eq(read_with("5x5 Ka1 Rb1 kc4", options, &reading), MNTB_INVALID_ARGUMENT);
}

Test(forms, every_file_name_reads_back)
{
    for (int file = 0; file < MNTB_MAX_SIDE; file++) {
        mntb_square square = mntb_square_at(file, MNTB_MAX_SIDE - 1 - file), read;
        mntb_name name = mntb_square_name(square);
        cr_assert(mntb_read_square(name.text, strlen(name.text), &read) &&
                  mntb_same_square(square, read));
    }
    cr_assert_str_eq(mntb_file_name(25).text, "z");
    cr_assert_str_eq(mntb_file_name(26).text, "aa");
    cr_assert_str_eq(mntb_square_name(mntb_square_at(702, 9)).text, "aaa10");
}

Test(forms, the_rule_is_known_before_the_text_is_read)
{
    mntb_read_options makruk = {.rule = MNTB_MAKRUK};
    mntb_reading reading;
    cr_expect_eq(read_with("7k/8/5K2/5SS1/8/8/8/8 w", makruk, &reading), MNTB_BAD_SYNTAX);
    cr_expect_eq(read_with("Kf6 Sf5 Sg5 kh8", makruk, &reading), MNTB_BAD_SYNTAX);
    cr_assert_eq(read_with("7k/8/5K2/5BQ1/8/8/8/8 w - 88 7 60", makruk, &reading), MNTB_OK);
    cr_expect_eq(reading.position.rule, MNTB_MAKRUK);
}
