/* The routes of Lichess's tablebase server.
 *
 * These replies are written straight to the buffer, for speed: one has some 300 fields, and none
 * needs escaping, because none holds a user's text. */
#include "routes.h"

#include "notation/text.h"

#include <string.h>

enum {
    USUAL_MOVE_BYTES = 272
};

/* `before` is the punctuation and the key. */
static inline void put_field(mntb_buffer *out, const char *before, const char *value)
{
    mntb_put_text(out, before);
    mntb_put_text(out, value);
}

typedef struct distance {
    char text[16];
} distance;

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static bool is_checkmate(mntb_value value)
{
    return value.outcome == MNTB_LOSS && value.plies == 0;
}

/* No move of the winner's resets the clock, so the distance to zeroing is that to mate. */
static int dtz_of(mntb_value value)
{
    return is_checkmate(value) ? -1 : value.outcome * value.plies;
}

static distance distance_of(int plies)
{
    distance result = {"-"};
    int length = plies < 0;
    for (int rest = plies; rest || !length; rest /= 10)
        length++;
    for (int rest = abs(plies); length > (plies < 0); rest /= 10)
        result.text[--length] = (char)('0' + rest % 10);
    return result;
}

static const char *category_of(const mntb_position *position, mntb_value value)
{
    if (value.outcome == MNTB_DRAW)
        return "draw";
    bool fits = mntb_mate_fits(position, value, MNTB_FIFTY_MOVES);
    if (value.outcome == MNTB_WIN)
        return fits ? "win" : "cursed-win";
    return fits ? "loss" : "blessed-loss";
}

/* The fields that a position and a move share. `value` is NULL for unknown material. */
static void write_facts(mntb_buffer *out, const mntb_position *position, const mntb_value *value)
{
    bool stuck = (!value || value->plies <= 0) && !mntb_has_legal_move(position);
    bool mated = stuck && mntb_in_check(position, position->side_to_move);
    distance dtz = value ? distance_of(dtz_of(*value)) : (distance){"null"};
    put_field(out, "\"checkmate\":", truth(mated));
    put_field(out, ",\"stalemate\":", truth(stuck && !mated));
    mntb_put_text(out, ",\"variant_win\":false,\"variant_loss\":false");
    put_field(out, ",\"insufficient_material\":", truth(position->piece_count == 2));
    put_field(out, ",\"dtz\":", dtz.text);
    put_field(out, ",\"precise_dtz\":", dtz.text);
    put_field(out, ",\"dtm\":", mated ? "null" : dtz.text);
    mntb_put_text(out, ",\"dtw\":null,\"dtc\":null");
    put_field(out, ",\"category\":\"", value ? category_of(position, *value) : "unknown");
    mntb_put_text(out, "\"");
}

static mntb_value for_opponent(mntb_value value)
{
    if (value.outcome == MNTB_DRAW)
        return value;
    return (mntb_value){value.outcome == MNTB_WIN ? MNTB_LOSS : MNTB_WIN, value.plies - 1};
}

static void write_move(mntb_buffer *out, const mntb_position *position, mntb_ranked_move ranked)
{
    mntb_position next = *position;
    mntb_make_move(&next, ranked.move);
    mntb_value value = for_opponent(ranked.value);
    const char *capture = truth(next.piece_count < position->piece_count);
    put_field(out, "{\"uci\":\"", mntb_move_uci(ranked.move).text);
    put_field(out, "\",\"san\":\"", mntb_move_san(position, ranked.move).text);
    put_field(out, "\",\"zeroing\":", capture);
    put_field(out, ",\"conversion\":", capture);
    mntb_put_text(out, ",");
    write_facts(out, &next, &value);
    mntb_put_text(out, "}");
}

/* Other material is no failure here: it leaves `known` false. */
static mntb_status probe_fen(exchange *request, mntb_reading *reading, mntb_value *value,
                             bool *known)
{
    parameter fen;
    mntb_status status = exchange_require(request, "fen", &fen);
    if (status == MNTB_OK)
        status = mntb_read_position(fen.text, fen.length, NULL, reading, &request->error);
    if (status != MNTB_OK)
        return status;
    status = exchange_probe(request, &reading->position, value);
    *known = status == MNTB_OK;
    return status == MNTB_UNSUPPORTED_MATERIAL ? MNTB_OK : status;
}

mntb_status lichess_standard(exchange *request)
{
    mntb_reading reading;
    mntb_value value;
    bool known;
    mntb_status status = probe_fen(request, &reading, &value, &known);
    if (status != MNTB_OK)
        return status;
    mntb_ranked_move *moves = NULL;
    size_t count = 0;
    if (known)
        status = exchange_rank_moves(request, &reading.position, &moves, &count);

    mntb_buffer *out = &request->body;
    mntb_buffer_reserve(out, (count + 1) * USUAL_MOVE_BYTES);
    mntb_put_text(out, "{");
    write_facts(out, &reading.position, known ? &value : NULL);
    mntb_put_text(out, ",\"moves\":[");
    for (size_t i = 0; status == MNTB_OK && i < count; i++) {
        if (i)
            mntb_put_text(out, ",");
        write_move(out, &reading.position, moves[i]);
    }
    mntb_put_text(out, "]}");
    free(moves);
    return status;
}

static const char *winner_of(const mntb_position *position, mntb_value value)
{
    if (!mntb_mate_fits(position, value, MNTB_FIFTY_MOVES))
        return "null";
    return (position->side_to_move == MNTB_WHITE) == (value.outcome == MNTB_WIN) ? "\"w\""
                                                                                 : "\"b\"";
}

static void write_mainline(mntb_buffer *out, mntb_position position, mntb_value value,
                           const mntb_move *moves, size_t count)
{
    mntb_buffer_format(out, "{\"dtz\":%d,\"precise_dtz\":%d,\"winner\":%s,\"mainline\":[",
                       dtz_of(value), dtz_of(value), winner_of(&position, value));
    for (size_t i = 0; i < count; i++) {
        value = for_opponent(value);
        mntb_buffer_format(out, "%s{\"uci\":\"%s\",\"san\":\"%s\",\"dtz\":%d,\"precise_dtz\":%d}",
                           i ? "," : "", mntb_move_uci(moves[i]).text,
                           mntb_move_san(&position, moves[i]).text, dtz_of(value), dtz_of(value));
        mntb_make_move(&position, moves[i]);
    }
    mntb_put_text(out, "]}");
}

mntb_status lichess_mainline(exchange *request)
{
    mntb_reading reading;
    mntb_value value;
    bool known;
    mntb_status status = probe_fen(request, &reading, &value, &known);
    if (status != MNTB_OK)
        return status;
    if (!known) {
        mntb_put_text(&request->body,
                      "{\"dtz\":null,\"precise_dtz\":null,\"winner\":null,\"mainline\":[]}");
        return MNTB_OK;
    }
    mntb_move *moves;
    size_t count;
    status = exchange_best_line(request, &reading.position, value, &moves, &count);
    if (status == MNTB_OK)
        write_mainline(&request->body, reading.position, value, moves, count);
    free(moves);
    return status;
}
