/* What identifies an ending: its letters, and a record of the rules that bear on it. */
#include "chess/ending.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum {
    STEP_BYTES = 4,
    MAX_PIECE_BYTES = 3 + STEP_BYTES * MNTB_MAX_STEPS,
    MAX_FAIRIES = MNTB_MAX_MEN - 2 + MNTB_MAX_PROMOTIONS,
    ORTHODOX_RULES = 0,
    OTHER_RULES = 1,
    EN_PASSANT = 1,
    MAY_STAY_A_PAWN = 2
};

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

/* ---- Writing the rules ---- */

typedef struct rules_record {
    size_t size;
    uint8_t bytes[8 + MAX_FAIRIES * MAX_PIECE_BYTES];
} rules_record;

static void put(rules_record *record, int number, int size)
{
    for (int i = 0; i < size; i++)
        record->bytes[record->size++] = (uint8_t)((unsigned)number >> 8 * i);
}

static void put_fairy_movement(rules_record *record, const mntb_variant *variant, int kind)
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

static int pawns_of(mntb_material material, int colour)
{
    int count = 0;
    for (int man = 0; man < material.men; man++)
        count += material.kinds[man] == MNTB_PAWN && mntb_colour_of_man(material, man) == colour;
    return count;
}

/* 0 if no line of play could meet the limit. */
static int binding_limit(const mntb_ending *ending, int kind)
{
    int limit = ending->variant->pawns.limits[kind];
    for (int colour = MNTB_WHITE; limit && colour <= MNTB_BLACK; colour++) {
        int pawns = pawns_of(ending->material, colour);
        if (pawns && pawns + mntb_count_alike(ending, colour, kind) > limit)
            return limit;
    }
    return 0;
}

/* The promotion that comes next after `last` in the order of movements, or MNTB_NO_PIECE. */
static int next_promotion(const mntb_variant *variant, int last)
{
    const mntb_movement *movements = variant->movements;
    int next = MNTB_NO_PIECE;
    for (int i = 0; i < variant->pawns.promotion_count; i++) {
        int kind = variant->pawns.promotions[i];
        if ((!last || mntb_compare_movements(&movements[last], &movements[kind]) < 0) &&
            (!next || mntb_compare_movements(&movements[kind], &movements[next]) < 0))
            next = kind;
    }
    return next;
}

/* A rule that can never apply is written as absent. */
static void put_pawn_rules(rules_record *record, const mntb_ending *ending)
{
    const mntb_variant *variant = ending->variant;
    const mntb_pawn_rules *rules = &variant->pawns;
    bool double_step = mntb_has_double_step(rules, ending->board);
    bool en_passant = double_step && rules->en_passant && ending->board.files > 1 &&
                      pawns_of(ending->material, MNTB_WHITE) &&
                      pawns_of(ending->material, MNTB_BLACK);
    put(record, double_step ? rules->double_step_rank : MNTB_NO_DOUBLE_STEP, 2);
    put(record, rules->promotion_depth, 2);
    put(record,
        (en_passant ? EN_PASSANT : 0) |
            (rules->may_stay_a_pawn && rules->promotion_depth ? MAY_STAY_A_PAWN : 0),
        1);
    for (int kind = next_promotion(variant, 0); kind; kind = next_promotion(variant, kind)) {
        put(record, table_letter(variant, kind), 1);
        put_fairy_movement(record, variant, kind);
        put(record, binding_limit(ending, kind), 1);
    }
    put(record, 0, 1);
}

static int compare_records(const rules_record *a, const rules_record *b)
{
    return a->size != b->size ? (int)a->size - (int)b->size : memcmp(a->bytes, b->bytes, a->size);
}

static void record_rules(const mntb_ending *ending, rules_record *record)
{
    record->size = 0;
    put(record, ORTHODOX_RULES, 1);
    if (ending->variant == &mntb_orthodox)
        return;
    mntb_ending as_chess = mntb_make_ending(ending->board, ending->material, &mntb_orthodox);
    for (int man = 0; man < ending->material.men; man++) {
        put_fairy_movement(record, ending->variant, ending->material.kinds[man]);
        as_chess.material.kinds[man] =
            (uint8_t)orthodox_kind(ending->variant, ending->material.kinds[man]);
    }
    bool orthodox = record->size == 1;
    if (mntb_count_kind(ending->material, MNTB_PAWN)) {
        put_pawn_rules(record, ending);
        rules_record usual = {1, {ORTHODOX_RULES}};
        put_pawn_rules(&usual, &as_chess);
        orthodox = orthodox && !compare_records(record, &usual);
    }
    if (orthodox)
        record->size = 1;
    else
        record->bytes[0] = OTHER_RULES;
}

