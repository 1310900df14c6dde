/* The rules of board/rules.h again, shaped for search: the board is an array with a wall round it,
 * and moves are made and taken back in place. The tests compare the two, and Fairy-Stockfish. */
#ifndef MNTB_DIRECTMATE_GAME_H
#define MNTB_DIRECTMATE_GAME_H

#include "chess/rules.h"

typedef int32_t game_cell; /* an index into the array; 0 is in the wall, and stands for none */

typedef struct game_piece {
    game_cell cell;
    uint8_t colour, kind; /* MNTB_NO_PIECE once captured */
} game_piece;

typedef struct game_move {
    unsigned piece : 6, promotion : 3;
    signed to : 23; /* with its wall, no board has 2^22 cells */
} game_move;

/* Two independent hashes: one finds a table's entry, and the other confirms it. */
typedef struct game_hash {
    uint64_t slot, check;
} game_hash;

/* What a move changes that cannot be worked out backward. */
typedef struct game_state {
    game_hash pieces;
    game_cell en_passant;
    uint8_t side, castling;
} game_state;

enum {
    CELL_EMPTY = MNTB_MAX_PIECES,
    CELL_WALL,
    WALL_RANKS = 3 /* room for a knight's move from a1 */
};

typedef struct game {
    mntb_board board;
    int shift;      /* a rank takes 1 << shift cells */
    uint8_t *cells; /* an index into `pieces`, CELL_EMPTY or CELL_WALL */
    game_piece pieces[MNTB_MAX_PIECES];
    int first[3]; /* a side's pieces run from first[colour], its king, to first[colour + 1] */
    game_state state;
} game;

typedef struct game_undo {
    game_state state;
    game_piece mover, victim;
    uint8_t victim_index; /* or CELL_EMPTY */
} game_undo;

/* The position is legal. False if there is not enough memory. */
bool game_open(game *play, const mntb_position *position);
void game_close(game *play);

static inline game_cell game_cell_at(const game *play, int file, int rank)
{
    return ((rank + WALL_RANKS) << play->shift) + file;
}

static inline mntb_square game_square(const game *play, game_cell cell)
{
    return mntb_square_at(cell & ((1 << play->shift) - 1), (cell >> play->shift) - WALL_RANKS);
}

static inline game_cell game_forward(const game *play, int colour)
{
    return mntb_forward(colour) * (1 << play->shift);
}

static inline game_cell game_king(const game *play, int colour)
{
    return play->pieces[play->first[colour]].cell;
}

static inline bool game_same_move(game_move a, game_move b)
{
    return a.piece == b.piece && a.promotion == b.promotion && a.to == b.to;
}

/* For a move that has not been made yet. */
mntb_move game_public_move(const game *play, game_move move);

game_hash game_position_hash(const game *play);

/* ---- Attacks ---- */

bool game_attacks(const game *play, game_piece piece, game_cell target);
bool game_is_attacked(const game *play, game_cell target, int attacking_colour);

static inline bool game_in_check(const game *play, int colour)
{
    return game_is_attacked(play, game_king(play, colour), mntb_opponent(colour));
}

/* ---- Moves ---- */

/* No position that can arise has more moves. */
size_t game_most_moves(const game *play);

/* These list the moves that are legal but for leaving the king in check, and return the end. */
game_move *game_moves(const game *play, game_move *moves);
game_move *game_moves_of(const game *play, int piece, game_move *moves);

/* False only if the move gives no check. */
bool game_may_check(const game *play, game_move move);

/* Makes a listed move, or returns false and changes nothing if it leaves the king in check. */
bool game_make(game *play, game_move move, game_undo *undo);
void game_take_back(game *play, game_move move, const game_undo *undo);

#endif
