/* From an outline to a variant. A rule that is not modelled refuses as little as it can: the
 * positions that have some piece, those that have castling rights, or else the whole variant. */
#ifndef MNTB_VARIANTS_CONCLUDE_H
#define MNTB_VARIANTS_CONCLUDE_H

#include "notation/variants/outline.h"

/* The caller frees the variant. A rule that bears on every position fails, and is named. */
mntb_status outline_conclude(const outline *from, const char *name, mntb_variant **variant,
                             mntb_error *error);

/* Its steps, once each slot has its kind, or MNTB_NO_PIECE. Each either sets its rules, or returns
 * the name of the rule that stands in the way. */
const char *conclude_pawns(const outline *from, const uint8_t kinds[SLOTS], mntb_variant *variant);
const char *conclude_castling(const outline *from, const uint8_t kinds[SLOTS],
                              mntb_variant *variant);

#endif
