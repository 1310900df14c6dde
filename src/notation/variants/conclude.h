/* From an outline to a variant. */
#ifndef MNTB_VARIANTS_CONCLUDE_H
#define MNTB_VARIANTS_CONCLUDE_H

#include "notation/variants/outline.h"

/* The caller frees the variant. A rule that is not modelled fails, and is named. */
mntb_status outline_conclude(const outline *from, const char *name, mntb_variant **variant,
                             mntb_error *error);

/* Its steps, once the pieces are there. Each returns the rule that stands in the way, or NULL. */
const char *conclude_pawns(const outline *from, mntb_variant *variant);
const char *conclude_castling(const outline *from, mntb_variant *variant);

#endif
