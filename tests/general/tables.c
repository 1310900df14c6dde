#include "general/tables.h"

#include "probe/table_id.h"

#include <criterion/criterion.h>
#include <mntb/variant.h>

mntb_variant *fairy_rules(void)
{
    static mntb_variant *variant;
    static const char *const pieces[] = {"ABN", "MF", "SFfW", "XR2fB", "YrRNN"};
    if (variant)
        return variant;
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++)
        cr_assert_eq(mntb_add_fairy_piece(variant, pieces[i][0], pieces[i] + 1, NULL), MNTB_OK);
    return variant;
}

mntb_ending ending_of(const char *material, int files, int ranks, const mntb_variant *variant)
{
    mntb_ending ending = {.board = {files, ranks}, .variant = variant};
    mntb_error error;
    cr_assert_eq(mntb_read_material(material, strlen(material), variant, &ending.material, &error),
                 MNTB_OK, "%s", error.message);
    return mntb_stored_ending(&ending, NULL);
}

static void add_tables(mntb_tablebase *tablebase, const mntb_ending *ending, bool itself)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    const mntb_statistics *statistics;
    if (!mntb_get_dtz_statistics(tablebase, &id, mntb_name_rule(ending->rule), &statistics, NULL))
        return;
    mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
    for (int i = 0, count = mntb_smaller_endings(ending, smaller); i < count; i++)
        add_tables(tablebase, &smaller[i], true);
    if (!itself)
        return;
    mntb_buffer table = {0};
    mntb_error error;
    mntb_solve_options options = {.threads = 1, .smaller = tablebase};
    cr_assert_eq(mntb_solve_table(ending, &options, &table, &error), MNTB_OK, "%s", error.message);
    cr_assert_eq(mntb_add_table_memory(tablebase, table.bytes, table.size, NULL, &error), MNTB_OK,
                 "%s", error.message);
    mntb_buffer_free(&table);
}

mntb_tablebase *tablebase_for(const mntb_ending *ending, bool itself)
{
    mntb_tablebase *tablebase;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    cr_assert_eq(mntb_set_max_men(tablebase, MNTB_MAX_MEN, NULL), MNTB_OK);
    add_tables(tablebase, ending, itself);
    return tablebase;
}
