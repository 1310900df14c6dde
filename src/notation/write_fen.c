/* A position as a FEN, on any board. */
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
    const mntb_variant *variant = mntb_variant_of(position);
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
            *out++ = mntb_fen_letter(variant, sorted[next].colour, sorted[next].kind);
            file = sorted[next].square.file + 1;
        }
        out = put_gap(out, position->board.files - file);
        *out++ = rank ? '/' : ' ';
    }
    return out;
}

/* As in X-FEN: K or Q, unless another rook stands further out, and then the rook's file. */
static char castling_letter(const mntb_position *position, int colour, bool kingside,
                            mntb_square rook)
{
    bool shuffled = mntb_variant_of(position)->castling.style == MNTB_CASTLE_FROM_ANYWHERE;
    int letter = kingside ? 'K' : 'Q';
    for (int i = 0; shuffled && i < position->piece_count; i++) {
        mntb_piece other = position->pieces[i];
        if (mntb_castles_with(mntb_variant_of(position), other.kind) && other.colour == colour &&
            other.square.rank == rook.rank &&
            (kingside ? other.square.file > rook.file : other.square.file < rook.file))
            letter = 'A' + rook.file;
    }
    return (char)(colour == MNTB_WHITE ? letter : to_lower((char)letter));
}

static char *put_castling(char *out, const mntb_position *position)
{
    const char *start = out;
    mntb_castling castling;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        for (int kingside = 1; kingside >= 0; kingside--)
            if ((position->castling & mntb_castling_right(colour, kingside)) &&
                mntb_castling_of(position, colour, kingside, &castling))
                *out++ = castling_letter(position, colour, kingside, castling.rook);
    return stpcpy(out, out == start ? "- " : " ");
}

static char *put_fields(char *out, const mntb_position *position)
{
    *out++ = position->side_to_move == MNTB_WHITE ? 'w' : 'b';
    *out++ = ' ';
    out = put_castling(out, position);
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

/* The order of mntb_material: the king, the more mobile pieces, the pawns. */
static bool is_named_before(const mntb_variant *variant, int a, int b)
{
    if (a == MNTB_KING || b == MNTB_PAWN || a == MNTB_PAWN || b == MNTB_KING)
        return a == MNTB_KING || b == MNTB_PAWN;
    return mntb_compare_movements(&variant->movements[a], &variant->movements[b]) < 0;
}

mntb_material_text mntb_material_name(const mntb_position *position)
{
    const mntb_variant *variant = mntb_variant_of(position);
    mntb_material_text name = {0};
    char *out = name.text;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        uint8_t kinds[MNTB_MAX_PIECES];
        int count = 0;
        for (int i = 0; i < position->piece_count; i++) {
            mntb_piece piece = position->pieces[i];
            if (piece.colour != colour)
                continue;
            int place = count++;
            for (; place && is_named_before(variant, piece.kind, kinds[place - 1]); place--)
                kinds[place] = kinds[place - 1];
            kinds[place] = piece.kind;
        }
        for (int i = 0; i < count; i++)
            *out++ = variant->letters[kinds[i]];
        if (colour == MNTB_WHITE)
            *out++ = 'v';
    }
    return name;
}
