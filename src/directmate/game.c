#include "directmate/game.h"

#include <string.h>

static uint64_t scramble(uint64_t bits, uint64_t odd)
{
    bits *= odd;
    bits = (bits ^ bits >> 32) * odd;
    return bits ^ bits >> 29;
}

/* Zobrist hashing, with the keys computed, as a table of them would grow with the board. */
static void toggle(game_hash *hash, uint64_t feature)
{
    hash->slot ^= scramble(feature, UINT64_C(0x9e3779b97f4a7c15));
    hash->check ^= scramble(feature, UINT64_C(0xd6e8feb86659fd93));
}

static void toggle_piece(game *play, game_piece piece)
{
    toggle(&play->state.pieces,
           (uint64_t)piece.cell << 4 | (unsigned)piece.colour << 3 | piece.kind);
}

game_hash game_position_hash(const game *play)
{
    game_state state = play->state;
    uint64_t rights = (uint64_t)state.en_passant << 5 | (unsigned)state.castling << 1 | state.side;
    toggle(&state.pieces, (rights + 1) << 28);
    return state.pieces;
}

static void add_pieces(game *play, const mntb_position *position, int colour)
{
    int count = play->first[colour];
    for (int kind = MNTB_KING; kind >= MNTB_PAWN; kind--)
        for (int i = 0; i < position->piece_count; i++) {
            mntb_piece piece = position->pieces[i];
            if (piece.colour != colour || piece.kind != kind)
                continue;
            game_cell cell = game_cell_at(play, piece.square.file, piece.square.rank);
            play->cells[cell] = (uint8_t)count;
            play->pieces[count] = (game_piece){cell, piece.colour, piece.kind};
            toggle_piece(play, play->pieces[count++]);
        }
    play->first[colour + 1] = count;
}

bool game_open(game *play, const mntb_position *position)
{
    *play = (game){.board = position->board};
    while (1 << play->shift < play->board.files + 2)
        play->shift++;
    size_t size = (size_t)game_cell_at(play, 0, play->board.ranks + WALL_RANKS);
    play->cells = malloc(size);
    if (!play->cells)
        return false;
    memset(play->cells, CELL_WALL, size);
    for (int rank = 0; rank < play->board.ranks; rank++)
        memset(play->cells + game_cell_at(play, 0, rank), CELL_EMPTY, (size_t)play->board.files);
    add_pieces(play, position, MNTB_WHITE);
    add_pieces(play, position, MNTB_BLACK);

    play->state.side = position->side_to_move;
    play->state.castling = position->castling & mntb_possible_castling(position);
    if (mntb_en_passant_is_possible(position))
        play->state.en_passant =
            game_cell_at(play, position->en_passant.file, position->en_passant.rank);
    return true;
}

void game_close(game *play)
{
    free(play->cells);
    play->cells = NULL;
}

mntb_move game_public_move(const game *play, game_move move)
{
    return (mntb_move){.from = game_square(play, play->pieces[move.piece].cell),
                       .to = game_square(play, move.to),
                       .promotion = move.promotion};
}

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

/* A long line is tested against the pieces, rather than walked. */
static bool is_line_open(const game *play, game_cell from, game_cell to, game_cell step)
{
    for (int i = 0; i < play->first[2]; i++) {
        game_cell cell = play->pieces[i].cell;
        if (play->pieces[i].kind != MNTB_NO_PIECE && (cell - from) % step == 0 &&
            sign(cell - from) == sign(to - cell))
            return false;
    }
    return true;
}

static inline bool attacks(const game *play, game_piece piece, game_cell target)
{
    mntb_square from = game_square(play, piece.cell), to = game_square(play, target);
    int across = to.file - from.file, up = to.rank - from.rank;
    switch (piece.kind) {
    case MNTB_NO_PIECE:
        return false;
    case MNTB_PAWN:
        return abs(across) == 1 && up == mntb_forward(piece.colour);
    case MNTB_KNIGHT:
        return abs(across * up) == 2;
    case MNTB_KING:
        return mntb_touch(from, to);
    default:
        if (abs(across) == abs(up) ? piece.kind == MNTB_ROOK
                                   : piece.kind == MNTB_BISHOP || (across && up))
            return false;
    }
    game_cell step = sign(up) * (1 << play->shift) + sign(across), cell = piece.cell + step;
    if (step && abs(across) + abs(up) > MNTB_MAX_PIECES)
        return is_line_open(play, piece.cell, target, step);
    while (cell != target && play->cells[cell] == CELL_EMPTY)
        cell += step;
    return cell == target;
}

