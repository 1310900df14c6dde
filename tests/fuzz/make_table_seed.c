/* make_table_seed MATERIAL FILES RANKS OUTPUT: a table as unguarded.c makes it. S is a khon. */
#include "fuzz.h"
#include "solve/solve.h"

#include <mntb/generate.h>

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
    mntb_table_id id = {variant, ending.board, ""};
    snprintf(id.material, sizeof id.material, "%s", argv[1]);
    REQUIRE(
        !mntb_solve_on_demand(options.smaller, &id, &(mntb_generate_options){.threads = 1}, NULL));
    mntb_buffer table = {0};
    REQUIRE(!mntb_solve_table(&ending, &options, &table, NULL));
    FILE *file = fopen(argv[4], "wb");
    REQUIRE(file && fwrite(table.bytes, 1, table.size, file) == table.size && !fclose(file));
    mntb_buffer_free(&table);
    mntb_close(options.smaller);
    mntb_free_variant(variant);
    return 0;
}
