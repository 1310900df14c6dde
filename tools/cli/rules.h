/* The options that choose the men, the rules and the kind of table. */
#ifndef MNTB_CLI_RULES_H
#define MNTB_CLI_RULES_H

#include "chess/material.h"
#include "cli/boards.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/rows.h"
#include "notation/variants/ini.h"

#include <mntb/generate.h>

/* Start from zeros, list the options, parse, and call cli_load_rules. */
typedef struct cli_rules {
    const char *material_list, *variant_name, *variants_file; /* as typed, or NULL */
    const char *fairies[26];                                  /* Betza's notation, by letter */
    mntb_rule rule;                                           /* MNTB_OWN_RULE without --rule */
    mntb_metric metric; /* MNTB_ALL_METRICS without --metric */

    int32_t longest_side; /* the command may set it, as for cli_read_long_boards */

    const mntb_variant *variant; /* &mntb_orthodox if no option changes the rules */
    mntb_material *materials;    /* each once, in the order given; KRvK by default */
    size_t material_count;
    variants_file *file; /* for variants_find; NULL without --variants */
    mntb_variant *owned;
} cli_rules;

cli_option cli_material_option(cli_rules *rules);
cli_option cli_variant_option(cli_rules *rules);
cli_option cli_variants_option(cli_rules *rules);
cli_option cli_fairy_option(cli_rules *rules);
cli_option cli_rule_option(cli_rules *rules);
cli_option cli_metric_option(cli_rules *rules);

/* --rule for a command about distances to mate, so that a script can give every command the same.
 */
cli_option cli_idle_rule_option(cli_rules *rules);

/* Three entries of a list of options. */
#define CLI_VARIANT_OPTIONS(rules)                                                                 \
    cli_variant_option(rules), cli_variants_option(rules), cli_fairy_option(rules)

/* Free the rules even if this fails. */
mntb_status cli_load_rules(cli_rules *rules, mntb_error *error);
void cli_free_rules(cli_rules *rules);

/* As cli_read_boards. A variant's board is the default, and the only one that it accepts. Without
 * a variant, no operand is an error. */
mntb_status cli_read_variant_boards(const cli_rules *rules, char *const *operands, int count,
                                    cli_boards *list, mntb_error *error);

/* The options with which `generate` makes a table that a query will find, or NULL if it needs
 * none. A PGN's tag may have chosen the variant. The caller frees `words`, which holds the text. */
const char *cli_generate_options(mntb_buffer *words, const cli_rules *rules,
                                 const mntb_variant *variant, const char *dir);

/* The columns that say under which rules a row was made: `variant` is the variant's name, and
 * `fairy` the --fairy options, as in "A=BN R=RF". Both are empty under the orthodox rules. */
#define CLI_VARIANT_COLUMNS "variant fairy"
void cli_put_variant(cli_rows *rows, const cli_rules *rules, const mntb_variant *variant);

static inline const char *cli_outcome_name(mntb_outcome outcome)
{
    return outcome == MNTB_WIN ? "win" : outcome == MNTB_LOSS ? "loss" : "draw";
}

/* For the column `rule`: fifty, a number of moves, makruk, asean, other or none. */
cli_words cli_rule_words(mntb_count_rule rule);
void cli_put_rule(cli_rows *rows, mntb_count_rule rule);

#endif
