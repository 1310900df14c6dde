#include "generate/folder.h"

#include "base/error.h"
#include "generate/draft.h"
#include "probe/search_path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

mntb_status folder_choose(table_folder *folder, const char *search_path, mntb_error *error)
{
    mntb_folder first = {0};
    if (!mntb_next_folder(search_path, &first))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "'%s' names no folder", search_path);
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

void folder_name_files(const table_folder *folder, mntb_board board, board_files *files)
{
    files->board = board;
    snprintf(files->table, sizeof files->table, "%s/KRvK-%dx%d.mntb", folder->path, board.files,
             board.ranks);
    snprintf(files->checkpoint, sizeof files->checkpoint, "%s/KRvK-%dx%d.checkpoint", folder->path,
             board.files, board.ranks);
}

static mntb_status check_contents(const board_files *files, const mntb_table *table,
                                  mntb_error *error)
{
    mntb_board found = mntb_table_layout(table)->board;
    if (!mntb_same_board(found, files->board))
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s: it holds the table of %dx%d", files->table,
                         found.files, found.ranks);
    return mntb_table_check(table, error);
}

mntb_status folder_check_table(const board_files *files, mntb_error *error)
{
    mntb_file *file;
    mntb_status status = mntb_file_open(files->table, &file, error);
    if (status != MNTB_OK)
        return status;
    mntb_table *table;
    status = mntb_table_open(&file->source, &table, error);
    if (status == MNTB_OK)
        status = check_contents(files, table, error);
    mntb_table_close(table);
    mntb_file_close(file);
    return status;
}

typedef struct draft_name {
    char path[PATH_MAX + sizeof DRAFT_SUFFIX];
} draft_name;

static draft_name draft_of(const char *target)
{
    draft_name name;
    snprintf(name.path, sizeof name.path, "%s" DRAFT_SUFFIX, target);
    return name;
}

void folder_remove_checkpoint(const board_files *files)
{
    unlink(draft_of(files->checkpoint).path);
    unlink(files->checkpoint);
}

void folder_tidy(const board_files *files)
{
    if (access(draft_of(files->table).path, F_OK) != 0 && access(files->checkpoint, F_OK) != 0 &&
        access(draft_of(files->checkpoint).path, F_OK) != 0)
        return;
    file_draft draft;
    if (draft_open(&draft, files->table, NULL) == MNTB_OK && draft_is_held(&draft))
        folder_remove_checkpoint(files);
    draft_discard(&draft);
}
