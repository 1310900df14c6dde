/* Any bytes, taken as a table, give answers or a status that blames the file. unguarded.c lets
 * mutations past the checksums. */
#include "chess/krk.h"
#include "fuzz.h"

enum {
    POSITIONS = 24,
    SLICE_SQUARES = 4096,
    SLOW_SIDE = 200 /* past this, listing moves would take most of the fuzzer's time */
};

static void require_verdict(mntb_status status)
{
    REQUIRE(status == MNTB_OK || status == MNTB_CORRUPT_FILE);
}

static mntb_square random_square(mntb_board board, uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return mntb_square_of(board, (int32_t)(*state >> 8) % mntb_area(board));
}

static void ask_about(mntb_tablebase *tablebase, const mntb_position *position, bool in_depth)
{
    static int32_t slice[SLICE_SQUARES];
    mntb_value value;
    mntb_ranked_move ranked[4];
    mntb_move line[4];
    size_t count;
    require_verdict(mntb_probe(tablebase, position, &value, NULL));
    if (!in_depth || position->board.ranks > SLOW_SIDE)
        return;
    require_verdict(mntb_rank_moves(tablebase, position, ranked, 4, &count, NULL));
    require_verdict(mntb_best_line(tablebase, position, line, 4, &count, NULL));
    if (mntb_area(position->board) <= SLICE_SQUARES)
        require_verdict(mntb_probe_slice(tablebase, position, 1, slice, SLICE_SQUARES, NULL));
}

static void use_table(mntb_tablebase *tablebase, mntb_board board)
{
    const mntb_statistics *statistics;
    REQUIRE(mntb_get_statistics(tablebase, "KRvK", board, &statistics, NULL) == MNTB_OK);
    REQUIRE(mntb_on_board(board, statistics->white_rook));
    require_verdict(mntb_check_integrity(tablebase, "KRvK", board, NULL));
    uint32_t state = 1;
    for (int i = 0; i < POSITIONS; i++) {
        mntb_krk krk;
        krk.white_king = random_square(board, &state);
        krk.rook = random_square(board, &state);
        krk.black_king = random_square(board, &state);
        mntb_position position = mntb_krk_position(board, krk, i % 2);
        if (mntb_krk_is_legal(krk, i % 2))
            ask_about(tablebase, &position, i < 4);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mntb_tablebase *tablebase;
    mntb_board board;
    REQUIRE(mntb_open(NULL, &tablebase, NULL) == MNTB_OK);
    mntb_status status = mntb_add_memory(tablebase, data, size, &board, NULL);
    if (status == MNTB_OK)
        use_table(tablebase, board);
    else if (status != MNTB_NEWER_FORMAT && status != MNTB_UNSUPPORTED_MATERIAL)
        require_verdict(status);
    mntb_close(tablebase);
    return 0;
}
