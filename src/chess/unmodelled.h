/* Variants that are refused, because answering them as chess would be wrong. */
#ifndef MNTB_CHESS_UNMODELLED_H
#define MNTB_CHESS_UNMODELLED_H

#include <mntb/mntb.h>

/* The rule that stands in the way of one of Fairy-Stockfish's variants, or NULL. The name is in
 * small letters, without hyphens. */
const char *mntb_unmodelled_rule_of(const char *name);

/* Fails with MNTB_UNSUPPORTED_MATERIAL. */
mntb_status mntb_refuse_rule(const char *variant, const char *rule, mntb_error *error);

#endif
