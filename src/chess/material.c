#include "chess/material.h"

#include "base/error.h"

#include <string.h>

int mntb_count_kind(mntb_material material, int kind)
{
    int count = 0;
    for (int man = 0; man < material.men; man++)
        count += material.kinds[man] == kind;
    return count;
}

/* Negative if kind `a` is named first. */
static int compare_kinds(const mntb_variant *variant, int a, int b)
{
    if (a == b)
        return 0;
    if (a == MNTB_KING || b == MNTB_PAWN)
        return -1;
    if (b == MNTB_KING || a == MNTB_PAWN)
        return 1;
    if (a < MNTB_FIRST_FAIRY && b < MNTB_FIRST_FAIRY)
        return b - a;
    return mntb_compare_movements(&variant->movements[a], &variant->movements[b]);
}

int mntb_twin_rank(const mntb_variant *variant, int kind)
{
    const mntb_pawn_rules *rules = &variant->pawns;
    for (int i = 0; rules->limits[kind] && i < rules->promotion_count; i++)
        if (rules->promotions[i] == kind)
            return rules->limits[kind] * MNTB_MAX_PROMOTIONS + i;
    return INT16_MAX;
}

static int compare_twins(const mntb_variant *variant, int a, int b)
{
    return a == b ? 0 : mntb_twin_rank(variant, a) - mntb_twin_rank(variant, b);
}

static bool comes_before(const mntb_variant *variant, mntb_piece a, mntb_piece b)
{
    int order = a.colour != b.colour ? a.colour - b.colour : compare_kinds(variant, a.kind, b.kind);
    if (!order)
        order = compare_twins(variant, a.kind, b.kind);
    return order ? order < 0 : a.kind < b.kind;
}

mntb_material mntb_material_of(const mntb_piece *pieces, int count, const mntb_variant *variant,
                               uint8_t order[MNTB_MAX_MEN])
{
    uint8_t sorted[MNTB_MAX_MEN] = {0};
    mntb_material material = {.men = (uint8_t)count};
    for (int i = 0; i < count; i++) {
        int place = i;
        for (; place && comes_before(variant, pieces[i], pieces[sorted[place - 1]]); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = (uint8_t)i;
        material.white_men += pieces[i].colour == MNTB_WHITE;
    }
    for (int man = 0; man < count; man++)
        material.kinds[man] = pieces[sorted[man]].kind;
    if (order)
        memcpy(order, sorted, sizeof sorted);
    return material;
}

mntb_material_letters mntb_spell_material(mntb_material material, const mntb_variant *variant)
{
    mntb_material_letters letters = {{0}};
    for (int man = 0; man < material.men; man++)
        letters.text[man + mntb_colour_of_man(material, man)] =
            variant->letters[material.kinds[man]];
    letters.text[material.white_men] = 'v';
    return letters;
}

mntb_material mntb_swap_colours(mntb_material material)
{
    mntb_material swapped = {material.men, (uint8_t)(material.men - material.white_men), {0}};
    for (int man = 0; man < material.men; man++)
        swapped.kinds[man] = material.kinds[(man + material.white_men) % material.men];
    return swapped;
}

bool mntb_black_is_stronger(mntb_material material, const mntb_variant *variant)
{
    int lead = material.men - 2 * material.white_men;
    const uint8_t *white = material.kinds, *black = white + material.white_men;
    for (int man = 1; !lead && man < material.white_men; man++)
        lead = compare_kinds(variant, white[man], black[man]);
    for (int man = 1; !lead && man < material.white_men; man++)
        lead = compare_twins(variant, white[man], black[man]);
    return lead > 0;
}

/* ---- Reading ---- */

static int kind_of_letter(const mntb_variant *variant, char letter)
{
    int capital = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
    for (int kind = MNTB_PAWN; capital && kind < MNTB_KINDS; kind++)
        if (variant->letters[kind] == capital)
            return kind;
    return MNTB_NO_PIECE;
}

static mntb_status unknown_letter(const mntb_variant *variant, char letter, mntb_error *error)
{
    char known[MNTB_KINDS] = {0};
    for (int kind = MNTB_KINDS - 1, count = 0; kind >= MNTB_PAWN; kind--)
        if (variant->letters[kind])
            known[count++] = variant->letters[kind];
    return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                     "bad material: '%c' is not a piece; the letters are %s, unless a variant or a "
                     "fairy piece adds more",
                     letter > ' ' && letter <= '~' ? letter : '?', known);
}

