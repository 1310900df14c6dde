/* A table's file has the name that this release gives it, or else the shorter one of release
 * 1.1.0. Different rules may share a short name, so the header of such a file decides. */
#include "table/folder.h"

#include "table/codec/table.h"

#include <stdio.h>
#include <unistd.h>

static void join(mntb_table_path *path, const char *folder, size_t length, mntb_ending_name name)
{
    int kept = length < PATH_MAX ? (int)length : PATH_MAX;
    snprintf(path->text, sizeof path->text, "%.*s%s%s", kept, folder,
             folder[kept - 1] == '/' ? "" : "/", name.text);
}

mntb_status mntb_locate_table(const char *folder, size_t length, const mntb_ending *stored,
                              mntb_table_path *path, mntb_error *error)
{
    mntb_ending_name name = mntb_table_file_name(stored), short_name = mntb_short_file_name(stored);
    join(path, folder, length, name);
    if (!strcmp(name.text, short_name.text) || access(path->text, F_OK) == 0)
        return MNTB_OK;

    /* A file that cannot be read is taken, so that the caller meets its fault and reports it. */
    mntb_table_path other;
    join(&other, folder, length, short_name);
    mntb_file *file = NULL;
    mntb_table *table = NULL;
    mntb_status status = mntb_file_open(other.text, &file, NULL);
    if (status == MNTB_MISSING_TABLE)
        return MNTB_OK;
    if (!status)
        status = mntb_table_open_unproven(&file->source, &table, NULL);
    bool taken = status || !mntb_compare_endings(&table->contents.ending, stored);
    status = MNTB_OK;
    if (taken && table && table->contents.unproven)
        status = mntb_refuse_unproven(other.text, error);
    else if (taken)
        *path = other;
    mntb_table_close(table);
    mntb_file_close(file);
    return status;
}
