#include "generate/folder.h"

#include "base/error.h"
#include "base/system/temporary.h"
#include "probe/search_path.h"
#include "table/codec/table.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

mntb_status folder_choose(table_folder *folder, const char *name, const char *search_path,
                          mntb_error *error)
{
    mntb_folder first = {name, name ? strlen(name) : 0};
    if (name ? !*name : !mntb_next_folder(search_path, &first))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "'%s' names no folder",
                         name ? name : search_path);
    while (first.length > 1 && first.start[first.length - 1] == '/')
        first.length--;
    if (first.length >= sizeof folder->path)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "the folder's name has %zu bytes; the limit is %zu", first.length,
                         sizeof folder->path - 1);
    memcpy(folder->path, first.start, first.length);
    folder->path[first.length] = '\0';
    return MNTB_OK;
}

/* Returns 0, or the errno value. */
static int make_one_folder(const char *path)
{
    int cause = mkdir(path, 0777) == 0 ? 0 : errno;
    struct stat facts;
    if (cause && stat(path, &facts) == 0)
        return S_ISDIR(facts.st_mode) ? 0 : ENOTDIR;
    return cause;
}

mntb_status folder_create(const table_folder *folder, mntb_error *error)
{
    table_folder parent = *folder;
    int cause = 0;
    for (char *slash = parent.path; !cause && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        cause = make_one_folder(parent.path);
    }
    if (cause || (cause = make_one_folder(folder->path)))
        return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, cause, "cannot create the folder %s",
                                folder->path);
    if (access(folder->path, W_OK | X_OK) != 0)
        return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, errno, "cannot write to the folder %s",
                                folder->path);
    return MNTB_OK;
}

mntb_status folder_sync(const table_folder *folder, mntb_error *error)
{
    int descriptor = open(folder->path, O_RDONLY | O_CLOEXEC);
    int cause = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    if (descriptor >= 0)
        close(descriptor);
    /* Not every file system syncs folders, and not every folder may be read. */
    if (cause && cause != EINVAL && cause != EACCES)
        return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, cause, "cannot sync the folder %s",
                                folder->path);
    return MNTB_OK;
}

uint64_t folder_free_space(const table_folder *folder)
{
    struct statvfs disk = {0};
    table_folder nearest = *folder;
    for (char *slash; statvfs(nearest.path, &disk) != 0 && errno == ENOENT;) {
        if ((slash = strrchr(nearest.path, '/')) && slash > nearest.path)
            *slash = '\0';
        else if (statvfs(slash ? "/" : ".", &disk) != 0)
            return UINT64_MAX;
        else
            break;
    }
    return disk.f_blocks ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}

void folder_name_files(const table_folder *folder, const mntb_ending *ending, table_files *files)
{
    files->ending = *ending;
    /* This fails if release 1.1.0 left an unproven table under its shorter name. The path is then
     * this release's name, so the old file is neither used nor replaced. */
    mntb_locate_table(folder->path, strlen(folder->path), ending, &files->table, NULL);
    snprintf(files->checkpoint, sizeof files->checkpoint, "%s/%s.checkpoint", folder->path,
             mntb_name_of_ending(ending).text);
}

static file_state inspect_file(const mntb_file *file, const mntb_ending *ending, bool thorough,
                               mntb_error *reason)
{
    mntb_table *table = NULL;
    mntb_status status = mntb_table_open(&file->source, &table, reason);
    if (status == MNTB_OK && mntb_compare_endings(&table->contents.ending, ending) != 0)
        status = MNTB_FAIL(reason, MNTB_WRITE_FAILED, "%.380s holds another table, which is %s",
                           file->name, mntb_table_file_name(&table->contents.ending).text);
    if (status == MNTB_OK && thorough)
        status = mntb_table_check(table, reason);
    mntb_table_close(table);
    return status == MNTB_OK             ? FILE_SOUND
           : status == MNTB_CORRUPT_FILE ? FILE_DAMAGED
                                         : FILE_IN_THE_WAY;
}

file_state folder_inspect(const table_files *files, bool thorough, mntb_error *reason)
{
    mntb_file *file = NULL;
    mntb_status status = mntb_file_open(files->table.text, &file, reason);
    if (status == MNTB_MISSING_TABLE)
        return FILE_ABSENT;
    file_state state =
        status == MNTB_OK ? inspect_file(file, &files->ending, thorough, reason) : FILE_IN_THE_WAY;
    mntb_file_close(file);
    if (state == FILE_IN_THE_WAY && reason->status != MNTB_OUT_OF_MEMORY) {
        mntb_error cause = *reason;
        mntb_set_error(reason, MNTB_WRITE_FAILED,
                       "%.440s; it is left as it is. Move it away to make this table",
                       cause.message);
    }
    return state;
}

mntb_status folder_open_smaller(const table_folder *folder, const mntb_ending *ending, size_t cache,
                                mntb_tablebase **smaller, mntb_error *error)
{
    mntb_ending endings[MNTB_MAX_SMALLER_ENDINGS];
    int count = mntb_smaller_endings(ending, endings);
    mntb_status status = mntb_open(NULL, smaller, error);
    if (status == MNTB_OK)
        mntb_set_cache_size(*smaller, cache);
    for (int i = 0; i < count && status == MNTB_OK; i++) {
        table_files files;
        folder_name_files(folder, &endings[i], &files);
        status = mntb_add_table_file(*smaller, files.table.text, NULL, error);
    }
    return status;
}

typedef struct temporary_name {
    char path[sizeof(mntb_table_path) + sizeof TEMPORARY_SUFFIX];
} temporary_name;

static temporary_name temporary_of(const char *target)
{
    temporary_name name;
    snprintf(name.path, sizeof name.path, "%s" TEMPORARY_SUFFIX, target);
    return name;
}

void folder_remove_checkpoint(const table_files *files)
{
    unlink(temporary_of(files->checkpoint).path);
    unlink(files->checkpoint);
}

void folder_tidy(const table_files *files)
{
    if (access(temporary_of(files->table.text).path, F_OK) != 0 &&
        access(files->checkpoint, F_OK) != 0 &&
        access(temporary_of(files->checkpoint).path, F_OK) != 0)
        return;
    temporary_file temporary;
    if (temporary_open(&temporary, files->table.text, NULL) == MNTB_OK &&
        temporary_is_held(&temporary))
        folder_remove_checkpoint(files);
    temporary_discard(&temporary);
}
