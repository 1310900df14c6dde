#include "probe/search_path.h"

#include "base/error.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_one_folder(const char *search_path)
{
    struct stat facts;
    return strchr(search_path, ':') && stat(search_path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool mntb_next_folder(const char *search_path, mntb_folder *folder)
{
    if (!folder->start && is_one_folder(search_path)) {
        *folder = (mntb_folder){search_path, strlen(search_path)};
        return true;
    }
    const char *start = folder->start ? folder->start + folder->length : search_path;
    if (*start == ':')
        start += strspn(start, ": \t");
    *folder = (mntb_folder){start, strcspn(start, ":")};
    return folder->length > 0;
}

typedef struct table_path {
    char text[PATH_MAX + 1]; /* one that was cut to fit is too long to name a file */
} table_path;

static void join_path(table_path *path, mntb_folder folder, const char *name)
{
    int length = folder.length < PATH_MAX ? (int)folder.length : PATH_MAX;
    const char *separator = folder.start[length - 1] == '/' ? "" : "/";
    snprintf(path->text, sizeof path->text, "%.*s%s%s", length, folder.start, separator, name);
}

mntb_status mntb_search_for_table(const char *search_path, const mntb_ending *stored,
                                  mntb_file **file, mntb_error *error)
{
    mntb_ending_name name = mntb_table_file_name(stored);
    mntb_error first_failure = {MNTB_OK, ""};
    for (mntb_folder folder = {0}; mntb_next_folder(search_path, &folder);) {
        table_path path;
        join_path(&path, folder, name.text);
        mntb_error failure;
        mntb_status status = mntb_file_open(path.text, file, &failure);
        if (status == MNTB_OK)
            return MNTB_OK;
        if (status != MNTB_MISSING_TABLE && !first_failure.status)
            first_failure = failure;
    }
    if (first_failure.status)
        return MNTB_FAIL(error, first_failure.status, "%s", first_failure.message);
    if (!*search_path)
        return MNTB_FAIL(error, MNTB_MISSING_TABLE, "no table %s: the search path is empty",
                         name.text);
    return MNTB_FAIL(error, MNTB_MISSING_TABLE, "no table %s in %s", name.text, search_path);
}

bool mntb_path_has_table(const char *search_path, const mntb_ending *stored)
{
    mntb_ending_name name = mntb_table_file_name(stored);
    for (mntb_folder folder = {0}; mntb_next_folder(search_path, &folder);) {
        table_path path;
        join_path(&path, folder, name.text);
        struct stat facts;
        if (stat(path.text, &facts) == 0 && S_ISREG(facts.st_mode))
            return true;
    }
    return false;
}
