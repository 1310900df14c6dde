#include "problems/directmate/control.h"

static control_effect effect_on(const mntb_position *position, int piece, int king,
                                mntb_square square)
{
    mntb_piece defender = position->pieces[king];
    if (position->pieces[piece].colour == defender.colour)
        return mntb_same_square(position->pieces[piece].square, square) ? EFFECT_BLOCKS
                                                                        : EFFECT_NONE;
    if (mntb_piece_attacks(position, piece, square))
        return EFFECT_CONTROLS;
    mntb_position after_flight = *position;
    after_flight.pieces[king].square = square;
    return mntb_piece_attacks(&after_flight, piece, square) ? EFFECT_THROUGH_KING : EFFECT_NONE;
}

static void add_rows(const mntb_position *position, int king, int colour, control_table *table)
{
    for (int i = 0; i < position->piece_count; i++) {
        if (position->pieces[i].colour != colour || i == king)
            continue;
        control_row *row = &table->rows[table->row_count++];
        row->piece = position->pieces[i];
        for (int column = 0; column < table->square_count; column++) {
            row->effects[column] = effect_on(position, i, king, table->squares[column]);
            table->totals[column] += row->effects[column] != EFFECT_NONE;
        }
    }
}

/* Mate and stalemate depend on the other pieces' moves too. */
static control_verdict judge(const mntb_position *position, const control_table *table)
{
    bool check = table->totals[0] > 0;
    if (position->side_to_move == table->colour && !mntb_has_legal_move(position))
        return check ? VERDICT_MATE : VERDICT_STALEMATE;
    return check ? VERDICT_CHECK : VERDICT_NONE;
}

void control_tabulate(const mntb_position *position, int colour, control_table *table)
{
    mntb_position sorted = mntb_sorted_position(position);
    int king = mntb_king_of(&sorted, colour);
    mntb_square centre = sorted.pieces[king].square;
    *table = (control_table){.colour = colour, .square_count = 1, .squares = {centre}};
    for (int step = 0; step < MNTB_KING_STEPS; step++)
        if (mntb_on_board(position->board, mntb_king_step(centre, step)))
            table->squares[table->square_count++] = mntb_king_step(centre, step);
    add_rows(&sorted, king, mntb_opponent(colour), table);
    add_rows(&sorted, king, colour, table);
    for (int column = 1; column < table->square_count; column++)
        if (table->totals[column] == 0)
            table->flights[table->flight_count++] = table->squares[column];
    table->verdict = judge(position, table);
}
