#include "table/piece.h"

#include "base/bytes.h"

#include <string.h>

/* A matrix is kept as its two sizes and then its cells, four bits of each at a time, for as long as
 * any has bits left. A record is the slice's number, its matrix's and its base, and then the gaps
 * between its starts as varints. */
struct mntb_piece_draft {
    mntb_board board;
    mntb_square black_king;
    int32_t first_square, slices, missing;
    mntb_dictionary matrices;
    mntb_buffer records;
};

typedef struct matrix_size {
    uint16_t columns, rows;
} matrix_size;

typedef struct record {
    uint16_t slice, matrix, base;
} record;

enum {
    STACK_WORDS = 2048,
    MAX_VARINT_BYTES = 3
};

mntb_piece_draft *mntb_piece_create(mntb_board board, mntb_square black_king, mntb_extent extent)
{
    mntb_piece_draft *piece = malloc(sizeof *piece);
    if (!piece)
        return NULL;
    int32_t slices = extent.ranks * board.files;
    *piece = (mntb_piece_draft){.board = board,
                                .black_king = black_king,
                                .first_square = extent.first_rank * board.files,
                                .slices = slices,
                                .missing = slices};
    for (int rank = black_king.rank - 1; rank <= black_king.rank + 1; rank++)
        if (rank >= extent.first_rank && rank < extent.first_rank + extent.ranks)
            piece->missing -= 1 + (black_king.file > 0) + (black_king.file + 1 < board.files);
    return piece;
}

void mntb_piece_destroy(mntb_piece_draft *piece)
{
    if (!piece)
        return;
    mntb_dictionary_free(&piece->matrices);
    mntb_buffer_free(&piece->records);
    free(piece);
}

bool mntb_piece_is_full(const mntb_piece_draft *piece)
{
    return !piece->missing;
}

static size_t pack_matrix(const mntb_grid *grid, uint8_t *restrict packed)
{
    matrix_size size = {(uint16_t)grid->columns, (uint16_t)grid->rows};
    size_t count = (size_t)size.columns * size.rows;
    memcpy(packed, &size, sizeof size);
    const uint16_t *cells = grid->cells;
    size_t pairs = count / 2;
    unsigned all = 0;
    for (size_t i = 0; i < count; i++)
        all |= cells[i];
    uint8_t *end = packed + sizeof size;
    for (int shift = 0; all >> shift; shift += 4) {
        for (size_t i = 0; i < pairs; i++)
            end[i] = (uint8_t)((cells[i] >> shift & 15) | cells[pairs + i] >> shift << 4);
        end += pairs;
        if (count % 2)
            *end++ = cells[count - 1] >> shift & 15;
    }
    return (size_t)(end - packed);
}

static void unpack_cells(const uint8_t *next, const uint8_t *end, uint16_t *cells, size_t count)
{
    size_t pairs = count / 2;
    memset(cells, 0, count * sizeof *cells);
    for (int shift = 0; next < end; shift += 4) {
        for (size_t i = 0; i < pairs; i++) {
            cells[i] |= (uint16_t)((next[i] & 15) << shift);
            cells[pairs + i] |= (uint16_t)(next[i] >> 4 << shift);
        }
        next += pairs;
        if (count % 2)
            cells[count - 1] |= (uint16_t)(*next++ << shift);
    }
}

static uint8_t *pack_starts(const uint16_t *starts, int count, uint8_t *end)
{
    for (int i = 1; i < count; i++) {
        unsigned gap = starts[i] - starts[i - 1];
        for (; gap >= 0x80; gap >>= 7)
            *end++ = (uint8_t)(gap | 0x80);
        *end++ = (uint8_t)gap;
    }
    return end;
}

static bool add_simple(mntb_piece_draft *piece, mntb_square white_king, const mntb_grid *grid,
                       uint8_t *scratch)
{
    int32_t matrix = mntb_dictionary_add(&piece->matrices, scratch, pack_matrix(grid, scratch));
    size_t most = sizeof(record) + MAX_VARINT_BYTES * (size_t)(grid->columns + grid->rows);
    uint8_t *end = mntb_buffer_reserve(&piece->records, most);
    if (matrix < 0 || !end)
        return false;
    int32_t slice = mntb_square_index(piece->board, white_king) - piece->first_square;
    record head = {(uint16_t)slice, (uint16_t)matrix, (uint16_t)grid->base};
    memcpy(end, &head, sizeof head);
    end = pack_starts(grid->file_starts, grid->columns, end + sizeof head);
    end = pack_starts(grid->rank_starts, grid->rows, end);
    piece->records.size = (size_t)(end - piece->records.bytes);
    piece->missing--;
    return piece->records.size < UINT32_MAX;
}

bool mntb_piece_add(mntb_piece_draft *piece, mntb_square white_king, const mntb_grid *grid)
{
    uint16_t on_stack[STACK_WORDS];
    size_t words = mntb_grid_room(grid);
    uint16_t *room = 2 * words <= STACK_WORDS ? on_stack : malloc(2 * words * sizeof *room);
    if (!room)
        return false;
    mntb_grid simple = mntb_grid_simplify(grid, piece->board, white_king, piece->black_king, room);
    bool added = add_simple(piece, white_king, &simple, (uint8_t *)(room + words));
    if (room != on_stack)
        free(room);
    return added;
}

