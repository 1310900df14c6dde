#include "chess/castling.h"

static bool has_rook_on(const mntb_position *position, int colour, mntb_square square)
{
    int piece = mntb_piece_at(position, square);
    return piece != MNTB_NOBODY && position->pieces[piece].colour == colour &&
           mntb_castles_with(mntb_variant_of(position), position->pieces[piece].kind);
}

void mntb_set_castling_rook(mntb_position *position, int colour, bool kingside, int file)
{
    if (mntb_variant_of(position)->castling.style == MNTB_CASTLE_FROM_ANYWHERE)
        position->rook_files[2 * colour + kingside] = (uint8_t)(file + 1);
}

/* Chess960's rook: the one that was named, or else the outermost. */
static int shuffled_rook_file(const mntb_position *position, int colour, bool kingside,
                              mntb_square king)
{
    int named = position->rook_files[2 * colour + kingside];
    if (named)
        return named - 1;
    int file = kingside ? position->board.files - 1 : 0;
    while (file != king.file && !has_rook_on(position, colour, mntb_square_at(file, king.rank)))
        file += kingside ? -1 : 1;
    return file;
}

bool mntb_castling_of(const mntb_position *position, int colour, bool kingside,
                      mntb_castling *castling)
{
    const mntb_castling_rules *rules = &mntb_variant_of(position)->castling;
    int king_index = mntb_king_of(position, colour), outward = kingside ? 1 : -1;
    if (rules->style == MNTB_CASTLE_NEVER || king_index == MNTB_NOBODY)
        return false;
    mntb_square king = position->pieces[king_index].square;
    int rank = mntb_first_rank(position->board, colour) + mntb_forward(colour) * rules->rank;
    int home = rules->king_home, rook = rules->rook_homes[kingside];
    int target = rules->king_targets[kingside], least_gap = 1;
    if (rules->style == MNTB_CASTLE_TWO_FILES) {
        home = position->board.files / 2;
        rook = kingside ? position->board.files - 1 : 0;
        target = home + 2 * outward;
        least_gap = 3;
    } else if (rules->style == MNTB_CASTLE_FROM_ANYWHERE) {
        home = king.file;
        rook = shuffled_rook_file(position, colour, kingside, king);
    }
    *castling = (mntb_castling){mntb_square_at(home, rank), mntb_square_at(target, rank),
                                mntb_square_at(rook, rank), mntb_square_at(target - outward, rank)};
    return mntb_same_square(king, castling->king) && (rook - home) * outward >= least_gap &&
           has_rook_on(position, colour, castling->rook);
}

unsigned mntb_possible_castling(const mntb_position *position)
{
    unsigned rights = 0;
    mntb_castling castling;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        for (int kingside = 0; kingside <= 1; kingside++)
            if (mntb_castling_of(position, colour, kingside, &castling))
                rights |= mntb_castling_right(colour, kingside);
    return rights;
}

mntb_move mntb_castling_move(const mntb_variant *variant, const mntb_castling *castling)
{
    int outward = castling->rook.file > castling->king.file ? 1 : -1;
    bool onto_rook = variant->castling.style == MNTB_CASTLE_FROM_ANYWHERE ||
                     (castling->king_target.file - castling->king.file) * outward < 2;
    return (mntb_move){.from = castling->king,
                       .to = onto_rook ? castling->rook : castling->king_target};
}
