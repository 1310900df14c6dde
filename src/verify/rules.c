/* A move is legal if the position after it is not marked ILLEGAL. That does not trust the table,
 * because each slice's marks are themselves derived here, from the squares alone. */
#include "rules.h"

king_moves verify_king_moves(mntb_board board, mntb_square king, mntb_square other_king)
{
    king_moves moves = {0};
    for (int up = -1; up <= 1; up++)
        for (int right = -1; right <= 1; right++) {
            mntb_square to = square_at(king.file + right, king.rank + up);
            if ((up || right) && is_on(board, to) && are_apart(to, other_king))
                moves.to[moves.count++] = to;
        }
    return moves;
}

/* Applies `change` on each square from which a rook checks Black's king. */
static void change_checks(mntb_board board, kings pair, int32_t *slice, int32_t (*change)(int32_t))
{
    static const mntb_square directions[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int i = 0; i < 4; i++)
        for (mntb_square rook = pair.black;;) {
            rook = square_at(rook.file + directions[i].file, rook.rank + directions[i].rank);
            if (!is_on(board, rook) || index_of(board, rook) == index_of(board, pair.white))
                break;
            slice[index_of(board, rook)] = change(slice[index_of(board, rook)]);
        }
}

static void mark_kings(mntb_board board, kings pair, int32_t *slice)
{
    slice[index_of(board, pair.white)] = slice[index_of(board, pair.black)] = ILLEGAL;
}

/* ---- White to move ---- */

/* Files are swept side by side, which lets the compiler use vectors. */
enum {
    LINES_AT_ONCE = 32
};

/* As unsigned numbers, DRAW and ILLEGAL come after every distance. */
static int32_t quicker(int32_t a, int32_t b)
{
    return (uint32_t)a < (uint32_t)b ? a : b;
}

/* Gives each square of `lines` neighbouring lines the best value that a rook finds by sliding back
 * along its line. A king, whose square is ILLEGAL, hides what lies behind him. */
static inline void slide(const int32_t *restrict after, int32_t *restrict best, int start,
                         int stride, int length, int lines)
{
    int32_t seen[LINES_AT_ONCE];
    for (int line = 0; line < lines; line++)
        seen[line] = DRAW;
    for (; length-- > 0; start += stride)
        for (int line = 0; line < lines; line++) {
            int32_t value = after[start + line], nearer = quicker(seen[line], value);
            best[start + line] = quicker(best[start + line], seen[line]);
            seen[line] = value == ILLEGAL ? DRAW : nearer;
        }
}

static void try_rook_moves(mntb_board board, const int32_t *after, int32_t *best)
{
    int files = board.files, ranks = board.ranks;
    for (int rank = 0; rank < ranks; rank++) {
        slide(after, best, rank * files, 1, files, 1);
        slide(after, best, rank * files + files - 1, -1, files, 1);
    }
    for (int file = 0; file < files; file += LINES_AT_ONCE) {
        int lines = files - file < LINES_AT_ONCE ? files - file : LINES_AT_ONCE;
        slide(after, best, file, files, ranks, lines);
        slide(after, best, (ranks - 1) * files + file, -files, ranks, lines);
    }
}

static int32_t illegal_anyway(int32_t value)
{
    (void)value;
    return ILLEGAL;
}

void verify_derive_white(mntb_board board, kings pair, const king_moves *moves,
                         const int32_t *after_rook_move, int32_t *derived)
{
    int area = area_of(board);
    for (int rook = 0; rook < area; rook++)
        derived[rook] = DRAW;
    for (int move = 0; move < moves->count; move++)
        for (int rook = 0; rook < area; rook++)
            derived[rook] = quicker(derived[rook], moves->after[move][rook]);
    try_rook_moves(board, after_rook_move, derived);
    for (int rook = 0; rook < area; rook++)
        derived[rook] = derived[rook] < 0 ? DRAW : (int32_t)((uint32_t)derived[rook] + 1);
    change_checks(board, pair, derived, illegal_anyway);
    mark_kings(board, pair, derived);
}

/* ---- Black to move ---- */

/* What Black can reach, from worst to best: MATED, NO_MOVE, a distance, ESCAPE. */
enum {
    MATED = ILLEGAL - 1,
    NO_MOVE = ILLEGAL,
    ESCAPE = INT32_MAX
};

static int32_t slower(int32_t best, int32_t after)
{
    int32_t value = after == DRAW ? ESCAPE : after;
    return value > best ? value : best;
}

static int32_t mated_if_stuck(int32_t best)
{
    return best == NO_MOVE ? MATED : best;
}

static int32_t one_ply_before(int32_t best)
{
    return best == MATED ? 0 : best == NO_MOVE || best == ESCAPE ? DRAW : best + 1;
}

void verify_derive_black(mntb_board board, kings pair, const king_moves *moves, int32_t *derived)
{
    int area = area_of(board);
    for (int rook = 0; rook < area; rook++)
        derived[rook] = NO_MOVE;
    for (int move = 0; move < moves->count; move++) {
        for (int rook = 0; rook < area; rook++)
            derived[rook] = slower(derived[rook], moves->after[move][rook]);
        derived[index_of(board, moves->to[move])] = ESCAPE; /* he takes the rook */
    }
    change_checks(board, pair, derived, mated_if_stuck);
    for (int rook = 0; rook < area; rook++)
        derived[rook] = one_ply_before(derived[rook]);
    mark_kings(board, pair, derived);
}
