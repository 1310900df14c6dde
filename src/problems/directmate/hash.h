/* Zobrist hashing, with the keys computed, as a table of them would grow with the board. */
#ifndef MNTB_DIRECTMATE_HASH_H
#define MNTB_DIRECTMATE_HASH_H

#include "chess/play.h"

/* Two independent hashes: one finds a table's entry, and the other confirms it. */
typedef struct position_hash {
    uint64_t slot, check;
} position_hash;

static inline uint64_t hash_scramble(uint64_t bits, uint64_t odd)
{
    bits *= odd;
    bits = (bits ^ bits >> 32) * odd;
    return bits ^ bits >> 29;
}

/* Adds or removes one feature, such as a piece on a square. `what` names it, and is never 0. */
static inline position_hash hash_toggle(position_hash hash, mntb_square square, unsigned what)
{
    uint64_t feature =
        (uint64_t)what << 32 | (uint32_t)(uint16_t)square.rank << 16 | (uint16_t)square.file;
    return (position_hash){hash.slot ^ hash_scramble(feature, UINT64_C(0x9e3779b97f4a7c15)),
                           hash.check ^ hash_scramble(feature, UINT64_C(0xd6e8feb86659fd93))};
}

static inline position_hash hash_toggle_piece(position_hash hash, mntb_piece piece)
{
    return piece.kind ? hash_toggle(hash, piece.square, 2U * piece.kind + piece.colour) : hash;
}

static inline position_hash hash_of_pieces(const mntb_position *position)
{
    position_hash hash = {0};
    for (int i = 0; i < position->piece_count; i++)
        hash = hash_toggle_piece(hash, position->pieces[i]);
    return hash;
}

/* Updates the pieces' hash for a move that has just been made. */
static inline position_hash hash_after(position_hash hash, const mntb_position *position,
                                       mntb_indexed_move move, const mntb_undo *undo)
{
    hash = hash_toggle_piece(hash_toggle_piece(hash, undo->mover), position->pieces[move.piece]);
    if (move.other == MNTB_VACANT)
        return hash;
    return hash_toggle_piece(hash_toggle_piece(hash, undo->other), position->pieces[move.other]);
}

static inline position_hash hash_with_rights(position_hash pieces, const mntb_position *position)
{
    return hash_toggle(pieces, position->en_passant,
                       2U * (MNTB_KINDS + position->castling) + position->side_to_move);
}

#endif
