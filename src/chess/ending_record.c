/* The one place that decides which rules bear on an ending, and so which pieces are the same. */
#include "chess/ending_record.h"

#include <string.h>

/* ---- Letters ---- */

static int orthodox_kind(const mntb_variant *variant, int kind)
{
    if (kind < MNTB_FIRST_FAIRY)
        return kind;
    for (int piece = MNTB_KNIGHT; piece <= MNTB_QUEEN; piece++)
        if (!mntb_compare_movements(&variant->movements[kind], &mntb_orthodox.movements[piece]))
            return piece;
    return MNTB_NO_PIECE;
}

/* Well-known pieces keep their usual letters. That is a courtesy: the rules tell tables apart. */
static char fairy_letter(const mntb_movement *movement)
{
    /* How many steps are a wazir's, a ferz's, a knight's, a rook's and a bishop's. */
    static const struct {
        char letter, steps[5];
    } known[] = {{'A', {0, 0, 8, 0, 4}},
                 {'C', {0, 0, 8, 4, 0}},
                 {'Z', {0, 0, 8, 4, 4}},
                 {'M', {0, 4, 0, 0, 0}},
                 {'S', {1, 4, 0, 0, 0}}};
    char steps[5] = {0};
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = movement->steps[i];
        int length = step.files * step.files + step.ranks * step.ranks;
        if (step.range == MNTB_LEAP && (length <= 2 || length == 5))
            steps[length / 2]++;
        else if (step.range == MNTB_RIDE && length <= 2)
            steps[3 + length / 2]++;
        else
            return 'X';
    }
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (!memcmp(steps, known[i].steps, sizeof steps))
            return known[i].letter;
    return 'X';
}

static char table_letter(const mntb_variant *variant, int kind)
{
    int orthodox = orthodox_kind(variant, kind);
    if (orthodox)
        return mntb_orthodox.letters[orthodox];
    return fairy_letter(&variant->movements[kind]);
}

mntb_material_letters mntb_table_material(const mntb_ending *ending)
{
    mntb_material material = ending->material;
    mntb_material_letters letters = mntb_spell_material(material, ending->variant);
    for (int man = 0; man < material.men; man++)
        letters.text[man + mntb_colour_of_man(material, man)] =
            table_letter(ending->variant, material.kinds[man]);
    return letters;
}

/* ---- Promotion limits ---- */

static int count_men(mntb_material material, int colour, int kind)
{
    int count = 0;
    for (int man = 0; man < material.men; man++)
        count += material.kinds[man] == kind && mntb_colour_of_man(material, man) == colour;
    return count;
}

static bool move_alike(const mntb_variant *variant, int a, int b)
{
    return a == b || !mntb_compare_movements(&variant->movements[a], &variant->movements[b]);
}

bool mntb_may_promote(const mntb_ending *ending, int colour, int kind)
{
    int limit = ending->variant->pawns.limits[kind];
    return !limit || count_men(ending->material, colour, kind) < limit;
}

/* Whether some line of play could meet the limit on this kind. */
static bool limit_binds(const mntb_ending *ending, int kind)
{
    int limit = ending->variant->pawns.limits[kind];
    bool binds = false;
    for (int colour = MNTB_WHITE; limit && colour <= MNTB_BLACK; colour++) {
        int pawns = count_men(ending->material, colour, MNTB_PAWN);
        binds |= pawns && pawns + count_men(ending->material, colour, kind) > limit;
    }
    return binds;
}

/* Whether a pawn could be denied every piece that moves as this kind does. If one twin is always
 * to be had, the limits on the others make no difference. */
static bool movement_is_limited(const mntb_ending *ending, int kind)
{
    const mntb_pawn_rules *rules = &ending->variant->pawns;
    for (int i = 0; i < rules->promotion_count; i++)
        if (!limit_binds(ending, rules->promotions[i]) &&
            move_alike(ending->variant, kind, rules->promotions[i]))
            return false;
    return true;
}

unsigned mntb_men_beside_pawns(mntb_material material, int kind)
{
    unsigned men = 0;
    for (int man = 0; man < material.men; man++)
        if (material.kinds[man] == kind &&
            count_men(material, mntb_colour_of_man(material, man), MNTB_PAWN))
            men |= 1U << man;
    return men;
}

bool mntb_men_are_alike(const mntb_ending *ending, int a, int b)
{
    const mntb_variant *variant = ending->variant;
    int first = ending->material.kinds[a], second = ending->material.kinds[b];
    if (first == MNTB_KING || second == MNTB_KING)
        return false;
    if (first == MNTB_PAWN || second == MNTB_PAWN)
        return first == second;
    return move_alike(variant, first, second) &&
           (mntb_twin_rank(variant, first) == mntb_twin_rank(variant, second) ||
            !(mntb_men_beside_pawns(ending->material, first) >> a & 1) ||
            !movement_is_limited(ending, first));
}

/* ---- The record ---- */

