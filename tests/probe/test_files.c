#include "fixture.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(files, .init = set_up, .fini = tear_down);

Test(files, search_paths_hold_spaces_empty_entries_and_missing_folders)
{
    cr_assert(mkdir("my tables", 0700) == 0);
    write_table("my tables/KRvK-8x8.mntb", BOARD(8, 8));
    write_file("a file", "", 0);
    reopen("::missing:a file::my tables/:");
    cr_assert_eq(plies_of(CAPABLANCA), 17);
}

Test(files, blanks_after_a_colon_are_skipped_and_a_miss_names_the_folders)
{
    cr_assert(mkdir("second", 0700) == 0);
    reopen("first: second:\tthird");
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_MISSING_TABLE, "in first: second:");
    write_table("second/KRvK-8x8.mntb", BOARD(8, 8));
    cr_assert_eq(plies_of(CAPABLANCA), 17);
}

Test(files, an_empty_path_is_not_the_current_folder)
{
    write_table("KRvK-8x8.mntb", BOARD(8, 8));
    const char *paths[] = {NULL, "", ":"};
    for (int i = 0; i < 3; i++) {
        reopen(paths[i]);
        ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_MISSING_TABLE, "KRvK-8x8.mntb");
    }
}

Test(files, a_table_made_after_a_miss_is_found_even_in_a_folder_with_a_colon)
{
    reopen("run 10:30");
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_MISSING_TABLE, "run 10:30");
    cr_assert(mkdir("run 10:30", 0700) == 0);
    write_table("run 10:30/KRvK-8x8.mntb", BOARD(8, 8));
    cr_assert_eq(plies_of(CAPABLANCA), 17);
}

Test(files, a_damaged_table_is_not_passed_over_but_may_be_repaired)
{
    cr_assert(mkdir("second", 0700) == 0);
    write_table("second/KRvK-8x8.mntb", BOARD(8, 8));
    write_file("KRvK-8x8.mntb", "", 0);
    reopen(".:second");
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_CORRUPT_FILE, "./KRvK-8x8.mntb");
    write_table("KRvK-8x8.mntb", BOARD(8, 8));
    cr_assert_eq(plies_of(CAPABLANCA), 17);
}

Test(files, folders_pipes_and_loops_are_unreadable)
{
    const char *name = "KRvK-8x8.mntb";
    cr_assert(mkdir(name, 0700) == 0);
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_UNREADABLE_FILE, "not a regular file");
    cr_assert(rmdir(name) == 0 && mkfifo(name, 0600) == 0);
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_UNREADABLE_FILE, "not a regular file");
    cr_assert(unlink(name) == 0 && symlink(name, name) == 0);
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_UNREADABLE_FILE, name);
    ASSERT_FAILS(mntb_add_table_file(tablebase, "none", NULL, &error), MNTB_MISSING_TABLE, "none");
}

Test(files, a_misnamed_table_is_corrupt)
{
    write_table("KRvK-8x8.mntb", BOARD(7, 8));
    ASSERT_FAILS(probe_text(CAPABLANCA), MNTB_CORRUPT_FILE, "for 7x8, not for 8x8");
    ASSERT_FAILS(mntb_add_table_file(tablebase, "./KRvK-8x8.mntb", NULL, &error), MNTB_CORRUPT_FILE,
                 "for 7x8, not for 8x8");

    mntb_table_id id;
    cr_assert(rename("KRvK-8x8.mntb", "download (1).mntb") == 0);
    ASSERT_OK(mntb_add_table_file(tablebase, "download (1).mntb", &id, &error));
    cr_assert(mntb_same_board(id.board, BOARD(7, 8)));
    ASSERT_OK(probe_many(BOARD(8, 7), 10, NULL));
}

Test(files, memory_is_copied_and_may_be_unaligned)
{
    mntb_buffer table = table_bytes(BOARD(8, 8)), shifted = {0};
    mntb_buffer_put(&shifted, 0);
    mntb_buffer_append(&shifted, table.bytes, table.size);
    ASSERT_OK(mntb_add_table_memory(tablebase, shifted.bytes + 1, table.size, NULL, &error));
    memset(shifted.bytes, 0, shifted.size);
    cr_assert_eq(plies_of(CAPABLANCA), 17);
    ASSERT_FAILS(mntb_add_table_memory(tablebase, NULL, 0, NULL, &error), MNTB_CORRUPT_FILE,
                 "memory");
    mntb_buffer_free(&table);
    mntb_buffer_free(&shifted);
}

Test(files, no_damaged_byte_gives_an_answer)
{
    mntb_buffer table = table_bytes(BOARD(4, 5));
    size_t unnoticed = 0;
    for (size_t offset = 0; offset < table.size; offset++) {
        table.bytes[offset] ^= 0x10;
        mntb_status status =
            mntb_add_table_memory(tablebase, table.bytes, table.size, NULL, &error);
        status = status ? status : probe_many(BOARD(4, 5), 1, NULL);
        unnoticed += status != MNTB_CORRUPT_FILE && status != MNTB_NEWER_FORMAT;
        table.bytes[offset] ^= 0x10;
    }
    cr_assert_eq(unnoticed, 0);
    /* The latest table added is the one that answers. */
    add_table(BOARD(4, 5));
    ASSERT_OK(probe_many(BOARD(4, 5), 1, NULL));
    mntb_buffer_free(&table);
}
