/* Move generation. */
#include "directmate/game.h"

#include "chess/knight.h"

enum {
    MOST_SHORT_MOVES = 12 /* a pawn's promotions; a king has 10 */
};

size_t game_most_moves(const game *play)
{
    mntb_board sides = mntb_upright(play->board);
    size_t queen = 3 * (size_t)sides.files + (size_t)sides.ranks;
    return (size_t)play->first[2] * (queen + MOST_SHORT_MOVES);
}

static game_move move_to(int piece, game_cell to, int promotion)
{
    return (game_move){(unsigned)piece, (unsigned)promotion, to};
}

static bool holds_enemy(const game *play, game_cell cell)
{
    return play->cells[cell] < CELL_EMPTY &&
           play->pieces[play->cells[cell]].colour != play->state.side;
}

static game_move *add_pawn_move(const game *play, int pawn, game_cell to, game_move *moves)
{
    if (play->cells[to + game_forward(play, play->state.side)] != CELL_WALL)
        *moves++ = move_to(pawn, to, MNTB_NO_PIECE);
    else
        for (int kind = MNTB_QUEEN; kind >= MNTB_KNIGHT; kind--)
            *moves++ = move_to(pawn, to, kind);
    return moves;
}

static game_move *add_pawn_moves(const game *play, int pawn, game_move *moves)
{
    game_cell step = game_forward(play, play->state.side), from = play->pieces[pawn].cell;
    game_cell ahead = from + step;
    if (play->cells[ahead] == CELL_EMPTY) {
        moves = add_pawn_move(play, pawn, ahead, moves);
        bool at_home = play->cells[from - 2 * step] == CELL_WALL;
        if (at_home && play->board.ranks > 4 && play->cells[ahead + step] == CELL_EMPTY)
            *moves++ = move_to(pawn, ahead + step, MNTB_NO_PIECE);
    }
    for (game_cell to = ahead - 1; to <= ahead + 1; to += 2)
        if (holds_enemy(play, to) || to == play->state.en_passant)
            moves = add_pawn_move(play, pawn, to, moves);
    return moves;
}

static game_move *add_castling(const game *play, int king, bool kingside, game_move *moves)
{
    int side = play->state.side, step = kingside ? 1 : -1;
    if (!(play->state.castling & mntb_castling_right(side, kingside)))
        return moves;
    game_cell from = play->pieces[king].cell, blocker = from + step;
    while (play->cells[blocker] == CELL_EMPTY)
        blocker += step;
    if (play->cells[blocker + step] == CELL_WALL && !game_in_check(play, side) &&
        !game_is_attacked(play, from + step, mntb_opponent(side)))
        *moves++ = move_to(king, from + 2 * step, MNTB_NO_PIECE);
    return moves;
}

/* One step, or as many as are free. */
static inline game_move *add_ray(const game *play, int piece, mntb_square direction, bool slides,
                                 game_move *moves)
{
    game_cell step = direction.rank * (1 << play->shift) + direction.file;
    game_cell to = play->pieces[piece].cell + step;
    for (; slides && play->cells[to] == CELL_EMPTY; to += step)
        *moves++ = move_to(piece, to, MNTB_NO_PIECE);
    if (play->cells[to] == CELL_EMPTY || holds_enemy(play, to))
        *moves++ = move_to(piece, to, MNTB_NO_PIECE);
    return moves;
}

game_move *game_moves_of(const game *play, int piece, game_move *moves)
{
    const mntb_square origin = {0, 0};
    int kind = play->pieces[piece].kind;
    if (kind == MNTB_NO_PIECE)
        return moves;
    if (kind == MNTB_PAWN)
        return add_pawn_moves(play, piece, moves);
    if (kind == MNTB_KNIGHT) {
        for (int leap = 0; leap < MNTB_KNIGHT_LEAPS; leap++)
            moves = add_ray(play, piece, mntb_knight_leap(origin, leap), false, moves);
        return moves;
    }
#pragma GCC unroll 8
    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        mntb_square direction = mntb_king_step(origin, step);
        if (kind != (direction.file && direction.rank ? MNTB_ROOK : MNTB_BISHOP))
            moves = add_ray(play, piece, direction, kind != MNTB_KING, moves);
    }
    if (kind == MNTB_KING)
        moves = add_castling(play, piece, false, add_castling(play, piece, true, moves));
    return moves;
}

game_move *game_moves(const game *play, game_move *moves)
{
    for (int i = play->first[play->state.side]; i < play->first[play->state.side + 1]; i++)
        moves = game_moves_of(play, i, moves);
    return moves;
}

bool game_may_check(const game *play, game_move move)
{
    game_piece piece = play->pieces[move.piece];
    game_cell king = game_king(play, mntb_opponent(piece.colour));
    bool unusual = move.promotion || move.to == play->state.en_passant ||
                   (piece.kind == MNTB_KING && abs(move.to - piece.cell) == 2);
    /* A piece can uncover a check only from a square where a queen would give one. */
    return unusual || game_attacks(play, (game_piece){move.to, piece.colour, piece.kind}, king) ||
           game_attacks(play, (game_piece){piece.cell, piece.colour, MNTB_QUEEN}, king);
}
