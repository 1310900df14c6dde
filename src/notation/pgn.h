/* Whole games as PGN: the tags, the start, the main line and its annotations. A game that is read
 * can be given more marks and written again. No text can end the tag or the comment that holds it,
 * so whatever is written reads back as the same single game. */
#ifndef MNTB_NOTATION_PGN_H
#define MNTB_NOTATION_PGN_H

#include "notation/text.h"

typedef struct mntb_tag {
    const char *name, *value;
} mntb_tag;

/* PGN's numeric annotation glyphs. These six are written after the move, and any other as $n. */
enum {
    MNTB_GOOD_MOVE = 1,    /* ! */
    MNTB_MISTAKE,          /* ? */
    MNTB_BRILLIANT_MOVE,   /* !! */
    MNTB_BLUNDER,          /* ?? */
    MNTB_SPECULATIVE_MOVE, /* !? */
    MNTB_DUBIOUS_MOVE      /* ?! */
};

/* What follows one move. All zeros is nothing. */
typedef struct mntb_mark {
    uint8_t glyph;
    const char *comment;        /* any text */
    const mntb_move *variation; /* legal moves, the first of which replaces this one */
    size_t variation_length;
    const char *as_read; /* the move's own comments and variations; only the reader sets it */
} mntb_mark;

typedef struct mntb_game_memory {
    mntb_buffer moves, marks, notes, tags, tag_text;
} mntb_game_memory;

/* To write a line of your own, start from all zeros, and fill in the start and the moves. */
typedef struct mntb_pgn_game {
    mntb_position start;
    const mntb_move *moves; /* legal or null: play them with mntb_play_ply */
    size_t count;
    mntb_mark *marks;     /* one for each move, or NULL */
    const mntb_tag *tags; /* the writer makes Result, PlyCount and those of the start itself */
    size_t tag_count;
    const char *result;  /* "1-0", "0-1" or "1/2-1/2"; anything else, or NULL, is written as "*" */
    const char *comment; /* before the first move: any text, or NULL */

    /* Only the reader sets these. */
    bool from_first_position; /* there was no FEN tag, and none is written */
    char warning[MNTB_WARNING_TEXT_SIZE];
    mntb_game_memory memory;
} mntb_pgn_game;

/* Reads one game. Any other text that mntb_read_position accepts gives a game with no tags, and
 * with the moves that the text lists, if any. `options` may be NULL. Free the game even if this
 * fails: it then has the tags and the moves that came before the fault.
 * For a file of games, read each record of mntb_next_record. */
mntb_status mntb_read_game(const char *text, size_t length, const mntb_read_options *options,
                           mntb_pgn_game *game, mntb_error *error);
void mntb_free_game(mntb_pgn_game *game);

/* The value of a tag, or NULL. Names match in any case. A value that was read is valid UTF-8
 * without control characters. */
const char *mntb_game_tag(const mntb_pgn_game *game, const char *name);

static inline bool mntb_is_null_move(mntb_move move)
{
    return mntb_same_square(move.from, move.to);
}

/* As mntb_make_move, but a null move passes the turn. */
void mntb_play_ply(mntb_position *position, mntb_move move);

/* The result that has this outcome for `side`. */
const char *mntb_game_result(mntb_outcome outcome, int side);

/* Appends the game, with a NUL after it. Put an empty line between games. The caller checks
 * `out->failed`. */
void mntb_write_game(mntb_buffer *out, const mntb_pgn_game *game);

/* ---- For the reader and the writer ---- */

/* The result that the word spells, as a static string, or else "*". */
const char *mntb_known_result(mntb_span word);

/* "!" for MNTB_GOOD_MOVE and so on, and "" for a glyph that has no such sign. */
const char *mntb_glyph_sign(int glyph);

/* Appends the text in braces, with parentheses for any braces of its own. */
void mntb_put_comment(mntb_buffer *out, const char *text, size_t length);

#endif
