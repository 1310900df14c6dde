#include "solve/general/census.h"

bool general_census_init(general_census *census)
{
    return (census->slots = calloc(PLY_SLOTS, sizeof *census->slots)) != NULL;
}

void general_census_free(general_census *census)
{
    free(census->slots);
}

/* The symmetries that keep the square, or 0 if one takes it to an earlier square. */
static int symmetries_keeping(const mntb_general_layout *layout, unsigned set, int32_t square)
{
    int count = 0;
    for (; set; set &= set - 1) {
        int32_t image = mntb_general_images(layout, (mntb_symmetry)__builtin_ctz(set))[square];
        if (image < square)
            return 0;
        count += image == square;
    }
    return count;
}

void general_census_count_row(general_census *census, const general_shape *shape, int side_to_move,
                              const int16_t *values, unsigned stabiliser)
{
    const mntb_general_layout *layout = &shape->layout;
    int symmetries = __builtin_popcount(layout->symmetries);
    for (int32_t square = 0; square < layout->area; square++) {
        int keeping = symmetries_keeping(layout, stabiliser, square);
        if (!keeping)
            continue;
        value_count *count = &census->slots[slot_of(values[square])][side_to_move];
        count->classes++;
        count->shortfall += (uint64_t)(symmetries - symmetries / keeping);
    }
}

void general_census_merge(general_census *into, general_census *from, int32_t greatest_value)
{
    for (size_t slot = 0; slot <= slot_of(greatest_value); slot++)
        for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
            into->slots[slot][side].classes += from->slots[slot][side].classes;
            into->slots[slot][side].shortfall += from->slots[slot][side].shortfall;
            from->slots[slot][side] = (value_count){0};
        }
}

static uint64_t positions_of(value_count count, const mntb_general_layout *layout)
{
    return count.classes * (uint64_t)__builtin_popcount(layout->symmetries) - count.shortfall;
}

uint64_t *general_census_report(const general_census *census, const mntb_general_layout *layout,
                                int32_t greatest_value, mntb_statistics *statistics)
{
    while (greatest_value >= 0 && !census->slots[slot_of(greatest_value)][MNTB_WHITE].classes &&
           !census->slots[slot_of(greatest_value)][MNTB_BLACK].classes)
        greatest_value--;
    size_t length = (size_t)greatest_value + 1;
    uint64_t *arrays = calloc(4 * length + 1, sizeof *arrays);
    if (!arrays)
        return NULL;
    *statistics = (mntb_statistics){.board = layout->ending.board,
                                    .men = layout->ending.material.men,
                                    .length = (int32_t)length};
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++)
        statistics->legal[side] = statistics->drawn[side] =
            positions_of(census->slots[slot_of(MNTB_SLICE_DRAW)][side], layout);
    for (int winner = MNTB_WHITE; winner <= MNTB_BLACK; winner++) {
        uint64_t *histogram = arrays + 2 * length * (size_t)winner, *classes = histogram + length;
        for (int32_t plies = 0; plies <= greatest_value; plies++) {
            int side = plies % 2 ? winner : !winner;
            value_count count = census->slots[slot_of(plies)][side];
            classes[plies] = count.classes;
            statistics->legal[side] += histogram[plies] = positions_of(count, layout);
        }
        statistics->wins[winner] = (mntb_wins){.histogram = histogram, .classes = classes};
    }
    return arrays;
}
