/* Attacks by any piece's steps, and the queries of rules.h that rest on attacks.h. */
#include "chess/attacks.h"

int mntb_attacking_step(const mntb_position *position, const mntb_mailbox *mailbox,
                        mntb_piece piece, mntb_square target)
{
    const mntb_movement *movement = &mntb_variant_of(position)->movements[piece.kind];
    int turn = mntb_forward(piece.colour);
    int across = turn * (target.file - piece.square.file);
    int up = turn * (target.rank - piece.square.rank);
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = movement->steps[i];
        if (across * step.ranks != up * step.files)
            continue;
        int distance = step.files ? across : up, length = step.files ? step.files : step.ranks;
        int times = distance / length;
        if (times > 0 && times <= step.range && times * length == distance &&
            mntb_path_is_open(position, mailbox, piece.square, turn * step.files, turn * step.ranks,
                              times))
            return i;
    }
    return MNTB_NOBODY;
}

bool mntb_piece_attacks(const mntb_position *position, int piece, mntb_square square)
{
    return mntb_attacks(position, NULL, position->pieces[piece], square);
}

int mntb_attacker_of(const mntb_position *position, mntb_square square, int attacking_colour)
{
    for (int i = 0; i < position->piece_count; i++)
        if (position->pieces[i].colour == attacking_colour &&
            mntb_piece_attacks(position, i, square))
            return i;
    return MNTB_NOBODY;
}

bool mntb_in_check(const mntb_position *position, int colour)
{
    int king = mntb_king_of(position, colour);
    return king != MNTB_NOBODY && mntb_attacker_of(position, position->pieces[king].square,
                                                   mntb_opponent(colour)) != MNTB_NOBODY;
}
