#include "solve/krk/history.h"

#include "solve/krk/marks.h"

#include <string.h>

enum {
    LONG_HISTORY_BYTES = 512
};

/* The stages follow. */
typedef struct archive_entry {
    uint32_t king;
    history part;
} archive_entry;

bool history_extend(mntb_buffer *list, const set_shape *shape, const solve_kernel *kernel,
                    const history *past, const rook_set *replaced, uint16_t *room, int moves)
{
    if (!past) {
        mntb_buffer_append(list,
                           &(history){.bytes = sizeof(history), .present_moves = (uint16_t)moves},
                           sizeof(history));
        return !list->failed;
    }
    size_t most = stage_bytes((size_t)shape->board.files + 1, (size_t)shape->board.ranks);
    history *longer = mntb_buffer_reserve(list, past->bytes + most + VECTOR_BYTES);
    if (!longer || past->bytes + most > INT32_MAX)
        return false;
    memcpy(longer, past, past->bytes);
    history_stage *last = (history_stage *)((uint8_t *)longer + past->bytes);
    last->moves = past->present_moves;
    kernel->make_stage(shape, replaced, room, last);
    size_t size = past->bytes + stage_bytes(last->columns, last->rows);
    *longer =
        (history){(uint32_t)size, past->has_archive, (uint16_t)(past->stages + 1), (uint16_t)moves};
    list->size += size;
    return true;
}

bool history_archive_if_long(mntb_buffer *list, history *last, uint32_t king, mntb_buffer *archive)
{
    if (last->bytes < LONG_HISTORY_BYTES)
        return true;
    /* Additions are rare, so the archive keeps no room to spare. */
    size_t size = archive->size + offsetof(archive_entry, part) + last->bytes;
    uint8_t *bytes = realloc(archive->bytes, size);
    if (!bytes)
        return false;
    archive_entry *entry = (archive_entry *)(bytes + archive->size);
    entry->king = king;
    memcpy((uint8_t *)entry + offsetof(archive_entry, part), last, last->bytes);
    *archive = (mntb_buffer){bytes, size, size, false};
    list->size -= last->bytes - sizeof *last;
    *last = (history){sizeof *last, true, 0, last->present_moves};
    return true;
}

static void append_stages(mntb_buffer *room, const history *part, history *whole)
{
    mntb_buffer_append(room, history_first_stage(part), part->bytes - sizeof *part);
    whole->stages = (uint16_t)(whole->stages + part->stages);
}

const history *history_restore(mntb_buffer *archive, uint32_t king, const history *recent,
                               mntb_buffer *room)
{
    history whole = {.present_moves = recent->present_moves};
    room->size = 0;
    mntb_buffer_append(room, &whole, sizeof whole);
    size_t kept = 0;
    for (size_t at = 0, size; at < archive->size; at += size) {
        const archive_entry *entry = (const archive_entry *)(archive->bytes + at);
        size = offsetof(archive_entry, part) + entry->part.bytes;
        if (entry->king == king) {
            append_stages(room, &entry->part, &whole);
        } else {
            memmove(archive->bytes + kept, entry, size);
            kept += size;
        }
    }
    archive->size = kept;
    if (!kept)
        mntb_buffer_free(archive);
    append_stages(room, recent, &whole);
    whole.bytes = (uint32_t)room->size;
    return room->failed ? NULL : memcpy(room->bytes, &whole, sizeof whole);
}

struct grid_builder {
    const set_shape *shape;
    const solve_kernel *kernel;
    mark_set file_cuts, rank_cuts; /* empty between grids */
    mntb_buffer cells;
    grid_canvas canvas;
    mntb_grid grid;
};

grid_builder *grid_builder_create(const set_shape *shape, const solve_kernel *kernel)
{
    grid_builder *builder = calloc(1, sizeof *builder);
    if (!builder)
        return NULL;
    size_t ranks = (size_t)shape->board.ranks + 1;
    grid_canvas *canvas = &builder->canvas;
    builder->shape = shape;
    builder->kernel = kernel;
    canvas->file_starts = calloc(2 * ranks + VECTOR_BYTES, sizeof *canvas->file_starts);
    canvas->sums = aligned_alloc(VECTOR_BYTES, ranks * VECTOR_BYTES);
    if (!marks_create(&builder->file_cuts, (size_t)shape->board.files) ||
        !marks_create(&builder->rank_cuts, ranks) || !canvas->file_starts || !canvas->sums) {
        grid_builder_destroy(builder);
        return NULL;
    }
    memset(canvas->sums, 0, ranks * VECTOR_BYTES);
    canvas->rank_starts = canvas->file_starts + ranks;
    return builder;
}

void grid_builder_destroy(grid_builder *builder)
{
    if (!builder)
        return;
    marks_free(&builder->file_cuts);
    marks_free(&builder->rank_cuts);
    free(builder->canvas.file_starts);
    free(builder->canvas.sums);
    mntb_buffer_free(&builder->cells);
    free(builder);
}

/* Lists the first line and the cuts, and clears those. */
static int take_cuts(mark_set cuts, uint16_t *starts)
{
    int count = 1;
    starts[0] = 0;
    for (int group = 0; (group = next_marked_group(cuts, group)) < cuts.group_count;)
        for (uint64_t left = take_marks(cuts, group); left; left &= left - 1)
            starts[count++] = (uint16_t)(64 * group + __builtin_ctzll(left));
    return count;
}

static void add_cuts(mark_set cuts, const uint16_t *starts, int count)
{
    for (int i = 1; i < count; i++)
        mark(cuts, starts[i]);
}

/* Cuts the canvas wherever a stage changes, and returns the last stage's moves. */
static int cut_canvas(grid_builder *builder, const history *past)
{
    grid_canvas *canvas = &builder->canvas;
    int moves = 0;
    const history_stage *stage = history_first_stage(past);
    for (uint32_t i = 0; i < past->stages; i++, stage = stage_next(stage)) {
        add_cuts(builder->file_cuts, stage->words, stage->columns);
        add_cuts(builder->rank_cuts, stage_ranks(stage), stage->rows);
        moves = stage->moves;
    }
    canvas->columns = take_cuts(builder->file_cuts, canvas->file_starts);
    canvas->rows = take_cuts(builder->rank_cuts, canvas->rank_starts);
    return moves;
}

const mntb_grid *history_to_grid(grid_builder *builder, const history *past, king_pair kings)
{
    int last_moves = past->present_moves, latest = cut_canvas(builder, past);
    grid_canvas *canvas = &builder->canvas;
    canvas->stride = canvas_padded(canvas->columns);
    size_t size = canvas->stride * canvas_padded(canvas->rows);
    canvas->cells = mntb_buffer_reserve(&builder->cells, 2 * size * sizeof *canvas->cells);
    if (!canvas->cells)
        return NULL;
    canvas->last_moves = last_moves ? last_moves : latest + 1;
    canvas->base = (past->stages ? history_first_stage(past)->moves : canvas->last_moves) - 1;
    builder->kernel->paint(past, canvas);
    for (size_t i = 0; !last_moves && i < canvas->stride * (size_t)canvas->rows; i++)
        if (canvas->base + canvas->cells[i] == canvas->last_moves)
            canvas->cells[i] = 0;
    builder->grid = canvas_simplify(canvas, builder->shape->board, kings, canvas->cells + size);
    return &builder->grid;
}
