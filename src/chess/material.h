/* The men of an ending, such as KQvKR. */
#ifndef MNTB_CHESS_MATERIAL_H
#define MNTB_CHESS_MATERIAL_H

#include "chess/variant.h"

/* White's men and then Black's. A side has its king first, then its pieces in the order of
 * mntb_compare_movements and then of mntb_twin_rank, and its pawns last. */
typedef struct mntb_material {
    uint8_t men, white_men;
    uint8_t kinds[MNTB_MAX_MEN];
} mntb_material;

static inline int mntb_colour_of_man(mntb_material material, int man)
{
    return man < material.white_men ? MNTB_WHITE : MNTB_BLACK;
}

int mntb_count_kind(mntb_material material, int kind);

/* Twins are kinds that move alike. They are ordered by this number, which depends only on their
 * promotion limits: the lowest limit first, and last all the kinds that have none. */
int mntb_twin_rank(const mntb_variant *variant, int kind);

/* Reads "KQvKR" or "kqkr" in the variant's letters, and names the cause if it is no ending. */
mntb_status mntb_read_material(const char *text, size_t length, const mntb_variant *variant,
                               mntb_material *material, mntb_error *error);

/* The material of at most MNTB_MAX_MEN pieces with one king a side. Unless `order` is NULL, man i
 * is pieces[order[i]]. */
mntb_material mntb_material_of(const mntb_piece *pieces, int count, const mntb_variant *variant,
                               uint8_t order[MNTB_MAX_MEN]);

typedef struct mntb_material_letters {
    char text[MNTB_MAX_MEN + 2];
} mntb_material_letters;

/* In the variant's letters, for people. */
mntb_material_letters mntb_spell_material(mntb_material material, const mntb_variant *variant);

mntb_material mntb_swap_colours(mntb_material material);

/* Whether Black has more men, or as many and stronger ones. */
bool mntb_black_is_stronger(mntb_material material, const mntb_variant *variant);

/* Visits every material of three to `men` men, with the stronger side White, until `visit` returns
 * false. Says whether it got through them all. */
bool mntb_visit_materials(const mntb_variant *variant, int men,
                          bool (*visit)(void *context, mntb_material material), void *context);

#endif
