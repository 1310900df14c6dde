/* Where one PGN game ends in a file. Lines come trimmed and plain. */
#ifndef MNTB_RECORDS_GAME_H
#define MNTB_RECORDS_GAME_H

#include "notation/alphabet.h"

typedef struct mntb_open_game {
    bool has_fen, has_event, past_tags, in_moves, in_comment;
} mntb_open_game;

/* Games may lack their results and even their moves, and a comment may never close, so the next
 * game or a bare FEN also ends one. */
bool mntb_continues_game(const mntb_open_game *game, const mntb_read_options *options,
                         const mntb_alphabet *alphabet, mntb_span line);

/* Takes note of the game's next line, and says whether that ends it. */
bool mntb_ends_game(mntb_open_game *game, mntb_span line);

#endif
