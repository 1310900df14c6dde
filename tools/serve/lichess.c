/* The routes of Lichess's tablebase server. */
#include "chess/counting.h"
#include "encoder.h"
#include "lichess_facts.h"
#include "routes.h"
#include "rules.h"
#include "tables.h"

#include <string.h>

enum {
    USUAL_MOVE_BYTES = 272
};

/* Reads the parameter `fen`, and opens its tables. */
static mntb_status read_fen(exchange *request, mntb_reading *reading, facts *known)
{
    parameter fen;
    mntb_read_options options = rules_for_reading(request);
    mntb_status status = exchange_require(request, "fen", &fen);
    if (status == MNTB_OK)
        status = mntb_read_position(fen.text, fen.length, &options, reading, &request->error);
    if (status == MNTB_OK)
        status = tables_open_for_moves(request, &reading->position);
    return status ? status : describe_position(request, &reading->position, known);
}

static encoder start_reply(exchange *request)
{
    encoder to = {.out = &request->body, .is_cbor = !strcmp(request->type, CBOR_TYPE)};
    encode_begin(&to, NULL, '{');
    return to;
}

static void start_move(encoder *to, const mntb_position *position, mntb_move move)
{
    encode_begin(to, NULL, '{');
    encode_text(to, "uci", mntb_move_to_uci(position, move).text);
    encode_text(to, "san", mntb_move_san(position, move).text);
}

/* Our DTZ is never rounded, so it is always the precise one too. */
static void encode_distances(encoder *to, facts known)
{
    encode_number(to, "dtz", known.dtz);
    encode_number(to, "precise_dtz", known.dtz);
    encode_number(to, "dtm", known.dtm);
}

static void encode_facts(encoder *to, facts known)
{
    encode_flag(to, "checkmate", known.checkmate);
    encode_flag(to, "stalemate", known.stalemate);
    encode_flag(to, "variant_win", false);
    encode_flag(to, "variant_loss", false);
    encode_flag(to, "insufficient_material", known.insufficient_material);
    encode_distances(to, known);
    encode_number(to, "dtw", NO_NUMBER);
    encode_number(to, "dtc", NO_NUMBER);
    encode_text(to, "category", category_name(known.category));
}

static void encode_position(exchange *request, const mntb_position *position, facts known,
                            const mntb_buffer *list)
{
    const listed_move *moves = (const void *)list->bytes;
    size_t count = list->size / sizeof *moves;
    if (count)
        known.category = opposite_category(moves->after.category);
    mntb_buffer_reserve(&request->body, (count + 1) * USUAL_MOVE_BYTES);
    encoder to = start_reply(request);
    encode_facts(&to, known);
    encode_begin(&to, "moves", '[');
    for (size_t i = 0; i < count; i++) {
        start_move(&to, position, moves[i].move);
        encode_flag(&to, "zeroing", moves[i].zeroing);
        encode_flag(&to, "conversion", moves[i].conversion);
        encode_facts(&to, moves[i].after);
        encode_end(&to, '}');
    }
    encode_end(&to, ']');
    encode_end(&to, '}');
}

mntb_status lichess_position(exchange *request)
{
    mntb_reading reading;
    facts known;
    mntb_buffer list = {0};
    mntb_status status = read_fen(request, &reading, &known);
    if (status == MNTB_OK && !(status = lichess_list_moves(request, &reading.position, &list)))
        encode_position(request, &reading.position, known, &list);
    mntb_buffer_free(&list);
    return status;
}

/* ---- The main line ---- */

/* Plays until mate, or until the count runs out. `known` follows the position. */
static mntb_status encode_line(exchange *request, encoder *to, mntb_position *position,
                               facts *known)
{
    mntb_buffer list = {0};
    mntb_status status = MNTB_OK;
    for (int plies = 0;
         known->category != CATEGORY_DRAW && !known->checkmate && mntb_plies_left(position) > 0;
         plies++) {
        if (known->category == CATEGORY_UNKNOWN)
            status = tables_fail(request);
        else if (plies == MAX_LINE_PLIES)
            status = exchange_line_too_long(request);
        if (status != MNTB_OK || (status = lichess_list_moves(request, position, &list)))
            break;
        const listed_move *chosen = mainline_move(&list);
        *known = chosen->after;
        start_move(to, position, chosen->move);
        encode_distances(to, *known);
        encode_end(to, '}');
        mntb_make_move(position, chosen->move);
    }
    mntb_buffer_free(&list);
    return status;
}

mntb_status lichess_mainline(exchange *request)
{
    mntb_reading reading;
    mntb_position *position = &reading.position;
    facts known;
    mntb_status status = read_fen(request, &reading, &known);
    if (status != MNTB_OK)
        return status;
    if (known.dtz == NO_NUMBER && !tables_cover(request, position)) {
        tables_fail(request);
        return MNTB_MISSING_TABLE; /* whatever the reason, as Lichess has it */
    }
    encoder to = start_reply(request);
    encode_distances(&to, known);
    encode_text(&to, "category", category_name(known.category));
    encode_begin(&to, "mainline", '[');
    status = encode_line(request, &to, position, &known);
    encode_end(&to, ']');
    const char *last_mover = position->side_to_move == MNTB_WHITE ? "b" : "w";
    encode_text(&to, "winner", known.checkmate ? last_mover : NULL);
    encode_end(&to, '}');
    return status;
}
