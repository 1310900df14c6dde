/* make_table_seed MATERIAL FILES RANKS OUTPUT: a table as unguarded.c makes it. S is a khon. */
#include "fuzz.h"
#include "generate/on_demand.h"
#include "solve/solve.h"

int main(int argc, char **argv)
{
    REQUIRE(argc == 5);
    mntb_variant *variant;
    REQUIRE(!mntb_new_variant(NULL, &variant, NULL));
    REQUIRE(!mntb_add_fairy_piece(variant, 'S', "FfW", NULL));
    mntb_ending ending = {{atoi(argv[2]), atoi(argv[3])}, .variant = variant};
    REQUIRE(!mntb_read_material(argv[1], strlen(argv[1]), variant, &ending.material, NULL));

    mntb_solve_options options = {.threads = 1};
    REQUIRE(!mntb_open(NULL, &options.smaller, NULL));
    REQUIRE(!mntb_set_max_men(options.smaller, MNTB_MAX_MEN, NULL));
    REQUIRE(!on_demand_solve(options.smaller, &ending, &(on_demand_options){.threads = 1}, NULL));
    mntb_buffer table = {0};
    REQUIRE(!mntb_solve_table(&ending, &options, &table, NULL));
    FILE *file = fopen(argv[4], "wb");
    REQUIRE(file && fwrite(table.bytes, 1, table.size, file) == table.size && !fclose(file));
    mntb_buffer_free(&table);
    mntb_close(options.smaller);
    mntb_free_variant(variant);
    return 0;
}
