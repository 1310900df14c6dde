/* Fathom's calls. The expected results and distances are those that Fathom gives from Syzygy's
 * tables, and the packed numbers pin its constants. */
#include "fixture.h"

#include <mntb/fathom/tbprobe.h>

static void set_up_tables(void)
{
    set_up();
    const char *materials[] = {"KPvK", "KQvK", "KRvK", "KBvK", "KNvK"};
    for (int i = 0; i < 5; i++)
        write_ending(NULL,
                     dtz_ending_of(ending_of(NULL, materials[i], BOARD(8, 8)), MNTB_FIFTY_MOVES));
    cr_assert(tb_init("missing:.") && TB_LARGEST == 3);
}

static void tear_down_tables(void)
{
    tb_free();
    tear_down();
}

TestSuite(fathom, .init = set_up_tables, .fini = tear_down_tables);

static mntb_position at;
static uint64_t colours[2], kinds[MNTB_KING + 1];

static void set_position(const char *fen)
{
    at = parsed(fen);
    memset(colours, 0, sizeof colours);
    memset(kinds, 0, sizeof kinds);
    for (int i = 0; i < at.piece_count; i++) {
        uint64_t bit = UINT64_C(1) << mntb_square_index(at.board, at.pieces[i].square);
        colours[at.pieces[i].colour] |= bit;
        kinds[at.pieces[i].kind] |= bit;
    }
}

#define POSITION                                                                                   \
    colours[0], colours[1], kinds[MNTB_KING], kinds[MNTB_QUEEN], kinds[MNTB_ROOK],                 \
        kinds[MNTB_BISHOP], kinds[MNTB_KNIGHT], kinds[MNTB_PAWN], (unsigned)at.halfmove_clock,     \
        at.castling, (unsigned)mntb_square_index(at.board, at.en_passant), !at.side_to_move

static unsigned wdl(const char *fen)
{
    set_position(fen);
    return tb_probe_wdl(POSITION);
}

static unsigned root(const char *fen, unsigned *results)
{
    set_position(fen);
    return tb_probe_root(POSITION, results);
}

Test(fathom, the_search_gets_results_or_a_failure)
{
    cr_assert_eq(wdl("7k/8/8/8/4K3/8/P7/8 w"), TB_WIN);
    cr_assert_eq(wdl("7k/8/8/8/8/8/8/KQ6 b"), TB_LOSS);
    cr_assert_eq(wdl("kr6/8/8/8/8/8/8/7K b"), TB_WIN);
    cr_assert_eq(wdl("kb6/8/8/8/8/8/8/7K b"), TB_DRAW);
    cr_assert_eq(wdl("k7/8/8/8/8/8/8/7K b"), TB_DRAW);
    cr_assert_eq(wdl("7k/8/8/8/4K3/8/P7/8 w - - 1 9"), TB_RESULT_FAILED);
    cr_assert_eq(wdl("7k/8/8/8/8/8/8/R3K3 w Q"), TB_RESULT_FAILED);
    cr_assert_eq(wdl("7k/8/8/8/8/8/8/RR2K3 w"), TB_RESULT_FAILED);
    cr_assert_eq(wdl("7k/8/8/8/8/8/PPPPP3/4K3 w"), TB_RESULT_FAILED);
    cr_assert(tb_init("<empty>") && TB_LARGEST == 0);
    cr_assert_eq(wdl("7k/8/8/8/4K3/8/P7/8 w"), TB_RESULT_FAILED);
    cr_assert(tb_init("missing") && TB_LARGEST == 0);
}

Test(fathom, the_root_gets_a_safe_move)
{
    unsigned results[TB_MAX_MOVES], best = root("7k/8/8/8/4K3/8/P7/8 w - - 99 120", results);
    cr_assert_eq(best, 0x102104); /* a2a3 wins, with a DTZ of 1 */
    cr_assert(TB_GET_WDL(best) == TB_WIN && TB_GET_FROM(best) == 8 && TB_GET_TO(best) == 16 &&
              TB_GET_DTZ(best) == 1);
    cr_assert(results[0] == best && TB_GET_WDL(results[2]) == TB_CURSED_WIN &&
              results[10] == TB_RESULT_FAILED);
    cr_assert_eq(TB_SET_DTZ(TB_SET_TO(TB_SET_FROM(TB_SET_WDL(0, TB_WIN), 8), 16), 1), best);
    cr_assert_eq(TB_GET_PROMOTES(root("8/k1P5/2K5/8/8/8/8/8 w", NULL)), TB_PROMOTES_ROOK);
    cr_assert_eq(root("R6k/8/7K/8/8/8/8/8 b", NULL), TB_RESULT_CHECKMATE);
    cr_assert_eq(root("7k/5Q2/6K1/8/8/8/8/8 b", results), TB_RESULT_STALEMATE);
    cr_assert_eq(results[0], TB_RESULT_FAILED);
    cr_assert_eq(root("7k/8/8/8/8/8/8/RR2K3 w", NULL), TB_RESULT_FAILED);
}

Test(fathom, the_root_gets_ranks_and_scores)
{
    static struct TbRootMoves list;
    const struct TbRootMove *first = list.moves;
    set_position("7k/8/8/8/4K3/8/P7/8 w - - 99 120");
    cr_assert(tb_probe_root_dtz(POSITION, false, true, &list) && list.size == 10);
    cr_assert(TB_MOVE_FROM(first->move) == 8 && TB_MOVE_TO(first->move) == 16 &&
              !TB_MOVE_PROMOTES(first->move));
    cr_assert(first->tbRank == 900 && first->tbScore == 31744);
    cr_assert(first[2].tbRank == 898 && first[2].tbScore == 49 && first[9].tbRank == 898);
    cr_assert(tb_probe_root_dtz(POSITION, false, false, &list) && first[2].tbScore == 31744);
    cr_assert(tb_probe_root_wdl(POSITION, true, &list) && first[2].tbRank == 1000 &&
              first[9].tbScore == 31744);
    set_position("7k/8/8/8/8/8/8/K5R1 w");
    cr_assert(tb_probe_root_wdl(POSITION, true, &list) && first[list.size - 1].tbRank == 0);
    set_position(CAPABLANCA);
    cr_assert(tb_probe_root_dtz(POSITION, false, true, &list) && first->tbRank == 1000);
    cr_assert(tb_probe_root_dtz(POSITION, true, true, &list) && first->tbRank == 1000 - 17);
    set_position("7k/8/8/8/8/8/8/R6K b");
    cr_assert(tb_probe_root_dtz(POSITION, false, true, &list) && first->tbScore == -31744);
    set_position("7k/8/8/8/8/8/8/RR2K3 w");
    cr_assert_not(tb_probe_root_dtz(POSITION, false, true, &list) ||
                  tb_probe_root_wdl(POSITION, true, &list));
}
