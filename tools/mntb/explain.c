/* mntb explain: who controls the king's field, or where one piece reaches. */
#include "explain.h"

#include "base/error.h"
#include "chess/unmodelled.h"
#include "cli/report.h"
#include "commands.h"
#include "notation/unicode.h"

#include <strings.h>

static const cli_usage usage = {
    "mntb explain POSITION [OPTION...]\n       mntb explain --piece PIECE [POSITION] [OPTION...]",
    "Shows which piece controls or blocks each square around the defending king, and so the\n"
    "flights left and check, mate or stalemate. With --piece, shows the squares that one piece\n"
    "attacks, on an empty board or in the position.",
    "mntb explain 'White: Ke1; Rh1; Ng3; Nf5; e2; h3 Black: Kg2; f3' --after '1.exf3 Kxf3 2.O-O'\n"
    "mntb explain --piece Ne4 --board 10x6\n"
    "mntb explain --piece Se4 --fairy S=FfW",
    0, CLI_ANY};

typedef struct request {
    problem_options posing;
    problem posed;
    const char *moves, *piece;
    int colour; /* of the king, or MNTB_NOBODY for the default */
} request;

static mntb_status read_colour(const char *text, void *target, mntb_error *error)
{
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        if (strcasecmp(text, mntb_colour_name(colour)) == 0) {
            *(int *)target = colour;
            return MNTB_OK;
        }
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not white or black", text);
}

/* Black defends, as in problems, unless White has no move or is the one with a bare king. */
static int defender_of(const mntb_position *position)
{
    if (!mntb_has_legal_move(position))
        return position->side_to_move;
    int white_pieces = 0;
    for (int i = 0; i < position->piece_count; i++)
        white_pieces += position->pieces[i].colour == MNTB_WHITE;
    return white_pieces == 1 && position->piece_count > 2 ? MNTB_WHITE : MNTB_BLACK;
}

/* "Ne4" is White's and "ne4" Black's, as in a FEN; a square alone holds a white pawn. */
static mntb_status read_piece(const char *text, const mntb_position *position, mntb_piece *piece,
                              mntb_error *error)
{
    mntb_span name = mntb_span_trim((mntb_span){text, text + strlen(text)});
    mntb_board board = position->board;
    *piece = (mntb_piece){
        .colour = is_lower(span_first(name)) ? MNTB_BLACK : MNTB_WHITE,
        .kind = (uint8_t)mntb_variant_kind(mntb_variant_of(position), span_first(name))};
    if (!piece->kind || !mntb_read_square(name.at + 1, span_length(name) - 1, &piece->square)) {
        *piece = (mntb_piece){.colour = MNTB_WHITE, .kind = MNTB_PAWN};
        if (!mntb_read_square(name.at, span_length(name), &piece->square))
            piece->square.file = -1;
    }
    if (mntb_on_board(board, piece->square) && mntb_variant_of(position)->letters[piece->kind])
        return mntb_check_kind(mntb_variant_of(position), piece->kind, error);
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                     "--piece: '%s' is not a piece and a square of the %dx%d board, as in Ne4; "
                     "--fairy gives a move to another letter",
                     mntb_excerpt_of(name).text, board.files, board.ranks);
}

static int show_reach(request *asked, cli_format format)
{
    mntb_position *position = &asked->posed.position;
    mntb_piece piece;
    mntb_error error;
    if (read_piece(asked->piece, position, &piece, &error) != MNTB_OK)
        return cli_fail(&error);
    if (position->piece_count == 0)
        position->pieces[position->piece_count++] = piece;
    int index = mntb_piece_at(position, piece.square);
    if (index == MNTB_NOBODY || position->pieces[index].kind != piece.kind)
        return cli_bad_input("--piece: the position has no %s on %s",
                             mntb_piece_name(mntb_variant_of(position), piece.kind),
                             mntb_square_name(piece.square).text);
    return explain_reach(position, index, format);
}

static mntb_status set_empty_board(request *asked, mntb_error *error)
{
    const mntb_variant *variant = asked->posing.rules.variant;
    mntb_board board =
        asked->posing.reading.board.files ? asked->posing.reading.board : variant->board;
    asked->posed.position.board = board.files ? board : (mntb_board){8, 8};
    mntb_set_variant(&asked->posed.position, variant);
    return mntb_check_variant_board(variant, asked->posed.position.board, error);
}

static mntb_status set_position(request *asked, const cli_arguments *arguments, mntb_error *error)
{
    mntb_reading reading;
    mntb_status status = query_read_operands(arguments, &asked->posing.reading, &reading, error);
    if (status == MNTB_OK)
        status = problem_pose(&asked->posed, &asked->posing, &reading, error);
    return status == MNTB_OK && asked->moves
               ? mntb_play_moves(&asked->posed.position, asked->moves, strlen(asked->moves), error)
               : status;
}

static int explain(request *asked, const cli_arguments *arguments, cli_format format)
{
    problem *posed = &asked->posed;
    mntb_error error;
    if (arguments->count == 0 && (!asked->piece || asked->moves))
        return cli_bad_input("give a position, or --piece alone (see --help)");
    if (problem_load_rules(&asked->posing, &error) != MNTB_OK ||
        (arguments->count ? set_position(asked, arguments, &error)
                          : set_empty_board(asked, &error)) != MNTB_OK)
        return cli_fail(&error);
    if (asked->piece)
        return show_reach(asked, format);
    int colour = asked->colour == MNTB_NOBODY ? defender_of(&posed->position) : asked->colour;
    return explain_field(posed, colour, format);
}

int run_explain(int argc, char **argv)
{
    request asked = {.colour = MNTB_NOBODY};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {
        {"after", "MOVES", "play these moves first, in SAN or UCI", cli_read_text, &asked.moves},
        {"king", "COLOUR", "the defender (default: black, unless White is bare or has no move)",
         read_colour, &asked.colour},
        {"piece", "PIECE", "show this piece's reach, as in Ne4", cli_read_text, &asked.piece},
        PROBLEM_OPTIONS(&asked.posing),
        cli_format_option(&format),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    int code = explain(&asked, &arguments, format.chosen);
    cli_free_rules(&asked.posing.rules);
    return code;
}
