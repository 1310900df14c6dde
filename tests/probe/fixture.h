/* Each test runs in a process and an empty folder of its own, with `tablebase` open on it. */
#ifndef MNTB_TESTS_PROBE_FIXTURE_H
#define MNTB_TESTS_PROBE_FIXTURE_H

#include "base/buffer.h"
#include "plain/plain.h"

#include <criterion/criterion.h>
#include <string.h>

extern mntb_tablebase *tablebase;
extern mntb_error error;

void set_up(void);
void tear_down(void);
void reopen(const char *search_path);

#define BOARD(files, ranks) ((mntb_board){files, ranks})
#define CAPABLANCA "7k/8/8/8/8/8/8/R6K w - - 0 1"

/* Its file is too large to be copied when opened, and has several blocks. */
#define LARGE_BOARD BOARD(24, 24)
#define LARGE_NAME "KRvK-24x24.mntb"

#define ASSERT_OK(call) cr_assert((call) == MNTB_OK, "%s: %s", #call, error.message)
#define ASSERT_FAILS(call, expected, words)                                                        \
    do {                                                                                           \
        error = (mntb_error){MNTB_OK, "no error"};                                                 \
        cr_assert((call) == (expected) && error.status == (expected) &&                            \
                      strstr(error.message, words),                                                \
                  "%s: status %d, %s", #call, error.status, error.message);                        \
    } while (0)

/* The caller frees it. */
mntb_buffer table_bytes(mntb_board board);
void write_file(const char *path, const void *bytes, size_t size);
void write_table(const char *path, mntb_board board);
void add_table(mntb_board board);

mntb_position parsed(const char *text);
mntb_status probe_text(const char *text);
int32_t plies_of(const char *text);

/* A legal position, with either side to move. */
mntb_position random_position(mntb_board board, uint32_t *seed);

/* Probes the same random positions each time. The sum of their distances may be NULL. */
mntb_status probe_many(mntb_board board, int count, int64_t *sum);

#endif
