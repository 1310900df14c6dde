#include "notation/parser.h"

#include "chess/builtin.h"

#include <stdarg.h>
#include <stdio.h>

void mntb_warn(mntb_parser *parser, const char *format, ...)
{
    char *warning = parser->reading->warning;
    size_t size = sizeof parser->reading->warning, used = strlen(warning);
    char addition[sizeof parser->reading->warning];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(addition, sizeof addition, format, arguments);
    va_end(arguments);
    if (used + strlen(addition) + sizeof "; " <= size)
        stpcpy(stpcpy(warning + used, used ? "; " : ""), addition);
}

void mntb_use_variant(mntb_parser *parser, const mntb_variant *variant)
{
    parser->variant = variant ? variant : &mntb_orthodox;
    parser->alphabet = mntb_alphabet_of(parser->variant);
    if (parser->variant != &mntb_orthodox)
        mntb_set_variant(&parser->reading->position, parser->variant);
}

static mntb_status find_variant(const mntb_parser *parser, const char *name,
                                const mntb_variant **variant, mntb_error *error)
{
    const mntb_read_options *options = &parser->options;
    return options->find_variant ? options->find_variant(options->finder, name, variant, error)
                                 : mntb_find_variant(name, variant, error);
}

/* The caller's variant stands if the name is its own, or is unknown. Plain chess keeps the rules
 * for any board. */
mntb_status mntb_use_variant_named(mntb_parser *parser, mntb_span name)
{
    const mntb_variant *named, *chosen = parser->variant;
    mntb_error cause;
    mntb_status status = find_variant(parser, mntb_excerpt_of(name).text, &named, &cause);
    if (status == MNTB_INVALID_ARGUMENT && chosen != &mntb_orthodox)
        return MNTB_OK;
    if (status != MNTB_OK)
        return MNTB_FAIL(parser->error, status, "%s", cause.message);
    if (!strcmp(named->name, chosen->name ? chosen->name : "chess"))
        return MNTB_OK;
    if (chosen != &mntb_orthodox)
        return MNTB_FAIL(parser->error, MNTB_INVALID_ARGUMENT,
                         "the text's variant is %.64s, but %.64s was asked for", named->name,
                         chosen->name ? chosen->name : "chess with fairy pieces");
    mntb_use_variant(parser, named);
    return MNTB_OK;
}

void mntb_use_german_if_so(mntb_parser *parser, uint32_t letters)
{
    if (!mntb_letters_are_german(parser->variant, letters))
        return;
    parser->alphabet = mntb_german_alphabet();
    mntb_warn(parser, "taking the pieces' letters as German: KDTLSB for KQRBNP");
}

/* The limit in plies that ASEAN chess sets for these pieces against a bare king, or 0. */
static int32_t asean_limit(const mntb_position *position, uint32_t letters)
{
    int white = 0;
    for (int i = 0; i < position->piece_count; i++)
        white += position->pieces[i].colour == MNTB_WHITE;
    if (white != 1 && white != position->piece_count - 1)
        return 0;
    return letters & mntb_letter_bit('R')   ? 32
           : letters & mntb_letter_bit('B') ? 88
           : letters & mntb_letter_bit('N') ? 128
                                            : 0;
}

mntb_status mntb_check_letters(mntb_parser *parser, uint32_t letters)
{
    const mntb_position *position = &parser->reading->position;
    const mntb_variant *variant = parser->variant;
    bool makruk_rule = parser->options.rule == MNTB_MAKRUK;
    if ((letters & mntb_letter_bit('S')) && !mntb_variant_kind(variant, 'S') &&
        (position->count_limit || makruk_rule))
        return MNTB_BAD_TEXT(parser, "under Makruk's count S is a khon: add --variant makruk, or "
                                     "write N for a knight");
    if (variant == &mntb_orthodox && !makruk_rule && position->count_limit &&
        (letters & (mntb_letter_bit('B') | mntb_letter_bit('Q'))) &&
        mntb_same_board(position->board, (mntb_board){8, 8}) &&
        position->count_limit == asean_limit(position, letters))
        return MNTB_BAD_TEXT(parser, "the FEN has the count of ASEAN chess, where B and Q move "
                                     "otherwise: add --variant asean, or --rule makruk to keep "
                                     "the pieces of chess");
    return MNTB_OK;
}

mntb_board mntb_default_board(const mntb_parser *parser)
{
    if (parser->options.board.files)
        return parser->options.board;
    return parser->variant->board.files ? parser->variant->board : (mntb_board){8, 8};
}

mntb_status mntb_set_board(mntb_parser *parser, int64_t files, int64_t ranks)
{
    mntb_status status = mntb_check_board(files, ranks, parser->error);
    if (status != MNTB_OK)
        return status;
    mntb_board board = {(int32_t)files, (int32_t)ranks};
    parser->reading->position.board = board;
    return mntb_check_variant_board(parser->variant, board, parser->error);
}

mntb_status mntb_add_piece(mntb_parser *parser, mntb_square square, int colour, int kind)
{
    mntb_position *position = &parser->reading->position;
    if (position->piece_count == MNTB_MAX_PIECES)
        return MNTB_FAIL(parser->error, MNTB_OVER_LIMIT, "the position has more than %d pieces",
                         MNTB_MAX_PIECES);
    position->pieces[position->piece_count++] =
        (mntb_piece){square, (uint8_t)colour, (uint8_t)kind};
    return MNTB_OK;
}
