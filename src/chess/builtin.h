/* The variants that are built in. */
#ifndef MNTB_CHESS_BUILTIN_H
#define MNTB_CHESS_BUILTIN_H

#include "chess/variant.h"

/* Makruk's khon, which its counting rule goes by. */
extern const mntb_movement mntb_khon;

#define MNTB_CHESS_START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

/* Counts from 0, which is chess, and gives NULL after the last. */
const mntb_variant *mntb_builtin_variant(size_t index);

/* Case, spaces, hyphens and a closing "chess" do not matter, so a PGN's Variant tag will do. Fails
 * with MNTB_UNSUPPORTED_MATERIAL for a known variant whose rules are not modelled, and with
 * MNTB_INVALID_ARGUMENT for an unknown name. The variant lasts for ever. */
mntb_status mntb_find_variant(const char *name, const mntb_variant **variant, mntb_error *error);

#endif
