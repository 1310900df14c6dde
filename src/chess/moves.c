/* Testing, listing and making the public moves, each with a position in play for the call. */
#include "chess/counting.h"
#include "chess/play.h"

bool mntb_is_castling(const mntb_position *position, mntb_move move)
{
    mntb_piece mover = position->pieces[mntb_piece_at(position, move.from)];
    if (mover.kind != MNTB_KING || move.to.rank != move.from.rank)
        return false;
    int target = mntb_piece_at(position, move.to);
    return abs(move.to.file - move.from.file) >= 2 ||
           (target != MNTB_NOBODY && position->pieces[target].colour == mover.colour);
}

int mntb_captured_by(const mntb_position *position, mntb_move move)
{
    int captured = mntb_piece_at(position, move.to);
    if (captured != MNTB_NOBODY)
        return position->pieces[captured].colour == position->side_to_move ? MNTB_NOBODY : captured;
    if (move.from.file != move.to.file &&
        position->pieces[mntb_piece_at(position, move.from)].kind == MNTB_PAWN)
        return mntb_piece_at(position, mntb_square_at(move.to.file, move.from.rank));
    return MNTB_NOBODY;
}

/* What the generator would give for a move that follows its piece's pattern. */
static mntb_indexed_move indexed_move_of(const mntb_play *play, mntb_move move)
{
    const mntb_position *position = play->position;
    int piece = mntb_piece_at(position, move.from), kind = position->pieces[piece].kind;
    mntb_indexed_move made = {move.to, (uint8_t)piece, move.promotion, MNTB_VACANT,
                              MNTB_PLAIN_MOVE};
    int other;
    if (kind == MNTB_KING && position->castling && mntb_is_castling(position, move)) {
        const mntb_castling *castling =
            &play->castlings[position->side_to_move][move.to.file > move.from.file];
        other = mntb_piece_at(position, castling->rook);
        made.to = castling->king_target;
        made.type = MNTB_CASTLING;
    } else {
        other =
            kind == MNTB_PAWN ? mntb_captured_by(position, move) : mntb_piece_at(position, move.to);
    }
    if (other != MNTB_NOBODY)
        made.other = (uint8_t)other;
    if (kind == MNTB_PAWN && abs(move.to.rank - move.from.rank) == 2)
        made.type = MNTB_DOUBLE_STEP;
    return made;
}

void mntb_make_move(mntb_position *position, mntb_move move)
{
    mntb_play play;
    mntb_undo undo;
    mntb_start_play(&play, position);
    mntb_indexed_move made = indexed_move_of(&play, move);
    bool capture = made.other != MNTB_VACANT && made.type != MNTB_CASTLING;
    mntb_begin_count(position);
    mntb_do_move(&play, made, &undo);
    if (capture) {
        size_t after = (size_t)(--position->piece_count - made.other);
        memmove(&position->pieces[made.other], &position->pieces[made.other + 1],
                after * sizeof *position->pieces);
    }
    mntb_advance_clocks(position, capture || undo.mover.kind == MNTB_PAWN);
}

bool mntb_visit_legal_moves(const mntb_position *position, mntb_move_visitor *visit, void *context)
{
    mntb_position trial = *position;
    mntb_play play;
    mntb_start_play(&play, &trial);
    for (int i = 0; i < position->piece_count; i++)
        if (position->pieces[i].colour == position->side_to_move &&
            !mntb_visit_legal_moves_of(&play, i, visit, context))
            return false;
    return true;
}

static bool is_another(void *wanted, mntb_move move)
{
    return !mntb_same_move(*(const mntb_move *)wanted, move);
}

/* Only pawn moves and castling are looked for among the generated ones: a rider may have 30,000. */
bool mntb_is_legal_move(const mntb_position *position, mntb_move move)
{
    int piece = mntb_piece_at(position, move.from), target = mntb_piece_at(position, move.to);
    if (piece == MNTB_NOBODY || position->pieces[piece].colour != position->side_to_move ||
        !mntb_on_board(position->board, move.to))
        return false;
    mntb_position trial = *position;
    mntb_play play;
    mntb_start_play(&play, &trial);
    if (position->pieces[piece].kind == MNTB_PAWN || mntb_is_castling(position, move))
        return !mntb_visit_legal_moves_of(&play, piece, is_another, &move);
    return !move.promotion &&
           (target == MNTB_NOBODY || position->pieces[target].colour != position->side_to_move) &&
           mntb_piece_attacks(position, piece, move.to) &&
           mntb_leaves_king_safe(&play, indexed_move_of(&play, move));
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
