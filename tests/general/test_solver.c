/* A table does not depend on how it was made. */
#include "base/record.h"
#include "general/tables.h"
#include "solve/general/general.h"
#include "solve/general/state.h"

#include <criterion/criterion.h>

static const struct {
    const char *material;
    int files, ranks;
} CASES[] = {{"KQvKR", 5, 6}, {"KRvKN", 7, 7}, {"KPvKP", 5, 5}, {"KRvKP", 4, 5}, {"KQvK", 9, 15}};

enum {
    CASE_COUNT = sizeof CASES / sizeof *CASES
};

static mntb_status append(void *buffer, const void *bytes, size_t size, mntb_error *error)
{
    (void)error;
    mntb_buffer_append(buffer, bytes, size);
    return MNTB_OK;
}

static mntb_status put_record(void *buffer, const void *bytes, size_t size, mntb_error *error)
{
    (void)error;
    mntb_put_record(buffer, bytes, size);
    return MNTB_OK;
}

static mntb_status take_record(void *cursor, mntb_buffer *record, mntb_error *error)
{
    (void)error;
    mntb_buffer_free(record);
    cr_assert(mntb_unpack_record(cursor, record) && record->size);
    return MNTB_OK;
}

static void *start(const mntb_ending *ending, mntb_solve_options options)
{
    void *state;
    mntb_error error;
    cr_assert_eq(mntb_general_solver.create(ending, true, &options, NULL, &state, &error), MNTB_OK);
    return state;
}

static mntb_buffer finish(void *state)
{
    mntb_error error;
    mntb_buffer table = {0};
    for (bool done = false; !done;)
        cr_assert_eq(mntb_general_solver.step(state, &done, &error), MNTB_OK);
    cr_assert_eq(mntb_general_solver.write(state, (mntb_sink){append, &table}, &error), MNTB_OK);
    mntb_general_solver.destroy(state);
    return table;
}

static void assert_same(mntb_buffer expected, mntb_buffer found)
{
    cr_assert_eq(found.size, expected.size);
    cr_assert_arr_eq(found.bytes, expected.bytes, expected.size);
    mntb_buffer_free(&found);
}

Test(general, same_bytes_on_any_threads_and_kernel)
{
    for (int i = 0; i < CASE_COUNT; i++) {
        mntb_ending ending =
            ending_of(CASES[i].material, CASES[i].files, CASES[i].ranks, &mntb_orthodox);
        mntb_tablebase *smaller = tablebase_for(&ending, false);
        mntb_buffer table =
            finish(start(&ending, (mntb_solve_options){1, "portable", .smaller = smaller}));
        assert_same(table, finish(start(&ending, (mntb_solve_options){3, "", .smaller = smaller})));
        mntb_buffer_free(&table);
        mntb_close(smaller);
    }
}

/* A step is by the clock, so this goes beneath it, to stop in every phase. */
static void *after_a_checkpoint(void *state, const mntb_ending *ending, mntb_solve_options options)
{
    mntb_buffer records = {0};
    mntb_error error;
    cr_assert_eq(mntb_general_solver.save(state, (mntb_sink){put_record, &records}, &error),
                 MNTB_OK);
    mntb_general_solver.destroy(state);
    state = start(ending, options);
    mntb_cursor in = mntb_cursor_over(records.bytes, records.size);
    cr_assert_eq(mntb_general_solver.load(state, (mntb_record_source){take_record, &in}, &error),
                 MNTB_OK);
    cr_assert_eq(mntb_bytes_left(&in), 0);
    mntb_buffer_free(&records);
    return state;
}

Test(general, goes_on_from_a_checkpoint_in_any_phase)
{
    for (int i = 0; i <= 3; i += 3) {
        mntb_ending ending =
            ending_of(CASES[i].material, CASES[i].files, CASES[i].ranks, &mntb_orthodox);
        mntb_solve_options options = {.threads = 1, .smaller = tablebase_for(&ending, false)};
        mntb_buffer table = finish(start(&ending, options));
        general_state *state = start(&ending, options);
        unsigned phases = 0;
        for (int stretch = 0; state->sectors->course.phase != SECTOR_DONE; stretch++) {
            sector_advance(state->sectors, state->crew.workers, 1);
            if (state->sectors->course.phase == SECTOR_STEPPING && stretch % 7)
                continue;
            phases |= 1U << state->sectors->course.phase;
            state = after_a_checkpoint(state, &ending, options);
        }
        cr_assert_geq(__builtin_popcount(phases), 4);
        assert_same(table, finish(state));
        mntb_buffer_free(&table);
        mntb_close(options.smaller);
    }
}

static int refuse(void *context, const char *stage, double fraction)
{
    (void)context, (void)stage, (void)fraction;
    return 0;
}

Test(general, stops_when_told_to)
{
    mntb_ending ending = ending_of("KQvK", 8, 8, &mntb_orthodox);
    mntb_solve_options options = {.progress = {refuse, NULL},
                                  .smaller = tablebase_for(&ending, false)};
    mntb_longest_win wins[2];
    cr_assert_eq(mntb_solve_longest(&ending, &options, wins, NULL), MNTB_INTERRUPTED);
    mntb_close(options.smaller);
}

Test(general, names_a_missing_smaller_table)
{
    mntb_ending ending = ending_of("KQvKR", 4, 4, &mntb_orthodox);
    mntb_ending other = ending_of("KRvK", 4, 4, &mntb_orthodox);
    mntb_solve_options options = {.smaller = tablebase_for(&other, true)};
    mntb_longest_win wins[2];
    mntb_error error;
    cr_assert_eq(mntb_solve_longest(&ending, &options, wins, &error), MNTB_MISSING_TABLE);
    cr_assert_not_null(strstr(error.message, "KQvK"), "%s", error.message);
    mntb_close(options.smaller);
}
