#include "table/codec/krk/pack.h"

#include "table/codec/krk/block.h"

enum {
    LIST_HASH_BITS = 12
};

/* The lists of cuts, end to end. Two lists with one hash displace each other, which only costs the
 * room of a second copy. */
typedef struct cut_pool {
    uint16_t *cuts;
    uint32_t count;
    uint32_t latest[1 << LIST_HASH_BITS]; /* where the last list with each hash is */
} cut_pool;

typedef struct placed_matrix {
    mntb_matrix_shape shape;
    const uint16_t *cells;
    uint32_t offset;
} placed_matrix;

/* Until the block is laid out, a matrix's offset counts from the first matrix. */
typedef struct packer {
    uint32_t slice_count, matrix_count, matrix_bytes;
    uint32_t (*records)[MNTB_FIELDS];
    placed_matrix *matrices;
    cut_pool pool;
} packer;

/* Zero in the lanes past the list's end. */
static mntb_lanes first_lanes(const uint16_t *cuts, int count)
{
    static const mntb_lanes NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7};
    return mntb_lanes_load(cuts) & (NUMBERS < (int16_t)count);
}

static uint32_t hash_cuts(const uint16_t *cuts, int count)
{
    uint64_t hash = 0;
    for (int i = 0; i < count; i += MNTB_LANES) {
        mntb_lanes lanes = first_lanes(cuts + i, count - i);
        uint64_t halves[2];
        memcpy(halves, &lanes, sizeof halves);
        hash = ((hash + halves[0]) * 0x9e3779b97f4a7c15 + halves[1]) * 0x9e3779b97f4a7c15;
    }
    return (uint32_t)(hash >> (64 - LIST_HASH_BITS));
}

/* Returns the list's place in the pool. It is copied to the end, and stays only if it is new. */
static inline uint32_t share_cuts(cut_pool *pool, const uint16_t *cuts, int count)
{
    uint32_t *latest = &pool->latest[hash_cuts(cuts, count)], known = *latest, end = pool->count;
    mntb_lanes differences = {0};
    for (int i = 0; i < count; i += MNTB_LANES) {
        mntb_lanes lanes = first_lanes(cuts + i, count - i);
        mntb_lanes_store(pool->cuts + end + i, lanes);
        differences |= lanes != first_lanes(pool->cuts + known + i, count - i);
    }
    bool is_new = (mntb_lanes_set(differences) != 0) | (known + (uint32_t)count > end);
    pool->count += (uint32_t)mntb_pick(is_new, count, 0);
    return *latest = (uint32_t)mntb_pick(is_new, (int)end, (int)known);
}

static void place_matrices(packer *self, const mntb_model *model)
{
    const matrix_notes *notes = (const matrix_notes *)model->matrices.bytes;
    for (uint32_t number = 0; number < self->matrix_count; number++, notes++) {
        const uint16_t *cells = mntb_model_words(model) + notes->cells;
        uint32_t count = (uint32_t)notes->columns * notes->rows;
        uint16_t all_bits = 0;
        for (uint32_t i = 0; i < count; i++)
            all_bits |= cells[i];
        mntb_matrix_shape shape = {notes->columns, notes->rows,
                                   (uint8_t)mntb_bits_to_hold(all_bits)};
        self->matrices[number] = (placed_matrix){shape, cells, self->matrix_bytes};
        self->matrix_bytes += (uint32_t)sizeof shape + (count * shape.cell_bits + 7) / 8;
    }
}

/* The files' lists come together, and so do the ranks', which keeps their offsets narrow. */
static void fill_records(packer *self, const mntb_model *model)
{
    const uint16_t *words = mntb_model_words(model);
    const coded_slice *slices = model->slices + 1;
    for (uint32_t i = 0; i < self->slice_count; i++)
        self->records[i][MNTB_FILE_CUTS] =
            share_cuts(&self->pool, words + slices[i].starts + 1, slices[i].columns - 1);
    for (uint32_t i = 0; i < self->slice_count; i++) {
        self->records[i][MNTB_RANK_CUTS] = share_cuts(
            &self->pool, words + slices[i].starts + slices[i].columns + 1, slices[i].rows - 1);
        self->records[i][MNTB_MATRIX] = self->matrices[model->notes[i + 1].matrix].offset;
        self->records[i][MNTB_BASE] = slices[i].base;
    }
}

