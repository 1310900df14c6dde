#include "base/buffer.h"
#include "base/error.h"
#include "chess/home.h"

#include <criterion/criterion.h>
#include <errno.h>

Test(buffer, a_size_that_overflows_fails_and_keeps_the_contents)
{
    mntb_buffer buffer = {0};
    mntb_buffer_format(&buffer, "%dx%d", 8, 10);
    cr_assert_null(mntb_buffer_reserve(&buffer, SIZE_MAX - 2));
    cr_assert(buffer.failed);
    cr_assert_str_eq((char *)buffer.bytes, "8x10");
    mntb_buffer_free(&buffer);
}

Test(error, a_long_path_does_not_push_out_the_reason)
{
    mntb_error error;
    mntb_set_system_error(&error, MNTB_WRITE_FAILED, ENOSPC, "cannot write %2000s", "x");
    cr_assert_not_null(strstr(error.message, strerror(ENOSPC)));
}

Test(symmetry, every_square_has_one_numbered_home)
{
    for (int size = 0; size < 20 * 20; size++) {
        mntb_board board = {size % 20 + 1, size / 20 + 1};
        int homes = 0;
        for (int index = 0; index < mntb_area(board); index++) {
            mntb_square square = mntb_square_of(board, index);
            mntb_square home = mntb_reflect(board, mntb_symmetry_home(board, square), square);
            int32_t number = mntb_home_index(board, home);
            if (mntb_symmetry_home(board, home) || number < 0 || number >= mntb_home_count(board) ||
                !mntb_same_square(mntb_home_square(board, number), home))
                cr_assert_fail("%dx%d: square %d", board.files, board.ranks, index);
            homes += mntb_same_square(square, home);
        }
        cr_assert_eq(homes, mntb_home_count(board));
    }
}
