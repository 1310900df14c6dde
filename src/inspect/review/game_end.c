#include "inspect/review/game_end.h"

#include "chess/counting.h"

#include <string.h>
#include <xxhash.h>

const char *game_end_name(game_end end)
{
    static const char *const names[] = {NULL,       "checkmate", "stalemate",
                                        "material", "count",     "repetition"};
    return names[end];
}

game_end end_of_position(const mntb_position *position, mntb_outcome outcome)
{
    if (!mntb_has_legal_move(position))
        return mntb_in_check(position, position->side_to_move) ? GAME_CHECKMATE : GAME_STALEMATE;
    if (outcome == MNTB_DRAW && mntb_has_insufficient_material(position))
        return GAME_MATERIAL;
    return mntb_plies_left(position) < 1 ? GAME_COUNT : GAME_GOES_ON;
}

static bool can_take_en_passant(const mntb_position *position)
{
    for (int i = 0; mntb_has_en_passant(position) && i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        if (piece.kind == MNTB_PAWN && piece.square.file != position->en_passant.file &&
            mntb_is_legal_move(position,
                               (mntb_move){.from = piece.square, .to = position->en_passant}))
            return true;
    }
    return false;
}

/* Two positions are the same if they have the same pieces and allow the same moves. The pieces'
 * hashes are added, so that their order does not matter. */
static uint64_t hash_of(const mntb_position *position)
{
    const uint8_t rights[] = {position->side_to_move, position->castling,
                              can_take_en_passant(position)};
    uint64_t hash = XXH64(rights, sizeof rights, 0);
    for (int i = 0; i < position->piece_count; i++)
        hash += XXH64(&position->pieces[i], sizeof(mntb_piece), 0);
    return hash;
}

bool is_third_occurrence(mntb_buffer *history, const mntb_position *position)
{
    uint64_t hash = hash_of(position);
    int earlier = 0;
    for (size_t at = 0; at < history->size; at += sizeof hash)
        earlier += !memcmp(history->bytes + at, &hash, sizeof hash);
    mntb_buffer_append(history, &hash, sizeof hash);
    return earlier >= 2;
}
