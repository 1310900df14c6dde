/* Questions about a whole table. */
#include "probe/arguments.h"
#include "probe/entries.h"
#include "probe/table_id.h"

static mntb_status find_table(mntb_tablebase *tablebase, const mntb_table_id *id,
                              const mntb_table **table, mntb_error *error)
{
    mntb_ending ending;
    mntb_entry *entry;
    mntb_status status = mntb_ending_of_id(id, &ending, error);
    if (!status && !(status = mntb_require_entry(tablebase, &ending, &entry, error)))
        *table = mntb_table_of(entry)->table;
    return status;
}

mntb_status mntb_get_table_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                      const mntb_statistics **statistics, mntb_error *error)
{
    if (!tablebase || !id || !statistics)
        return MNTB_FAIL_NULL(error);
    const mntb_table *table;
    mntb_status status = find_table(tablebase, id, &table, error);
    if (!status)
        *statistics = &table->contents.statistics;
    return status;
}

mntb_status mntb_check_table(mntb_tablebase *tablebase, const mntb_table_id *id, mntb_error *error)
{
    if (!tablebase || !id)
        return MNTB_FAIL_NULL(error);
    const mntb_table *table;
    mntb_status status = find_table(tablebase, id, &table, error);
    return status ? status : mntb_table_check(table, error);
}

int mntb_table_swaps_colours(const mntb_table_id *id)
{
    mntb_ending ending;
    return id && !mntb_ending_of_id(id, &ending, NULL) &&
           mntb_black_is_stronger(ending.material, ending.variant);
}

/* A tablebase for KRvK alone calls any other text unsupported, whether it is a material or not. */
static mntb_status orthodox_id(const mntb_tablebase *tablebase, const char *material,
                               mntb_board board, mntb_table_id *id, mntb_error *error)
{
    *id = (mntb_table_id){.board = board};
    size_t length = strnlen(material, sizeof id->material);
    if (length == sizeof id->material || (!tablebase->max_men && strcmp(material, "KRvK") != 0))
        return mntb_refuse_material(tablebase, material, error);
    memcpy(id->material, material, length);
    return MNTB_OK;
}

mntb_status mntb_get_statistics(mntb_tablebase *tablebase, const char *material, mntb_board board,
                                const mntb_statistics **statistics, mntb_error *error)
{
    if (!tablebase || !material || !statistics)
        return MNTB_FAIL_NULL(error);
    mntb_table_id id;
    mntb_status status = orthodox_id(tablebase, material, board, &id, error);
    return status ? status : mntb_get_table_statistics(tablebase, &id, statistics, error);
}

mntb_status mntb_check_integrity(mntb_tablebase *tablebase, const char *material, mntb_board board,
                                 mntb_error *error)
{
    if (!tablebase || !material)
        return MNTB_FAIL_NULL(error);
    mntb_table_id id;
    mntb_status status = orthodox_id(tablebase, material, board, &id, error);
    return status ? status : mntb_check_table(tablebase, &id, error);
}
