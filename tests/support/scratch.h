/* A folder of a test's own, as its working directory. It needs _GNU_SOURCE or _XOPEN_SOURCE. */
#ifndef MNTB_TESTS_SUPPORT_SCRATCH_H
#define MNTB_TESTS_SUPPORT_SCRATCH_H

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char scratch_folder[] = "/tmp/mntb-test-XXXXXX";

static void enter_scratch(void)
{
    cr_assert(mkdtemp(scratch_folder) && chdir(scratch_folder) == 0);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void leave_scratch(void)
{
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

#endif
