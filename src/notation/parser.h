/* What the reader of any form works on: the reading that it fills, and where it complains. */
#ifndef MNTB_NOTATION_PARSER_H
#define MNTB_NOTATION_PARSER_H

#include "base/error.h"
#include "notation/alphabet.h"
#include "notation/game_builder.h"
#include "notation/unicode.h"

typedef struct mntb_parser {
    mntb_read_options options;
    mntb_reading *reading;
    mntb_error *error;
    const mntb_variant *variant; /* never NULL */
    mntb_alphabet alphabet;
    mntb_pgn_game *game; /* collects the moves and their annotations; NULL if none are wanted */
} mntb_parser;

#define MNTB_BAD_TEXT(parser, ...) MNTB_FAIL((parser)->error, MNTB_BAD_SYNTAX, __VA_ARGS__)

/* The end of a message about an unknown piece. */
static inline const char *mntb_fairy_hint(const mntb_parser *parser)
{
    return parser->variant->name ? "" : "; --variant or --fairy adds pieces";
}

static inline int mntb_count_kings(const mntb_position *position)
{
    int kings = 0;
    for (int i = 0; i < position->piece_count; i++)
        kings += position->pieces[i].kind == MNTB_KING;
    return kings;
}

void mntb_warn(mntb_parser *parser, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));

/* These come before any piece. */
void mntb_use_variant(mntb_parser *parser, const mntb_variant *variant);
mntb_status mntb_use_variant_named(mntb_parser *parser, mntb_span name);
void mntb_use_german_if_so(mntb_parser *parser, uint32_t letters);

/* The board of a form that names none: the caller's, the variant's, or 8x8. */
mntb_board mntb_default_board(const mntb_parser *parser);
mntb_status mntb_set_board(mntb_parser *parser, int64_t files, int64_t ranks);

/* Refuses a position that shows itself to be Makruk's or ASEAN's while its letters were read as
 * chess's. `letters` are those of its pieces. */
mntb_status mntb_check_letters(mntb_parser *parser, uint32_t letters);

mntb_status mntb_add_piece(mntb_parser *parser, mntb_square square, int colour, int kind);

#endif
