#include "prove/write.h"

#include "base/error.h"

#include <xxhash.h>
#include <zstd.h>

enum {
    NO_ENTRY = INT8_MAX,
    COMPRESSION_LEVEL = 15
};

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
                values = row_choose(ordinary, values, row_of(NO_ENTRY));
                mntb_buffer_append(cells, &values, (size_t)shape.files);
            }
}

static bool put_compressed(mntb_buffer *file, const mntb_buffer *cells)
{
    size_t room = ZSTD_compressBound(cells->size);
    void *frame = mntb_buffer_reserve(file, room);
    if (!frame)
        return false;
    size_t size = ZSTD_compress(frame, room, cells->bytes, cells->size, COMPRESSION_LEVEL);
    if (ZSTD_isError(size))
        return false;
    file->size += size;
    return true;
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
    mntb_buffer_put(file, '\n');
    bool packed = !cells.failed && put_compressed(file, &cells);
    mntb_buffer_free(&cells);
    if (packed) {
        XXH64_canonical_t sum;
        XXH64_canonicalFromHash(&sum, XXH64(file->bytes, file->size, 0));
        mntb_buffer_append(file, sum.digest, sizeof sum.digest);
    }
    return packed && !file->failed ? MNTB_OK : mntb_no_memory(error, "the certificate");
}
