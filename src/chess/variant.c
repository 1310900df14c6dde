#include "chess/variant.h"

#include <string.h>

#define L MNTB_LEAP
#define R MNTB_RIDE
static const mntb_step pawn[] = {{-1, 1, L}, {1, 1, L}};
static const mntb_step knight[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {2, -1, L},
                                   {-2, 1, L},  {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step bishop[] = {{-1, -1, R}, {1, -1, R}, {-1, 1, R}, {1, 1, R}};
static const mntb_step rook[] = {{0, -1, R}, {-1, 0, R}, {1, 0, R}, {0, 1, R}};
static const mntb_step queen[] = {{-1, -1, R}, {0, -1, R}, {1, -1, R}, {-1, 0, R},
                                  {1, 0, R},   {-1, 1, R}, {0, 1, R},  {1, 1, R}};
static const mntb_step king[] = {{-1, -1, L}, {0, -1, L}, {1, -1, L}, {-1, 0, L},
                                 {1, 0, L},   {-1, 1, L}, {0, 1, L},  {1, 1, L}};

const mntb_variant mntb_orthodox = {
    .letters = {0, 'P', 'N', 'B', 'R', 'Q', 'K'},
    .movements = {{0, NULL}, {2, pawn}, {8, knight}, {4, bishop}, {4, rook}, {8, queen}, {8, king}},
    .pawns = {.double_step_rank = 1,
              .en_passant = true,
              .promotion_count = 4,
              .promotions = {MNTB_QUEEN, MNTB_ROOK, MNTB_BISHOP, MNTB_KNIGHT}}};

/* The pointer lies in the reserved words, whose alignment the released layout fixes. */
const mntb_variant *mntb_variant_of(const mntb_position *position)
{
    const mntb_variant *variant;
    memcpy(&variant, position->reserved, sizeof variant);
    return variant ? variant : &mntb_orthodox;
}

void mntb_set_variant(mntb_position *position, const mntb_variant *variant)
{
    const mntb_variant *stored = variant == &mntb_orthodox ? NULL : variant;
    memcpy(position->reserved, &stored, sizeof stored);
}