static void put(mntb_rules_record *record, int number, int size)
{
    for (int i = 0; i < size; i++)
        record->bytes[record->size++] = (uint8_t)((unsigned)number >> 8 * i);
}

static void put_fairy_movement(mntb_rules_record *record, const mntb_variant *variant, int kind)
{
    if (orthodox_kind(variant, kind))
        return;
    const mntb_movement *movement = &variant->movements[kind];
    put(record, movement->count, 1);
    for (int i = 0; i < movement->count; i++) {
        put(record, movement->steps[i].files, 1);
        put(record, movement->steps[i].ranks, 1);
        put(record, movement->steps[i].range, 2);
    }
}

static int compare_promotions(const mntb_variant *variant, int a, int b)
{
    int order = mntb_compare_movements(&variant->movements[a], &variant->movements[b]);
    return order ? order : mntb_twin_rank(variant, a) - mntb_twin_rank(variant, b);
}

/* The promotion that comes next after `last`, or MNTB_NO_PIECE. */
static int next_promotion(const mntb_variant *variant, int last)
{
    int next = MNTB_NO_PIECE;
    for (int i = 0; i < variant->pawns.promotion_count; i++) {
        int kind = variant->pawns.promotions[i];
        if ((!last || compare_promotions(variant, last, kind) < 0) &&
            (!next || compare_promotions(variant, kind, next) < 0))
            next = kind;
    }
    return next;
}

/* Twins are written once, unless limits tell them apart. */
static void put_promotions(mntb_rules_record *record, const mntb_ending *ending, bool name_men)
{
    const mntb_variant *variant = ending->variant;
    for (int last = MNTB_NO_PIECE, kind; (kind = next_promotion(variant, last)); last = kind) {
        bool limited = movement_is_limited(ending, kind);
        if (!limited && last && move_alike(variant, last, kind))
            continue;
        put(record, table_letter(variant, kind), 1);
        put_fairy_movement(record, variant, kind);
        put(record, limited ? variant->pawns.limits[kind] : 0, 1);
        if (limited && name_men) {
            put(record, (int)mntb_men_beside_pawns(ending->material, kind), 1);
            record->bytes[0] = MNTB_LIMITS_RECORD;
        }
    }
    put(record, 0, 1);
}

/* A rule that can never apply is written as absent. */
static void put_pawn_rules(mntb_rules_record *record, const mntb_ending *ending, bool name_men)
{
    const mntb_pawn_rules *rules = &ending->variant->pawns;
    bool double_step = mntb_has_double_step(rules, ending->board);
    bool en_passant = double_step && rules->en_passant && ending->board.files > 1 &&
                      count_men(ending->material, MNTB_WHITE, MNTB_PAWN) &&
                      count_men(ending->material, MNTB_BLACK, MNTB_PAWN);
    int more_ranks = 0;
    while (mntb_may_step_twice(rules, ending->board, rules->double_step_rank + more_ranks + 1))
        more_ranks++;
    put(record, double_step ? rules->double_step_rank : MNTB_NO_DOUBLE_STEP, 2);
    put(record, rules->promotion_depth, 2);
    put(record,
        (en_passant ? MNTB_RECORD_EN_PASSANT : 0) | more_ranks * MNTB_RECORD_DOUBLE_STEP_RANK |
            (rules->may_stay_a_pawn && rules->promotion_depth ? MNTB_RECORD_MAY_STAY_A_PAWN : 0),
        1);
    put_promotions(record, ending, name_men);
}

int mntb_compare_records(const mntb_rules_record *a, const mntb_rules_record *b)
{
    return a->size != b->size ? (int)a->size - (int)b->size : memcmp(a->bytes, b->bytes, a->size);
}

void mntb_record_rules(const mntb_ending *ending, bool name_men, mntb_rules_record *record)
{
    record->size = 0;
    put(record, MNTB_PLAIN_RECORD, 1);
    bool orthodox = ending->variant == &mntb_orthodox;
    if (!orthodox) {
        mntb_rules_record usual = {1, {MNTB_PLAIN_RECORD}};
        for (int man = 0; man < ending->material.men; man++)
            put_fairy_movement(record, ending->variant, ending->material.kinds[man]);
        if (mntb_count_kind(ending->material, MNTB_PAWN)) {
            mntb_ending as_chess =
                mntb_make_ending(ending->board, ending->material, &mntb_orthodox);
            put_pawn_rules(record, ending, name_men);
            put_pawn_rules(&usual, &as_chess, name_men);
        }
        orthodox = !mntb_compare_records(record, &usual);
    }
    if (orthodox) {
        record->size = 0;
        put(record, MNTB_ORTHODOX_RECORD, 1);
    }
}

void mntb_put_rules(mntb_buffer *out, const mntb_ending *ending)
{
    mntb_rules_record record;
    mntb_record_rules(ending, true, &record);
    mntb_buffer_append(out, record.bytes, record.size);
}
