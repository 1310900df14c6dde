/* A variant made at run time owns the steps of its fairy pieces and its texts, in one allocation.
 */
#include "chess/custom.h"

#include "base/error.h"
#include "chess/betza.h"
#include "chess/builtin.h"
#include "chess/unmodelled.h"

/* One allocation, which begins with the variant. */
typedef struct custom_variant {
    mntb_variant variant;
    mntb_step steps[MNTB_KINDS - MNTB_FIRST_FAIRY][MNTB_MAX_STEPS];
    char texts[]; /* the name and the start */
} custom_variant;

static void store_movement(mntb_variant *variant, int kind, const mntb_movement *movement)
{
    mntb_step *steps = ((custom_variant *)variant)->steps[kind - MNTB_FIRST_FAIRY];
    for (int i = 0; i < movement->count; i++)
        steps[i] = movement->steps[i];
    variant->movements[kind] = (mntb_movement){movement->count, steps};
}

mntb_status mntb_copy_variant(const mntb_variant *original, mntb_variant **copy, mntb_error *error)
{
    size_t name = original->name ? strlen(original->name) + 1 : 0;
    size_t start = original->start ? strlen(original->start) + 1 : 0;
    custom_variant *custom = malloc(sizeof *custom + name + start);
    *copy = NULL;
    if (!custom)
        return mntb_no_memory(error, "a variant");
    *copy = &custom->variant;
    **copy = *original;
    if (name)
        custom->variant.name = memcpy(custom->texts, original->name, name);
    if (start)
        custom->variant.start = memcpy(custom->texts + name, original->start, start);
    for (int kind = MNTB_FIRST_FAIRY; kind < MNTB_KINDS; kind++)
        store_movement(*copy, kind, &original->movements[kind]);
    return MNTB_OK;
}

mntb_status mntb_new_variant(const char *name, mntb_variant **variant, mntb_error *error)
{
    if (!variant)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "there is no place for the variant");
    *variant = NULL;
    const mntb_variant *original = &mntb_orthodox;
    mntb_status status = name ? mntb_find_variant(name, &original, error) : MNTB_OK;
    return status == MNTB_OK ? mntb_copy_variant(original, variant, error) : status;
}

void mntb_free_variant(mntb_variant *variant)
{
    free(variant);
}

int mntb_define_piece(mntb_variant *variant, char capital, const mntb_movement *movement,
                      const char *name)
{
    for (int kind = MNTB_KNIGHT; kind <= MNTB_QUEEN; kind++)
        if (!variant->letters[kind] &&
            !mntb_compare_movements(movement, &mntb_orthodox.movements[kind])) {
            variant->letters[kind] = capital;
            variant->movements[kind] = mntb_orthodox.movements[kind];
            return kind;
        }
    int kind = mntb_fairy_kind(capital);
    variant->letters[kind] = capital;
    variant->piece_names[kind] = name;
    store_movement(variant, kind, movement);
    return kind;
}

int mntb_define_unmodelled_piece(mntb_variant *variant, char capital, const char *rule,
                                 const char *name)
{
    int kind =
        mntb_define_piece(variant, capital, &(mntb_movement){1, mntb_unmodelled_steps}, name);
    variant->unmodelled[kind] = rule;
    if (capital == 'P')
        variant->unmodelled[MNTB_PAWN] = rule;
    return kind;
}

static void replace_promotion(mntb_pawn_rules *pawns, int old_kind, int new_kind)
{
    uint8_t limit = pawns->limits[old_kind];
    pawns->limits[old_kind] = 0;
    pawns->limits[new_kind] = limit;
    for (int i = 0; i < pawns->promotion_count; i++)
        if (pawns->promotions[i] == old_kind)
            pawns->promotions[i] = (uint8_t)new_kind;
}

mntb_status mntb_add_fairy_piece(mntb_variant *variant, char letter, const char *betza,
                                 mntb_error *error)
{
    if (!variant || !betza)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a fairy piece needs a variant and a move");
    char capital = mntb_capital(letter);
    if (capital < 'A' || capital > 'Z')
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a piece's letter must be one of A to Z");
    int old_kind = mntb_variant_kind(variant, capital);
    if (capital == 'K' || capital == 'P')
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%c is the %s, whose move cannot be changed",
                         capital, capital == 'K' ? "king" : "pawn");
    mntb_step steps[MNTB_MAX_STEPS];
    mntb_movement movement;
    mntb_status status = mntb_read_betza(betza, steps, &movement, error);
    if (status != MNTB_OK)
        return status;
    variant->letters[old_kind] = 0;
    variant->unmodelled[old_kind] = NULL;
    replace_promotion(&variant->pawns, old_kind,
                      mntb_define_piece(variant, capital, &movement, NULL));
    return MNTB_OK;
}
