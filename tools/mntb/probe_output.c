#include "probe_output.h"

#include <stdio.h>
#include <string.h>

enum {
    TEXT_WIDTH = 79
};

/* Whether the rule has anything to say of this value. */
static bool is_ruled(const probe_answer *answer, mntb_value value)
{
    return answer->rule != MNTB_NO_RULE && value.outcome != MNTB_DRAW;
}

/* A capture or a pawn's move may settle what was unknown before it. */
static mntb_fit fit_of_move(const probe_answer *answer, mntb_ranked_move ranked)
{
    const mntb_position *position = &answer->reading->position;
    mntb_fit fit = mntb_judge_mate(answer->tablebase, position, ranked.value, answer->rule);
    if (fit != MNTB_FIT_UNKNOWN || answer->rule != MNTB_FIFTY_MOVES)
        return fit;
    mntb_position next = *position;
    mntb_make_move(&next, ranked.move);
    mntb_value reply = {(mntb_outcome)-ranked.value.outcome, ranked.value.plies - 1};
    return mntb_judge_mate(answer->tablebase, &next, reply, answer->rule);
}

/* The winner needs one move that fits, and the loser one that does not. */
static mntb_fit fit_of_position(const probe_answer *answer)
{
    const query_ranking *ranking = answer->ranking;
    mntb_outcome outcome = ranking->value.outcome;
    mntb_fit fit = mntb_judge_mate(answer->tablebase, &answer->reading->position, ranking->value,
                                   answer->rule);
    mntb_fit wanted = outcome == MNTB_WIN ? MNTB_FIT_YES : MNTB_FIT_NO;
    for (size_t i = 0; fit == MNTB_FIT_UNKNOWN && i < ranking->count; i++)
        if (ranking->moves[i].value.outcome == outcome &&
            fit_of_move(answer, ranking->moves[i]) == wanted)
            fit = wanted;
    return fit;
}

static mntb_move_text uci_of(const probe_answer *answer, size_t move)
{
    return mntb_move_to_uci(&answer->reading->position, answer->ranking->moves[move].move);
}

static query_words group_label(const probe_answer *answer, mntb_ranked_move ranked)
{
    static const char *const remarks[] = {
        [MNTB_FIT_NO] = ", too late", [MNTB_FIT_YES] = "", [MNTB_FIT_UNKNOWN] = ", maybe too late"};
    query_words label = {"Draw:"};
    if (ranked.value.outcome != MNTB_DRAW)
        snprintf(label.text, sizeof label.text,
                 "%s in %.48s%s:", ranked.value.outcome == MNTB_WIN ? "Mate" : "Mated",
                 query_distance_words(ranked.value).text, remarks[fit_of_move(answer, ranked)]);
    return label;
}

/* Moves of equal value share a line. */
static void write_moves(mntb_buffer *out, const probe_answer *answer)
{
    const mntb_ranked_move *moves = answer->ranking->moves;
    size_t count = answer->ranking->count, indent = 0, column = 0;
    for (size_t i = 0; i < count; i++) {
        size_t width = strlen(group_label(answer, moves[i]).text);
        indent = width > indent ? width : indent;
    }
    query_words label = {""};
    for (size_t i = 0; i < count; i++) {
        query_words last = label;
        label = group_label(answer, moves[i]);
        mntb_move_text san = mntb_move_san(&answer->reading->position, moves[i].move);
        bool new_group = strcmp(label.text, last.text) != 0;
        if (new_group || column + 1 + strlen(san.text) > TEXT_WIDTH) {
            mntb_buffer_format(out, "\n%-*s", (int)indent, new_group ? label.text : "");
            column = indent;
        }
        mntb_buffer_format(out, " %s", san.text);
        column += 1 + strlen(san.text);
    }
    if (count)
        mntb_buffer_put(out, '\n');
}

static const char *name_of_rule(const probe_answer *answer)
{
    if (answer->rule != MNTB_MAKRUK)
        return "the fifty-move rule";
    bool asean =
        mntb_variant_of(&answer->reading->position)->count_rule.counting == MNTB_COUNT_ASEAN;
    return asean ? "ASEAN's count" : "Makruk's count";
}

static void write_fit(mntb_buffer *out, const probe_answer *answer)
{
    const char *rule = name_of_rule(answer);
    mntb_fit fit = fit_of_position(answer);
    if (fit == MNTB_FIT_YES)
        mntb_buffer_format(out, "The mate fits within %s.\n", rule);
    else if (fit == MNTB_FIT_NO)
        mntb_buffer_format(out, "The mate does not fit within %s, so the game is drawn.\n", rule);
    else
        mntb_buffer_format(out,
                           "Whether a mate fits within %s is unknown:\n"
                           "a capture or a pawn's move may restart the count on the way.\n",
                           rule);
}

void probe_write_text(mntb_buffer *out, const probe_answer *answer)
{
    if (answer->failure)
        return;
    const mntb_position *position = &answer->reading->position;
    mntb_value value = answer->ranking->value;
    const char *variant = mntb_variant_of(position)->name;
    mntb_write_diagram(out, position);
    mntb_buffer_format(out, "\n%dx%d%s%s: ", (int)position->board.files, (int)position->board.ranks,
                       variant ? ", " : "", variant ? variant : "");
    mntb_write_fen(out, position);
    mntb_buffer_format(out, "\n%s\n", query_verdict(position, value).text);
    if (is_ruled(answer, value))
        write_fit(out, answer);
    write_moves(out, answer);
}

