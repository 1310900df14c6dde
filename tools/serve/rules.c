#include "rules.h"

#include "chess/custom.h"
#include "probe/search_path.h"

#include <ctype.h>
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

/* What a shell would take for more than a word is left for the user to fill in. */
static void add_option(rules_options *options, const char *name, const char *value, size_t length)
{
    size_t used = strlen(options->text), plain = 0;
    while (isalnum((unsigned char)value[plain]) || (value[plain] && strchr("=/.:_-", value[plain])))
        plain++;
    bool is_word = plain >= length && length <= MAX_FAIRY_TEXT;
    snprintf(options->text + used, sizeof options->text - used, "%s--%s %.*s", used ? " " : "",
             name, is_word ? (int)length : 3, is_word ? value : "...");
}

bool rules_is_from_file(const site *shared, const char *name)
{
    const char *listed;
    for (size_t i = 0; (listed = variants_name(shared->variants, i)); i++)
        if (!strcmp(listed, name))
            return true;
    return false;
}

rules_options rules_as_options(const exchange *request, const mntb_variant *variant)
{
    rules_options options = {""};
    if (variant->name)
        add_option(&options, "variant", variant->name, strlen(variant->name));
    if (variant->name && rules_is_from_file(request->site, variant->name))
        add_option(&options, "variants", request->site->variants_path,
                   strlen(request->site->variants_path));
    for (const char *text = rules_fairies(request, variant); *text; text += *text == ',') {
        size_t length = strcspn(text, ",");
        add_option(&options, "fairy", text, length);
        text += length;
    }
    mntb_folder first = {0};
    if (request->site->dir && mntb_next_folder(request->site->dir, &first))
        add_option(&options, "dir", first.start, first.length);
    return options;
}
