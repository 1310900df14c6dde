#include "solve/history.h"

#include <string.h>

/* A won set as rows: the starts, padding, and then the bits. */
typedef struct stage {
    uint16_t moves, count;
    uint16_t starts[];
} stage;

static size_t bits_offset(int count)
{
    return (sizeof(stage) + (size_t)(count + 1) * sizeof(uint16_t) + 7) / 8 * 8;
}

static size_t stage_bytes(const set_shape *shape, int count)
{
    return bits_offset(count) + (size_t)count * (size_t)shape->row_words * sizeof(uint64_t);
}

static const uint64_t *stage_bits(const stage *s)
{
    return (const uint64_t *)((const uint8_t *)s + bits_offset(s->count));
}

static const stage *next_stage(const set_shape *shape, const stage *s)
{
    return (const stage *)((const uint8_t *)s + stage_bytes(shape, s->count));
}

bool history_extend(mntb_buffer *list, const set_shape *shape, const history *past, int moves,
                    const rook_rows *won)
{
    static const history none = {sizeof none, 0};
    past = past ? past : &none;
    size_t added = stage_bytes(shape, won->count), offset = bits_offset(won->count);
    history *longer = mntb_buffer_reserve(list, past->bytes + added);
    if (!longer || list->size + past->bytes + added > UINT32_MAX)
        return false;
    memcpy(longer, past, past->bytes);
    stage *last = (stage *)((uint8_t *)longer + past->bytes);
    *last = (stage){(uint16_t)moves, (uint16_t)won->count};
    memcpy(last->starts, won->starts, (size_t)(won->count + 1) * sizeof *won->starts);
    memcpy((uint8_t *)last + offset, won->bits, added - offset);
    longer->bytes += (uint32_t)added;
    longer->stages++;
    list->size += longer->bytes;
    return true;
}

struct grid_builder {
    const set_shape *shape;
    mntb_grid grid;
    uint64_t *rank_cuts;
    uint16_t *row_of, *file_starts, *rank_starts;
    mntb_buffer cells;
};

grid_builder *grid_builder_create(const set_shape *shape)
{
    grid_builder *builder = calloc(1, sizeof *builder);
    if (!builder)
        return NULL;
    size_t ranks = (size_t)shape->board.ranks + 1;
    builder->shape = shape;
    builder->rank_cuts = calloc(ranks / 64 + 1, sizeof(uint64_t));
    builder->row_of = calloc(3 * ranks, sizeof(uint16_t));
    if (!builder->rank_cuts || !builder->row_of) {
        grid_builder_destroy(builder);
        return NULL;
    }
    builder->file_starts = builder->row_of + ranks;
    builder->rank_starts = builder->file_starts + ranks;
    return builder;
}

void grid_builder_destroy(grid_builder *builder)
{
    if (!builder)
        return;
    free(builder->rank_cuts);
    free(builder->row_of);
    mntb_buffer_free(&builder->cells);
    free(builder);
}

/* Lists the bits below `limit`, and clears them all. */
static int take_cuts(uint64_t *cuts, int limit, uint16_t *starts)
{
    int count = 0;
    for (int word = 0; word <= limit / 64; word++) {
        for (uint64_t left = cuts[word]; left; left &= left - 1)
            starts[count++] = (uint16_t)(64 * word + __builtin_ctzll(left));
        cuts[word] = 0;
    }
    return count - (starts[count - 1] == limit);
}

const mntb_grid *history_to_grid(grid_builder *builder, const history *past, int last_moves)
{
    const set_shape *shape = builder->shape;
    uint32_t stages = past ? past->stages : 0;
    const stage *first = past ? (const stage *)(past + 1) : NULL, *s = first;
    uint64_t file_cuts[MAX_ROW_WORDS + 1] = {1};
    builder->rank_cuts[0] = 1;
    for (uint32_t i = 0; i < stages; i++, s = next_stage(shape, s)) {
        rows_mark_file_cuts(shape->row_words, stage_bits(s), s->count, file_cuts);
        for (int row = 0; row < s->count; row++)
            builder->rank_cuts[s->starts[row] / 64] |= UINT64_C(1) << s->starts[row] % 64;
    }
    int columns = take_cuts(file_cuts, shape->board.files, builder->file_starts);
    int rows = take_cuts(builder->rank_cuts, shape->board.ranks, builder->rank_starts);
    size_t size = (size_t)columns * (size_t)rows;
    uint16_t *cells = mntb_buffer_reserve(&builder->cells, size * sizeof *cells);
    if (!cells)
        return NULL;
    int base = (stages ? first->moves : last_moves) - 1;
    memset(cells, 0, size * sizeof *cells);
    s = first;
    for (uint32_t i = 0; i < stages; i++, s = next_stage(shape, s))
        for (int row = 0, run = 0; row < rows; row++) {
            run += s->starts[run + 1] == builder->rank_starts[row];
            const uint64_t *bits = stage_bits(s) + (size_t)run * (size_t)shape->row_words;
            for (int column = 0; column < columns; column++) {
                int file = builder->file_starts[column];
                if (!cells[row * columns + column] && bits[file / 64] >> file % 64 & 1)
                    cells[row * columns + column] = (uint16_t)(s->moves - base);
            }
        }
    for (size_t i = 0; i < size && last_moves; i++)
        if (!cells[i])
            cells[i] = (uint16_t)(last_moves - base);
    builder->grid =
        (mntb_grid){columns, rows, base, builder->file_starts, builder->rank_starts, cells};
    return &builder->grid;
}
