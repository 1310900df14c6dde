#include "rules.h"

#include "chess/custom.h"
#include "cli/rules.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_FAIRY_TEXT = 120
};

/* The text is such as "A=BN,Z=QN". */
static mntb_status add_fairies(exchange *request, const char *text)
{
    mntb_error *error = &request->error;
    const mntb_variant *base = request->variant ? request->variant : &mntb_orthodox;
    mntb_status status = mntb_copy_variant(base, &request->owned, error);
    request->variant = request->owned;
    for (int length = 0; status == MNTB_OK && *text; text += length + (text[length] == ',')) {
        char letter, betza[MAX_FAIRY_TEXT + 1];
        if (sscanf(text, "%c=%120[A-Za-z0-9]%n", &letter, betza, &length) != 2 ||
            (text[length] && text[length] != ','))
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                             "'%.64s' is not a letter and its move, such as A=BN", text);
        status = mntb_add_fairy_piece(request->owned, letter, betza, error);
    }
    return status;
}

mntb_status rules_read(exchange *request, const char *name)
{
    const char *rule = exchange_parameter(request, "rule").text;
    mntb_status status =
        rule && *rule ? mntb_parse_rule(rule, &request->rule, &request->error) : MNTB_OK;
    if (status == MNTB_OK && name && *name)
        status = variants_find(request->site->variants, name, &request->variant, &request->error);
    parameter fairy = exchange_parameter(request, "fairy");
    if (status != MNTB_OK || !fairy.length)
        return status;
    if (fairy.length > MAX_FAIRY_TEXT)
        return MNTB_FAIL(&request->error, MNTB_OVER_LIMIT,
                         "the fairy pieces may take at most %d characters", MAX_FAIRY_TEXT);
    return add_fairies(request, fairy.text);
}

mntb_read_options rules_for_reading(const exchange *request)
{
    return (mntb_read_options){.variant = request->variant,
                               .rule = request->rule,
                               .find_variant = variants_find,
                               .finder = request->site->variants};
}

bool rules_is_variant(const site *shared, const char *name)
{
    const mntb_variant *variant;
    return *name && variants_find(shared->variants, name, &variant, NULL) != MNTB_INVALID_ARGUMENT;
}

const char *rules_fairies(const exchange *request, const mntb_variant *variant)
{
    const char *text = variant == request->owned ? exchange_parameter(request, "fairy").text : NULL;
    return text ? text : "";
}

/* rules_read has checked the fairy pieces' text. */
rules_options rules_as_options(const exchange *request, const mntb_variant *variant)
{
    const site *shared = request->site;
    cli_rules rules = {.file = shared->variants, .variants_file = shared->variants_path};
    char fairies[MAX_FAIRY_TEXT + 1], *rest;
    snprintf(fairies, sizeof fairies, "%s", rules_fairies(request, variant));
    for (char *piece = strtok_r(fairies, ",", &rest); piece; piece = strtok_r(NULL, ",", &rest))
        rules.fairies[mntb_capital(*piece) - 'A'] = piece + 2;
    mntb_buffer words = {0};
    const char *text = cli_generate_options(&words, &rules, variant, shared->dir);
    rules_options options;
    snprintf(options.text, sizeof options.text, "%s", text ? text : "");
    mntb_buffer_free(&words);
    return options;
}
