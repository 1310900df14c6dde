#include "solve/general/ghosts.h"

void ghosts_clear(placement_sets *sets, size_t slab)
{
    size_t words = slab_lines(sets->shape) * sets->shape->pitch;
    memset(sets->ghosts[0] + slab * words, 0, words * sizeof(uint64_t));
}

/* One stack of a ghost, and what is written to it. */
typedef struct ghost_stack {
    const general_shape *shape;
    const uint16_t *images;
    uint64_t *words;
    uint16_t *stamps, stamp;
    bool holds_losses;
} ghost_stack;

static ghost_stack image_of(placement_sets *sets, int32_t ghost, const stack_men *men)
{
    const general_shape *shape = sets->shape;
    const uint16_t *images = mntb_general_images(&shape->layout, shape->ghosts[ghost].symmetry);
    stack_men turned = {{0}};
    for (int i = 0; i < shape->slow_count; i++)
        turned.squares[shape->slow[i]] = images[men->squares[shape->slow[i]]];
    size_t stack = (size_t)ghost * shape->plane_stacks + stack_of(shape, turned);
    size_t among_all = (size_t)shape->planes * shape->plane_stacks + stack;
    bool holds_losses = sets->winner == MNTB_WHITE;
    int set = holds_losses ? stamps_written(sets) : WINS;
    uint16_t stamp = stamp_of(sets, sets->value);
    atomic_store_explicit(&sets->slab_stamps[set][among_all / shape->slab_stacks], stamp,
                          memory_order_relaxed);
    return (ghost_stack){shape,
                         images,
                         sets->ghosts[holds_losses ? set : 0] + stack * stack_words(shape),
                         sets->stamps[set] + among_all * (size_t)shape->layers,
                         stamp,
                         holds_losses};
}

/* A line of losses holds those of one step, so it is emptied when a new step first writes it. */
static inline uint64_t *touch_line(const ghost_stack *ghost, size_t layer)
{
    uint64_t *line = ghost->words + layer * ghost->shape->pitch;
    if (ghost->stamps[layer] != ghost->stamp && ghost->holds_losses)
        memset(line, 0, ghost->shape->pitch * sizeof *line);
    ghost->stamps[layer] = ghost->stamp;
    return line;
}

static void reflect_by_bytes(const ghost_stack *ghost, uint64_t (*images)[256],
                             const packed_words *bits)
{
    uint64_t *line = touch_line(ghost, 0);
    const uint64_t *word = bits->words;
    for (uint64_t rest = bits->present; rest; rest &= rest - 1, word++) {
        uint64_t image = 0;
        for (int byte = 0; byte < WORD_BITS / 8; byte++)
            image |= images[byte][*word >> 8 * byte & 0xff];
        line[ghost->images[__builtin_ctzll(rest)]] ^= image;
    }
}

static void reflect_by_bits(const ghost_stack *ghost, size_t first_word, int32_t layer,
                            const packed_words *bits)
{
    const uint16_t *kings = ghost->images + (size_t)layer * WORD_BITS;
    const uint64_t *word = bits->words;
    uint64_t *places[WORD_BITS], images[WORD_BITS], all = 0;
    for (uint64_t rest = bits->present; rest; rest &= rest - 1)
        all |= *word++;
    for (; all; all &= all - 1) {
        int bit = __builtin_ctzll(all);
        places[bit] = touch_line(ghost, kings[bit] / WORD_BITS);
        images[bit] = UINT64_C(1) << kings[bit] % WORD_BITS;
    }
    word = bits->words;
    for (uint64_t rest = bits->present; rest; rest &= rest - 1, word++) {
        size_t place = ghost->images[first_word + (size_t)__builtin_ctzll(rest)];
        for (uint64_t left = *word; left; left &= left - 1)
            places[__builtin_ctzll(left)][place] ^= images[__builtin_ctzll(left)];
    }
}

