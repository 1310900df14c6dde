/* Testing, listing and making moves. */
#include "chess/rules.h"

#include <string.h>

static bool is_empty(const mntb_position *position, mntb_square square)
{
    return mntb_piece_at(position, square) == MNTB_NOBODY;
}

static bool promotes(const mntb_position *position, mntb_piece piece, mntb_square to)
{
    return piece.kind == MNTB_PAWN &&
           to.rank == mntb_first_rank(position->board, mntb_opponent(piece.colour));
}

static mntb_square castling_corner(mntb_board board, mntb_move move)
{
    return mntb_square_at(move.to.file > move.from.file ? board.files - 1 : 0, move.from.rank);
}

static mntb_square midpoint(mntb_move move)
{
    return mntb_square_at((move.from.file + move.to.file) / 2, (move.from.rank + move.to.rank) / 2);
}

bool mntb_is_castling(const mntb_position *position, mntb_move move)
{
    return abs(move.to.file - move.from.file) == 2 && move.to.rank == move.from.rank &&
           position->pieces[mntb_piece_at(position, move.from)].kind == MNTB_KING;
}

int mntb_captured_by(const mntb_position *position, mntb_move move)
{
    int captured = mntb_piece_at(position, move.to);
    if (captured == MNTB_NOBODY && move.from.file != move.to.file &&
        position->pieces[mntb_piece_at(position, move.from)].kind == MNTB_PAWN)
        return mntb_piece_at(position, mntb_square_at(move.to.file, move.from.rank));
    return captured;
}

static void count_up(int32_t *counter)
{
    *counter += *counter < INT32_MAX;
}

void mntb_make_move(mntb_position *position, mntb_move move)
{
    mntb_piece *pieces = position->pieces, *mover = &pieces[mntb_piece_at(position, move.from)];
    int captured = mntb_captured_by(position, move);
    bool pawn = mover->kind == MNTB_PAWN;
    if (position->castling)
        position->castling &= (uint8_t)mntb_possible_castling(position);
    if (mntb_is_castling(position, move))
        pieces[mntb_piece_at(position, castling_corner(position->board, move))].square =
            midpoint(move);
    mover->square = move.to;
    if (move.promotion)
        mover->kind = move.promotion;
    if (captured != MNTB_NOBODY) {
        int after = --position->piece_count - captured;
        memmove(&pieces[captured], &pieces[captured + 1], (size_t)after * sizeof *pieces);
    }
    if (position->castling)
        position->castling &= (uint8_t)mntb_possible_castling(position);

    bool double_step = pawn && abs(move.to.rank - move.from.rank) == 2;
    position->en_passant = double_step ? midpoint(move) : (mntb_square){0};
    if ((pawn || captured != MNTB_NOBODY) && !position->count_limit)
        position->halfmove_clock = 0;
    else
        count_up(&position->halfmove_clock);
    if (position->move_number < 1)
        position->move_number = 1;
    if (position->side_to_move == MNTB_BLACK)
        count_up(&position->move_number);
    position->side_to_move = (uint8_t)mntb_opponent(position->side_to_move);
}

static bool may_castle(const mntb_position *position, mntb_move move)
{
    int colour = position->side_to_move;
    unsigned right = mntb_castling_right(colour, move.to.file > move.from.file);
    return (position->castling & right) && (mntb_possible_castling(position) & right) &&
           mntb_line_is_open(position, move.from, castling_corner(position->board, move)) &&
           !mntb_in_check(position, colour) &&
           mntb_attacker_of(position, midpoint(move), mntb_opponent(colour)) == MNTB_NOBODY;
}

static bool pawn_may_go(const mntb_position *position, int index, mntb_square to)
{
    mntb_piece pawn = position->pieces[index];
    if (mntb_piece_attacks(position, index, to))
        return !is_empty(position, to) || (mntb_same_square(to, position->en_passant) &&
                                           mntb_en_passant_is_possible(position));
    if (to.file != pawn.square.file || !is_empty(position, to))
        return false;
    int step = mntb_forward(pawn.colour), advance = (to.rank - pawn.square.rank) * step;
    bool unmoved = pawn.square.rank == mntb_first_rank(position->board, pawn.colour) + step;
    return advance == 1 || (advance == 2 && unmoved && !promotes(position, pawn, to) &&
                            mntb_line_is_open(position, pawn.square, to));
}

/* Everything but the safety of the mover's king. */
static bool follows_pattern(const mntb_position *position, mntb_move move)
{
    int index = mntb_piece_at(position, move.from), target = mntb_piece_at(position, move.to);
    if (index == MNTB_NOBODY || !mntb_on_board(position->board, move.to))
        return false;
    mntb_piece piece = position->pieces[index];
    if (piece.colour != position->side_to_move ||
        (target != MNTB_NOBODY && position->pieces[target].colour == piece.colour))
        return false;
    if (promotes(position, piece, move.to)
            ? move.promotion < MNTB_KNIGHT || move.promotion > MNTB_QUEEN
            : move.promotion != MNTB_NO_PIECE)
        return false;
    if (piece.kind == MNTB_PAWN)
        return pawn_may_go(position, index, move.to);
    if (mntb_is_castling(position, move))
        return may_castle(position, move);
    return mntb_piece_attacks(position, index, move.to);
}

bool mntb_is_legal_move(const mntb_position *position, mntb_move move)
{
    if (!follows_pattern(position, move))
        return false;
    mntb_position next = *position;
    mntb_make_move(&next, move);
    return !mntb_in_check(&next, position->side_to_move);
}

typedef struct move_walk {
    mntb_position position; /* a copy, in which the mover is tried on each square */
    int king;
    mntb_move_visitor *visit;
    void *context;
    bool stopped;
} move_walk;

