#include "table/codec/krk/encode.h"

#include "table/codec/krk/dictionary.h"
#include "table/codec/krk/slices.h"

/* What the encoder is to write, and the matrices that it has met. */
typedef struct block_input {
    const mntb_record **by_slice, **by_matrix;
    uint16_t *numbers; /* for each of the records' matrices, the coded one's; 0 until it is met */
    mntb_dictionary matrices;
    mntb_buffer unpacked;
} block_input;

static uint16_t number_matrix(block_input *input, given_slice *given, uint16_t *shape)
{
    shape[0] = given->columns;
    shape[1] = given->rows;
    size_t size = (2 + (size_t)given->columns * given->rows) * sizeof *shape;
    return (uint16_t)(mntb_dictionary_add(&input->matrices, (const uint8_t *)shape, size) + 1);
}

/* Unpacks the components, and then the matrix: its shape and its cells. */
static uint16_t give_slice(void *context, uint32_t slice, given_slice *given)
{
    static const mntb_record draws = {.columns = 1, .rows = 1};
    block_input *input = context;
    const mntb_record *record = input->by_slice[slice] ? input->by_slice[slice] : &draws;
    size_t count = (size_t)record->columns + record->rows + 1;
    size_t words = count + 2 + (size_t)record->columns * record->rows;
    uint16_t *components = mntb_buffer_reserve(&input->unpacked, words * sizeof *components);
    if (!components)
        return 0;
    uint16_t *shape = components + count, *cells = shape + 2;
    *given = (given_slice){record->columns, record->rows, components, cells};
    if (record == &draws) {
        memset(components, 0, words * sizeof *components);
        return number_matrix(input, given, shape);
    }
    mntb_record_components(record, components);
    uint16_t *number = &input->numbers[record->matrix];
    if (!*number) {
        mntb_record_cells(input->by_matrix[record->matrix], cells);
        *number = number_matrix(input, given, shape);
    }
    return *number;
}

bool mntb_encode_block(const mntb_layout *layout, uint32_t number, const mntb_pending *pending,
                       mntb_buffer *out)
{
    mntb_extent extent = mntb_block_extent(layout, number);
    size_t slices = mntb_extent_slices(extent), matrices = pending->matrices + (size_t)1;
    block_input input = {.by_slice = calloc(slices, sizeof(const mntb_record *)),
                         .by_matrix = calloc(matrices, sizeof(const mntb_record *)),
                         .numbers = calloc(matrices, sizeof *input.numbers)};
    mntb_model *model = mntb_model_create(layout->board, extent, mntb_encoder(out));
    bool coded = input.by_slice && input.by_matrix && input.numbers && model &&
                 mntb_buffer_grow(&input.matrices.text, 128 * matrices) &&
                 mntb_buffer_grow(&input.matrices.ends, sizeof(uint32_t) * matrices);
    if (coded) {
        mntb_pending_list(pending, input.by_slice, input.by_matrix);
        coded = mntb_code_slices(model, give_slice, &input);
        mntb_encoder_finish(&model->coder);
    }
    free(input.by_slice);
    free(input.by_matrix);
    free(input.numbers);
    mntb_dictionary_free(&input.matrices);
    mntb_buffer_free(&input.unpacked);
    mntb_model_destroy(model);
    return coded && !out->failed;
}
