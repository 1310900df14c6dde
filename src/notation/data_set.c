/* A row of the King-Rook vs. King data set: the file and the rank of White's king, White's rook and
 * Black's king, as in "c,2,a,8,a,2,zero". Black is to move. */
#include "notation/forms.h"

enum {
    MEN = 3
};

static mntb_span take_field(mntb_span *text)
{
    span_skip(text, " \t,;|\"'");
    return mntb_span_take_name(text);
}

static bool take_square(mntb_span *text, mntb_square *square)
{
    mntb_span file = take_field(text), rank = take_field(text);
    return span_length(file) == 1 && span_length(rank) == 1 &&
           mntb_read_square((char[]){*file.at, *rank.at}, 2, square);
}

/* A row with a fourth square is of another data set. */
static bool take_squares(mntb_span text, mntb_square squares[MEN])
{
    mntb_span after_index = text;
    if (is_digit(span_first(take_field(&after_index)))) /* a row's number */
        text = after_index;
    for (int man = 0; man < MEN; man++)
        if (!take_square(&text, &squares[man]))
            return false;
    return !take_square(&text, &(mntb_square){0});
}

bool mntb_is_data_set_row(mntb_span text)
{
    mntb_square squares[MEN];
    return take_squares(text, squares);
}

mntb_status mntb_read_data_set_row(mntb_parser *parser, mntb_span text)
{
    mntb_position *position = &parser->reading->position;
    mntb_board board = mntb_default_board(parser);
    mntb_square squares[MEN] = {0};
    take_squares(text, squares);
    position->pieces[0] = (mntb_piece){squares[0], MNTB_WHITE, MNTB_KING};
    position->pieces[1] = (mntb_piece){squares[1], MNTB_WHITE, MNTB_ROOK};
    position->pieces[2] = (mntb_piece){squares[2], MNTB_BLACK, MNTB_KING};
    position->piece_count = MEN;
    position->side_to_move = MNTB_BLACK;
    mntb_status status = mntb_set_board(parser, board.files, board.ranks);
    return status == MNTB_OK ? mntb_check_position(position, parser->error) : status;
}
