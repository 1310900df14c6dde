#include "solve/general/sets.h"

#include "base/pages.h"

/* The words are left as they come, so that each page of memory is first touched by a thread that
 * works on it. No line is read before it has been written, but for words that a mask leaves out. */
static uint64_t *allocate_set(const general_shape *shape, size_t slabs, bool *complete)
{
    size_t words = (slabs * slab_lines(shape) + 2) * shape->pitch;
    uint64_t *padded = mntb_allocate_pages(words * sizeof *padded);
    *complete &= padded != NULL;
    return padded ? padded + shape->pitch : NULL;
}

static void free_set(const general_shape *shape, uint64_t *words)
{
    free(words ? words - shape->pitch : NULL);
}

static void *allocate_zeros(size_t count, size_t size, bool *complete)
{
    void *zeros = calloc(count ? count : 1, size);
    *complete &= zeros != NULL;
    return zeros;
}

bool sets_allocate(placement_sets *sets, bool has_other_ranks)
{
    const general_shape *shape = sets->shape;
    size_t slabs = own_slabs(shape), all_slabs = slabs + ghost_slabs(shape);
    bool complete = true;
    sets->escapes = allocate_set(shape, slabs, &complete);
    sets->candidates = allocate_set(shape, slabs, &complete);
    for (int set = 0; set <= WINS; set++) {
        if (set < shape->loss_sets) {
            sets->losses[set] = allocate_set(shape, slabs, &complete);
            sets->ghosts[set] = allocate_set(shape, ghost_slabs(shape), &complete);
        }
        sets->stamps[set] =
            allocate_zeros(all_slabs * slab_lines(shape), sizeof(uint16_t), &complete);
        sets->slab_stamps[set] =
            allocate_zeros(all_slabs, sizeof *sets->slab_stamps[set], &complete);
    }
    sets->seeds = allocate_zeros(2 * slabs, sizeof *sets->seeds, &complete);
    sets->seeded = allocate_zeros(2, sizeof *sets->seeded, &complete);
    sets->wins = allocate_zeros(slabs, sizeof *sets->wins, &complete);
    if (has_other_ranks)
        sets->outboxes = allocate_zeros(slabs, sizeof *sets->outboxes, &complete);
    return complete;
}

static void free_buffers(mntb_buffer *buffers, size_t count)
{
    for (size_t i = 0; buffers && i < count; i++)
        mntb_buffer_free(&buffers[i]);
    free(buffers);
}

void sets_free(placement_sets *sets)
{
    const general_shape *shape = sets->shape;
    free_set(shape, sets->escapes);
    free_set(shape, sets->candidates);
    for (int set = 0; set <= WINS; set++) {
        if (set < LOSS_SETS) {
            free_set(shape, sets->losses[set]);
            free_set(shape, sets->ghosts[set]);
        }
        free(sets->stamps[set]);
        free((void *)sets->slab_stamps[set]);
    }
    free_buffers(sets->seeds, 2 * own_slabs(shape));
    free_buffers(sets->outboxes, own_slabs(shape));
    free((void *)sets->seeded);
    free(sets->wins);
    *sets = (placement_sets){.shape = shape,
                             .sector = sets->sector,
                             .first_plane = sets->first_plane,
                             .journals = sets->journals,
                             .store = sets->store};
}
