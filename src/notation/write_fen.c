#include "notation/text.h"

static char *put_number(char *out, int32_t number)
{
    if (number >= 10)
        out = put_number(out, number / 10);
    *out = (char)('0' + number % 10);
    return out + 1;
}

static char *put_gap(char *out, int32_t squares)
{
    return squares ? put_number(out, squares) : out;
}

static bool comes_before(mntb_square a, mntb_square b)
{
    return a.rank > b.rank || (a.rank == b.rank && a.file < b.file);
}

static char *put_placement(char *out, const mntb_position *position)
{
    mntb_piece sorted[MNTB_MAX_PIECES];
    int count = position->piece_count, next = 0;
    for (int i = 0; i < count; i++) {
        int place = i;
        for (; place && comes_before(position->pieces[i].square, sorted[place - 1].square); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = position->pieces[i];
    }
    for (int rank = position->board.ranks - 1; rank >= 0; rank--) {
        int file = 0;
        for (; next < count && sorted[next].square.rank == rank; next++) {
            out = put_gap(out, sorted[next].square.file - file);
            *out++ = mntb_piece_letter(sorted[next].colour, sorted[next].kind);
            file = sorted[next].square.file + 1;
        }
        out = put_gap(out, position->board.files - file);
        *out++ = rank ? '/' : ' ';
    }
    return out;
}

static char *put_fields(char *out, const mntb_position *position)
{
    *out++ = position->side_to_move == MNTB_WHITE ? 'w' : 'b';
    *out++ = ' ';
    unsigned rights =
        position->castling ? position->castling & mntb_possible_castling(position) : 0;
    for (int right = 0; right < 4; right++)
        if (rights >> right & 1)
            *out++ = "KQkq"[right];
    out = stpcpy(out, rights ? " " : "- ");
    if (position->count_limit > 0)
        out = put_number(out, position->count_limit);
    else if (mntb_en_passant_is_possible(position))
        out = stpcpy(out, mntb_square_name(position->en_passant).text);
    else
        *out++ = '-';
    *out++ = ' ';
    out = put_number(out, position->halfmove_clock > 0 ? position->halfmove_clock : 0);
    *out++ = ' ';
    return put_number(out, position->move_number > 0 ? position->move_number : 1);
}

void mntb_write_fen(mntb_buffer *out, const mntb_position *position)
{
    /* A rank or a piece takes a gap of up to five digits and one more character. */
    size_t room = 6 * ((size_t)position->board.ranks + (size_t)position->piece_count) + 64;
    char *start = mntb_buffer_reserve(out, room);
    if (!start)
        return;
    char *end = put_fields(put_placement(start, position), position);
    *end = '\0';
    out->size += (size_t)(end - start);
}

mntb_material_text mntb_material_name(const mntb_position *position)
{
    mntb_material_text name = {0};
    char *out = name.text;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        for (int kind = MNTB_KING; kind >= MNTB_PAWN; kind--)
            for (int i = 0; i < position->piece_count; i++)
                if (position->pieces[i].colour == colour && position->pieces[i].kind == kind)
                    *out++ = mntb_piece_letter(MNTB_WHITE, kind);
        if (colour == MNTB_WHITE)
            *out++ = 'v';
    }
    return name;
}
