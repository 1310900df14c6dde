/* Questions about a whole table. */
#include "probe/arguments.h"
#include "probe/tablebase.h"

#include <string.h>

static mntb_status find_table(mntb_tablebase *tablebase, const char *material, mntb_board board,
                              mntb_entry **entry, mntb_error *error)
{
    if (strcmp(material, "KRvK") != 0)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                         "there are no tables for '%.40s', only for KRvK", material);
    mntb_status status = mntb_check_board(board.files, board.ranks, error);
    return status ? status : mntb_require_entry(tablebase, board, entry, error);
}

mntb_status mntb_get_statistics(mntb_tablebase *tablebase, const char *material, mntb_board board,
                                const mntb_statistics **statistics, mntb_error *error)
{
    if (!tablebase || !material || !statistics)
        return MNTB_FAIL_NULL(error);
    mntb_entry *entry;
    mntb_status status = find_table(tablebase, material, board, &entry, error);
    if (!status)
        *statistics = &entry->table->contents.statistics;
    return status;
}

mntb_status mntb_check_integrity(mntb_tablebase *tablebase, const char *material, mntb_board board,
                                 mntb_error *error)
{
    if (!tablebase || !material)
        return MNTB_FAIL_NULL(error);
    mntb_entry *entry;
    mntb_status status = find_table(tablebase, material, board, &entry, error);
    return status ? status : mntb_table_check(entry->table, error);
}