const char *probe_tsv_heading(mntb_rule rule)
{
    return rule ? "fen\toutcome\tplies\tbest\tfits\n" : "fen\toutcome\tplies\tbest\n";
}

static void put_cell(mntb_buffer *out, const char *text)
{
    mntb_buffer_put(out, '\t');
    mntb_buffer_append(out, text, strlen(text));
}

/* An empty cell for a negative number. printf would take a fifth of a row's time. */
static void put_number_cell(mntb_buffer *out, int32_t number)
{
    char digits[12] = "", *start = digits + sizeof digits - 1;
    for (; number >= 0; number = number < 10 ? -1 : number / 10)
        *--start = (char)('0' + number % 10);
    put_cell(out, start);
}

/* Nothing that the user wrote is echoed, so no cell can hold a tab or a formula. */
void probe_write_tsv(mntb_buffer *out, const probe_answer *answer)
{
    static const char *const fits[] = {
        [MNTB_FIT_NO] = "no", [MNTB_FIT_YES] = "yes", [MNTB_FIT_UNKNOWN] = "unknown"};
    const query_ranking none = {.value = {MNTB_DRAW, -1}};
    const query_ranking *ranking = answer->failure ? &none : answer->ranking;
    if (answer->reading)
        mntb_write_fen(out, &answer->reading->position);
    put_cell(out, answer->failure ? "error" : query_outcome_name(ranking->value.outcome));
    put_number_cell(out, ranking->value.plies);
    put_cell(out, ranking->count ? uci_of(answer, 0).text : "");
    bool is_judged = answer->reading && is_ruled(answer, ranking->value);
    if (answer->rule)
        put_cell(out, is_judged ? fits[fit_of_position(answer)] : "");
    mntb_buffer_put(out, '\n');
}

static json_t *fit_json(mntb_fit fit)
{
    return fit == MNTB_FIT_UNKNOWN ? json_string("unknown") : json_boolean(fit == MNTB_FIT_YES);
}

/* These add keys to an object, and return 0 unless memory runs out. */

static int add_value(json_t *object, const probe_answer *answer, mntb_value value, mntb_fit fit)
{
    bool draw = value.outcome == MNTB_DRAW;
    return json_object_set_new(object, "outcome", json_string(query_outcome_name(value.outcome))) ||
           json_object_set_new(object, "plies", draw ? json_null() : json_integer(value.plies)) ||
           json_object_set_new(object, "moves",
                               draw ? json_null() : json_integer(query_moves_to_mate(value))) ||
           (answer->rule &&
            json_object_set_new(object, "fits", draw ? json_null() : fit_json(fit)));
}

static int add_ranking(json_t *object, const probe_answer *answer)
{
    const query_ranking *ranking = answer->ranking;
    json_t *list = json_array();
    int failed =
        add_value(object, answer, ranking->value, fit_of_position(answer)) ||
        json_object_set_new(object, "best",
                            ranking->count ? json_string(uci_of(answer, 0).text) : json_null()) ||
        json_object_set(object, "ranked_moves", list);
    for (size_t i = 0; i < ranking->count && !failed; i++) {
        mntb_move move = ranking->moves[i].move;
        json_t *entry = json_pack("{ss ss}", "uci", uci_of(answer, i).text, "san",
                                  mntb_move_san(&answer->reading->position, move).text);
        failed =
            json_array_append_new(list, entry) || add_value(entry, answer, ranking->moves[i].value,
                                                            fit_of_move(answer, ranking->moves[i]));
    }
    json_decref(list);
    return failed;
}

static int add_position(json_t *object, const mntb_reading *reading)
{
    mntb_board board = reading->position.board;
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, &reading->position);
    int failed =
        fen.failed || json_object_update_new(
                          object, json_pack("{ss si si ss* ss*}", "fen", fen.bytes, "files",
                                            (int)board.files, "ranks", (int)board.ranks, "variant",
                                            mntb_variant_of(&reading->position)->name, "warning",
                                            *reading->warning ? reading->warning : NULL));
    mntb_buffer_free(&fen);
    return failed;
}

/* A message may name a file, whose name need not be UTF-8. */
static int add_failure(json_t *object, mntb_error failure)
{
    json_t *message = json_string(failure.message);
    for (char *c = failure.message; !message && *c; c++)
        if ((unsigned char)*c >= 0x80)
            *c = '?';
    return json_object_update_new(
        object, json_pack("{ss sn sn so}", "outcome", "error", "plies", "best", "error",
                          message ? message : json_string(failure.message)));
}

json_t *probe_json(const probe_answer *answer)
{
    json_t *object =
        answer->line ? json_pack("{sI}", "line", (json_int_t)answer->line) : json_object();
    int failed;
    if (!answer->reading)
        failed = json_object_set_new(object, "fen", json_null());
    else
        failed = add_position(object, answer->reading) ||
                 (!answer->failure && add_ranking(object, answer));
    if (failed || (answer->failure && add_failure(object, *answer->failure))) {
        json_decref(object);
        return NULL;
    }
    return object;
}
