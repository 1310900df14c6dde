#include "inspect/positions/export.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/system/output.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum {
    VALUE_BYTES = 2,
    HEADER_BYTES = 128, /* NumPy asks for a multiple of 64 */
    MOST_BLOCK_VALUES = 1 << 25,
    WRITE_BYTES = 1 << 20
};

/* The array is written a block at a time: all squares of the lifted man and the men after him. */
typedef struct writer {
    const table_view *view;
    temporary_file file;
    mntb_position position;
    int lifted;
    size_t area, run; /* values from one of his squares to the next */
    int32_t *slice;
    mntb_buffer out;
} writer;

static double placements(const mntb_ending *ending, int first_man)
{
    double count = 1;
    for (int man = first_man; man < ending->material.men; man++)
        count *= mntb_area(ending->board);
    return count;
}

double export_bytes(const mntb_ending *ending)
{
    return HEADER_BYTES + 2 * placements(ending, 0) * VALUE_BYTES;
}

mntb_status export_check_room(const mntb_ending *ending, const char *path, mntb_error *error)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "cannot write %s: it is not an ordinary file", path);
    char *copy = strdup(path);
    if (!copy)
        return mntb_no_memory(error, "a folder's name");
    struct statvfs disk;
    int cause = statvfs(dirname(copy), &disk) == 0 ? 0 : errno;
    free(copy);
    if (cause)
        return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, cause, "cannot write %s", path);
    double room = (double)disk.f_bavail * (double)disk.f_frsize, gibibyte = 1 << 30;
    if (disk.f_blocks > 0 && export_bytes(ending) > room) /* some do not tell their size */
        return MNTB_FAIL(
            error, MNTB_WRITE_FAILED,
            "cannot write %s: the array takes %.1f GiB, and its disk has %.1f GiB free", path,
            export_bytes(ending) / gibibyte, room / gibibyte);
    return MNTB_OK;
}

static void put_header(writer *self)
{
    static const uint8_t preamble[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - 10, 0};
    mntb_buffer_append(&self->out, preamble, sizeof preamble);
    mntb_buffer_format(&self->out, "{'descr': '<i2', 'fortran_order': False, 'shape': (2");
    for (int man = 0; man < self->position.piece_count; man++)
        mntb_buffer_format(&self->out, ", %zu", self->area);
    mntb_buffer_format(&self->out, ")}%*s", HEADER_BYTES - 2 - (int)self->out.size, "\n");
}

/* Puts the men from `first` up to `end` on the squares that a number spells. */
static void place(writer *self, int first, int end, uint64_t number)
{
    for (int man = end - 1; man >= first; man--, number /= self->area)
        self->position.pieces[man].square =
            mntb_square_of(self->position.board, (int32_t)(number % self->area));
}

static mntb_status put_block(writer *self, mntb_error *error)
{
    size_t size = self->area * self->run * VALUE_BYTES;
    uint8_t *block = mntb_buffer_reserve(&self->out, size);
    if (!block || self->out.failed)
        return mntb_no_memory(error, "the array");
    self->out.size += size;
    for (size_t i = 0; i < self->run; i++) {
        place(self, self->lifted + 1, self->position.piece_count, i);
        mntb_status status =
            view_slice(self->view, &self->position, self->lifted, self->slice, error);
        if (status != MNTB_OK)
            return status;
        for (size_t square = 0; self->view->is_dtz && square < self->area; square++)
            self->slice[square] = self->slice[square] == MNTB_SLICE_ILLEGAL
                                      ? INT16_MIN
                                      : dtz_of_code(self->slice[square]);
        for (size_t square = 0; square < self->area; square++) {
            uint8_t *value = block + (square * self->run + i) * VALUE_BYTES;
            value[0] = (uint8_t)self->slice[square];
            value[1] = (uint8_t)((uint32_t)self->slice[square] >> 8);
        }
    }
    return MNTB_OK;
}

static mntb_status write_array(writer *self, mntb_progress progress, mntb_error *error)
{
    uint64_t blocks =
        (uint64_t)placements(&self->view->ending, self->position.piece_count - self->lifted);
    mntb_status status = MNTB_OK;
    put_header(self);
    for (uint64_t block = 0; block < 2 * blocks && status == MNTB_OK; block++) {
        if (!mntb_go_on(progress, "exporting", (double)block / (double)(2 * blocks)))
            return MNTB_FAIL(error, MNTB_INTERRUPTED, "the export was interrupted");
        self->position.side_to_move = block >= blocks;
        place(self, 0, self->lifted, block);
        status = put_block(self, error);
        if (status == MNTB_OK && (self->out.size >= WRITE_BYTES || block + 1 == 2 * blocks)) {
            status = temporary_write(&self->file, self->out.bytes, self->out.size, error);
            self->out.size = 0;
        }
    }
    return status ? status : temporary_commit(&self->file, error);
}

mntb_status export_table(const table_view *view, const char *path, mntb_progress progress,
                         mntb_error *error)
{
    const mntb_ending *ending = &view->ending;
    if (view_value_limit(view) / (view->is_dtz ? 2 : 1) > INT16_MAX)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "the array holds distances of up to %d plies",
                         INT16_MAX);
    /* The last man is slow to lift, but needs no room. */
    int last = ending->material.men - 1;
    writer self = {
        view, .position = view_position(view, MNTB_WHITE), .area = (size_t)mntb_area(ending->board),
        .lifted =
            placements(ending, view->fastest_man) <= MOST_BLOCK_VALUES ? view->fastest_man : last};
    self.run = (size_t)placements(ending, self.lifted + 1);
    mntb_status status = output_open(&self.file, path, error);
    if (status != MNTB_OK)
        return status;
    self.slice = calloc(self.area, sizeof *self.slice);
    status = self.slice ? write_array(&self, progress, error) : mntb_no_memory(error, "the array");
    temporary_discard(&self.file);
    free(self.slice);
    mntb_buffer_free(&self.out);
    return status;
}
