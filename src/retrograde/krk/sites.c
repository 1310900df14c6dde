#include "retrograde/krk/sites.h"

#include <string.h>

/* The checks with White's king out of the way, and then every square. */
static bool make_fixed_sets(const krk_solver *self, site *place, set_list *scratch)
{
    const set_shape *shape = &self->shape;
    king_pair alone = {place->square, place->square};
    rook_set *checks = set_at(scratch, 0), *empty = set_at(scratch, shape->max_bytes);
    rook_set *complete = set_at(scratch, 2 * shape->max_bytes);
    set_make_empty(shape, empty);
    self->kernel->checks(shape, alone, checks);
    self->kernel->complement(shape, alone, empty, complete);
    if (!set_list_grow(&place->fixed, checks->bytes + complete->bytes))
        return false;
    memcpy(place->fixed.bytes, checks, checks->bytes);
    memcpy(place->fixed.bytes + checks->bytes, complete, complete->bytes);
    return true;
}

/* The inverse of a symmetry that transposes has its two mirrors exchanged. */
static mntb_symmetry inverse(mntb_symmetry symmetry)
{
    bool one_mirror = !(symmetry & MNTB_MIRROR_FILES) != !(symmetry & MNTB_MIRROR_RANKS);
    bool exchange = symmetry & MNTB_TRANSPOSE && one_mirror;
    return symmetry ^ (exchange ? MNTB_MIRROR_FILES | MNTB_MIRROR_RANKS : 0);
}

static int32_t find_or_add_site(krk_solver *self, mntb_square square)
{
    mntb_board board = self->shape.board;
    mntb_symmetry to_home = mntb_symmetry_home(board, square);
    int32_t number = mntb_home_index(board, mntb_reflect(board, to_home, square));
    while (!mntb_same_square(self->sites[number].square, square)) {
        site *last = &self->sites[number];
        if (!last->next_image) {
            last->next_image = self->site_count++;
            self->sites[last->next_image].square = square;
            self->sites[last->next_image].plane = last->plane;
            self->sites[last->next_image].symmetry = inverse(to_home);
        }
        number = last->next_image;
    }
    return number;
}

static void link_plane(krk_solver *self, int32_t number)
{
    self->sites[number].readers++;
    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        mntb_square to = mntb_king_step(self->sites[number].square, step);
        int32_t link = mntb_on_board(self->shape.board, to) ? find_or_add_site(self, to) : -1;
        self->links[number].steps[step] = link;
        if (link >= 0)
            self->sites[link].readers++;
    }
}

bool sites_create(krk_solver *self)
{
    /* Images line the two centre lines, or one of them and two diagonals. */
    mntb_board board = self->shape.board;
    size_t most = (size_t)self->layout.planes + (size_t)board.files + (size_t)board.ranks + 4;
    self->sites = calloc(most, sizeof *self->sites);
    self->links = calloc((size_t)self->layout.planes, sizeof *self->links);
    set_list scratch = {0};
    if (!self->sites || !self->links || !set_list_grow(&scratch, 3 * self->shape.max_bytes))
        return false;

    self->site_count = self->layout.planes;
    for (int32_t number = 0; number < self->layout.planes; number++) {
        self->sites[number].square = mntb_home_square(board, number);
        self->sites[number].plane = number;
    }
    for (int32_t number = self->tile.first; number < self->tile.end; number++)
        link_plane(self, number);
    bool made = true;
    for (int32_t number = 0; made && number < self->site_count; number++) {
        atomic_init(&self->sites[number].unread, self->sites[number].readers);
        made =
            !self->sites[number].readers || make_fixed_sets(self, &self->sites[number], &scratch);
    }
    set_list_free(&scratch);
    return made;
}

bool sites_publish(krk_solver *self, workspace *work, int32_t plane_number, int level,
                   const front *made)
{
    if (!made->size)
        return true;
    int32_t number = plane_number;
    do {
        site *place = &self->sites[number];
        number = place->next_image;
        if (!place->readers)
            continue;
        const front *shown = place->symmetry ? front_reflect(work, made, place->symmetry) : made;
        front *kept = &place->fronts[level & 1];
        if (!shown || !set_list_grow(kept, shown->size))
            return false;
        memcpy(kept->bytes, shown->bytes, shown->size);
        kept->size = shown->size;
    } while (number);
    return true;
}

plane_view site_view(const site *place, int level)
{
    const rook_set *untouched = set_at(&place->fixed, 0);
    return (plane_view){&place->fronts[level & 1], untouched,
                        set_at(&place->fixed, untouched->bytes)};
}

void site_release(site *place, int level)
{
    front *read = &place->fronts[level & 1];
    if (read->size && atomic_fetch_sub(&place->unread, 1) == 1) {
        set_list_free(read);
        atomic_store(&place->unread, place->readers);
    }
}
