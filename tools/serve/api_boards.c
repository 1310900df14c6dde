/* The page's questions about whole boards. */
#include "chess/krk.h"
#include "chess/symmetry.h"
#include "cli/options.h"
#include "embedded.h"
#include "routes.h"

static json_t *longest_mate(mntb_board board, const mntb_statistics *statistics)
{
    mntb_krk krk = {statistics->white_king, statistics->white_rook, statistics->black_king};
    if (!mntb_same_board(board, statistics->board))
        krk = (mntb_krk){mntb_transposed(krk.white_king), mntb_transposed(krk.rook),
                         mntb_transposed(krk.black_king)};
    mntb_position position = mntb_krk_position(board, krk, MNTB_WHITE);
    return json_fen(&position);
}

/* For a board where White never wins: the kings in opposite corners, and the rook anywhere. */
static json_t *any_position(mntb_board board)
{
    mntb_krk krk = {.black_king = mntb_square_of(board, mntb_area(board) - 1)};
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++)
        for (int32_t square = 0; square < mntb_area(board); square++) {
            krk.rook = mntb_square_of(board, square);
            if (mntb_krk_is_legal(krk, side)) {
                mntb_position position = mntb_krk_position(board, krk, side);
                return json_fen(&position);
            }
        }
    return json_null();
}

static json_t *json_counts(const mntb_statistics *statistics, int side)
{
    return json_pack("{sI sI}", "legal", (json_int_t)statistics->legal[side], "drawn",
                     (json_int_t)statistics->drawn[side]);
}

static json_t *json_statistics(mntb_board board, const mntb_statistics *statistics)
{
    json_t *histogram = json_array();
    for (int32_t plies = 0; plies < statistics->length; plies++)
        json_push(&histogram, json_integer((json_int_t)statistics->histogram[plies]));
    bool wins = statistics->longest_plies > 0;
    json_t *moves = wins ? json_integer((statistics->longest_plies + 1) / 2) : json_null();
    json_t *fen = wins ? longest_mate(board, statistics) : any_position(board);
    return json_pack("{si si so so so so so}", "files", board.files, "ranks", board.ranks,
                     "longest_moves", moves, "fen", fen, "white",
                     json_counts(statistics, MNTB_WHITE), "black",
                     json_counts(statistics, MNTB_BLACK), "histogram", histogram);
}

mntb_status api_board(exchange *request)
{
    parameter name;
    mntb_board board;
    const mntb_statistics *statistics;
    mntb_status status = exchange_require(request, "board", &name);
    if (status == MNTB_OK)
        status = cli_read_board(name.text, &board, &request->error);
    if (status == MNTB_OK)
        status = exchange_borrow(request, board);
    if (status == MNTB_OK)
        status =
            mntb_get_statistics(request->tablebase, "KRvK", board, &statistics, &request->error);
    return status == MNTB_OK ? exchange_merge(request, json_statistics(board, statistics)) : status;
}

mntb_status api_longest(exchange *request)
{
    json_t *boards = json_array();
    for (const embedded_longest *known = embedded_longest_mates; known->moves; known++)
        json_push(&boards, json_pack("{si si si}", "files", known->board.files, "ranks",
                                     known->board.ranks, "moves", known->moves));
    return exchange_set(request, "boards", boards);
}