void mntb_put_rules(mntb_buffer *out, const mntb_ending *ending)
{
    rules_record record;
    record_rules(ending, &record);
    mntb_buffer_append(out, record.bytes, record.size);
}

/* ---- Names and order ---- */

static mntb_ending_name name_with(const mntb_ending *ending, const char *suffix)
{
    rules_record record;
    record_rules(ending, &record);
    char digest[10] = "";
    if (record.bytes[0] != ORTHODOX_RULES)
        snprintf(digest, sizeof digest, "-%08x", (unsigned)XXH32(record.bytes, record.size, 0));
    mntb_ending_name name;
    snprintf(name.text, sizeof name.text, "%s-%dx%d%s%s", mntb_table_material(ending).text,
             ending->board.files, ending->board.ranks, digest, suffix);
    return name;
}

mntb_ending_name mntb_name_of_ending(const mntb_ending *ending)
{
    return name_with(ending, "");
}

mntb_ending_name mntb_table_file_name(const mntb_ending *ending)
{
    return name_with(ending, ".mntb");
}

int mntb_compare_endings(const mntb_ending *a, const mntb_ending *b)
{
    int order = a->material.men - b->material.men;
    if (!order)
        order = mntb_count_kind(a->material, MNTB_PAWN) - mntb_count_kind(b->material, MNTB_PAWN);
    if (!order)
        order = a->board.files - b->board.files;
    if (!order)
        order = a->board.ranks - b->board.ranks;
    if (!order)
        order = strcmp(mntb_table_material(a).text, mntb_table_material(b).text);
    if (order)
        return order;
    rules_record first, second;
    record_rules(a, &first);
    record_rules(b, &second);
    return compare_records(&first, &second);
}

/* ---- Reading the rules ---- */

typedef struct read_variant {
    mntb_variant variant;
    int fairies;
    mntb_step steps[MAX_FAIRIES][MNTB_MAX_STEPS];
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

/* The kind that a letter stands for. A second fairy piece of one letter gets a free letter. */
static int take_kind(mntb_cursor *in, int letter, read_variant *read)
{
    mntb_variant *variant = &read->variant;
    for (int kind = MNTB_PAWN; kind < MNTB_FIRST_FAIRY; kind++)
        if (variant->letters[kind] == letter)
            return kind;
    in->failed |= letter < 'A' || letter > 'Z' || read->fairies == MAX_FAIRIES;
    if (in->failed)
        return MNTB_PAWN;
    mntb_movement movement = take_movement(in, read->steps[read->fairies]);
    for (int kind = MNTB_FIRST_FAIRY; kind < MNTB_KINDS; kind++)
        if (variant->letters[kind] && !mntb_compare_movements(&variant->movements[kind], &movement))
            return kind;
    while (letter == 'V' || memchr(variant->letters, letter, MNTB_KINDS))
        letter = letter == 'Z' ? 'A' : letter + 1;
    int kind = MNTB_FIRST_FAIRY + letter - 'A';
    variant->letters[kind] = (char)letter;
    variant->movements[kind] = movement;
    read->fairies++;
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

static void take_pawn_rules(mntb_cursor *in, read_variant *read)
{
    mntb_pawn_rules *rules = &read->variant.pawns;
    *rules = (mntb_pawn_rules){.double_step_rank = (int)mntb_take_number(in, 2)};
    rules->promotion_depth = (int)mntb_take_number(in, 2);
    int flags = mntb_take_byte(in);
    rules->en_passant = flags & EN_PASSANT;
    rules->may_stay_a_pawn = flags & MAY_STAY_A_PAWN;
    for (int letter; (letter = mntb_take_byte(in)) && !in->failed;) {
        int kind = take_kind(in, letter, read);
        rules->limits[kind] = mntb_take_byte(in);
        in->failed |=
            kind == MNTB_PAWN || kind == MNTB_KING || rules->promotion_count == MNTB_MAX_PROMOTIONS;
        if (!in->failed)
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
    rules_record record;
    record_rules(ending, &record);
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
    bool orthodox = mntb_take_byte(in) == ORTHODOX_RULES;
    *ending = mntb_make_ending(board, take_material(in, material, read), &read->variant);
    if (!orthodox && mntb_count_kind(ending->material, MNTB_PAWN))
        take_pawn_rules(in, read);
    bool sound = !in->failed && is_written_so(ending, material, start, (size_t)(in->next - start));
    if (sound && !orthodox) {
        *owned = &read->variant;
        return MNTB_OK;
    }
    ending->variant = &mntb_orthodox;
    free(read);
    return sound ? MNTB_OK : MNTB_CORRUPT_FILE;
}
