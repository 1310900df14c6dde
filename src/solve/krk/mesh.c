#include "solve/krk/mesh.h"

/* The inverse of a symmetry that transposes has its two mirrors exchanged. */
static mntb_symmetry inverse(mntb_symmetry symmetry)
{
    bool one_mirror = !(symmetry & MNTB_MIRROR_FILES) != !(symmetry & MNTB_MIRROR_RANKS);
    bool exchange = symmetry & MNTB_TRANSPOSE && one_mirror;
    return symmetry ^ (exchange ? MNTB_MIRROR_FILES | MNTB_MIRROR_RANKS : 0);
}

static int32_t find_or_add_node(krk_solver *self, mntb_square square)
{
    mntb_board board = self->shape.board;
    mntb_symmetry to_home = mntb_symmetry_home(board, square);
    int32_t number = mntb_home_index(board, mntb_reflect(board, to_home, square));
    while (!mntb_same_square(self->mesh[number].square, square)) {
        mesh_node *last = &self->mesh[number];
        if (!last->next_ghost) {
            last->next_ghost = self->mesh_size++;
            self->mesh[last->next_ghost].square = square;
            self->mesh[last->next_ghost].plane = last->plane;
            self->mesh[last->next_ghost].symmetry = inverse(to_home);
        }
        number = last->next_ghost;
    }
    return number;
}

static void link_plane(krk_solver *self, int32_t number)
{
    self->mesh[number].readers++;
    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        mntb_square to = mntb_king_step(self->mesh[number].square, step);
        int32_t link = mntb_on_board(self->shape.board, to) ? find_or_add_node(self, to) : -1;
        self->links[number].steps[step] = link;
        if (link >= 0)
            self->mesh[link].readers++;
    }
}

bool mesh_create(krk_solver *self)
{
    /* Ghosts line the two centre lines, or one of them and two diagonals. */
    mntb_board board = self->shape.board;
    size_t most = (size_t)self->layout.planes + (size_t)board.files + (size_t)board.ranks + 4;
    self->mesh = calloc(most, sizeof *self->mesh);
    self->links = calloc((size_t)self->layout.planes, sizeof *self->links);
    if (!self->mesh || !self->links)
        return false;

    self->mesh_size = self->layout.planes;
    for (int32_t number = 0; number < self->layout.planes; number++) {
        self->mesh[number].square = mntb_home_square(board, number);
        self->mesh[number].plane = number;
    }
    for (int32_t number = self->tile.first; number < self->tile.end; number++)
        link_plane(self, number);
    bool made = true;
    for (int32_t number = 0; made && number < self->mesh_size; number++) {
        atomic_init(&self->mesh[number].unread, self->mesh[number].readers);
        made = !self->mesh[number].readers ||
               plane_make_fixed_sets(self->workspaces[0], self->mesh[number].square,
                                     &self->mesh[number].fixed);
    }
    return made;
}

bool mesh_publish(krk_solver *self, workspace *work, int32_t plane_number, int level, frontier made)
{
    if (!made.size)
        return true;
    int32_t number = plane_number;
    do {
        mesh_node *place = &self->mesh[number];
        number = place->next_ghost;
        if (!place->readers)
            continue;
        frontier shown = made;
        if ((place->symmetry && !frontier_reflect(work, place->symmetry, &shown)) ||
            !slabs_keep(self->frontier_slabs, &place->frontiers[level & 1], shown.bytes,
                        shown.size))
            return false;
    } while (number);
    return true;
}

plane_view mesh_view(const mesh_node *place, int level)
{
    const rook_set *untouched = set_at(&place->fixed, 0);
    return (plane_view){&place->frontiers[level & 1], untouched,
                        set_at(&place->fixed, untouched->bytes)};
}

void mesh_release(krk_solver *self, mesh_node *place, int level)
{
    frontier *read = &place->frontiers[level & 1];
    if (read->size && atomic_fetch_sub(&place->unread, 1) == 1) {
        slabs_give_back(self->frontier_slabs, read);
        atomic_store(&place->unread, place->readers);
    }
}
