#include "inspect/positions/images.h"

men_order order_men(mntb_material material, int first, int omitted)
{
    men_order order = {1, {first}};
    int other_king = first ? 0 : material.white_men;
    if (other_king != omitted)
        order.men[order.count++] = other_king;
    for (int man = 0; man < material.men; man++)
        if (material.kinds[man] != MNTB_KING && man != omitted)
            order.men[order.count++] = man;
    return order;
}

int compare_placements(const men_order *order, const placed_men *a, const placed_men *b)
{
    int difference = 0;
    for (int i = 0; !difference && i < order->count; i++)
        difference = a->squares[order->men[i]] - b->squares[order->men[i]];
    return difference;
}

placed_men image_of_men(const mntb_ending *ending, mntb_symmetry symmetry, const placed_men *men)
{
    const uint8_t *kinds = ending->material.kinds;
    mntb_board board = ending->board;
    placed_men image = {{0}};
    for (int man = 0; man < ending->material.men; man++) {
        int32_t square = mntb_square_index(
            board, mntb_reflect(board, symmetry, mntb_square_of(board, men->squares[man])));
        int place = man;
        for (; kinds[man] != MNTB_KING && kinds[place - 1] == kinds[man] &&
               image.squares[place - 1] > square;
             place--)
            image.squares[place] = image.squares[place - 1];
        image.squares[place] = square;
    }
    return image;
}

placed_men first_image(const mntb_ending *ending, unsigned symmetries, const men_order *order,
                       const placed_men *men)
{
    placed_men first = *men;
    for (mntb_symmetry symmetry = 1; symmetries >> symmetry; symmetry++) {
        placed_men image = symmetries >> symmetry & 1 ? image_of_men(ending, symmetry, men) : first;
        if (compare_placements(order, &image, &first) < 0)
            first = image;
    }
    return first;
}
