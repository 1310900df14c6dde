/* A file's name is only a claim about its contents. It is compared with the name that the header
 * implies, so that a renamed table is reported and never answers for another ending. */
#include "table/container/name.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

/* Copies the field that follows a hyphen, if all of it is of these characters and it fits. */
static const char *take_field(const char *text, const char *characters, char *field,
                              size_t capacity)
{
    size_t length = *text == '-' ? strspn(text + 1, characters) : 0;
    if (!length || length >= capacity || (text[1 + length] != '-' && text[1 + length] != '.'))
        return text;
    memcpy(field, text + 1, length);
    return text + 1 + length;
}

bool mntb_split_file_name(const char *path, mntb_name_parts *parts)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char files[10], ranks[10];
    int board_end = 0;
    *parts = (mntb_name_parts){0};
    if (sscanf(name, "%8[A-Zv]-%9[0-9]x%9[0-9]%n", parts->material, files, ranks, &board_end) < 3)
        return false;
    parts->board = (mntb_board){(int32_t)strtol(files, NULL, 10), (int32_t)strtol(ranks, NULL, 10)};
    const char *rest =
        take_field(name + board_end, "0123456789abcdef", parts->digest, sizeof parts->digest);
    if (!strncmp(rest, "-dtz", 4))
        rest = take_field(rest, "0123456789abcdefghijklmnopqrstuvwxyz", parts->rule,
                          sizeof parts->rule);
    return name[0] == 'K' && strstr(parts->material, "vK") && strlen(parts->digest) % 8 == 0 &&
           !strcmp(rest, ".mntb");
}

mntb_status mntb_check_file_name(const char *path, const mntb_ending *held,
                                 const mntb_ending *sought, mntb_error *error)
{
    mntb_name_parts named, own;
    if (!mntb_split_file_name(path, &named))
        return MNTB_OK;
    bool is_short = strlen(named.digest) < sizeof named.digest - 1;
    mntb_split_file_name((is_short ? mntb_short_file_name(held) : mntb_table_file_name(held)).text,
                         &own);
    mntb_ending turned = mntb_make_ending(named.board, held->material, held->variant);
    if (strcmp(named.material, own.material) != 0)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s holds the table of %s, not of %s", path,
                         own.material, named.material);
    if (!mntb_same_board(mntb_stored_ending(&turned, NULL).board, held->board))
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s holds the table for %dx%d, not for %dx%d",
                         path, (int)held->board.files, (int)held->board.ranks,
                         (int)turned.board.files, (int)turned.board.ranks);
    if (strcmp(named.digest, own.digest) != 0 || strcmp(named.rule, own.rule) != 0 ||
        (sought && mntb_compare_endings(held, sought)))
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s holds a table for other rules, which is %s",
                         path, mntb_table_file_name(held).text);
    return MNTB_OK;
}
