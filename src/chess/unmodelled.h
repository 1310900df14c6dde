/* Rules that mntb does not model. One that bears on every position refuses its variant. Any other
 * stays in the variant, and refuses only the positions and endings on which it bears.
 *
 * A piece on which such a rule bears has a fairy kind, even if it is the pawn, and so has a pawn
 * that may promote to such a piece. No move adds a right. So no move leads from a position that is
 * accepted to one that is refused, and a search need check only its root. */
#ifndef MNTB_CHESS_UNMODELLED_H
#define MNTB_CHESS_UNMODELLED_H

#include "chess/variant.h"

#define MNTB_UNEVEN_PROMOTIONS "promotions that differ between the sides"
#define MNTB_UNMODELLED_PROMOTION "promotion to a piece that is not modelled"

/* The movement of such a piece. It reaches no square and equals no real piece's, so the piece never
 * finds another's table. */
extern const mntb_step mntb_unmodelled_steps[1];

/* These fail with MNTB_UNSUPPORTED_MATERIAL, and name the rule. */
mntb_status mntb_refuse_rule(const char *variant, const char *rule, mntb_error *error);

/* For each man of a position or an ending. */
mntb_status mntb_check_kind(const mntb_variant *variant, int kind, mntb_error *error);

/* For a position that has any right in its castling field. */
mntb_status mntb_check_rights(const mntb_variant *variant, mntb_error *error);

#endif
