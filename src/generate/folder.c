#include "generate/folder.h"

#include "base/error.h"
#include "base/system/temporary.h"
#include "probe/open.h"
#include "probe/search_path.h"
#include "probe/table_id.h"
#include "solve/solve.h"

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
    struct statvfs disk;
    bool known = statvfs(folder->path, &disk) == 0 && disk.f_blocks > 0;
    return known ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}

void folder_name_files(const table_folder *folder, const mntb_ending *ending, table_files *files)
{
    files->ending = *ending;
    snprintf(files->table, sizeof files->table, "%s/%s", folder->path,
             mntb_table_file_name(ending).text);
    snprintf(files->checkpoint, sizeof files->checkpoint, "%s/%s.checkpoint", folder->path,
             mntb_name_of_ending(ending).text);
}

static mntb_status add_table(mntb_tablebase *tablebase, const table_files *files, mntb_error *error)
{
    mntb_table_id id;
    mntb_ending found;
    mntb_status status = mntb_add_table_file(tablebase, files->table, &id, error);
    if (status != MNTB_OK || (status = mntb_ending_of_id(&id, &found, error)) != MNTB_OK)
        return status;
    if (mntb_compare_endings(&found, &files->ending) != 0)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: it holds the table of %s", files->table,
                         mntb_name_of_ending(&found).text);
    return MNTB_OK;
}

mntb_status folder_check_table(const table_files *files, mntb_error *error)
{
    mntb_table_id id = mntb_id_of_ending(&files->ending);
    mntb_tablebase *tablebase;
    mntb_status status = mntb_open_for_any_ending(NULL, &tablebase, error);
    if (status == MNTB_OK)
        status = add_table(tablebase, files, error);
    if (status == MNTB_OK)
        status = mntb_check_table(tablebase, &id, error);
    mntb_close(tablebase);
    return status;
}

mntb_status folder_open_smaller(const table_folder *folder, const mntb_ending *ending,
                                mntb_tablebase **smaller, mntb_error *error)
{
    mntb_ending endings[MNTB_MAX_SMALLER_ENDINGS];
    int count = mntb_smaller_endings(ending, endings);
    mntb_status status = mntb_open_for_any_ending(NULL, smaller, error);
    if (status == MNTB_OK)
        mntb_set_cache_size(*smaller, mntb_smaller_cache(ending));
    for (int i = 0; i < count && status == MNTB_OK; i++) {
        table_files files;
        folder_name_files(folder, &endings[i], &files);
        status = add_table(*smaller, &files, error);
    }
    return status;
}

typedef struct temporary_name {
    char path[PATH_MAX + sizeof TEMPORARY_SUFFIX];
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
    if (access(temporary_of(files->table).path, F_OK) != 0 &&
        access(files->checkpoint, F_OK) != 0 &&
        access(temporary_of(files->checkpoint).path, F_OK) != 0)
        return;
    temporary_file temporary;
    if (temporary_open(&temporary, files->table, NULL) == MNTB_OK && temporary_is_held(&temporary))
        folder_remove_checkpoint(files);
    temporary_discard(&temporary);
}
