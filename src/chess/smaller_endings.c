/* The endings that a capture or a promotion leads to. */
#include "chess/ending.h"

typedef struct ending_list {
    mntb_ending *endings;
    int count;
} ending_list;

/* Either man may be -1, for a move that is no promotion or no capture. */
static void add_ending_after(ending_list *list, const mntb_ending *ending, int pawn, int promotion,
                             int captured)
{
    mntb_piece pieces[MNTB_MAX_MEN] = {0};
    int men = 0;
    for (int man = 0; man < ending->material.men; man++)
        if (man != captured)
            pieces[men++] = (mntb_piece){
                .colour = (uint8_t)mntb_colour_of_man(ending->material, man),
                .kind = man == pawn ? (uint8_t)promotion : ending->material.kinds[man]};
    mntb_ending after = mntb_make_ending(
        ending->board, mntb_material_of(pieces, men, ending->variant, NULL), ending->variant);
    after = mntb_dtz_ending(&after, ending->rule);
    after = mntb_stored_ending(&after, NULL);
    bool is_new = men > 2;
    for (int i = 0; is_new && i < list->count; i++)
        is_new = mntb_compare_endings(&list->endings[i], &after) != 0;
    if (is_new)
        list->endings[list->count++] = after;
}

static void add_promotions(ending_list *list, const mntb_ending *ending, int pawn, int captured)
{
    const mntb_pawn_rules *rules = &ending->variant->pawns;
    for (int i = 0; i < rules->promotion_count; i++)
        if (mntb_may_promote(ending, mntb_colour_of_man(ending->material, pawn),
                             rules->promotions[i]))
            add_ending_after(list, ending, pawn, rules->promotions[i], captured);
}

int mntb_smaller_endings(const mntb_ending *ending, mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS])
{
    ending_list list = {smaller, 0};
    mntb_material material = ending->material;
    for (int captured = -1; captured < material.men; captured++) {
        if (captured >= 0 && material.kinds[captured] == MNTB_KING)
            continue;
        if (captured >= 0)
            add_ending_after(&list, ending, -1, MNTB_NO_PIECE, captured);
        for (int man = 0; man < material.men; man++)
            if (material.kinds[man] == MNTB_PAWN &&
                (captured < 0 ||
                 mntb_colour_of_man(material, captured) != mntb_colour_of_man(material, man)))
                add_promotions(&list, ending, man, captured);
    }
    return list.count;
}
