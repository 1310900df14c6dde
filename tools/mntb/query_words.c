#include "query_words.h"

#include "chess/counting.h"
#include "chess/names.h"

#include <stdio.h>

bool query_mates_in_time(const mntb_position *position, const mntb_assessment *assessment)
{
    bool counts = assessment->result == MNTB_RESULT_WIN || assessment->result == MNTB_RESULT_LOSS;
    return counts && query_has_plies(assessment) &&
           (!assessment->value.plies || assessment->value.plies <= mntb_plies_left(position));
}

query_words query_distance_words(mntb_value value)
{
    query_words words;
    int moves = query_moves_to_mate(value);
    snprintf(words.text, sizeof words.text, "%d move%s (%d %s)", moves, moves == 1 ? "" : "s",
             (int)value.plies, value.plies == 1 ? "ply" : "plies");
    return words;
}

query_words query_rule_words(mntb_count_rule rule)
{
    static const query_words counts[] = {[MNTB_COUNT_NONE] = {"no rule"},
                                         [MNTB_COUNT_MAKRUK] = {"Makruk's count"},
                                         [MNTB_COUNT_ASEAN] = {"ASEAN's count"},
                                         [MNTB_COUNT_OTHER] = {"the variant's count"}};
    query_words words = {"the fifty-move rule"};
    if (rule.moves != MNTB_FIFTY_MOVES)
        snprintf(words.text, sizeof words.text, "the %d-move rule", (int)rule.moves);
    return rule.counting || !rule.moves ? counts[rule.counting] : words;
}

query_words query_verdict(const mntb_position *position, const mntb_assessment *assessment)
{
    query_words words;
    mntb_value value = assessment->value;
    const char *side = mntb_colour_name(position->side_to_move);
    if (value.outcome == MNTB_DRAW)
        snprintf(words.text, sizeof words.text, "%s to move: a draw%s.", side,
                 mntb_has_legal_move(position) ? "" : " by stalemate");
    else if (query_has_bound(assessment))
        snprintf(words.text, sizeof words.text,
                 "%s to move: a %s, with mate in at most %.48s, by the theorem for all boards.",
                 side, cli_outcome_name(value.outcome), query_distance_words(value).text);
    else if (!query_has_plies(assessment))
        snprintf(words.text, sizeof words.text,
                 "%s to move: a %s; the distance to mate is unknown.", side,
                 cli_outcome_name(value.outcome));
    else if (value.plies == 0)
        snprintf(words.text, sizeof words.text, "%s to move: a loss by checkmate (0 plies).", side);
    else
        snprintf(words.text, sizeof words.text, "%s to move: a %s, with mate in %.48s.", side,
                 cli_outcome_name(value.outcome), query_distance_words(value).text);
    return words;
}

query_words query_ruling(const mntb_position *position, const mntb_assessment *assessment)
{
    query_words words, rule = query_rule_words(mntb_rule_of(position));
    char dtz[24] = "";
    if (assessment->known & MNTB_KNOWN_DTZ)
        snprintf(dtz, sizeof dtz, " (DTZ %d)", (int)assessment->dtz);
    if (assessment->result == MNTB_RESULT_UNKNOWN)
        snprintf(words.text, sizeof words.text, "Whether a mate fits within %.40s is unknown.",
                 rule.text);
    else if (assessment->result == MNTB_RESULT_WIN || assessment->result == MNTB_RESULT_LOSS)
        snprintf(words.text, sizeof words.text, "A mate fits within %.40s%s.", rule.text, dtz);
    else
        snprintf(words.text, sizeof words.text, "The mate does not fit within %.40s: a %s%s.",
                 rule.text, assessment->result > 0 ? "cursed win" : "blessed loss", dtz);
    return words;
}

void query_put_assessment(cli_rows *rows, const mntb_assessment *assessment)
{
    cli_put_text(rows, "outcome",
                 assessment->known & MNTB_KNOWN_OUTCOME
                     ? cli_outcome_name(assessment->value.outcome)
                     : "unknown");
    cli_put_optional(rows, "plies", query_has_plies(assessment), assessment->value.plies);
    cli_put_optional(rows, "plies_at_most", query_has_bound(assessment), assessment->value.plies);
    cli_put_text(rows, "result", mntb_result_name(assessment->result));
    cli_put_optional(rows, "dtz", assessment->known & MNTB_KNOWN_DTZ, assessment->dtz);
}
