#include "inspect/catalogue/upgrade.h"

#include "base/error.h"
#include "base/system/temporary.h"
#include "probe/search_path.h"
#include "table/migrate.h"

#include <stdio.h>
#include <sys/stat.h>

mntb_status upgrade_search(const char *search_path, const mntb_ending *stored, mntb_file **file,
                           mntb_error *error)
{
    mntb_error failure;
    if (mntb_search_for_table(search_path, stored, file, &failure) == MNTB_OK)
        return MNTB_OK;
    for (mntb_folder folder = {0}; mntb_next_folder(search_path, &folder);) {
        mntb_table_path path;
        if (mntb_locate_table(folder.start, folder.length, stored, &path, NULL) == MNTB_OK)
            continue;
        snprintf(path.text, sizeof path.text, "%.*s%s%s", (int)folder.length, folder.start,
                 folder.start[folder.length - 1] == '/' ? "" : "/",
                 mntb_short_file_name(stored).text);
        return mntb_file_open(path.text, file, error);
    }
    return MNTB_FAIL(error, failure.status, "%s", failure.message);
}

static mntb_status add_unproven(mntb_tablebase *tablebase, const char *path, mntb_error *error)
{
    catalogue_table opened;
    mntb_buffer bytes = {0};
    mntb_status status = catalogue_open(path, &opened, error);
    if (!status)
        status = mntb_migrate_table(opened.table, &bytes, error);
    if (!status)
        status = mntb_add_table_memory(tablebase, bytes.bytes, bytes.size, NULL, error);
    mntb_buffer_free(&bytes);
    catalogue_close(&opened);
    return status;
}

mntb_status upgrade_add(mntb_tablebase *tablebase, const char *path, mntb_error *error)
{
    mntb_error failure;
    mntb_status status = mntb_add_table_file(tablebase, path, NULL, &failure);
    if (status == MNTB_MISSING_TABLE)
        return add_unproven(tablebase, path, error);
    return status ? MNTB_FAIL(error, status, "%s", failure.message) : MNTB_OK;
}

static mntb_status write_table(const mntb_table *unproven, temporary_file *out, mntb_error *error)
{
    mntb_buffer bytes = {0};
    mntb_status status = mntb_migrate_table(unproven, &bytes, error);
    if (!status)
        status = temporary_write(out, bytes.bytes, bytes.size, error);
    mntb_buffer_free(&bytes);
    return status ? status : temporary_commit(out, error);
}

bool upgrade_write(const mntb_table *unproven, const char *path, mntb_table_path *written,
                   mntb_error *outcome)
{
    const char *slash = strrchr(path, '/');
    snprintf(written->text, sizeof written->text, "%.*s%s", slash ? (int)(slash + 1 - path) : 0,
             path, mntb_table_file_name(&unproven->contents.ending).text);
    temporary_file out;
    if (temporary_open(&out, written->text, outcome) != MNTB_OK)
        return false;
    struct stat facts;
    bool taken = !temporary_is_held(&out) || lstat(written->text, &facts) == 0;
    bool done = !taken && write_table(unproven, &out, outcome) == MNTB_OK;
    temporary_discard(&out);
    if (done || taken)
        mntb_set_error(outcome, MNTB_OK, "%s, of release 1.1.0, %s %s", path,
                       done ? "has been brought up to date as" : "is not used, in favour of",
                       written->text);
    return done;
}
