/* Which move-count rule is in force. counting.c applies it. */
#include "base/error.h"
#include "chess/counting.h"

#include <stdlib.h>
#include <strings.h>

/* A table records its rule and no variant's name, so ASEAN's count needs a number too: this one,
 * less the n of the n-move rule that goes with it. */
enum {
    ASEAN = MNTB_MAKRUK - 1
};

mntb_status mntb_parse_rule(const char *text, mntb_rule *rule, mntb_error *error)
{
    static const struct {
        const char *name;
        mntb_rule rule;
    } names[] = {{"fifty", MNTB_FIFTY_MOVES}, {"makruk", MNTB_MAKRUK}, {"none", MNTB_NO_RULE}};
    if (!text || !rule)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a rule needs a text and a place");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!strcasecmp(text, names[i].name)) {
            *rule = names[i].rule;
            return MNTB_OK;
        }
    char *end;
    long moves = strtol(text, &end, 10);
    if (*end || moves < 1 || moves > MNTB_MAX_RULE)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "a rule is fifty, makruk, none, or a number of moves from 1 to %d",
                         MNTB_MAX_RULE);
    *rule = (mntb_rule)moves;
    return MNTB_OK;
}

mntb_count_rule mntb_resolve_rule(const mntb_variant *variant, mntb_board board, mntb_rule rule)
{
    mntb_count_rule own = {mntb_same_board(board, (mntb_board){8, 8}) ? MNTB_FIFTY_MOVES : 0,
                           MNTB_COUNT_NONE};
    if (variant && variant->name)
        own = variant->count_rule;
    /* A position has one clock, which cannot serve Makruk's count and an n-move rule at once. */
    if (own.counting == MNTB_COUNT_MAKRUK && own.moves)
        own.counting = MNTB_COUNT_OTHER;
    if (rule == MNTB_OWN_RULE || (rule == MNTB_MAKRUK && own.counting == MNTB_COUNT_ASEAN))
        return own;
    if (rule == MNTB_MAKRUK)
        return (mntb_count_rule){0, MNTB_COUNT_MAKRUK};
    if (rule <= ASEAN && rule >= ASEAN - MNTB_MAX_RULE)
        return (mntb_count_rule){ASEAN - rule, MNTB_COUNT_ASEAN};
    return (mntb_count_rule){rule < 0               ? 0
                             : rule < MNTB_MAX_RULE ? rule
                                                    : MNTB_MAX_RULE,
                             MNTB_COUNT_NONE};
}

mntb_rule mntb_name_rule(mntb_count_rule rule)
{
    if (rule.counting == MNTB_COUNT_NONE)
        return rule.moves ? rule.moves : MNTB_NO_RULE;
    if (rule.counting == MNTB_COUNT_ASEAN)
        return ASEAN - rule.moves;
    return rule.counting == MNTB_COUNT_MAKRUK ? MNTB_MAKRUK : MNTB_OWN_RULE;
}
