#include "generate/checkpoint.h"

#include "base/error.h"
#include "base/progress.h"
#include "solver_digest.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    BYTES_AT_A_TIME = 4 << 20
};

/* Each checksum is seeded with the one before, so records cannot be moved or mixed. The size has a
 * test of its own, because memory is allocated by it before the checksum can be tested. */
typedef struct record_head {
    uint64_t size, inverted_size, checksum;
} record_head;

typedef struct checkpoint_file {
    const mntb_solving *work;
    const char *path;
    double fraction; /* of the solver's work that is done */
    uint64_t checksum;
    temporary_file temporary; /* when saving */
    int descriptor;           /* when loading */
    uint64_t unread;
} checkpoint_file;

static mntb_status go_on(const mntb_solving *work, double fraction, const char *path,
                         mntb_error *error)
{
    if (mntb_go_on(work->progress, "solving", fraction))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_INTERRUPTED, "stopped in the middle of %s", path);
}

mntb_status solving_write(const mntb_solving *work, double fraction, temporary_file *file,
                          const void *bytes, size_t size, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (size_t done = 0; done < size && status == MNTB_OK; done += BYTES_AT_A_TIME) {
        size_t part = size - done < BYTES_AT_A_TIME ? size - done : BYTES_AT_A_TIME;
        status = go_on(work, fraction, file->path, error);
        if (status == MNTB_OK)
            status = temporary_write(file, (const uint8_t *)bytes + done, part, error);
    }
    return status;
}

static void put_identity(const checkpoint_file *file, mntb_buffer *out)
{
    const mntb_ending *ending = &file->work->ending;
    mntb_buffer_format(out, "mntb checkpoint 2, %s, solver %s, %zu-byte pointers\n",
                       mntb_name_of_ending(ending).text, SOLVER_DIGEST, sizeof(void *));
    mntb_put_rules(out, ending);
}

static mntb_status write_record(void *context, const void *bytes, size_t size, mntb_error *error)
{
    checkpoint_file *file = context;
    file->checksum = XXH3_64bits_withSeed(bytes, size, file->checksum);
    record_head head = {size, ~(uint64_t)size, file->checksum};
    mntb_status status = temporary_write(&file->temporary, &head, sizeof head, error);
    return status == MNTB_OK
               ? solving_write(file->work, file->fraction, &file->temporary, bytes, size, error)
               : status;
}

static mntb_status begin_saving(checkpoint_file *file, mntb_error *error)
{
    mntb_status status = temporary_open(&file->temporary, file->path, error);
    if (status != MNTB_OK)
        return status;
    if (!temporary_is_held(&file->temporary))
        return MNTB_FAIL(error, MNTB_WRITE_FAILED, "another run is writing %s", file->path);
    mntb_buffer identity = {0};
    put_identity(file, &identity);
    status = identity.failed ? mntb_no_memory(error, file->path)
                             : write_record(file, identity.bytes, identity.size, error);
    mntb_buffer_free(&identity);
    return status;
}

mntb_status checkpoint_save(const mntb_solving *work, const char *path, mntb_error *error)
{
    const mntb_team *team = work->team;
    checkpoint_file file = {.work = work,
                            .path = path,
                            .fraction = work->solver->fraction_done(work->state),
                            .temporary.descriptor = -1};
    mntb_status status = team_leads(team) ? begin_saving(&file, error) : MNTB_OK;
    status = team_agree(team, status, error);
    if (status == MNTB_OK)
        status = work->solver->save(work->state, (mntb_sink){write_record, &file}, error);
    if (status == MNTB_OK && team_leads(team))
        status = temporary_commit(&file.temporary, error);
    temporary_discard(&file.temporary);
    return team_agree(team, status, error);
}

static mntb_status damaged(const checkpoint_file *file, const char *fault, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s is damaged: %s", file->path, fault);
}

static mntb_status unreadable(const checkpoint_file *file, mntb_error *error)
{
    return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read %s", file->path);
}

static mntb_status read_bytes(checkpoint_file *file, void *bytes, size_t size, mntb_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(file->descriptor, (uint8_t *)bytes + done, size - done);
        if (count == 0)
            return damaged(file, "it is cut short", error);
        if (count < 0 && errno != EINTR)
            return unreadable(file, error);
        done += count > 0 ? (size_t)count : 0;
    }
    file->unread -= size;
    return MNTB_OK;
}

static mntb_status read_record(void *context, mntb_buffer *record, mntb_error *error)
{
    checkpoint_file *file = context;
    record_head head;
    mntb_status status = go_on(file->work, 0, file->path, error);
    if (status != MNTB_OK || (status = read_bytes(file, &head, sizeof head, error)) != MNTB_OK)
        return status;
    record->size = 0;
    if (head.size != ~head.inverted_size)
        return damaged(file, "a record's size is wrong", error);
    if (head.size > file->unread)
        return damaged(file, "it is cut short", error);
    if (!mntb_buffer_reserve(record, (size_t)head.size))
        return mntb_no_memory(error, file->path);
    record->size = (size_t)head.size;
    if ((status = read_bytes(file, record->bytes, record->size, error)) != MNTB_OK)
        return status;
    file->checksum = XXH3_64bits_withSeed(record->bytes, record->size, file->checksum);
    return file->checksum == head.checksum ? MNTB_OK : damaged(file, "a checksum is wrong", error);
}

static mntb_status check_identity(checkpoint_file *file, mntb_error *error)
{
    mntb_buffer found = {0}, wanted = {0};
    put_identity(file, &wanted);
    mntb_status status =
        wanted.failed ? mntb_no_memory(error, file->path) : read_record(file, &found, error);
    if (status == MNTB_OK &&
        (found.size != wanted.size || memcmp(found.bytes, wanted.bytes, found.size) != 0))
        status = MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                           "%s belongs to another table or another build of mntb", file->path);
    mntb_buffer_free(&found);
    mntb_buffer_free(&wanted);
    return status;
}

static mntb_status begin_loading(checkpoint_file *file, mntb_error *error)
{
    file->descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->descriptor < 0 && errno == ENOENT)
        return MNTB_FAIL(error, MNTB_MISSING_TABLE, "there is no %s", file->path);
    struct stat facts;
    if (file->descriptor < 0 || fstat(file->descriptor, &facts) != 0)
        return unreadable(file, error);
    file->unread = (uint64_t)facts.st_size;
    return check_identity(file, error);
}

mntb_status checkpoint_load(const mntb_solving *work, const char *path, mntb_error *error)
{
    const mntb_team *team = work->team;
    checkpoint_file file = {.work = work, .path = path, .descriptor = -1};
    mntb_status status = team_leads(team) ? begin_loading(&file, error) : MNTB_OK;
    status = team_agree(team, status, error);
    if (status == MNTB_OK)
        status = work->solver->load(work->state, (mntb_record_source){read_record, &file}, error);
    if (file.descriptor >= 0)
        close(file.descriptor);
    if (status == MNTB_OK && team_any(team, file.unread > 0))
        status = damaged(&file, "it has bytes appended", error);
    return status;
}