void mntb_piece_save(const mntb_piece_draft *piece, mntb_buffer *out)
{
    mntb_put_varint(out, (uint64_t)piece->missing);
    mntb_put_varint(out, piece->matrices.count);
    for (uint32_t number = 0; number < piece->matrices.count; number++) {
        size_t size;
        const uint8_t *matrix = mntb_dictionary_get(&piece->matrices, number, &size);
        mntb_put_varint(out, size);
        mntb_buffer_append(out, matrix, size);
    }
    mntb_buffer_append(out, piece->records.bytes, piece->records.size);
}

bool mntb_piece_load(mntb_piece_draft *fresh, const uint8_t *bytes, size_t size)
{
    mntb_cursor in = mntb_cursor_over(bytes, size);
    fresh->missing = (int32_t)mntb_take_varint(&in);
    for (uint64_t left = mntb_take_varint(&in); left; left--) {
        uint64_t length = mntb_take_varint(&in);
        if (in.failed || length > mntb_bytes_left(&in) ||
            mntb_dictionary_add(&fresh->matrices, in.next, (size_t)length) < 0)
            return false;
        in.next += length;
    }
    mntb_buffer_append(&fresh->records, in.next, mntb_bytes_left(&in));
    return !in.failed && !fresh->records.failed;
}

static matrix_size size_of_matrix(const uint8_t *packed)
{
    matrix_size size;
    memcpy(&size, packed, sizeof size);
    return size;
}

static record take_record(mntb_cursor *in)
{
    record head;
    memcpy(&head, in->next, sizeof head);
    in->next += sizeof head;
    return head;
}

bool mntb_piece_reader_start(mntb_piece_reader *reader, const mntb_piece_draft *piece)
{
    reader->piece = piece && piece->records.size ? piece : NULL;
    if (!reader->piece)
        return true;
    size_t places_size = (size_t)piece->slices * sizeof(uint32_t);
    size_t numbers_size = piece->matrices.count * sizeof(int32_t);
    uint32_t *places = mntb_buffer_reserve(&reader->places, places_size);
    int32_t *numbers = mntb_buffer_reserve(&reader->numbers, numbers_size);
    if (!places || !numbers)
        return false;
    memset(places, -1, places_size);
    memset(numbers, -1, numbers_size);

    mntb_cursor in = mntb_cursor_over(piece->records.bytes, piece->records.size);
    while (mntb_bytes_left(&in)) {
        uint32_t place = (uint32_t)(in.next - piece->records.bytes);
        record head = take_record(&in);
        places[head.slice] = place;
        size_t bytes;
        matrix_size size =
            size_of_matrix(mntb_dictionary_get(&piece->matrices, head.matrix, &bytes));
        for (int starts = size.columns + size.rows - 2; starts;)
            starts -= *in.next++ < 0x80;
    }
    return true;
}

static void take_starts(mntb_cursor *in, uint16_t *starts, int count)
{
    starts[0] = 0;
    for (int i = 1; i < count; i++)
        starts[i] = (uint16_t)(starts[i - 1] + mntb_take_varint(in));
}

static int32_t read_draws(mntb_piece_reader *reader, mntb_grid *grid)
{
    static const uint16_t zero = 0;
    *grid = (mntb_grid){1, 1, 0, &zero, &zero, &zero};
    uint8_t packed[sizeof(matrix_size) + 4];
    return mntb_dictionary_add(&reader->matrices, packed, pack_matrix(grid, packed));
}

int32_t mntb_piece_read(mntb_piece_reader *reader, uint32_t slice, mntb_grid *grid)
{
    const mntb_piece_draft *piece = reader->piece;
    uint32_t place = piece ? ((const uint32_t *)reader->places.bytes)[slice] : UINT32_MAX;
    if (place == UINT32_MAX)
        return read_draws(reader, grid);

    mntb_cursor in = mntb_cursor_over(piece->records.bytes + place, piece->records.size - place);
    record head = take_record(&in);
    size_t bytes;
    const uint8_t *packed = mntb_dictionary_get(&piece->matrices, head.matrix, &bytes);
    matrix_size size = size_of_matrix(packed);
    size_t count = (size_t)size.columns * size.rows;
    uint16_t *cells =
        mntb_buffer_reserve(&reader->words, (count + size.columns + size.rows) * sizeof *cells);
    if (!cells)
        return -1;
    uint16_t *file_starts = cells + count, *rank_starts = file_starts + size.columns;
    take_starts(&in, file_starts, size.columns);
    take_starts(&in, rank_starts, size.rows);
    *grid = (mntb_grid){size.columns, size.rows, head.base, file_starts, rank_starts, cells};

    int32_t *number = (int32_t *)reader->numbers.bytes + head.matrix;
    if (*number < 0) {
        *number = mntb_dictionary_add(&reader->matrices, packed, bytes);
        unpack_cells(packed + sizeof size, packed + bytes, cells, count);
    }
    return *number;
}

void mntb_piece_reader_free(mntb_piece_reader *reader)
{
    mntb_dictionary_free(&reader->matrices);
    mntb_buffer_free(&reader->places);
    mntb_buffer_free(&reader->numbers);
    mntb_buffer_free(&reader->words);
}
