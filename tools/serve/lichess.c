/* The routes of Lichess's tablebase server.
 *
 * These replies are written straight to the buffer, for speed: one has some 300 fields, and none
 * needs escaping, because none holds a user's text. */
#include "routes.h"

#include "lichess_facts.h"
#include "notation/text.h"
#include "rules.h"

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

static distance distance_of(int plies)
{
    if (plies == NO_DISTANCE)
        return (distance){"null"};
    distance result = {"-"};
    int length = plies < 0;
    for (int rest = plies; rest || !length; rest /= 10)
        length++;
    for (int rest = abs(plies); length > (plies < 0); rest /= 10)
        result.text[--length] = (char)('0' + rest % 10);
    return result;
}

/* The fields that a position and a move share. */
static void write_facts(mntb_buffer *out, facts known)
{
    distance dtz = distance_of(known.dtz);
    put_field(out, "\"checkmate\":", truth(known.checkmate));
    put_field(out, ",\"stalemate\":", truth(known.stalemate));
    mntb_put_text(out, ",\"variant_win\":false,\"variant_loss\":false");
    put_field(out, ",\"insufficient_material\":", truth(known.insufficient_material));
    put_field(out, ",\"dtz\":", dtz.text);
    put_field(out, ",\"precise_dtz\":", dtz.text);
    put_field(out, ",\"dtm\":", distance_of(known.dtm).text);
    mntb_put_text(out, ",\"dtw\":null,\"dtc\":null");
    put_field(out, ",\"category\":\"", category_name(known.category));
    mntb_put_text(out, "\"");
}

static void write_move(mntb_buffer *out, const mntb_position *position, const listed_move *listed)
{
    put_field(out, "{\"uci\":\"", mntb_move_to_uci(position, listed->move).text);
    put_field(out, "\",\"san\":\"", mntb_move_san(position, listed->move).text);
    put_field(out, "\",\"zeroing\":", truth(listed->zeroing));
    put_field(out, ",\"conversion\":", truth(listed->conversion));
    mntb_put_text(out, ",");
    write_facts(out, listed->after);
    mntb_put_text(out, "}");
}

/* The position that a request is about. */
typedef struct query {
    mntb_reading reading;
    mntb_value value;
    bool known;
} query;

/* An ending without a table is no failure here, unless it is KRvK. */
static mntb_status probe_fen(exchange *request, query *asked)
{
    parameter fen;
    mntb_read_options options = rules_for_reading(request);
    mntb_status status = exchange_require(request, "fen", &fen);
    if (status != MNTB_OK || (status = mntb_read_position(fen.text, fen.length, &options,
                                                          &asked->reading, &request->error)))
        return status;
    status = exchange_probe(request, &asked->reading.position, &asked->value);
    asked->known = status == MNTB_OK;
    if (status == MNTB_MISSING_TABLE) {
        mntb_ending stored = mntb_stored_ending(&request->ending, NULL);
        return mntb_is_krk(&stored) ? status : MNTB_OK;
    }
    return status == MNTB_UNSUPPORTED_MATERIAL || status == MNTB_OVER_LIMIT ? MNTB_OK : status;
}

static facts facts_of_query(const exchange *request, const query *asked)
{
    const mntb_position *position = &asked->reading.position;
    return facts_of(request->tablebase, position, asked->known ? &asked->value : NULL,
                    count_has_expired(position, 1));
}

/* The caller frees the moves. */
static mntb_status list_moves(exchange *request, const mntb_position *position, listed_move **moves,
                              size_t *count)
{
    mntb_ranked_move *ranked;
    mntb_status status = exchange_rank_moves(request, position, &ranked, count);
    if (status == MNTB_OK && !(*moves = calloc(*count + 1, sizeof **moves)))
        status = mntb_no_memory(&request->error, "the moves");
    for (size_t i = 0; status == MNTB_OK && i < *count; i++)
        (*moves)[i] = describe_move(request->tablebase, position, ranked[i], i);
    if (status == MNTB_OK)
        sort_moves(*moves, *count);
    free(ranked);
    return status;
}

mntb_status lichess_position(exchange *request)
{
    query asked;
    listed_move *moves = NULL;
    size_t count = 0;
    const mntb_position *position = &asked.reading.position;
    mntb_status status = probe_fen(request, &asked);
    if (status != MNTB_OK ||
        (asked.known && (status = list_moves(request, position, &moves, &count))))
        return status;
    facts known = facts_of_query(request, &asked);
    if (count) /* one ply on, more may be known of the clock */
        known.category = (category)-moves->after.category;

    mntb_buffer *out = &request->body;
    mntb_buffer_reserve(out, (count + 1) * USUAL_MOVE_BYTES);
    mntb_put_text(out, "{");
    write_facts(out, known);
    mntb_put_text(out, ",\"moves\":[");
    for (size_t i = 0; i < count; i++) {
        if (i)
            mntb_put_text(out, ",");
        write_move(out, position, &moves[i]);
    }
    mntb_put_text(out, "]}");
    free(moves);
    return MNTB_OK;
}

/* ---- The main line ---- */

static const char *winner_of(const mntb_position *position, category value)
{
    if (value != CATEGORY_WIN && value != CATEGORY_LOSS)
        return "null";
    return (position->side_to_move == MNTB_WHITE) == (value == CATEGORY_WIN) ? "\"w\"" : "\"b\"";
}

static void write_distances(mntb_buffer *out, facts known)
{
    distance dtz = distance_of(known.dtz);
    mntb_buffer_format(out, "\"dtz\":%s,\"precise_dtz\":%s,\"dtm\":%s", dtz.text, dtz.text,
                       distance_of(known.dtm).text);
}

static void write_mainline(exchange *request, query *asked, const mntb_move *moves, size_t count)
{
    mntb_buffer *out = &request->body;
    mntb_position *position = &asked->reading.position;
    facts known = facts_of_query(request, asked);
    mntb_put_text(out, "{");
    write_distances(out, known);
    mntb_buffer_format(out, ",\"category\":\"%s\",\"winner\":%s,\"mainline\":[",
                       category_name(known.category), winner_of(position, known.category));
    for (size_t i = 0; i < count; i++) {
        mntb_buffer_format(out, "%s{\"uci\":\"%s\",\"san\":\"%s\",", i ? "," : "",
                           mntb_move_to_uci(position, moves[i]).text,
                           mntb_move_san(position, moves[i]).text);
        mntb_make_move(position, moves[i]);
        asked->value = (mntb_value){(mntb_outcome)-asked->value.outcome, asked->value.plies - 1};
        write_distances(out, facts_of_query(request, asked));
        mntb_put_text(out, "}");
    }
    mntb_put_text(out, "]}");
}

mntb_status lichess_mainline(exchange *request)
{
    query asked;
    mntb_move *moves = NULL;
    size_t count = 0;
    mntb_status status = probe_fen(request, &asked);
    if (status == MNTB_OK && asked.known)
        status = exchange_best_line(request, &asked.reading.position, asked.value, SIZE_MAX, &moves,
                                    &count);
    if (status == MNTB_OK)
        write_mainline(request, &asked, moves, count);
    free(moves);
    return status;
}
