/* An assessment in words for people, and as values of a row. */
#ifndef MNTB_QUERY_WORDS_H
#define MNTB_QUERY_WORDS_H

#include "cli/rules.h"
#include "theory/answers/answers.h"

#include <mntb/variant.h>

typedef struct query_words {
    char text[160];
} query_words;

/* Whether there is a mate, and its distance is known. */
static inline bool query_has_plies(const mntb_assessment *assessment)
{
    return assessment->known & MNTB_KNOWN_PLIES && assessment->value.outcome != MNTB_DRAW;
}

/* Whether there is a mate, and `value.plies` is only a proved bound on its distance. */
static inline bool query_has_bound(const mntb_assessment *assessment)
{
    return assessment->known & THEORY_KNOWN_BOUND;
}

/* Whether a mate of known distance needs no zeroing move to come in time. */
bool query_mates_in_time(const mntb_position *position, const mntb_assessment *assessment);

/* The same, of a mate with a bound too. */
static inline bool query_surely_in_time(const mntb_position *position,
                                        const mntb_assessment *assessment)
{
    return query_has_bound(assessment) ? assessment->result != MNTB_RESULT_UNKNOWN
                                       : query_mates_in_time(position, assessment);
}

/* The winner's moves. */
static inline int query_moves_to_mate(mntb_value value)
{
    return (value.plies + 1) / 2;
}

query_words query_distance_words(mntb_value value); /* "9 moves (17 plies)" */
query_words query_rule_words(mntb_count_rule rule); /* "the fifty-move rule" */

/* Two sentences: the outcome, and what the position's rule makes of a decisive one. */
query_words query_verdict(const mntb_position *position, const mntb_assessment *assessment);
query_words query_ruling(const mntb_position *position, const mntb_assessment *assessment);

/* Puts `outcome`, `plies`, `plies_at_most`, `result` and `dtz`. */
void query_put_assessment(cli_rows *rows, const mntb_assessment *assessment);

#endif
