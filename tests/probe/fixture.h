/* Each test runs in a process and an empty folder of its own, with `tablebase` open on it. */
#ifndef MNTB_TESTS_PROBE_FIXTURE_H
#define MNTB_TESTS_PROBE_FIXTURE_H

#include "base/buffer.h"
#include "plain/general.h"
#include "probe/table_id.h"
#include "solve/solve.h"
#include "support/plain_plies.h"

#include <criterion/criterion.h>
#include <string.h>

extern mntb_tablebase *tablebase;
extern mntb_error error;

void set_up(void);
void tear_down(void);
void reopen(const char *search_path);

#define BOARD(files, ranks) ((mntb_board){files, ranks})
#define TABLE(material, board) (&(mntb_table_id){NULL, board, material})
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

/* Cheaper than an assertion, which reports to another process even when it holds. */
#define REQUIRE(condition, position)                                                               \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_at(position, #condition);                                                         \
    } while (0)

void fail_at(const mntb_position *position, const char *condition);
mntb_assessment assessed(mntb_tablebase *from, const mntb_position *position);

/* The caller frees it. */
mntb_buffer table_bytes(mntb_board board);
void write_file(const char *path, const void *bytes, size_t size);
void write_table(const char *path, mntb_board board);
void add_table(mntb_board board);

/* The variant may be NULL, and so may the path, for the table's usual name. Adding an ending adds
 * those that it leads to. */
mntb_ending ending_of(const mntb_variant *variant, const char *material, mntb_board board);
mntb_buffer ending_bytes(mntb_ending ending);
void write_ending(const char *path, mntb_ending ending);
void add_ending(mntb_ending ending);
void add_ending_to(mntb_tablebase *to, const mntb_ending *ending);
mntb_ending dtz_ending_of(mntb_ending ending, mntb_rule rule);

/* Empties the cache, and has the ending's table read from expansions, or else from blocks alone. */
void set_expanded(mntb_ending ending, bool expanded);

/* Every placement with each side to move, legal or not. The pieces are in the material's order. */
int64_t count_positions(const mntb_ending *ending);
mntb_position numbered_position(const mntb_ending *ending, int64_t number);
mntb_position scattered_position(const mntb_ending *ending, uint32_t *seed);

mntb_position parsed(const char *text);
mntb_status probe_text(const char *text);
int32_t plies_of(const char *text);

/* A legal position, with either side to move. */
mntb_position random_position(mntb_board board, uint32_t *seed);

/* Probes the same random positions each time. The sum of their distances may be NULL. */
mntb_status probe_many(mntb_board board, int count, int64_t *sum);

#endif
