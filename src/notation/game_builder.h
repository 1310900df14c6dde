/* Collects a game's tags, moves and annotations while it is read. The arrays may move as they
 * grow, so the game's pointers are set only at the end. Every call ignores a NULL game, which is
 * what a reader of a single position has. */
#ifndef MNTB_NOTATION_GAME_BUILDER_H
#define MNTB_NOTATION_GAME_BUILDER_H

#include "notation/pgn.h"
#include "notation/text.h"

/* The value is as it stands between the quotes. */
void mntb_keep_tag(mntb_pgn_game *game, mntb_span name, mntb_span value);

void mntb_keep_move(mntb_pgn_game *game, const mntb_position *before, mntb_move move);

/* These belong to the last move. A word is part of a variation, or a glyph such as $14. */
void mntb_keep_comment(mntb_pgn_game *game, mntb_span text);
void mntb_keep_word(mntb_pgn_game *game, mntb_span word);

/* Signs such as "+!?", "$2" or "±", after a move of the main line or joined to it. */
void mntb_keep_signs(mntb_pgn_game *game, mntb_span signs);

/* False if memory has run out, which leaves the game with no tags and no moves. */
bool mntb_finish_game(mntb_pgn_game *game);

#endif
