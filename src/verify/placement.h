/* The men of an ending, with squares and a side to move. */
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

placement verify_without(placement men, int man);
mntb_position verify_position_of(const placement *men);

/* The symmetries that keep the board and every move that the men, or their promotions, have. */
unsigned verify_symmetries(const placement *men);

/* The ways to put like men in order: 2 for two white knights. */
int verify_like_orders(const placement *men);

static inline bool are_alike(mntb_piece a, mntb_piece b)
{
    return a.colour == b.colour && a.kind == b.kind;
}

/* Black sees the board turned half round. */
static inline int forward_of(mntb_piece man)
{
    return man.colour == MNTB_WHITE ? 1 : -1;
}

/* A rank as the man's own side counts it, or the reverse. */
static inline int own_rank(const placement *men, mntb_piece man, int rank)
{
    return man.colour == MNTB_WHITE ? rank : men->board.ranks - 1 - rank;
}

/* These take a rank as the pawn's own side counts it. */
bool verify_pawn_may_stand(const placement *men, int rank);
bool verify_pawn_promotes(const placement *men, int rank);
bool verify_pawn_may_step_twice(const placement *men, int rank);

/* Lists the kinds that a pawn of this colour may become, and returns their number. */
int verify_promotions(const placement *men, int colour, uint8_t kinds[MNTB_MAX_PROMOTIONS]);

#endif
