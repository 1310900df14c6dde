/* Moves in UCI's form and in SAN, and games as PGN. */
#include "notation/unicode.h"

#include <stdio.h>

enum {
    PGN_WIDTH = 79,
    FILE_XA = 624
};

mntb_move_text mntb_move_to_uci(const mntb_position *position, mntb_move move)
{
    mntb_move_text uci = {0};
    char *end = stpcpy(uci.text, mntb_square_name(move.from).text);
    end = stpcpy(end, mntb_square_name(move.to).text);
    if (move.promotion)
        *end = mntb_fen_letter(mntb_variant_of(position), MNTB_BLACK, move.promotion);
    return uci;
}

/* As much of the origin as tells the move from those of like pieces. Past 26 files a lone file
 * would run into the target's ("Rab1"), so there the rank is preferred. */
static char *put_origin(char *out, const mntb_position *position, mntb_move move, int kind)
{
    bool rival = false, same_file = false, same_rank = false;
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece other = position->pieces[i];
        if (other.kind != kind || kind == MNTB_KING || mntb_same_square(other.square, move.from) ||
            !mntb_is_legal_move(position, (mntb_move){.from = other.square, .to = move.to}))
            continue;
        rival = true;
        same_file |= other.square.file == move.from.file;
        same_rank |= other.square.rank == move.from.rank;
    }
    if (!rival)
        return out;
    if (!same_file && position->board.files <= 26)
        return stpcpy(out, mntb_file_name(move.from.file).text);
    mntb_name square = mntb_square_name(move.from);
    return stpcpy(out, square.text + (same_rank ? 0 : strcspn(square.text, "123456789")));
}

static char *put_plain_move(char *out, const mntb_position *position, mntb_move move,
                            char capture_sign)
{
    const char *letters = mntb_variant_of(position)->letters;
    int kind = position->pieces[mntb_piece_at(position, move.from)].kind;
    bool capture = mntb_captured_by(position, move) != MNTB_NOBODY;
    if (kind != MNTB_PAWN) {
        *out++ = letters[kind];
        out = put_origin(out, position, move, kind);
    } else if (capture) {
        out = stpcpy(out, mntb_file_name(move.from.file).text);
    }
    if (capture)
        *out++ = capture_sign;
    out = stpcpy(out, mntb_square_name(move.to).text);
    if (move.promotion) {
        *out++ = '=';
        *out++ = letters[move.promotion];
    }
    return out;
}

/* "Rxa1" may also be a move to xa1. */
static bool is_misread(const mntb_position *position, mntb_move move, const char *san)
{
    mntb_move read;
    return mntb_read_move(position, san, strlen(san), &read, NULL) != MNTB_OK ||
           !mntb_same_move(read, move);
}

mntb_move_text mntb_move_san(const mntb_position *position, mntb_move move)
{
    mntb_move_text san = {0};
    char *end = mntb_is_castling(position, move)
                    ? stpcpy(san.text, move.to.file > move.from.file ? "O-O" : "O-O-O")
                    : put_plain_move(san.text, position, move, 'x');
    if (position->board.files > FILE_XA && is_misread(position, move, san.text))
        end = put_plain_move(san.text, position, move, ':');
    mntb_position next = *position;
    mntb_make_move(&next, move);
    if (mntb_in_check(&next, next.side_to_move))
        *end = mntb_has_legal_move(&next) ? '+' : '#';
    return san;
}

typedef struct paragraph {
    mntb_buffer *out;
    size_t column;
} paragraph;

static void put_word(paragraph *text, const char *word)
{
    size_t length = strlen(word);
    if (text->column) {
        bool full = text->column + 1 + length > PGN_WIDTH;
        mntb_put_text(text->out, full ? "\n" : " ");
        text->column = full ? 0 : text->column + 1;
    }
    mntb_put_text(text->out, word);
    text->column += length;
}

static void put_moves(paragraph *text, mntb_position position, const mntb_move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char word[64];
        bool white = position.side_to_move == MNTB_WHITE;
        mntb_move_text san = mntb_move_san(&position, moves[i]);
        snprintf(word, sizeof word, "%d%s %s",
                 position.move_number > 0 ? (int)position.move_number : 1, white ? "." : "...",
                 san.text);
        put_word(text, white || i == 0 ? word : san.text);
        mntb_make_move(&position, moves[i]);
    }
}

/* Nothing in the text can end the tag or the comment that holds it. */
static void put_escaped(mntb_buffer *out, const char *text, bool in_tag)
{
    for (mntb_span rest = {text, text + strlen(text)}; !span_is_empty(rest);) {
        uint32_t code = mntb_take_utf8(&rest);
        if (code < ' ' || (code >= 0x7f && code < 0xa0))
            code = ' ';
        else if (!in_tag && (code == '{' || code == '}'))
            code = code == '{' ? '(' : ')';
        else if (in_tag && (code == '"' || code == '\\'))
            mntb_put_text(out, "\\");
        char bytes[5] = {0};
        mntb_encode_utf8(code, bytes);
        mntb_put_text(out, bytes);
    }
}

static const char *result_of(const mntb_game *game)
{
    if (game->outcome == MNTB_DRAW)
        return "1/2-1/2";
    return (game->outcome == MNTB_WIN) == (game->start->side_to_move == MNTB_WHITE) ? "1-0" : "0-1";
}

static void put_tags(mntb_buffer *out, const mntb_game *game)
{
    mntb_position start = *game->start;
    const mntb_variant *variant = mntb_variant_of(&start);
    if (start.count_limit &&
        variant->count_rule.counting == MNTB_COUNT_NONE) /* chess has no field */
        start.count_limit = start.halfmove_clock = 0;
    mntb_put_text(out, "[Event \"");
    put_escaped(out, game->event ? game->event : "?", true);
    mntb_buffer_format(out,
                       "\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]\n[White \"?\"]\n"
                       "[Black \"?\"]\n[Result \"%s\"]\n",
                       result_of(game));
    if (variant->name && strcmp(variant->name, "chess") != 0) {
        mntb_put_text(out, "[Variant \"");
        put_escaped(out, variant->name, true);
        mntb_put_text(out, "\"]\n");
    }
    if (!mntb_same_board(start.board, (mntb_board){8, 8}))
        mntb_buffer_format(out, "[BoardSize \"%dx%d\"]\n", (int)start.board.files,
                           (int)start.board.ranks);
    mntb_put_text(out, "[SetUp \"1\"]\n[FEN \"");
    mntb_write_fen(out, &start);
    mntb_buffer_format(out, "\"]\n[PlyCount \"%zu\"]\n\n", game->count);
}

void mntb_write_pgn(mntb_buffer *out, const mntb_game *game)
{
    put_tags(out, game);
    if (game->comment) {
        mntb_put_text(out, "{");
        put_escaped(out, game->comment, false);
        mntb_put_text(out, "}\n");
    }
    paragraph text = {out, 0};
    put_moves(&text, *game->start, game->moves, game->count);
    put_word(&text, result_of(game));
    mntb_put_text(out, "\n");
}
