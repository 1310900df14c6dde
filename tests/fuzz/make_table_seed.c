/* make_table_seed FILES RANKS OUTPUT: a table as unguarded.c makes it. */
#include "fuzz.h"
#include "retrograde/krk/solve.h"

int main(int argc, char **argv)
{
    REQUIRE(argc == 4);
    mntb_board board = {atoi(argv[1]), atoi(argv[2])};
    mntb_buffer table = {0};
    REQUIRE(solve_make_table(board, &(solve_options){.threads = 1}, &table, NULL) == MNTB_OK);
    FILE *file = fopen(argv[3], "wb");
    REQUIRE(file && fwrite(table.bytes, 1, table.size, file) == table.size && !fclose(file));
    mntb_buffer_free(&table);
    return 0;
}
