/* The men of an ending, with squares and a side to move, and the rules that depend on the men
 * alone: symmetries, which men are alike, and what pawns may do. */
#ifndef MNTB_VERIFY_PLACEMENT_H
#define MNTB_VERIFY_PLACEMENT_H

#include "geometry.h"

#include <mntb/variant.h>

enum {
    KINGS = 2,
    NOBODY = -1
};

/* The kings come first, so that men[colour] is that side's. */
typedef struct placement {
    const mntb_variant *variant;
    mntb_board board;
    int side_to_move, count;
    mntb_piece men[MNTB_MAX_MEN];
} placement;

/* The men of a table, on the squares of `pieces`, which are in the order of its letters. */
placement verify_place_men(const mntb_table_id *id, const mntb_piece *pieces);

static inline placement verify_men_of(const mntb_table_id *id)
{
    return verify_place_men(id, (const mntb_piece[MNTB_MAX_MEN]){0});
}

/* A man that is lifted stands off the board, in nobody's way. */
static inline void lift(placement *men, int man)
{
    men->men[man].square = square_at(-1, -1 - man);
}

static inline int man_on(const placement *men, mntb_square square)
{
    for (int man = 0; man < men->count; man++)
        if (are_same(men->men[man].square, square))
            return man;
    return NOBODY;
}

static inline bool is_to_move(const placement *men, int man)
{
    return men->men[man].colour == men->side_to_move;
}

placement verify_without(placement men, int man);
mntb_position verify_position_of(const placement *men);

/* The symmetries that keep the board and every move that the men, or their promotions, have. */
unsigned verify_symmetries(const placement *men);

typedef struct movement {
    const mntb_step *steps;
    int count;
} movement;

static inline movement movement_of(const mntb_variant *variant, int kind)
{
    movement piece;
    piece.count = mntb_variant_steps(variant, kind, &piece.steps);
    return piece;
}

bool verify_same_movement(movement a, movement b);

/* Whether two men, kings apart, can change places without changing the position. Pieces that move
 * alike can, unless a promotion limit, which counts by kind, tells them apart. */
bool verify_are_alike(const placement *men, int a, int b);

/* The ways to put like men in order: 2 for two white knights. */
int verify_like_orders(const placement *men);

/* Black sees the board turned half round. */
static inline int forward_of(mntb_piece man)
{
    return man.colour == MNTB_WHITE ? 1 : -1;
}

static inline mntb_step own_step(mntb_piece man, mntb_step step)
{
    int sign = forward_of(man);
    return (mntb_step){(int8_t)(sign * step.files), (int8_t)(sign * step.ranks), step.range};
}

/* A rank as the man's own side counts it, or the reverse. */
static inline int own_rank(const placement *men, mntb_piece man, int rank)
{
    return man.colour == MNTB_WHITE ? rank : men->board.ranks - 1 - rank;
}

/* The sum of the pawns' own ranks, which every move of a pawn raises. */
static inline int advance_of(const placement *men)
{
    int sum = 0;
    for (int man = KINGS; man < men->count; man++)
        if (men->men[man].kind == MNTB_PAWN)
            sum += own_rank(men, men->men[man], men->men[man].square.rank);
    return sum;
}

/* These take a rank as the pawn's own side counts it. */
bool verify_pawn_may_stand(const placement *men, int rank);
bool verify_pawn_promotes(const placement *men, int rank);
bool verify_pawn_may_step_twice(const placement *men, int rank);

/* Whether the limit on a kind could ever deny it to one of the side's pawns. */
bool verify_limit_binds(const placement *men, int colour, int kind);

/* Lists the kinds that a pawn of this colour may become, and returns their number. */
int verify_promotions(const placement *men, int colour, uint8_t kinds[MNTB_MAX_PROMOTIONS]);

#endif