/* `plane` is the table's, and `in` has whole entries of it. */
static void reflect_entries(placement_sets *sets, int32_t plane, mntb_cursor in)
{
    const general_shape *shape = sets->shape;
    while (in.next < in.end) {
        const line_entry *entry = (const line_entry *)in.next;
        uint32_t area = (uint32_t)shape->area;
        stack_men men = {{0}};
        place_slow_men(shape, entry->first_row / area, &men);
        for (int32_t ghost = shape->first_ghost[plane]; ghost >= 0;
             ghost = shape->ghosts[ghost].next) {
            ghost_stack image = image_of(sets, ghost, &men);
            if (shape->layers == 1)
                reflect_by_bytes(&image, shape->byte_images[shape->ghosts[ghost].symmetry],
                                 &entry->bits);
            else
                reflect_by_bits(&image, entry->first_row % area, entry->layer, &entry->bits);
        }
        in.next += entry_size((size_t)__builtin_popcountll(entry->bits.present));
    }
}

void ghosts_follow(placement_sets *sets, general_worker *worker, const line_place *line,
                   const uint64_t *words)
{
    const general_shape *shape = sets->shape;
    int32_t plane = shape->first_plane + line->plane;
    if (shape->first_ghost[plane] < 0 && !sets->outboxes)
        return;
    mntb_buffer *out =
        sets->outboxes ? &sets->outboxes[line->number / slab_lines(shape)] : &worker->scratch;
    size_t first = out->size = sets->outboxes ? out->size : 0;
    put_line_entries(shape, out, line->stack, line->layer, 0, words, words);
    if (out->failed)
        worker_lacks_memory(worker);
    else
        reflect_entries(sets, plane, mntb_cursor_over(out->bytes + first, out->size - first));
}

/* Whether White's king can step from one of these planes to an image of that one. */
static bool sees_plane(const mntb_general_layout *layout, plane_range planes, int32_t plane)
{
    mntb_board board = layout->ending.board;
    for (unsigned rest = layout->symmetries; rest; rest &= rest - 1) {
        const uint16_t *images = mntb_general_images(layout, (mntb_symmetry)__builtin_ctz(rest));
        mntb_square image = mntb_square_of(board, images[layout->numbered[plane]]);
        for (int32_t from = planes.first; from < planes.end; from++)
            if (mntb_touch(mntb_square_of(board, (int32_t)layout->numbered[from]), image))
                return true;
    }
    return false;
}

static void send_plane(placement_sets *sets, const mntb_team *team, int32_t plane,
                       mntb_buffer *unused)
{
    const general_shape *shape = sets->shape;
    mntb_buffer *outboxes =
        sets->outboxes + (size_t)(plane - shape->first_plane) * shape->plane_slabs;
    mntb_buffer out = {0};
    for (size_t slab = 0; slab < shape->plane_slabs; slab++) {
        mntb_buffer_append(&out, outboxes[slab].bytes, outboxes[slab].size);
        mntb_buffer_free(&outboxes[slab]);
    }
    for (int rank = 0; rank < team->size; rank++)
        if (rank != team->rank &&
            sees_plane(&shape->layout, planes_of_rank(&shape->layout, rank, team->size), plane))
            team->pass(team->context, rank, &out, TEAM_NOBODY, unused);
    mntb_buffer_free(&out);
}

/* Every rank goes through the planes in the same order, so none waits for another in a circle. */
void ghosts_exchange(placement_sets *sets, general_worker *worker, const mntb_team *team)
{
    const general_shape *shape = sets->shape;
    mntb_buffer in = {0}, nothing = {0};
    for (int owner = 0; team->size > 1 && owner < team->size; owner++) {
        plane_range planes = planes_of_rank(&shape->layout, owner, team->size);
        for (int32_t plane = planes.first; plane < planes.end; plane++) {
            if (owner == team->rank) {
                send_plane(sets, team, plane, &in);
            } else if (shape->first_ghost[plane] >= 0) {
                team->pass(team->context, TEAM_NOBODY, &nothing, owner, &in);
                if (in.failed)
                    worker_lacks_memory(worker);
                else if (in.size)
                    reflect_entries(sets, plane, mntb_cursor_over(in.bytes, in.size));
            }
        }
    }
    mntb_buffer_free(&in);
}
