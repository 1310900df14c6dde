/* The one move generator, which reads the variant's data. It works in two ways: a search lists
 * pseudo-legal moves from a mailbox, and other callers visit legal moves without one. The code is
 * inlined into each entry point, so that neither way pays for the other's branches. */
#include "chess/play.h"

#define ENTRY_POINT __attribute__((flatten))

typedef struct generator {
    const mntb_play *play;
    const mntb_position *position;
    bool listing;
    mntb_indexed_move *next;
    mntb_play *trial; /* the same play, in which to try the moves for a visitor */
    bool may_expose_king;
    mntb_move_visitor *visit;
    void *context;
    bool stopped;
    uint8_t index; /* of the piece that moves */
    mntb_piece piece;
} generator;

static void emit(generator *out, mntb_square to, int promotion, int other, mntb_move_type type)
{
    mntb_indexed_move move = {to, out->index, (uint8_t)promotion, (uint8_t)other, (uint8_t)type};
    if (out->listing)
        *out->next++ = move;
    else if (!out->stopped && (!out->may_expose_king || mntb_leaves_king_safe(out->trial, move)))
        out->stopped = !out->visit(out->context, mntb_public_move(out->play, move));
}

static int occupant(const generator *out, mntb_square square)
{
    if (out->listing)
        return *mntb_cell_at(out->play->mailbox, square);
    if (!mntb_on_board(out->position->board, square))
        return MNTB_WALL;
    int piece = mntb_piece_at(out->position, square);
    return piece == MNTB_NOBODY ? MNTB_VACANT : piece;
}

static bool is_enemy(const generator *out, int found)
{
    return found < MNTB_VACANT && out->position->pieces[found].colour != out->piece.colour;
}

/* ---- Leapers and riders ---- */

/* Two steps of a fairy piece may reach one square, as in RD. Only the first gives the move. */
static bool is_repeated(const generator *out, int step, mntb_square to)
{
    return mntb_attacking_step(out->position, out->play->mailbox, out->piece, to) != step;
}

static void add_step(generator *out, const mntb_movement *movement, int index, bool may_repeat)
{
    mntb_step step = mntb_step_of(movement, index, out->piece.colour);
    mntb_square to = out->piece.square;
    int found = MNTB_VACANT;
    for (int left = step.range; left && found == MNTB_VACANT && !out->stopped; left--) {
        to = mntb_square_at(to.file + step.files, to.rank + step.ranks);
        found = occupant(out, to);
        if ((found == MNTB_VACANT || is_enemy(out, found)) &&
            !(may_repeat && is_repeated(out, index, to)))
            emit(out, to, MNTB_NO_PIECE, found, MNTB_PLAIN_MOVE);
    }
}

/* Two steps share a line only if one is a multiple of a king's step. */
static bool has_long_line_step(const mntb_movement *movement)
{
    for (int i = 0; i < movement->count; i++) {
        int files = abs(movement->steps[i].files), ranks = abs(movement->steps[i].ranks);
        if ((files > 1 || ranks > 1) && (!files || !ranks || files == ranks))
            return true;
    }
    return false;
}

/* Turning Black's piece round reverses the order of its steps. */
static void add_steps(generator *out)
{
    mntb_movement movement = out->play->variant->movements[out->piece.kind];
    bool may_repeat = out->piece.kind >= MNTB_FIRST_FAIRY && has_long_line_step(&movement);
    bool white = out->piece.colour == MNTB_WHITE;
    if (may_repeat)
        for (int i = 0; i < movement.count; i++)
            add_step(out, &movement, white ? i : movement.count - 1 - i, true);
    else
        for (int i = 0; i < movement.count; i++)
            add_step(out, &movement, white ? i : movement.count - 1 - i, false);
}

/* ---- Pawns ---- */

static bool is_at_limit(const generator *out, int kind)
{
    int room = out->play->variant->pawns.limits[kind];
    for (int i = 0; room && i < out->position->piece_count; i++) {
        mntb_piece piece = out->position->pieces[i];
        if (piece.kind == kind && piece.colour == out->piece.colour && --room == 0)
            return true;
    }
    return false;
}

static void add_pawn_move(generator *out, mntb_square to, int victim)
{
    const mntb_pawn_rules *rules = &out->play->variant->pawns;
    mntb_board board = out->position->board;
    int rank = mntb_relative_rank(board, out->piece.colour, to.rank);
    if (rank >= mntb_promotion_rank(rules, board))
        for (int i = 0; i < rules->promotion_count; i++)
            if (!is_at_limit(out, rules->promotions[i]))
                emit(out, to, rules->promotions[i], victim, MNTB_PLAIN_MOVE);
    if (rank <= mntb_last_pawn_rank(rules, board))
        emit(out, to, MNTB_NO_PIECE, victim, MNTB_PLAIN_MOVE);
}

