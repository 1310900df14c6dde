#include "probe_output.h"

#include "chess/counting.h"
#include "query_words.h"

#include <stdio.h>
#include <string.h>

enum {
    TEXT_WIDTH = 79
};

static bool names_a_rule(const cli_rules *rules)
{
    return rules->rule != MNTB_OWN_RULE && rules->rule != MNTB_NO_RULE;
}

/* ---- Text ---- */

static query_words group_label(const mntb_position *position, const mntb_assessment *move)
{
    if (move->value.outcome == MNTB_DRAW)
        return move->known & MNTB_KNOWN_OUTCOME ? (query_words){"Draw:"}
                                                : (query_words){"Unknown:"};
    char dtz[24] = "";
    if (move->known & MNTB_KNOWN_DTZ && !query_mates_in_time(position, move))
        snprintf(dtz, sizeof dtz, ", DTZ %d", (int)move->dtz);
    bool is_late =
        move->result == MNTB_RESULT_CURSED_WIN || move->result == MNTB_RESULT_BLESSED_LOSS;
    query_words label;
    snprintf(label.text, sizeof label.text,
             "%s%s%.48s%s%s:", move->value.outcome == MNTB_WIN ? "Mate" : "Mated",
             query_has_plies(move)   ? " in "
             : query_has_bound(move) ? " in at most "
                                     : "",
             query_has_plies(move) || query_has_bound(move) ? query_distance_words(move->value).text
                                                            : "",
             dtz,
             move->result == MNTB_RESULT_UNKNOWN ? ", maybe too late"
             : is_late                           ? ", too late"
                                                 : "");
    return label;
}

static bool repeats_values(const mntb_assessed_move *moves, size_t i)
{
    return i > 0 &&
           !memcmp(&moves[i].assessment, &moves[i - 1].assessment, sizeof moves->assessment);
}

/* Moves of equal value share a line. */
static void write_moves(mntb_buffer *out, const mntb_position *position,
                        const move_ranking *ranking)
{
    const mntb_assessed_move *moves = ranking->moves;
    size_t indent = 0, column = 0;
    for (size_t i = 0; i < ranking->count; i++) {
        size_t width =
            repeats_values(moves, i) ? 0 : strlen(group_label(position, &moves[i].assessment).text);
        indent = width > indent ? width : indent;
    }
    query_words label = {""};
    for (size_t i = 0; i < ranking->count; i++) {
        query_words last = label;
        if (!repeats_values(moves, i))
            label = group_label(position, &moves[i].assessment);
        mntb_move_text san = mntb_move_san(position, moves[i].move);
        bool new_group = strcmp(label.text, last.text) != 0;
        if (new_group || column + 1 + strlen(san.text) > TEXT_WIDTH) {
            mntb_buffer_format(out, "\n%-*s", (int)indent, new_group ? label.text : "");
            column = indent;
        }
        bool is_only = judge_move(moves, ranking->count, i).mark == MARK_ONLY;
        mntb_buffer_format(out, " %s%s", san.text, is_only ? "!" : "");
        column += 1 + strlen(san.text) + is_only;
    }
    if (ranking->count)
        mntb_buffer_put(out, '\n');
}

void probe_write_text(mntb_buffer *out, const probe_report *report)
{
    const mntb_position *position = &report->reading->position;
    const mntb_assessment *assessment = &report->answer->assessment;
    const char *variant = mntb_variant_of(position)->name;
    mntb_write_diagram(out, position);
    mntb_buffer_format(out, "\n%dx%d%s%s: ", (int)position->board.files, (int)position->board.ranks,
                       variant ? ", " : "", variant ? variant : "");
    mntb_write_fen(out, position);
    mntb_buffer_format(out, "\n%s\n", query_verdict(position, assessment).text);
    if (assessment->value.outcome != MNTB_DRAW &&
        (names_a_rule(report->rules) || !query_surely_in_time(position, assessment)))
        mntb_buffer_format(out, "%s\n", query_ruling(position, assessment).text);
    write_moves(out, position, &report->answer->ranking);
}

/* ---- Rows ---- */

const char *probe_columns(const cli_rules *rules)
{
    return names_a_rule(rules)
               ? "fen outcome plies best fits result dtz plies_at_most rule " CLI_VARIANT_COLUMNS
               : "fen outcome plies best result dtz plies_at_most rule " CLI_VARIANT_COLUMNS;
}

/* What a position and each of its moves have alike. */
static void put_values(cli_rows *rows, const mntb_assessment *assessment, const cli_rules *rules)
{
    mntb_result result = assessment->result;
    query_put_assessment(rows, assessment);
    if (rows->format == FORMAT_JSON)
        cli_put_optional(rows, "moves", query_has_plies(assessment),
                         query_moves_to_mate(assessment->value));
    if (!names_a_rule(rules))
        return;
    if (result == MNTB_RESULT_DRAW || result == MNTB_RESULT_UNKNOWN)
        cli_put_text(rows, "fits", result == MNTB_RESULT_DRAW ? NULL : "unknown");
    else
        cli_put_flag(rows, "fits", result == MNTB_RESULT_WIN || result == MNTB_RESULT_LOSS);
}

static void put_answer(cli_rows *rows, const probe_report *report)
{
    const mntb_position *position = &report->reading->position;
    const move_ranking *ranking = &report->answer->ranking;
    put_values(rows, &report->answer->assessment, report->rules);
    cli_put_text(rows, "best",
                 ranking->count ? mntb_move_to_uci(position, ranking->moves->move).text : NULL);
    if (rows->format != FORMAT_JSON)
        return;
    cli_rows moves = cli_start_member(rows, "ranked_moves");
    for (size_t i = 0; i < ranking->count; i++) {
        cli_put_text(&moves, "uci", mntb_move_to_uci(position, ranking->moves[i].move).text);
        cli_put_text(&moves, "san", mntb_move_san(position, ranking->moves[i].move).text);
        put_values(&moves, &ranking->moves[i].assessment, report->rules);
        cli_put_text(&moves, "mark",
                     mark_symbol(judge_move(ranking->moves, ranking->count, i).mark));
        cli_end_row(&moves);
    }
    cli_finish_rows(&moves);
}

static void put_failure(cli_rows *rows, const mntb_error *failure)
{
    static const char *const unknown[] = {"plies", "plies_at_most", "result", "dtz", "best"};
    cli_put_text(rows, "outcome", "error");
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++)
        cli_put_null(rows, unknown[i]);
    cli_put_text(rows, "error", failure->message);
}

void probe_put_row(cli_rows *rows, const probe_report *report)
{
    const mntb_position *position = report->reading ? &report->reading->position : NULL;
    if (report->line && rows->format == FORMAT_JSON)
        cli_put_number(rows, "line", (int64_t)report->line);
    cli_put_fen(rows, "fen", position);
    if (position && rows->format == FORMAT_JSON)
        cli_put_board(rows, position->board);
    if (position && *report->reading->warning)
        cli_put_text(rows, "warning", report->reading->warning);
    if (report->failure)
        put_failure(rows, report->failure);
    else
        put_answer(rows, report);
    if (position) {
        cli_put_rule(rows, mntb_rule_of(position));
        cli_put_variant(rows, report->rules, position->variant);
    }
}