/* For pawn moves and castling, which have rules of their own. */
static void offer_special(move_walk *walk, mntb_piece piece, mntb_square to)
{
    bool promotion = promotes(&walk->position, piece, to);
    int first = promotion ? MNTB_QUEEN : MNTB_NO_PIECE, last = promotion ? MNTB_KNIGHT : first;
    for (int kind = first; kind >= last && !walk->stopped; kind--) {
        mntb_move move = {.from = piece.square, .to = to, .promotion = (uint8_t)kind};
        if (mntb_is_legal_move(&walk->position, move))
            walk->stopped = !walk->visit(walk->context, move);
    }
}

static bool leaves_king_safe(move_walk *walk, int mover, mntb_square to, int captured)
{
    mntb_position *position = &walk->position;
    mntb_square from = position->pieces[mover].square;
    position->pieces[mover].square = to;
    bool safe = true;
    for (int i = 0; i < position->piece_count && safe; i++)
        safe = position->pieces[i].colour == position->side_to_move || i == captured ||
               !mntb_piece_attacks(position, i, position->pieces[walk->king].square);
    position->pieces[mover].square = from;
    return safe;
}

/* For a square that the piece attacks. Says whether a slide could go on past it. */
static bool offer(move_walk *walk, int mover, mntb_square to)
{
    const mntb_position *position = &walk->position;
    if (walk->stopped || !mntb_on_board(position->board, to))
        return false;
    int target = mntb_piece_at(position, to);
    if ((target == MNTB_NOBODY || position->pieces[target].colour != position->side_to_move) &&
        leaves_king_safe(walk, mover, to, target))
        walk->stopped = !walk->visit(walk->context,
                                     (mntb_move){.from = position->pieces[mover].square, .to = to});
    return target == MNTB_NOBODY;
}

static mntb_square shifted(mntb_square square, int across, int up)
{
    return mntb_square_at(square.file + across, square.rank + up);
}

static void offer_lines(move_walk *walk, int mover)
{
    mntb_piece piece = walk->position.pieces[mover];
    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        mntb_square unit = mntb_king_step((mntb_square){0}, step), to = piece.square;
        if (piece.kind == (unit.file && unit.rank ? MNTB_ROOK : MNTB_BISHOP))
            continue;
        do
            to = shifted(to, unit.file, unit.rank);
        while (offer(walk, mover, to) && piece.kind != MNTB_KING);
    }
}

static void offer_moves_of(move_walk *walk, int mover)
{
    static const mntb_square jumps[] = {{-1, -2}, {1, -2}, {-2, -1}, {2, -1},
                                        {-2, 1},  {2, 1},  {-1, 2},  {1, 2}};
    mntb_piece piece = walk->position.pieces[mover];
    if (piece.kind == MNTB_PAWN) {
        int step = mntb_forward(piece.colour);
        for (int across = -1; across <= 1; across++)
            offer_special(walk, piece, shifted(piece.square, across, step));
        offer_special(walk, piece, shifted(piece.square, 0, 2 * step));
    } else if (piece.kind == MNTB_KNIGHT) {
        for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++)
            offer(walk, mover, shifted(piece.square, jumps[i].file, jumps[i].rank));
    } else {
        offer_lines(walk, mover);
    }
    if (piece.kind == MNTB_KING && walk->position.castling) {
        offer_special(walk, piece, shifted(piece.square, -2, 0));
        offer_special(walk, piece, shifted(piece.square, 2, 0));
    }
}

bool mntb_visit_legal_moves(const mntb_position *position, mntb_move_visitor *visit, void *context)
{
    move_walk walk = {*position, mntb_king_of(position, position->side_to_move), visit, context,
                      false};
    for (int i = 0; i < position->piece_count && !walk.stopped; i++)
        if (position->pieces[i].colour == position->side_to_move)
            offer_moves_of(&walk, i);
    return !walk.stopped;
}

typedef struct move_list {
    mntb_move *moves;
    size_t capacity, count;
} move_list;

static bool collect(void *context, mntb_move move)
{
    move_list *list = context;
    if (list->count < list->capacity)
        list->moves[list->count] = move;
    list->count++;
    return true;
}

size_t mntb_legal_moves(const mntb_position *position, mntb_move *moves, size_t capacity)
{
    move_list list = {moves, capacity, 0};
    mntb_visit_legal_moves(position, collect, &list);
    return list.count;
}

static bool stop_at_once(void *context, mntb_move move)
{
    (void)context;
    (void)move;
    return false;
}

bool mntb_has_legal_move(const mntb_position *position)
{
    return !mntb_visit_legal_moves(position, stop_at_once, NULL);
}

/* A step stays on the board only so many times. */
static size_t most_moves_of(const mntb_movement *movement, mntb_board board)
{
    size_t moves = 0;
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = movement->steps[i];
        int times = step.range;
        if (step.files && (board.files - 1) / abs(step.files) < times)
            times = (board.files - 1) / abs(step.files);
        if (step.ranks && (board.ranks - 1) / abs(step.ranks) < times)
            times = (board.ranks - 1) / abs(step.ranks);
        moves += (size_t)times;
    }
    return moves;
}

size_t mntb_most_moves(const mntb_variant *variant, mntb_board board, int men)
{
    size_t king = MNTB_KING_STEPS + 2, piece = 3 * ((size_t)variant->pawns.promotion_count + 1) + 1;
    for (int kind = MNTB_KNIGHT; kind < MNTB_KINDS; kind++) {
        size_t moves = variant->letters[kind] ? most_moves_of(&variant->movements[kind], board) : 0;
        piece = moves > piece ? moves : piece;
    }
    return king + (men > 2 ? (size_t)(men - 2) * piece : 0);
}