static void add_pawn_capture(generator *out, mntb_square to)
{
    int victim = occupant(out, to);
    if (mntb_same_square(to, out->position->en_passant) && mntb_has_en_passant(out->position))
        victim = occupant(out, mntb_square_at(to.file, out->piece.square.rank));
    if (is_enemy(out, victim))
        add_pawn_move(out, to, victim);
}

static void add_pawn_moves(generator *out)
{
    const mntb_pawn_rules *rules = &out->play->variant->pawns;
    mntb_board board = out->position->board;
    mntb_square from = out->piece.square;
    int forward = mntb_forward(out->piece.colour);
    mntb_square ahead = mntb_square_at(from.file, from.rank + forward);
    mntb_square beyond = mntb_square_at(from.file, from.rank + 2 * forward);
    bool may_advance = occupant(out, ahead) == MNTB_VACANT;
    add_pawn_capture(out, mntb_square_at(from.file - 1, ahead.rank));
    if (may_advance)
        add_pawn_move(out, ahead, MNTB_VACANT);
    add_pawn_capture(out, mntb_square_at(from.file + 1, ahead.rank));
    if (may_advance &&
        mntb_may_step_twice(rules, board,
                            mntb_relative_rank(board, out->piece.colour, from.rank)) &&
        occupant(out, beyond) == MNTB_VACANT)
        emit(out, beyond, MNTB_NO_PIECE, MNTB_VACANT, MNTB_DOUBLE_STEP);
}

/* ---- Castling ---- */

static bool lies_within(int file, mntb_square from, mntb_square to)
{
    return (from.file <= file && file <= to.file) || (to.file <= file && file <= from.file);
}

static bool is_obstructed(const mntb_position *position, const mntb_castling *castling)
{
    for (int i = 0; i < position->piece_count; i++) {
        mntb_square square = position->pieces[i].square;
        if (square.rank == castling->king.rank && square.file != castling->king.file &&
            square.file != castling->rook.file &&
            (lies_within(square.file, castling->king, castling->king_target) ||
             lies_within(square.file, castling->rook, castling->rook_target)))
            return true;
    }
    return false;
}

/* The king's target is tested when the move is made, with the rook gone from its corner. */
static bool crosses_check(const mntb_play *play, const mntb_castling *castling, int colour)
{
    int step = mntb_sign(castling->king_target.file - castling->king.file);
    mntb_square square = castling->king;
    do {
        if (mntb_is_attacked(play, square, mntb_opponent(colour)))
            return true;
        square.file = (int16_t)(square.file + step);
    } while (square.file != castling->king_target.file);
    return false;
}

static void add_castlings(generator *out)
{
    int colour = out->piece.colour;
    for (int wing = 0; wing < 2; wing++) {
        const mntb_castling *castling = &out->play->castlings[colour][wing];
        if (out->position->castling & mntb_castling_right(colour, wing) &&
            !is_obstructed(out->position, castling) && !crosses_check(out->play, castling, colour))
            emit(out, castling->king_target, MNTB_NO_PIECE, occupant(out, castling->rook),
                 MNTB_CASTLING);
    }
}

/* ---- Entry points ---- */

static void add_moves_of(generator *out, int index)
{
    out->index = (uint8_t)index;
    out->piece = out->position->pieces[index];
    if (out->piece.kind == MNTB_PAWN)
        add_pawn_moves(out);
    else
        add_steps(out);
    if (out->piece.kind == MNTB_KING && out->position->castling)
        add_castlings(out);
}

ENTRY_POINT mntb_indexed_move *mntb_list_moves_of(const mntb_play *play, int piece,
                                                  mntb_indexed_move *moves)
{
    generator out = {.play = play, .position = play->position, .listing = true, .next = moves};
    add_moves_of(&out, piece);
    return out.next;
}

mntb_indexed_move *mntb_list_moves(const mntb_play *play, mntb_indexed_move *moves)
{
    int side = play->position->side_to_move;
    for (int i = play->first[side]; i < play->end[side]; i++)
        moves = mntb_list_moves_of(play, i, moves);
    return moves;
}

/* A king that is safe without the piece is safe wherever the piece goes, but for en passant. */
static bool may_expose_king(mntb_play *play, int index)
{
    mntb_piece *piece = &play->position->pieces[index], kept = *piece;
    if (kept.kind == MNTB_KING || (kept.kind == MNTB_PAWN && mntb_has_en_passant(play->position)))
        return true;
    piece->kind = MNTB_NO_PIECE;
    bool exposed = mntb_play_in_check(play, kept.colour);
    piece->kind = kept.kind;
    return exposed;
}

ENTRY_POINT bool mntb_visit_legal_moves_of(mntb_play *play, int piece, mntb_move_visitor *visit,
                                           void *context)
{
    generator out = {.play = play,
                     .position = play->position,
                     .trial = play,
                     .may_expose_king = may_expose_king(play, piece),
                     .visit = visit,
                     .context = context};
    add_moves_of(&out, piece);
    return !out.stopped;
}
