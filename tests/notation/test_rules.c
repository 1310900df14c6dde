#include "support.h"

static uint64_t perft(const mntb_position *position, int depth)
{
    mntb_move moves[256];
    size_t count = mntb_legal_moves(position, moves, 256);
    uint64_t leaves = depth == 1 ? count : 0;
    for (size_t i = 0; depth > 1 && i < count; i++) {
        mntb_position next = *position;
        mntb_make_move(&next, moves[i]);
        leaves += perft(&next, depth - 1);
    }
    return leaves;
}

/* The usual test positions of chess programmers. Stockfish's `go perft` gives the same counts. */
Test(rules, move_counts_are_the_known_ones)
{
    static const struct {
        const char *fen;
        int depth;
        uint64_t leaves;
    } cases[] = {
        {"startpos", 4, 197281},
        {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97862},
        {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624},
        {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 3, 9467},
        {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 3, 62379},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mntb_position position = position_of(cases[i].fen);
        cr_expect_eq(perft(&position, cases[i].depth), cases[i].leaves, "%s", cases[i].fen);
    }
}

Test(rules, castling_carries_over_to_ten_files)
{
    mntb_buffer fen = {0};
    mntb_position position = position_of("1k8/10/R4K3R w KQ moves O-O");
    cr_assert_str_eq(fen_of(&position, &fen), "1k8/10/R5RK2 b - - 1 1");
    position = position_of("1k8/10/R4K3R w KQ moves f1d1");
    cr_assert_str_eq(fen_of(&position, &fen), "1k8/10/3KR4R b - - 1 1");
    position = position_of("1k8/10/R4K3R w KQ moves Rj2 Kc3 Rj1");
    cr_assert_str_eq(fen_of(&position, &fen), "2k7/10/R4K3R b Q - 3 2");
    mntb_buffer_free(&fen);
}

Test(rules, a_right_that_was_never_real_does_not_come_alive)
{
    mntb_position position = position_of("k7/8/8/8/8/8/7R/4K3 w");
    position.castling = MNTB_WHITE_KINGSIDE;
    mntb_make_move(&position, (mntb_move){.from = {7, 1}, .to = {7, 0}});
    cr_assert_eq(position.castling, 0);
}

Test(rules, the_longest_board_has_all_its_rook_moves)
{
    mntb_position position = position_of("3x30000 Kc1 Ra1 kc30000");
    cr_assert_eq(mntb_legal_moves(&position, NULL, 0), 29999 + 1 + 3);
}

Test(rules, fields_out_of_range_are_refused)
{
    const mntb_position sound = position_of("Kh1 Ra1 kh8");
    mntb_position faulty[] = {sound, sound, sound, sound, sound, sound};
    faulty[0].piece_count = MNTB_MAX_PIECES + 1;
    faulty[1].side_to_move = 2;
    faulty[2].pieces[1].kind = MNTB_KING + 1;
    faulty[3].pieces[1].colour = 2;
    faulty[4].pieces[1].square.file = -1;
    faulty[5].board.ranks = 0;
    for (size_t i = 0; i < sizeof faulty / sizeof *faulty; i++)
        cr_expect_neq(mntb_check_position(&faulty[i], NULL), MNTB_OK, "case %zu", i);
}
