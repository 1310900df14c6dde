#include "probe/search_path.h"

#include "base/error.h"
#include "table/folder.h"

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

mntb_status mntb_search_for_table(const char *search_path, const mntb_ending *stored,
                                  mntb_file **file, mntb_error *error)
{
    mntb_ending_name name = mntb_table_file_name(stored);
    mntb_error first_failure = {MNTB_OK, ""};
    for (mntb_folder folder = {0}; mntb_next_folder(search_path, &folder);) {
        mntb_table_path path;
        mntb_error failure;
        mntb_status refusal =
            mntb_locate_table(folder.start, folder.length, stored, &path, &failure);
        mntb_status status = refusal ? refusal : mntb_file_open(path.text, file, &failure);
        if (status == MNTB_OK)
            return MNTB_OK;
        if ((refusal || status != MNTB_MISSING_TABLE) && !first_failure.status)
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
    for (mntb_folder folder = {0}; mntb_next_folder(search_path, &folder);) {
        mntb_table_path path;
        struct stat facts;
        if (!mntb_locate_table(folder.start, folder.length, stored, &path, NULL) &&
            stat(path.text, &facts) == 0 && S_ISREG(facts.st_mode))
            return true;
    }
    return false;
}
