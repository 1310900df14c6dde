#include "slab.h"

static void append(man_list *list, int man)
{
    list->men[list->count++] = man;
}

/* The mover's pieces come first, the most mobile of them leading. White's pieces help Black's turn
 * too, since one row then serves the king's capture of a piece on all its squares. */
static man_list candidates_of(const placement *men)
{
    man_list list = {0};
    for (int turn = 0; turn < 2; turn++) {
        int colour = men->side_to_move ^ turn;
        for (int man = KINGS; man < men->count; man++)
            if (men->men[man].colour == colour && men->men[man].kind != MNTB_PAWN)
                append(&list, man);
        if (colour == MNTB_WHITE)
            append(&list, MNTB_WHITE);
    }
    return list;
}

/* Any order is right, but that of docs/format-general.md decodes the fewest blocks twice. */
static man_list reading_order(const placement *men)
{
    man_list list = {0};
    for (int man = KINGS; man < men->count; man++)
        if (men->men[man].kind == MNTB_PAWN)
            append(&list, man);
    bool has_pawns = list.count;
    if (!has_pawns)
        append(&list, MNTB_WHITE);
    for (int man = men->count - 1; man >= KINGS; man--)
        if (men->men[man].kind != MNTB_PAWN)
            append(&list, man);
    if (has_pawns)
        append(&list, MNTB_WHITE);
    return list;
}

/* One man at least stays outside, since symmetry saves whole slabs. */
slab_shape verify_shape_slab(const placement *men, uint64_t most_cells)
{
    size_t area = (size_t)area_of(men->board);
    slab_shape shape = {.cells = area};
    man_list candidates = candidates_of(men), all = reading_order(men);
    bool is_inner[MNTB_MAX_MEN] = {false};
    for (int i = 0; i < lesser(candidates.count, all.count - 1); i++)
        if (i == 0 || shape.cells <= most_cells / area) {
            is_inner[candidates.men[i]] = true;
            shape.cells *= area;
        }
    for (int i = 0; i < all.count; i++)
        append(is_inner[all.men[i]] ? &shape.inner : &shape.outer, all.men[i]);
    return shape;
}

int verify_orders_of(const placement *men, const man_list *list)
{
    int orders = 1;
    for (int i = 1, run = 1; i < list->count; i++) {
        run = are_identical(men, list->men[i - 1], list->men[i]) ? run + 1 : 1;
        orders *= run;
    }
    return orders;
}

void verify_place_by_number(placement *men, const man_list *list, uint64_t number)
{
    uint64_t area = (uint64_t)area_of(men->board);
    for (int i = list->count - 1; i >= 0; i--, number /= area)
        men->men[list->men[i]].square = square_of(men->board, (int)(number % area));
}
