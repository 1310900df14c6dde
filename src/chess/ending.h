/* An ending names a table: the material, the board, and the rules as far as they bear on it. */
#ifndef MNTB_CHESS_ENDING_H
#define MNTB_CHESS_ENDING_H

#include "base/bytes.h"
#include "chess/counting.h"
#include "chess/material.h"

typedef struct mntb_ending {
    mntb_board board;
    mntb_material material;
    const mntb_variant *variant; /* never NULL, and outlives the ending */
    mntb_count_rule rule;        /* of a DTZ table; zeros for the DTM table */
} mntb_ending;

/* The ending of a DTM table. */
static inline mntb_ending mntb_make_ending(mntb_board board, mntb_material material,
                                           const mntb_variant *variant)
{
    return (mntb_ending){.board = board, .material = material, .variant = variant};
}

/* How to turn a position of an ending into one of its table: first the colours are swapped and the
 * board turned half round, and then files and ranks are swapped. */
typedef struct mntb_orientation {
    bool swap_colours, transpose;
} mntb_orientation;

static inline mntb_square mntb_orient_square(mntb_board board, mntb_orientation orientation,
                                             mntb_square square)
{
    mntb_symmetry half_turn = MNTB_MIRROR_FILES | MNTB_MIRROR_RANKS;
    return mntb_reflect(board,
                        (orientation.swap_colours ? half_turn : 0) |
                            (orientation.transpose ? MNTB_TRANSPOSE : 0),
                        square);
}

mntb_ending mntb_krk_ending(mntb_board board);

/* The most that squares to the power of men may be, for any ending but KRvK. */
#define MNTB_MAX_PLACEMENTS (UINT64_C(1) << 42)

/* Names the cause unless the board is supported, has ranks for the pawns and is within that. */
mntb_status mntb_check_ending(const mntb_ending *ending, mntb_error *error);

/* The ending as its table has it: the stronger side is White, and the smaller side of the board
 * comes first if the pieces allow that. `orientation` may be NULL. */
mntb_ending mntb_stored_ending(const mntb_ending *ending, mntb_orientation *orientation);

/* Bit s is set if symmetry s keeps the board and the value of every position. */
unsigned mntb_ending_symmetries(const mntb_ending *ending);

/* Whether White has a king and a piece that moves as a rook, against a bare king. */
bool mntb_is_krk(const mntb_ending *ending);

/* Whether the side has fewer of this kind than a promotion limit allows. */
bool mntb_may_promote(const mntb_ending *ending, int colour, int kind);

/* Whether two men of one side can change places without changing any value. */
bool mntb_men_are_alike(const mntb_ending *ending, int a, int b);

/* ---- Distances to zeroing ---- */

static inline bool mntb_is_dtz(const mntb_ending *ending)
{
    return !mntb_is_no_rule(ending->rule);
}

/* The ending whose table gives the DTZ under the rule. Where no decisive line can have a zeroing
 * move, the DTZ is the distance to mate, and this is the ending of the DTM table. */
mntb_ending mntb_dtz_ending(const mntb_ending *ending, mntb_count_rule rule);

/* A DTZ table holds codes: twice the distance, and one more if the side to move wins. */
static inline int32_t mntb_dtz_code(int32_t distance, bool wins)
{
    return 2 * distance + wins;
}

/* The code of a distance to mate. MNTB_SLICE_DRAW and MNTB_SLICE_ILLEGAL stay as they are. */
static inline int32_t mntb_dtz_code_of_plies(int32_t plies)
{
    return plies < 0 ? plies : mntb_dtz_code(plies, plies & 1);
}

/* Under an n-move rule a DTZ table stores every distance from 2 to the horizon as 2 where Black is
 * to move, which saves two fifths of its bytes. The result stays right, and the distance is one
 * more than that after the best move that does not zero. */
bool mntb_abridges_black(const mntb_ending *stored);

static inline bool mntb_is_abridged_code(int32_t code)
{
    return code / 2 == 2;
}

/* The men on no particular squares, for calls that read only the material. */
mntb_position mntb_men_of(const mntb_ending *ending, int side_to_move);

enum {
    MNTB_MAX_SMALLER_ENDINGS = 4 + 4 * MNTB_MAX_PROMOTIONS * 4
};

/* The stored endings that one move leads to, each once, less bare kings. Those of a DTZ ending are
 * the ones that give the DTZ under its rule. Returns their number. */
int mntb_smaller_endings(const mntb_ending *ending, mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS]);

/* ---- Identity ----
 *
 * Two endings share a table when their men move alike and their pawns have the same choices,
 * whatever their letters. A piece's kind matters only where a promotion limit counts it. The
 * endings here are stored ones. */

/* A total order, in which every ending comes after those that it leads to. 0: the same table. */
int mntb_compare_endings(const mntb_ending *a, const mntb_ending *b);

typedef struct mntb_ending_name {
    char text[53]; /* the limit on placements keeps the longest name within this */
} mntb_ending_name;

/* "KQvKR-8x10", then a digest of the rules unless they are orthodox, and then the move-count rule
 * of a DTZ table: "KAvK-8x10-0123456789abcdef", "KQvKR-8x8-dtz50". */
mntb_ending_name mntb_name_of_ending(const mntb_ending *ending);

/* The same with ".mntb". */
mntb_ending_name mntb_table_file_name(const mntb_ending *ending);

/* The file's name in release 1.1.0, whose digest is so short that other rules may have it too. */
mntb_ending_name mntb_short_file_name(const mntb_ending *ending);

/* "KQvKR" as in those names. */
mntb_material_letters mntb_table_material(const mntb_ending *ending);

/* Appends the rules that bear on the ending (docs/format-general.md); one zero byte if orthodox. */
void mntb_put_rules(mntb_buffer *out, const mntb_ending *ending);

/* The stored DTM ending that has these letters, board and rules. Its variant is mntb_orthodox and
 * `owned` is NULL, or else it is `owned`, which the caller frees with free(). Fails with
 * MNTB_CORRUPT_FILE or MNTB_OUT_OF_MEMORY. */
mntb_status mntb_take_rules(mntb_cursor *in, const char *material, mntb_board board,
                            mntb_ending *ending, mntb_variant **owned);

#endif
