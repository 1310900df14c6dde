#include "rules.h"

#include "chess/builtin.h"
#include "chess/custom.h"
#include "probe/search_path.h"
#include "routes.h"
#include "shapes.h"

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
    mntb_status status = MNTB_OK;
    if (name && *name)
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
                               .find_variant = variants_find,
                               .finder = request->site->variants};
}

bool rules_is_variant(const site *shared, const char *name)
{
    const mntb_variant *variant;
    return *name && variants_find(shared->variants, name, &variant, NULL) != MNTB_INVALID_ARGUMENT;
}

static const char *fairies_of(const exchange *request, const mntb_variant *variant)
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

static bool is_from_file(const site *shared, const char *name)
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
    if (variant->name && is_from_file(request->site, variant->name))
        add_option(&options, "variants", request->site->variants_path,
                   strlen(request->site->variants_path));
    for (const char *text = fairies_of(request, variant); *text; text += *text == ',') {
        size_t length = strcspn(text, ",");
        add_option(&options, "fairy", text, length);
        text += length;
    }
    mntb_folder first = {0};
    if (request->site->dir && mntb_next_folder(request->site->dir, &first))
        add_option(&options, "dir", first.start, first.length);
    return options;
}

static json_t *json_side(int32_t side)
{
    return side ? json_integer(side) : json_null();
}

/* As in the name of an ending: the king, the more mobile pieces, and the pawn. */
static bool comes_before(const mntb_variant *variant, int kind, int other)
{
    if (kind == MNTB_KING || other == MNTB_PAWN)
        return true;
    return kind != MNTB_PAWN && other != MNTB_KING &&
           mntb_compare_movements(&variant->movements[kind], &variant->movements[other]) < 0;
}

static json_t *json_pieces(const mntb_variant *variant)
{
    int kinds[MNTB_KINDS], count = 0;
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++) {
        if (!variant->letters[kind])
            continue;
        int at = count++;
        for (; at && comes_before(variant, kind, kinds[at - 1]); at--)
            kinds[at] = kinds[at - 1];
        kinds[at] = kind;
    }
    json_t *pieces = json_array();
    for (int i = 0; i < count; i++)
        json_push(&pieces, json_pack("{ss# ss}", "letter", &variant->letters[kinds[i]], 1, "name",
                                     mntb_piece_name(variant, kinds[i])));
    return pieces;
}

json_t *rules_as_json(const exchange *request, const mntb_variant *variant)
{
    return json_pack("{so ss so so so}", "variant",
                     json_message(variant->name ? variant->name : ""), "fairy",
                     fairies_of(request, variant), "files", json_side(variant->board.files),
                     "ranks", json_side(variant->board.ranks), "pieces", json_pieces(variant));
}

static json_t *json_variant(const mntb_variant *variant)
{
    return json_pack("{so so so}", "name", json_message(variant->name), "files",
                     json_side(variant->board.files), "ranks", json_side(variant->board.ranks));
}

mntb_status api_variants(exchange *request)
{
    json_t *variants = json_array();
    const mntb_variant *variant;
    for (size_t i = 0; (variant = mntb_builtin_variant(i)); i++)
        if (!is_from_file(request->site, variant->name))
            json_push(&variants, json_variant(variant));
    const char *name;
    for (size_t i = 0; (name = variants_name(request->site->variants, i)); i++)
        if (variants_find(request->site->variants, name, &variant, NULL) == MNTB_OK)
            json_push(&variants, json_variant(variant));
    return exchange_set(request, "variants", variants);
}
