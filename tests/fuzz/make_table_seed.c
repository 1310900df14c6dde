/* make_table_seed MATERIAL FILES RANKS RULE OUTPUT: a table as unguarded.c makes it. S is a khon.
 */
#include "fuzz.h"
#include "solve/solve.h"

#include <string.h>

/* Solves the ending, after those that it leads to, and adds each table to the tablebase. */
static mntb_buffer solve(mntb_tablebase *tablebase, const mntb_ending *ending)
{
    mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
    for (int i = mntb_smaller_endings(ending, smaller); i--;) {
        mntb_buffer table = solve(tablebase, &smaller[i]);
        mntb_buffer_free(&table);
    }
    mntb_buffer table = {0};
    mntb_solve_options options = {.threads = 1, .smaller = tablebase};
    REQUIRE(!mntb_solve_table(ending, &options, &table, NULL));
    REQUIRE(!mntb_add_table_memory(tablebase, table.bytes, table.size, NULL, NULL));
    return table;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 6);
    mntb_variant *variant;
    mntb_rule rule;
    REQUIRE(!mntb_new_variant(NULL, &variant, NULL));
    REQUIRE(!mntb_add_fairy_piece(variant, 'S', "FfW", NULL));
    REQUIRE(!mntb_parse_rule(argv[4], &rule, NULL));
    mntb_ending ending = {{atoi(argv[2]), atoi(argv[3])}, .variant = variant};
    REQUIRE(!mntb_read_material(argv[1], strlen(argv[1]), variant, &ending.material, NULL));
    ending = mntb_dtz_ending(&ending, mntb_resolve_rule(variant, ending.board, rule));
    REQUIRE(mntb_is_dtz(&ending) == (rule != MNTB_NO_RULE));

    mntb_tablebase *tablebase;
    REQUIRE(!mntb_open(NULL, &tablebase, NULL));
    mntb_buffer table = solve(tablebase, &ending);
    FILE *file = fopen(argv[5], "wb");
    REQUIRE(file && fwrite(table.bytes, 1, table.size, file) == table.size && !fclose(file));
    mntb_buffer_free(&table);
    mntb_close(tablebase);
    mntb_free_variant(variant);
    return 0;
}
