#include "table/container/name.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

bool mntb_split_file_name(const char *path, mntb_name_parts *parts)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char files[10], ranks[10];
    int board_end = 0, digest_end = 0;
    *parts = (mntb_name_parts){0};
    if (sscanf(name, "%8[A-Zv]-%9[0-9]x%9[0-9]%n-%8[0-9a-f]%n", parts->material, files, ranks,
               &board_end, parts->digest, &digest_end) < 3)
        return false;
    parts->board = (mntb_board){(int32_t)strtol(files, NULL, 10), (int32_t)strtol(ranks, NULL, 10)};
    return name[0] == 'K' && strstr(parts->material, "vK") &&
           (!digest_end || strlen(parts->digest) == sizeof parts->digest - 1) &&
           !strcmp(name + (digest_end ? digest_end : board_end), ".mntb");
}

mntb_status mntb_check_file_name(const char *path, const mntb_ending *held,
                                 const mntb_ending *sought, mntb_error *error)
{
    mntb_name_parts named, own;
    if (!mntb_split_file_name(path, &named))
        return MNTB_OK;
    mntb_split_file_name(mntb_table_file_name(held).text, &own);
    mntb_ending turned = mntb_make_ending(named.board, held->material, held->variant);
    if (strcmp(named.material, own.material) != 0)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s holds the table of %s, not of %s", path,
                         own.material, named.material);
    if (!mntb_same_board(mntb_stored_ending(&turned, NULL).board, held->board))
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s holds the table for %dx%d, not for %dx%d",
                         path, (int)held->board.files, (int)held->board.ranks,
                         (int)turned.board.files, (int)turned.board.ranks);
    if (strcmp(named.digest, own.digest) != 0 || (sought && mntb_compare_endings(held, sought)))
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s holds a table for other rules, which is %s",
                         path, mntb_table_file_name(held).text);
    return MNTB_OK;
}
