/* A variant is data: its pieces and the rules that are not the same in all kinds of chess. */
#ifndef MNTB_CHESS_VARIANT_H
#define MNTB_CHESS_VARIANT_H

#include "chess/movement.h"

typedef enum mntb_castling_style {
    MNTB_CASTLE_TWO_FILES, /* the rule for any board (castling.h), which needs no files */
    MNTB_CASTLE_NEVER,
    MNTB_CASTLE_FROM_HOME,
    MNTB_CASTLE_FROM_ANYWHERE /* as in Chess960 */
} mntb_castling_style;

/* The arrays have the queenside first. The rook lands beside the king, toward the other wing. */
typedef struct mntb_castling_rules {
    mntb_castling_style style;
    uint8_t rank; /* from the side's own edge */
    uint8_t king_home, rook_homes[2], king_targets[2];
    uint64_t rook_kinds; /* a bit for each kind that the king castles with; 0 for the rook alone */
} mntb_castling_rules;

struct mntb_variant {
    const char *name;                    /* NULL for the orthodox rules, fairy pieces or not */
    const char *start;                   /* a FEN, or NULL for that of chess */
    mntb_board board;                    /* zeros for any */
    mntb_movement movements[MNTB_KINDS]; /* a pawn's is that of its captures */
    const char *piece_names[MNTB_KINDS]; /* static strings, for some of the fairy pieces */
    char letters[MNTB_KINDS];            /* capitals; 0 for a kind that the variant lacks */
    mntb_pawn_rules pawns;
    mntb_castling_rules castling;
    mntb_count_rule count_rule;
    /* The names of the rules that are not modelled (unmodelled.h), as static strings, or NULL. */
    const char *unmodelled[MNTB_KINDS]; /* bears while a piece of that kind is on the board */
    const char *unmodelled_rights;      /* bears while the FEN's castling field has a right */
};

/* The rules where no variant is named. */
extern const mntb_variant mntb_orthodox;

/* The rules that a position is played under. */
static inline const mntb_variant *mntb_variant_of(const mntb_position *position)
{
    return position->variant ? position->variant : &mntb_orthodox;
}

/* Names the cause if the variant has a board, and it is another. */
mntb_status mntb_check_variant_board(const mntb_variant *variant, mntb_board board,
                                     mntb_error *error);

/* Whatever the locale. */
static inline char mntb_capital(char letter)
{
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static inline int mntb_fairy_kind(char capital)
{
    return MNTB_FIRST_FAIRY + capital - 'A';
}

/* The first rank on which a pawn may promote, and the last on which it may stand. */
static inline int mntb_promotion_rank(const mntb_pawn_rules *rules, mntb_board board)
{
    return board.ranks - 1 - rules->promotion_depth;
}

static inline int mntb_last_pawn_rank(const mntb_pawn_rules *rules, mntb_board board)
{
    return rules->may_stay_a_pawn ? board.ranks - 2 : mntb_promotion_rank(rules, board) - 1;
}

static inline bool mntb_has_double_step(const mntb_pawn_rules *rules, mntb_board board)
{
    return rules->double_step_rank != MNTB_NO_DOUBLE_STEP &&
           rules->double_step_rank + 2 < mntb_promotion_rank(rules, board);
}

/* The rank is counted from the pawn's own side. */
static inline bool mntb_may_step_twice(const mntb_pawn_rules *rules, mntb_board board, int rank)
{
    return rules->double_step_rank != MNTB_NO_DOUBLE_STEP && rank >= rules->double_step_rank &&
           rank <= rules->double_step_rank + rules->more_double_step_ranks &&
           rank + 2 < mntb_promotion_rank(rules, board);
}

#endif
