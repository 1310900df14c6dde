/* The readers of each form that a position comes in. Their text has been through
 * mntb_make_plain, and each leaves a legal position in the reading, or fails.
 * A reader calls only those above it. */
#ifndef MNTB_NOTATION_FORMS_H
#define MNTB_NOTATION_FORMS_H

#include "notation/parser.h"

/* Makes one move in the reading's position. */
mntb_status mntb_play_word(mntb_parser *parser, mntb_span word);

/* Finds the part of a text that looks most like a FEN's first field; empty if none does. `sure`
 * says that it holds both kings and nothing foreign. */
mntb_span mntb_find_placement(mntb_span text, bool *sure);

/* `placement` lies in `text`. The first reads it alone, and the second all the FEN. */
mntb_status mntb_read_placement(mntb_parser *parser, mntb_span text, mntb_span placement);
mntb_status mntb_read_fen(mntb_parser *parser, mntb_span text, mntb_span placement);

/* Chess's first position, and then any "moves ..." in `rest`. */
mntb_status mntb_read_start_position(mntb_parser *parser, mntb_span rest);

mntb_status mntb_read_piece_list(mntb_parser *parser, mntb_span text);

bool mntb_is_pgn_tag(mntb_span text);     /* it starts with one */
bool mntb_is_pgn_opening(mntb_span text); /* it starts like "1. e4" */
bool mntb_is_pgn_result(mntb_span word);
mntb_status mntb_read_pgn(mntb_parser *parser, mntb_span text);

#endif
