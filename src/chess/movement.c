#include "chess/movement.h"

/* The moves from every square of an empty 8x8 board, added up. */
static int mobility(const mntb_movement *movement)
{
    int moves = 0;
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = movement->steps[i];
        for (int times = 1; times <= step.range; times++) {
            int files = 8 - times * abs(step.files), ranks = 8 - times * abs(step.ranks);
            if (files <= 0 || ranks <= 0)
                break;
            moves += files * ranks;
        }
    }
    return moves;
}

static int compare_steps(mntb_step a, mntb_step b)
{
    if (a.ranks != b.ranks)
        return a.ranks - b.ranks;
    return a.files != b.files ? a.files - b.files : a.range - b.range;
}

int mntb_compare_movements(const mntb_movement *a, const mntb_movement *b)
{
    int order = a->count - b->count;
    for (int i = 0; !order && a->steps != b->steps && i < a->count; i++)
        order = compare_steps(a->steps[i], b->steps[i]);
    int lead = order ? mobility(b) - mobility(a) : 0;
    return lead ? lead : order;
}

static bool has_image(const mntb_movement *movement, mntb_step step, mntb_symmetry symmetry)
{
    int8_t files = (int8_t)(symmetry & MNTB_MIRROR_FILES ? -step.files : step.files);
    int8_t ranks = (int8_t)(symmetry & MNTB_MIRROR_RANKS ? -step.ranks : step.ranks);
    mntb_step image = symmetry & MNTB_TRANSPOSE ? (mntb_step){ranks, files, step.range}
                                                : (mntb_step){files, ranks, step.range};
    for (int i = 0; i < movement->count; i++)
        if (!compare_steps(movement->steps[i], image))
            return true;
    return false;
}

unsigned mntb_movement_symmetries(const mntb_movement *movement)
{
    unsigned symmetries = MNTB_ALL_SYMMETRIES;
    for (mntb_symmetry symmetry = 1; symmetry < MNTB_SYMMETRIES; symmetry++)
        for (int i = 0; i < movement->count; i++)
            if (!has_image(movement, movement->steps[i], symmetry))
                symmetries &= ~(1U << symmetry);
    return symmetries;
}
