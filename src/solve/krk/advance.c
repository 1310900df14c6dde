#include "solve/krk/advance.h"

#include "solve/krk/black_half.h"
#include "solve/krk/white_half.h"

bool plane_advance(king_plane *self, workspace *work, int level, const plane_view *own,
                   const plane_view steps[MNTB_KING_STEPS], level_counts *counts, frontier *next)
{
    size_t bit =
        ((size_t)self->black_king.rank << work->shape->lane_shift) + (size_t)self->black_king.file;
    uint64_t *word = (uint64_t *)work->vacant + bit / 64;
    *word ^= UINT64_C(1) << bit % 64;
    bool done = workspace_clear_lost(work) && find_losses(self, work, level, steps, counts) &&
                find_wins(self, work, level, own, counts);
    *word ^= UINT64_C(1) << bit % 64;
    *next = (frontier){work->next.bytes, work->next.size};
    return done;
}
