/* A variant is data: its pieces and the rules that are not the same in all kinds of chess. */
#ifndef MNTB_CHESS_VARIANT_H
#define MNTB_CHESS_VARIANT_H

#include "chess/movement.h"

/* Kinds up to MNTB_KING always move as in chess. A fairy piece has the kind of its letter. */
enum {
    MNTB_FIRST_FAIRY = MNTB_KING + 1,
    MNTB_KINDS = MNTB_FIRST_FAIRY + 26,
    MNTB_MAX_PROMOTIONS = 8,
    MNTB_NO_DOUBLE_STEP = 0
};

/* Ranks count from 0 on the pawn's own side. */
typedef struct mntb_pawn_rules {
    int double_step_rank; /* or MNTB_NO_DOUBLE_STEP. No pawn promotes by a double step */
    bool en_passant;
    int promotion_depth;  /* ranks before the last one at which promotion begins */
    bool may_stay_a_pawn; /* until the last rank */
    int promotion_count;
    uint8_t promotions[MNTB_MAX_PROMOTIONS]; /* kinds */
    uint8_t limits[MNTB_KINDS]; /* no promotion to a kind that the side has so many of; 0: any */
} mntb_pawn_rules;

typedef struct mntb_variant {
    mntb_board board;                    /* zeros for any */
    char letters[MNTB_KINDS];            /* capitals; 0 for a kind that the variant lacks */
    mntb_movement movements[MNTB_KINDS]; /* a pawn's is that of its captures */
    mntb_pawn_rules pawns;
} mntb_variant;

/* The rules where no variant is named. */
extern const mntb_variant mntb_orthodox;

/* The rules that a position is played under. */
const mntb_variant *mntb_variant_of(const mntb_position *position);
void mntb_set_variant(mntb_position *position, const mntb_variant *variant);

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

#endif
