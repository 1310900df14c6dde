/* A stored position is one as its table has it: with the stored ending's men in order, on its
 * board. A block holds an arbitrary value for an illegal position, so whatever reads blocks must
 * test legality itself. */
#ifndef MNTB_PROBE_LEGALITY_H
#define MNTB_PROBE_LEGALITY_H

#include "chess/ending.h"

/* For a function that is given a constant number of men, so that its loops over them unroll. */
#define MNTB_INLINE static inline __attribute__((always_inline))

/* A square in one word, the rank above the file, so that one operation serves both. */
typedef uint32_t mntb_point;

static inline mntb_point mntb_point_of(mntb_square square)
{
    return (uint16_t)square.file | (uint32_t)(uint16_t)square.rank << 16;
}

static inline mntb_square mntb_square_of_point(mntb_point point)
{
    return mntb_square_at((int16_t)point, (int16_t)(point >> 16));
}

static inline uint32_t mntb_point_index(mntb_board board, mntb_point point)
{
    return (point >> 16) * (uint32_t)board.files + (uint16_t)point;
}

typedef struct mntb_stored_position {
    mntb_point men[MNTB_MAX_MEN];
    int side_to_move;
} mntb_stored_position;

enum {
    MNTB_ATTACK_SPAN = 32
};

/* What the test needs to know of an ending. */
typedef struct mntb_legality {
    mntb_ending ending;
    uint8_t first_man[3]; /* by colour, and then the number of all */
    bool has_pawns;
    uint16_t lowest_rank[MNTB_MAX_MEN], highest_rank[MNTB_MAX_MEN];
    /* By the difference of two squares, modulo the span: a bit for each man that might attack. */
    uint8_t attackers[MNTB_ATTACK_SPAN * MNTB_ATTACK_SPAN];
} mntb_legality;

void mntb_legality_init(mntb_legality *legality, const mntb_ending *ending);

static inline const mntb_movement *mntb_movement_of_man(const mntb_ending *ending, int man)
{
    return &ending->variant->movements[ending->material.kinds[man]];
}

static inline unsigned mntb_attack_index(mntb_point from, mntb_point to)
{
    const mntb_point low_bits = (MNTB_ATTACK_SPAN - 1) * 0x10001U;
    mntb_point difference = ((to | 0x80008000U) - from) & low_bits;
    return (uint16_t)(difference | difference / (0x10000 / MNTB_ATTACK_SPAN));
}

/* `count` steps from a man to the king that he attacks. */
typedef struct mntb_attack {
    mntb_step step;
    int count;
} mntb_attack;

/* Finds how the man attacks the king of the side not to move; the count is 0 if he does not.
 * `absent` is a man that blocks nothing, or -1. */
mntb_attack mntb_find_attack(const mntb_legality *legality, const mntb_stored_position *stored,
                             int man, int absent);

static inline bool mntb_might_attack(const mntb_legality *legality,
                                     const mntb_stored_position *stored, int man)
{
    mntb_point king = stored->men[legality->first_man[!stored->side_to_move]];
    return legality->attackers[mntb_attack_index(stored->men[man], king)] >> man & 1;
}

static inline bool mntb_may_stand(const mntb_legality *legality, int man, unsigned rank)
{
    return (rank >= legality->lowest_rank[man]) & (rank <= legality->highest_rank[man]);
}

/* `men` is the ending's, given so that it can be a constant. Kings that touch attack each other. */
MNTB_INLINE bool mntb_is_legal_stored(const mntb_legality *legality,
                                      const mntb_stored_position *stored, int men)
{
    const mntb_point *points = stored->men;
    int mover = stored->side_to_move;
    mntb_point king = points[legality->first_man[!mover]];
    unsigned suspects = 0;
    bool possible = true;
#pragma GCC unroll 6
    for (int man = 0; man < men; man++) {
        suspects |= legality->attackers[mntb_attack_index(points[man], king)] & 1U << man;
#pragma GCC unroll 6
        for (int other = 0; other < man; other++)
            possible &= points[man] != points[other];
    }
    for (int man = 1; legality->has_pawns && man < men; man++)
        possible &= mntb_may_stand(legality, man, points[man] >> 16);
    suspects &= (1U << legality->first_man[mover + 1]) - (1U << legality->first_man[mover]);
    for (; suspects && possible; suspects &= suspects - 1)
        possible = !mntb_find_attack(legality, stored, __builtin_ctz(suspects), -1).count;
    return possible;
}

#endif
