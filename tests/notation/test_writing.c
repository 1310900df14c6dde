#include "support.h"

enum {
    MOST_MOVES = 2048
};

static void expect_san(const char *text, const char *uci, const char *san)
{
    mntb_position position = position_of(text);
    mntb_move move;
    cr_assert_eq(mntb_read_move(&position, uci, strlen(uci), &move, NULL), MNTB_OK, "%s", uci);
    cr_expect_str_eq(mntb_move_to_uci(&position, move).text, uci);
    cr_expect_str_eq(mntb_move_san(&position, move).text, san);
}

Test(writing, san_says_just_enough)
{
    expect_san("Kg6 Ra1 kh8", "a1a8", "Ra8#");
    expect_san("Kh2 Ra1 Rf1 kh8", "a1d1", "Rad1");
    expect_san("Kh2 Ra1 Ra5 kh8", "a1a3", "R1a3");
    expect_san("Kh1 Qa1 Qa3 Qc1 kg8", "a1b2", "Qa1b2");
    expect_san("Ke1 Ne2 Nb1 kh8 re8", "b1c3", "Nc3"); /* the other knight is pinned */
    expect_san("Kh1 Pb7 kh8 na8", "b7a8q", "bxa8=Q+");
    expect_san("7k/8/8/3pP3/8/8/8/7K w - d6", "e5d6", "exd6");
    expect_san("3k4/8/8/8/8/8/8/R3K3 w Q", "e1c1", "O-O-O+");
    expect_san("30x12 Kb3 Ra1 kaa12", "a1aa1", "Raa1+");
    expect_san("700x9 Kb5 Rb1 kh9 na1", "b1xa1", "Rxa1");
    expect_san("700x9 Kb5 Rb1 kh9 na1", "b1a1", "R:a1");
    expect_san("30x12 Kb3 Ra1 Rf1 kaa12", "a1b1", "Ra1b1");
}

static mntb_position random_position(uint64_t *seed)
{
    for (;;) {
        mntb_position position = {.board = {(int32_t)mntb_random_below(seed, 60) + 1,
                                            (int32_t)mntb_random_below(seed, 14) + 1},
                                  .piece_count = (int32_t)mntb_random_below(seed, 10) + 2};
        for (int i = 0; i < position.piece_count; i++) {
            int32_t index = mntb_random_below(seed, mntb_area(position.board));
            position.pieces[i] = (mntb_piece){mntb_square_of(position.board, index), i % 2,
                                              i < 2 ? MNTB_KING : mntb_random_below(seed, 5) + 1};
        }
        if (mntb_check_position(&position, NULL) == MNTB_OK)
            return position;
    }
}

Test(writing, random_games_on_random_boards_read_back)
{
    static mntb_move moves[MOST_MOVES];
    mntb_buffer fen = {0}, again = {0}, pgn = {0};
    uint64_t seed = 1;
    for (int game = 0; game < 100; game++) {
        mntb_position start = random_position(&seed), position = start;
        mntb_move line[12];
        size_t plies = 0, count;
        for (; plies < 12 && (count = mntb_legal_moves(&position, moves, MOST_MOVES)); plies++) {
            mntb_position read = position_of(fen_of(&position, &fen));
            cr_assert_str_eq(fen_of(&read, &again), (char *)fen.bytes);
            for (size_t i = 0; i < count; i++)
                expect_move_reads_back(&position, moves[i], (char *)fen.bytes);
            line[plies] = moves[mntb_random_below(&seed, (int)count)];
            mntb_make_move(&position, line[plies]);
        }
        pgn.size = 0;
        mntb_write_game(&pgn, &(mntb_pgn_game){.start = start, .moves = line, .count = plies});
        mntb_reading end;
        cr_assert_eq(mntb_read_position((char *)pgn.bytes, pgn.size,
                                        &(mntb_read_options){.game_end = true}, &end, NULL),
                     MNTB_OK, "%s", pgn.bytes);
        cr_assert_str_eq(fen_of(&end.position, &again), fen_of(&position, &fen));
    }
    mntb_buffer_free(&fen);
    mntb_buffer_free(&again);
    mntb_buffer_free(&pgn);
}

static void expect_diagram(const char *text, const char *expected)
{
    mntb_position position = position_of(text);
    mntb_buffer out = {0};
    mntb_write_diagram(&out, &position);
    cr_expect_str_eq((char *)out.bytes, expected);
    mntb_buffer_free(&out);
}

Test(writing, a_diagram_leaves_out_the_empty_parts_of_a_large_board)
{
    expect_diagram("2k/3/KR1 w", "3  . . k\n"
                                 "2  . . .\n"
                                 "1  K R .\n"
                                 "   a b c\n");
    expect_diagram("100x1000 Ka1 Rb1 kcv1000", "1000   .  .  .  ~  .  k\n"
                                               " 999   .  .  .  ~  .  .\n"
                                               "       :  :  :  ~  :  :\n"
                                               "   2   .  .  .  ~  .  .\n"
                                               "   1   K  R  .  ~  .  .\n"
                                               "       a  b  c  ~ cu cv\n");
}

Test(writing, material_is_named_strongest_first)
{
    mntb_position position = position_of("Pa2 Kh1 Nb1 Qc2 kh8 ra8");
    cr_assert_str_eq(mntb_material_name(&position).text, "KQNPvKR");
}
