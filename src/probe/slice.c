/* One piece on every square in turn. */
#include "probe/arguments.h"
#include "probe/lookup.h"
#include "probe/query.h"
#include "probe/rook_slice.h"

/* `king` is one of the two in `query`. */
static mntb_status king_slice(mntb_entry *entry, mntb_board board, mntb_query *query,
                              mntb_square *king, int32_t *plies, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int32_t square = 0; square < mntb_area(board) && !status; square++) {
        *king = mntb_square_of(board, square);
        if (mntb_krk_is_legal(query->krk, query->side_to_move))
            status = mntb_look_up_plies(entry, board, query->krk, query->side_to_move,
                                        &plies[square], error);
        else
            plies[square] = MNTB_SLICE_ILLEGAL;
    }
    return status;
}

static mntb_status check_request(const mntb_position *position, int piece, size_t capacity,
                                 mntb_error *error)
{
    mntb_board board = position->board;
    mntb_status status = mntb_check_board(board.files, board.ranks, error);
    if (status)
        return status;
    if (piece < 0 || piece >= position->piece_count || piece >= MNTB_MAX_PIECES)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the position has no piece number %d",
                         piece);
    if (capacity < (size_t)mntb_area(board))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "a slice of %dx%d has %d squares, but there is room for only %zu",
                         (int)board.files, (int)board.ranks, (int)mntb_area(board), capacity);
    return MNTB_OK;
}

/* The lifted piece's square may be anything, so a1 stands in for it. */
static mntb_status make_query(const mntb_position *position, int piece, mntb_query *query,
                              mntb_error *error)
{
    mntb_position lifted = *position;
    lifted.pieces[piece].square = mntb_square_at(0, 0);
    if (mntb_make_query(&lifted, query))
        return MNTB_OK;
    for (int i = 0; i < lifted.piece_count && i < MNTB_MAX_PIECES; i++)
        if (!mntb_on_board(lifted.board, lifted.pieces[i].square))
            return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                             "illegal position: piece %d is off the board", i);
    if (lifted.side_to_move > MNTB_BLACK)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the side to move is not White or Black");
    return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                     "unsupported material: a slice needs king and rook against king");
}

mntb_status mntb_probe_slice(mntb_tablebase *tablebase, const mntb_position *position, int piece,
                             int32_t *plies, size_t capacity, mntb_error *error)
{
    if (!tablebase || !position || !plies)
        return MNTB_FAIL_NULL(error);
    mntb_board board = position->board;
    mntb_query query;
    mntb_entry *entry;
    mntb_status status = check_request(position, piece, capacity, error);
    if (status || (status = make_query(position, piece, &query, error)) ||
        (status = mntb_require_entry(tablebase, board, &entry, error)))
        return status;

    mntb_krk *krk = &query.krk;
    if (position->pieces[piece].kind == MNTB_ROOK)
        return mntb_rook_slice(entry, board, krk->white_king, krk->black_king, query.side_to_move,
                               plies, error);
    int owner = position->side_to_move ^ query.side_to_move;
    bool owns_rook = position->pieces[piece].colour == owner;
    return king_slice(entry, board, &query, owns_rook ? &krk->white_king : &krk->black_king, plies,
                      error);
}