bool game_attacks(const game *play, game_piece piece, game_cell target)
{
    return attacks(play, piece, target);
}

bool game_is_attacked(const game *play, game_cell target, int attacking_colour)
{
    for (int i = play->first[attacking_colour]; i < play->first[attacking_colour + 1]; i++)
        if (attacks(play, play->pieces[i], target))
            return true;
    return false;
}

static void shift_piece(game *play, int index, game_cell to, int kind)
{
    game_piece *piece = &play->pieces[index];
    play->cells[piece->cell] = CELL_EMPTY;
    play->cells[to] = (uint8_t)index;
    *piece = (game_piece){to, piece->colour, (uint8_t)kind};
}

static bool is_castling(game_piece mover, game_cell to)
{
    return mover.kind == MNTB_KING && abs(to - mover.cell) == 2;
}

static game_cell corner(const game *play, int colour, bool kingside)
{
    return game_cell_at(play, kingside ? play->board.files - 1 : 0,
                        mntb_first_rank(play->board, colour));
}

static void drop_castling_rights(game *play, game_piece mover, game_cell to)
{
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        for (int kingside = 0; kingside <= 1; kingside++) {
            game_cell rook = corner(play, colour, kingside);
            if (rook == mover.cell || rook == to ||
                (mover.kind == MNTB_KING && mover.colour == colour))
                play->state.castling &= ~mntb_castling_right(colour, kingside);
        }
}

static void update_state(game *play, game_move move, const game_undo *undo)
{
    game_piece mover = undo->mover;
    toggle_piece(play, mover);
    toggle_piece(play, play->pieces[move.piece]);
    if (undo->victim_index != CELL_EMPTY)
        toggle_piece(play, undo->victim);
    if (play->state.castling)
        drop_castling_rights(play, mover, move.to);
    game_cell passed = mover.cell + game_forward(play, mover.colour);
    bool double_step = mover.kind == MNTB_PAWN && 2 * passed == mover.cell + move.to;
    play->state.en_passant = double_step ? passed : 0;
    play->state.side = (uint8_t)mntb_opponent(mover.colour);
}

bool game_make(game *play, game_move move, game_undo *undo)
{
    game_piece mover = play->pieces[move.piece];
    game_cell to = move.to, captured = to;
    if (mover.kind == MNTB_PAWN && to == play->state.en_passant)
        captured -= game_forward(play, mover.colour);
    *undo = (game_undo){play->state, mover, .victim_index = play->cells[captured]};
    if (undo->victim_index != CELL_EMPTY) {
        undo->victim = play->pieces[undo->victim_index];
        play->pieces[undo->victim_index].kind = MNTB_NO_PIECE;
        play->cells[captured] = CELL_EMPTY;
    }
    shift_piece(play, move.piece, to, move.promotion ? move.promotion : mover.kind);
    if (is_castling(mover, to)) {
        int rook = play->cells[corner(play, mover.colour, to > mover.cell)];
        toggle_piece(play, play->pieces[rook]);
        shift_piece(play, rook, (mover.cell + to) / 2, MNTB_ROOK);
        toggle_piece(play, play->pieces[rook]);
    }
    if (game_in_check(play, mover.colour)) {
        game_take_back(play, move, undo);
        return false;
    }
    update_state(play, move, undo);
    return true;
}

void game_take_back(game *play, game_move move, const game_undo *undo)
{
    game_piece mover = undo->mover;
    shift_piece(play, move.piece, mover.cell, mover.kind);
    if (is_castling(mover, move.to))
        shift_piece(play, play->cells[(mover.cell + move.to) / 2],
                    corner(play, mover.colour, move.to > mover.cell), MNTB_ROOK);
    if (undo->victim_index != CELL_EMPTY) {
        play->pieces[undo->victim_index] = undo->victim;
        play->cells[undo->victim.cell] = undo->victim_index;
    }
    play->state = undo->state;
}
