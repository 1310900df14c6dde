/* Reading a record of rules: it becomes a variant that has just those rules. */
#include "chess/ending_record.h"

#include <string.h>

typedef struct read_variant {
    mntb_variant variant;
    int fairies;
    mntb_step steps[MNTB_MAX_RECORDED_PIECES][MNTB_MAX_STEPS];
} read_variant;

static mntb_movement take_movement(mntb_cursor *in, mntb_step steps[MNTB_MAX_STEPS])
{
    int count = mntb_take_byte(in);
    in->failed |= count > MNTB_MAX_STEPS;
    for (int i = 0; i < count && !in->failed; i++) {
        steps[i].files = (int8_t)mntb_take_byte(in);
        steps[i].ranks = (int8_t)mntb_take_byte(in);
        steps[i].range = (int16_t)mntb_take_number(in, 2);
        in->failed |= (!steps[i].files && !steps[i].ranks) || steps[i].range < MNTB_LEAP ||
                      steps[i].range > MNTB_RIDE;
    }
    return (mntb_movement){in->failed ? 0 : count, steps};
}

/* A new kind, with this letter or else the next that is free. */
static int add_kind(mntb_variant *variant, int letter, mntb_movement movement)
{
    while (letter == 'V' || memchr(variant->letters, letter, MNTB_KINDS))
        letter = letter == 'Z' ? 'A' : letter + 1;
    int kind = mntb_fairy_kind((char)letter);
    variant->letters[kind] = (char)letter;
    variant->movements[kind] = movement;
    return kind;
}

static int take_kind(mntb_cursor *in, int letter, read_variant *read)
{
    mntb_variant *variant = &read->variant;
    for (int kind = MNTB_PAWN; kind < MNTB_FIRST_FAIRY; kind++)
        if (variant->letters[kind] == letter)
            return kind;
    in->failed |= letter < 'A' || letter > 'Z' || read->fairies == MNTB_MAX_RECORDED_PIECES;
    if (in->failed)
        return MNTB_PAWN;
    mntb_movement movement = take_movement(in, read->steps[read->fairies]);
    for (int kind = MNTB_FIRST_FAIRY; kind < MNTB_KINDS; kind++)
        if (variant->letters[kind] && !mntb_compare_movements(&variant->movements[kind], &movement))
            return kind;
    read->fairies++;
    return add_kind(variant, letter, movement);
}

/* The kind of a promotion whose limit counts just these men. If `kind` has other uses, that is a
 * new twin of it. */
static int kind_for_limit(mntb_cursor *in, int kind, unsigned men, mntb_material *material,
                          mntb_variant *variant)
{
    if (variant->pawns.limits[kind] || mntb_men_beside_pawns(*material, kind) & ~men)
        kind = add_kind(variant, variant->letters[kind], variant->movements[kind]);
    for (int man = 0; man < material->men && man < MNTB_MAX_MEN; man++)
        if (men >> man & 1) {
            in->failed |= material->kinds[man] == MNTB_KING || material->kinds[man] == MNTB_PAWN;
            material->kinds[man] = (uint8_t)kind;
        }
    return kind;
}

static mntb_material take_material(mntb_cursor *in, const char *letters, read_variant *read)
{
    mntb_piece pieces[MNTB_MAX_MEN] = {0};
    int men = 0, kings = 0;
    for (; *letters && men < MNTB_MAX_MEN; letters++)
        if (*letters != 'v') {
            int kind = take_kind(in, *letters, read);
            kings += kind == MNTB_KING;
            pieces[men++] = (mntb_piece){.colour = kings > 1, .kind = (uint8_t)kind};
        }
    in->failed |= kings != 2 || men < 3;
    return mntb_material_of(pieces, men, &read->variant, NULL);
}

static void take_pawn_rules(mntb_cursor *in, bool names_men, mntb_material *material,
                            read_variant *read)
{
    mntb_pawn_rules *rules = &read->variant.pawns;
    *rules = (mntb_pawn_rules){.double_step_rank = (int)mntb_take_number(in, 2)};
    rules->promotion_depth = (int)mntb_take_number(in, 2);
    int flags = mntb_take_byte(in);
    rules->more_double_step_ranks = flags / MNTB_RECORD_DOUBLE_STEP_RANK;
    rules->en_passant = flags & MNTB_RECORD_EN_PASSANT;
    rules->may_stay_a_pawn = flags & MNTB_RECORD_MAY_STAY_A_PAWN;
    for (int letter; (letter = mntb_take_byte(in)) && !in->failed;) {
        int kind = take_kind(in, letter, read);
        uint8_t limit = mntb_take_byte(in);
        in->failed |=
            kind == MNTB_PAWN || kind == MNTB_KING || rules->promotion_count == MNTB_MAX_PROMOTIONS;
        if (in->failed)
            return;
        if (limit && names_men)
            kind = kind_for_limit(in, kind, mntb_take_byte(in), material, &read->variant);
        rules->limits[kind] = limit;
        rules->promotions[rules->promotion_count++] = (uint8_t)kind;
    }
}

/* An ending has one spelling, so whatever is not written back the same is refused. */
static bool is_written_so(const mntb_ending *ending, const char *material, const uint8_t *bytes,
                          size_t size)
{
    if (mntb_check_ending(ending, NULL) != MNTB_OK)
        return false;
    mntb_orientation orientation;
    mntb_stored_ending(ending, &orientation);
    mntb_rules_record record;
    mntb_record_rules(ending, bytes[0] == MNTB_LIMITS_RECORD, &record);
    return !orientation.swap_colours && !orientation.transpose &&
           !strcmp(mntb_table_material(ending).text, material) && record.size == size &&
           !memcmp(record.bytes, bytes, size);
}

mntb_status mntb_take_rules(mntb_cursor *in, const char *material, mntb_board board,
                            mntb_ending *ending, mntb_variant **owned)
{
    *owned = NULL;
    read_variant *read = malloc(sizeof *read);
    if (!read)
        return MNTB_OUT_OF_MEMORY;
    read->variant = mntb_orthodox;
    read->fairies = 0;
    const uint8_t *start = in->next;
    int form = mntb_take_byte(in);
    bool orthodox = form == MNTB_ORTHODOX_RECORD;
    *ending = mntb_make_ending(board, take_material(in, material, read), &read->variant);
    if (!orthodox && mntb_count_kind(ending->material, MNTB_PAWN))
        take_pawn_rules(in, form == MNTB_LIMITS_RECORD, &ending->material, read);
    bool sound = !in->failed && is_written_so(ending, material, start, (size_t)(in->next - start));
    if (sound && !orthodox) {
        *owned = &read->variant;
        return MNTB_OK;
    }
    ending->variant = &mntb_orthodox;
    free(read);
    return sound ? MNTB_OK : MNTB_CORRUPT_FILE;
}