/* Of "v", "vs" or "-" at the start of the text. Where V is a piece, only "v" before a king. */
static size_t versus_length(const char *text, size_t length, const mntb_variant *variant)
{
    if (*text != 'v' && *text != 'V')
        return *text == '-';
    if (kind_of_letter(variant, *text))
        return *text == 'v' && length > 1 && kind_of_letter(variant, text[1]) == MNTB_KING;
    return length > 1 && text[1] == 's' ? 2 : 1;
}

mntb_status mntb_read_material(const char *text, size_t length, const mntb_variant *variant,
                               mntb_material *material, mntb_error *error)
{
    mntb_piece pieces[MNTB_MAX_MEN] = {0};
    int men = 0, kings = 0;
    bool well_formed = true, king_is_due = true;
    for (size_t i = 0; i < length; i++) {
        size_t versus = versus_length(text + i, length - i, variant);
        if (versus) {
            well_formed &= kings == 1 && !king_is_due;
            king_is_due = true;
            i += versus - 1;
        } else if (text[i] != ' ' && text[i] != '+') {
            int kind = kind_of_letter(variant, text[i]);
            if (!kind)
                return unknown_letter(variant, text[i], error);
            well_formed &= kind == MNTB_KING || !king_is_due;
            king_is_due = false;
            kings += kind == MNTB_KING;
            if (men < MNTB_MAX_MEN)
                pieces[men] = (mntb_piece){.colour = kings > 1, .kind = (uint8_t)kind};
            men++;
        }
    }
    if (!well_formed || kings != 2)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "bad material: each of two sides has one king, which comes first, as in "
                         "KQvKR");
    if (men > MNTB_MAX_MEN)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "too many men: %d, and the limit is %d", men,
                         MNTB_MAX_MEN);
    if (men == 2)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                         "bare kings are always a draw, and have no table");
    *material = mntb_material_of(pieces, men, variant, NULL);
    return MNTB_OK;
}

/* ---- Listing ---- */

typedef struct listing {
    const mntb_variant *variant;
    bool (*visit)(void *context, mntb_material material);
    void *context;
    mntb_piece pieces[MNTB_MAX_MEN];
} listing;

/* A choice is a kind and a colour. Taking them in rising order gives each material once. */
static bool choose_men(listing *list, int chosen, int men, int first_choice)
{
    if (chosen == men) {
        mntb_material material = mntb_material_of(list->pieces, men, list->variant, NULL);
        return mntb_black_is_stronger(material, list->variant) ||
               list->visit(list->context, material);
    }
    for (int choice = first_choice; choice < 2 * MNTB_KINDS; choice++) {
        mntb_piece piece = {.colour = (uint8_t)(choice % 2), .kind = (uint8_t)(choice / 2)};
        if (piece.kind == MNTB_KING || !list->variant->letters[piece.kind])
            continue;
        list->pieces[chosen] = piece;
        if (!choose_men(list, chosen + 1, men, choice))
            return false;
    }
    return true;
}

bool mntb_visit_materials(const mntb_variant *variant, int men,
                          bool (*visit)(void *context, mntb_material material), void *context)
{
    listing list = {
        variant,
        visit,
        context,
        {{.colour = MNTB_WHITE, .kind = MNTB_KING}, {.colour = MNTB_BLACK, .kind = MNTB_KING}}};
    for (int count = 3; count <= men && count <= MNTB_MAX_MEN; count++)
        if (!choose_men(&list, 2, count, 2 * MNTB_PAWN))
            return false;
    return true;
}
