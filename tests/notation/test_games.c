/* Whole games, read and written again. */
#include "notation/records/records.h"
#include "support.h"

#define ROOK "[FEN \"7k/8/8/8/8/8/8/R6K w - - 0 1\"]\n"

static mntb_pgn_game game_of(const char *text)
{
    mntb_pgn_game game;
    mntb_error error;
    cr_assert_eq(mntb_read_game(text, strlen(text), NULL, &game, &error), MNTB_OK, "%s: %s", text,
                 error.message);
    return game;
}

/* Checks the moves' text, on one line, and that the game reads back as itself. Frees the game. */
static void expect_moves(mntb_pgn_game game, const char *expected)
{
    mntb_buffer first = {0}, second = {0};
    mntb_write_game(&first, &game);
    mntb_pgn_game again = game_of((char *)first.bytes);
    mntb_write_game(&second, &again);
    cr_expect_eq(again.count, game.count);
    cr_expect_str_eq((char *)second.bytes, (char *)first.bytes);
    char *moves = strstr((char *)first.bytes, "\n\n") + 2;
    for (char *end; (end = strchr(moves, '\n'));)
        *end = end[1] ? ' ' : '\0';
    cr_expect_str_eq(moves, expected, "%s", moves);
    mntb_buffer_free(&first);
    mntb_buffer_free(&second);
    mntb_free_game(&game);
    mntb_free_game(&again);
}

Test(games, tags_and_annotations_are_kept)
{
    mntb_pgn_game game =
        game_of("[White \"R\xc3\xa9ti \xe2\x80\x93 \\\"R\\\" 100%25\"]\n[My_tag \"\"]\n"
                "[Result \"0-1\"]\n{Opening} 1. e4!? $14 {[%cal Ge2e4] &amp;} e5 $2 ; a } b\n"
                "(1... c5 {x} (1... e6 +-) 2. c3 $1) 2. \xe2\x99\x98"
                "f3\xc2\xb1 -- 3. Bb5+- 1-0");
    cr_expect_str_eq(mntb_game_tag(&game, "white"), "R\xc3\xa9ti \xe2\x80\x93 \"R\" 100%25");
    cr_expect_str_eq(mntb_game_tag(&game, "My_tag"), "");
    cr_expect_null(mntb_game_tag(&game, "Black"));
    cr_expect(game.count == 5 && game.from_first_position && mntb_is_null_move(game.moves[3]));
    expect_moves(game, "{Opening} 1. e4!? $14 {[%cal Ge2e4] &amp;} 1... e5? {a ) b} ( 1... c5 {x} "
                       "( 1... e6 {+-} ) 2. c3 $1 ) 2. Nf3 {\xc2\xb1} 2... -- 3. Bb5 {+-} 1-0");
}

Test(games, any_form_of_a_position_is_a_game)
{
    expect_moves(game_of("Kh1 Ra1 kh8"), "*");
    expect_moves(game_of("position fen 7k/8/8/8/8/8/8/R6K b - - 0 9 moves h8h7 a1a7"),
                 "9... Kh7 10. Ra7+ *");
    expect_moves(game_of("[Result \"1/2-1/2\"]" ROOK "Ra7 Kg8"), "1. Ra7 Kg8 1/2-1/2");
    expect_moves(game_of(ROOK "1. Ra8+!1-0"), "1. Ra8+! 1-0");
}

Test(games, a_mark_has_a_glyph_a_comment_and_a_better_line)
{
    mntb_pgn_game game = game_of(ROOK "1. Ra7 Kg8! {own} (1... Kh7) 2. Ra8+ *");
    mntb_pgn_game better = game_of(ROOK "1. Rg1 Kh7");
    game.marks[0] = (mntb_mark){.glyph = MNTB_DUBIOUS_MOVE,
                                .comment = "One more move",
                                .variation = better.moves,
                                .variation_length = 2};
    game.marks[1].comment = "Forced";
    game.marks[2].glyph = 22;
    expect_moves(game, "1. Ra7?! {One more move} ( 1. Rg1 Kh7 ) 1... Kg8! {own} {Forced} "
                       "( 1... Kh7 ) 2. Ra8+ $22 *");
    mntb_free_game(&better);
}

Test(games, text_cannot_leave_its_tag_or_comment)
{
    mntb_tag tags[] = {{"Event", "a\"]\n[b \\"}, {"] 1. e4", "a\x1b[m"}, {"FEN", "K1k w"}};
    mntb_pgn_game game = {.start = position_of("Kh1 Ra1 kh8"),
                          .tags = tags,
                          .tag_count = 3,
                          .result = "1-0\"] 1. e4",
                          .comment = "c}\n[Event \"?\"] {\xe9"};
    mntb_buffer pgn = {0};
    mntb_write_game(&pgn, &game);
    cr_expect_not_null(strstr((char *)pgn.bytes, "[Event \"a\\\"] [b \\\\\"]\n"));
    cr_expect_not_null(strstr((char *)pgn.bytes, "\n[X__1__e4 \"a [m\"]\n"));
    expect_moves(game, "{c) [Event \"?\"] (\xef\xbf\xbd} *");
    mntb_buffer_free(&pgn);
}

Test(games, a_fault_leaves_what_came_before_it)
{
    static const char text[] = "[White \"Ann\"]" ROOK "1. Ra7 Kh7 2. Ra8";
    mntb_pgn_game game;
    mntb_error error;
    cr_expect_eq(mntb_read_game(text, strlen(text), NULL, &game, &error), MNTB_BAD_SYNTAX);
    cr_expect_not_null(strstr(error.message, "Black's move 1, 'Kh7'"));
    cr_expect_str_eq(mntb_game_tag(&game, "White"), "Ann");
    expect_moves(game, "1. Ra7 *");
}

Test(games, a_file_gives_one_game_at_a_time)
{
    static const char file[] = "[White \"M\xfcller\"]\r\n" ROOK "\r\n1. Ra7\n; why\n--\n2. Rb7 *\n"
                               "[White \"M\xc3\xbcller\"]\n\n1. e4 {\xf0\x9f\x94\xa5} 0-1";
    static const char *const moves[] = {"1. Ra7 {why} 1... -- 2. Rb7 *",
                                        "1. e4 {\xf0\x9f\x94\xa5} 0-1"};
    mntb_records records = {0};
    mntb_open_bytes(&records.lines, file, strlen(file));
    mntb_line record;
    for (int i = 0; i < 2; i++) {
        mntb_pgn_game game;
        cr_assert(!mntb_next_record(&records, &record, NULL) && record.text &&
                  !mntb_read_game(record.text, record.length, NULL, &game, NULL));
        cr_expect_str_eq(mntb_game_tag(&game, "White"), "M\xc3\xbcller");
        expect_moves(game, moves[i]);
    }
    cr_expect(!mntb_next_record(&records, &record, NULL) && !record.text);
    mntb_free_records(&records);
}
