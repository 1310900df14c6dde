#include "theory/prove/width/write.h"

#include "theory/prove/seal.h"

static void put_shape(mntb_buffer *file, const char *name, prove_shape shape)
{
    mntb_buffer_format(file, "%s %d %d %d\n", name, shape.ends, shape.kings, shape.reach);
}

/* The file keeps each pair of king files together, which puts like slices side by side. */
static void put_cells(mntb_buffer *cells, const prove_table *table)
{
    prove_shape shape = table->shape;
    size_t pairs = (size_t)prove_file_pairs(shape), rows = (size_t)prove_rook_rows(shape);
    for (size_t pair = 0; pair < pairs; pair++)
        for (size_t slice = pair; slice < prove_slices(shape); slice += pairs)
            for (size_t row = slice * rows; row < (slice + 1) * rows; row++) {
                prove_row values = table->rows[row];
                prove_row ordinary =
                    (values > row_of(VALUE_UNKNOWN)) & (values < row_of(VALUE_NEVER));
                values = row_choose(ordinary, values, row_of(PROVE_NO_ENTRY));
                mntb_buffer_append(cells, &values, (size_t)shape.files);
            }
}

mntb_status prove_write(const prove_argument *argument, mntb_buffer *file, mntb_error *error)
{
    mntb_buffer cells = {0};
    mntb_buffer_format(file, "mntb proof 1\nmaterial KRvK\nfiles %d\noffset %d\nfrom %d\n",
                       argument->chase.shape.files, argument->line.offset, argument->line.from);
    put_shape(file, "upper", argument->chase.shape);
    put_cells(&cells, &argument->chase);
    put_cells(&cells, &argument->opening);
    if (argument->defence.rows) {
        put_shape(file, "lower", argument->defence.shape);
        put_cells(&cells, &argument->defence);
    }
    return prove_seal(file, &cells, error);
}
