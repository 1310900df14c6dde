/* The keys of variants.ini that set no rule which mntb models, and when their rules bear. */
#ifndef MNTB_VARIANTS_KEYS_H
#define MNTB_VARIANTS_KEYS_H

#include "notation/variants/outline.h"

/* Switches those rules on or off. Call it after outline_apply: any key that is then left is a
 * failure, since it may be a later Fairy-Stockfish's rule. */
mntb_status keys_read(ini_section *section, outline *out, mntb_error *error);

/* The name of a rule that is on and bears whenever the piece is on the board, or NULL. One that
 * bears on the king bears on every position. */
const char *keys_rule_on_piece(const outline *from, int slot);

/* The same for a rule that bears while a side has a right in the FEN's castling field. */
const char *keys_rule_on_rights(const outline *from);

#endif
