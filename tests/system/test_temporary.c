#define _GNU_SOURCE
#include "base/system/temporary.h"
#include "support/scratch.h"

#include <fcntl.h>

TestSuite(temporary, .init = enter_scratch, .fini = leave_scratch);

Test(temporary, never_takes_a_standard_stream)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        int saved = fcntl(stream, F_DUPFD, 10);
        close(stream);
        temporary_file file;
        mntb_status status = temporary_open(&file, "table", NULL);
        bool still_closed = fcntl(stream, F_GETFD) < 0;
        dup2(saved, stream);
        cr_assert(status == MNTB_OK && file.descriptor > STDERR_FILENO && still_closed);
        temporary_discard(&file);
    }
}

Test(temporary, has_one_writer_and_appears_only_when_committed)
{
    temporary_file first, second;
    cr_assert_eq(temporary_open(&first, "table", NULL), MNTB_OK);
    cr_assert_eq(temporary_open(&second, "table", NULL), MNTB_OK);
    cr_assert(temporary_is_held(&first) && !temporary_is_held(&second));
    cr_assert_eq(temporary_write(&first, "bytes", 5, NULL), MNTB_OK);
    cr_assert(access("table", F_OK) != 0);
    cr_assert_eq(temporary_commit(&first, NULL), MNTB_OK);
    cr_assert(access("table", F_OK) == 0 && access("table" TEMPORARY_SUFFIX, F_OK) != 0);
}
