#include "probe/search_path.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define NAME_PREFIX "KRvK-"
#define NAME_SUFFIX ".mntb"

enum {
    NAME_SIZE = 40
};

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
    start += strspn(start, ":");
    *folder = (mntb_folder){start, strcspn(start, ":")};
    return folder->length > 0;
}

static mntb_status open_in_folder(mntb_folder folder, const char *name, mntb_file **file,
                                  mntb_error *error)
{
    char *path = malloc(folder.length + 1 + NAME_SIZE);
    if (!path)
        return mntb_no_memory(error, "a table's path");
    memcpy(path, folder.start, folder.length);
    const char *separator = folder.start[folder.length - 1] == '/' ? "" : "/";
    snprintf(path + folder.length, 1 + NAME_SIZE, "%s%s", separator, name);
    mntb_status status = mntb_file_open(path, file, error);
    free(path);
    return status;
}

mntb_status mntb_search_for_table(const char *search_path, mntb_board board, mntb_file **file,
                                  mntb_error *error)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, NAME_PREFIX "%dx%d" NAME_SUFFIX, (int)board.files,
             (int)board.ranks);

    mntb_error first_failure = {MNTB_OK, ""};
    for (mntb_folder folder = {0}; mntb_next_folder(search_path, &folder);) {
        mntb_error failure;
        mntb_status status = open_in_folder(folder, name, file, &failure);
        if (status == MNTB_OK)
            return MNTB_OK;
        if (status != MNTB_MISSING_TABLE && !first_failure.status)
            first_failure = failure;
    }
    if (first_failure.status)
        return MNTB_FAIL(error, first_failure.status, "%s", first_failure.message);
    if (!*search_path)
        return MNTB_FAIL(error, MNTB_MISSING_TABLE, "no table %s: the search path is empty", name);
    return MNTB_FAIL(error, MNTB_MISSING_TABLE, "no table %s in %s", name, search_path);
}

static bool skip_word(const char **text, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(*text, word, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool read_side(const char **text, int32_t *side)
{
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > 9)
        return false;
    *side = (int32_t)strtol(*text, NULL, 10);
    *text += digits;
    return true;
}

bool mntb_board_in_file_name(const char *path, mntb_board *board)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return skip_word(&name, NAME_PREFIX) && read_side(&name, &board->files) &&
           skip_word(&name, "x") && read_side(&name, &board->ranks) && !strcmp(name, NAME_SUFFIX);
}
