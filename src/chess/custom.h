/* Variants that are made at run time. */
#ifndef MNTB_CHESS_CUSTOM_H
#define MNTB_CHESS_CUSTOM_H

#include "chess/variant.h"

/* A copy that has all its data to itself, and may be changed. Free it with mntb_free_variant. */
mntb_status mntb_copy_variant(const mntb_variant *original, mntb_variant **copy, mntb_error *error);

/* In such a copy, gives a free capital to a piece, and returns the piece's kind: an orthodox one if
 * it moves so and that kind has no letter yet. `name` is a static string, or NULL. */
int mntb_define_piece(mntb_variant *variant, char capital, const mntb_movement *movement,
                      const char *name);

/* The same for a piece on which an unmodelled rule bears. `rule` is a static string. */
int mntb_define_unmodelled_piece(mntb_variant *variant, char capital, const char *rule,
                                 const char *name);

#endif