static void fit_fields(const packer *self, mntb_block *head)
{
    for (int name = 0; name < MNTB_FIELDS; name++) {
        uint32_t least = UINT32_MAX, most = 0;
        for (uint32_t i = 0; i < self->slice_count; i++) {
            uint32_t value = self->records[i][name];
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        uint8_t width = (uint8_t)mntb_bits_to_hold(most - least);
        head->fields[name] = (mntb_field){least, (uint8_t)head->record_bits, width};
        head->record_bits += width;
    }
}

static void write_records(const packer *self, const mntb_field *fields, uint8_t *bytes)
{
    mntb_bit_writer writer = {.next = bytes};
    for (uint32_t i = 0; i < self->slice_count; i++)
        for (int name = 0; name < MNTB_FIELDS; name++)
            mntb_write_bits(&writer, self->records[i][name] - fields[name].least,
                            fields[name].width);
}

static void write_cuts(const cut_pool *pool, bool wide, uint8_t *restrict bytes)
{
    if (wide)
        memcpy(bytes, pool->cuts, pool->count * sizeof *pool->cuts);
    else
        for (uint32_t i = 0; i < pool->count; i++)
            bytes[i] = (uint8_t)pool->cuts[i];
}

static void write_matrix(placed_matrix matrix, uint8_t *bytes)
{
    memcpy(bytes, &matrix.shape, sizeof matrix.shape);
    mntb_bit_writer writer = {.next = bytes + sizeof matrix.shape};
    for (int i = 0; i < matrix.shape.columns * matrix.shape.rows; i++)
        mntb_write_bits(&writer, matrix.cells[i], matrix.shape.cell_bits);
}

/* The parts are written in order, since writing bits spills into what follows. */
static bool write_block(const packer *self, mntb_board board, mntb_decoded *decoded)
{
    mntb_block head = {.wide_cuts = board.ranks > UINT8_MAX + 1};
    fit_fields(self, &head);
    uint32_t cuts = (self->slice_count * head.record_bits + 7) / 8;
    uint32_t matrices = cuts + (self->pool.count << head.wide_cuts);
    decoded->size = sizeof head + matrices + self->matrix_bytes + sizeof(mntb_lanes);
    mntb_block *block = decoded->block = calloc(1, decoded->size);
    if (!block)
        return false;
    *block = head;
    block->cuts = cuts;
    block->fields[MNTB_MATRIX].least += matrices;
    write_records(self, head.fields, block->bytes);
    write_cuts(&self->pool, head.wide_cuts, block->bytes + cuts);
    for (uint32_t i = 0; i < self->matrix_count; i++)
        write_matrix(self->matrices[i], block->bytes + matrices + self->matrices[i].offset);
    return true;
}

bool mntb_pack_block(const mntb_model *model, mntb_decoded *decoded)
{
    packer self = {.slice_count = mntb_extent_slices(model->extent),
                   .matrix_count = (uint32_t)(model->matrices.size / sizeof(matrix_notes))};
    self.records = malloc(self.slice_count * sizeof *self.records);
    self.matrices = malloc(self.matrix_count * sizeof *self.matrices);
    self.pool.cuts = malloc(model->words.size + sizeof(mntb_lanes));
    bool packed = self.records && self.matrices && self.pool.cuts;
    if (packed) {
        place_matrices(&self, model);
        fill_records(&self, model);
        packed = write_block(&self, model->board, decoded);
    }
    free(self.records);
    free(self.matrices);
    free(self.pool.cuts);
    return packed;
}
