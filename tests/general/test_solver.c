/* A table does not depend on how it was made. */
#define _XOPEN_SOURCE 700

#include "base/record.h"
#include "general/tables.h"
#include "solve/general/general.h"
#include "solve/general/state.h"
#include "solve/kernel_choice.h"
#include "support/scratch.h"

#include <criterion/criterion.h>

/* Those with a rule are DTZ tables. */
static const struct {
    const char *material;
    int files, ranks, rule;
} CASES[] = {{"KQvKR", 5, 6, 0},  {"KRvKP", 4, 5, 0}, {"KRNvKR", 3, 4, 3}, {"KPvKP", 5, 5, 2},
             {"KRvKN", 7, 7, 50}, {"KQvK", 9, 15, 0}, {"KRNNvK", 4, 4, 0}, {"KQvKR", 2, 35, 0}};

enum {
    CASE_COUNT = sizeof CASES / sizeof *CASES
};

static mntb_ending ending_of_case(int i)
{
    mntb_ending ending =
        ending_of(CASES[i].material, CASES[i].files, CASES[i].ranks, &mntb_orthodox);
    return mntb_dtz_ending(&ending, (mntb_count_rule){CASES[i].rule, MNTB_COUNT_NONE});
}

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
    cr_assert_eq(mntb_general_solver.create(ending, true, &options, team_of_one(), &state, &error),
                 MNTB_OK);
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

Test(general, same_bytes_on_any_threads_kernel_and_memory, .fini = leave_scratch)
{
    enter_scratch();
    for (int i = 0; i < CASE_COUNT; i++) {
        mntb_ending ending = ending_of_case(i);
        mntb_tablebase *smaller = tablebase_for(&ending, false);
        mntb_buffer table =
            finish(start(&ending, (mntb_solve_options){1, "portable", .smaller = smaller}));
        for (int kernel = 0; mntb_kernel_at(kernel); kernel++) {
            mntb_solve_options options = {2 + kernel, mntb_kernel_at(kernel), .smaller = smaller,
                                          .memory = kernel == 0, .spill_folder = scratch_folder};
            assert_same(table, finish(start(&ending, options)));
        }
        mntb_buffer_free(&table);
        mntb_close(smaller);
    }
    cr_assert_eq(rmdir(scratch_folder), 0, "spilling leaves no file");
}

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

/* With the pause set from the start, each step does the least that it can. */
Test(general, goes_on_from_a_checkpoint_in_any_phase, .fini = leave_scratch)
{
    static const atomic_bool pause = true;
    enter_scratch();
    unsigned phases = 0;
    for (int i = 0; i < 3; i++) {
        mntb_ending ending = ending_of_case(i);
        mntb_solve_options options = {.threads = 1, .smaller = tablebase_for(&ending, false)};
        mntb_buffer table = finish(start(&ending, options));
        options.pause = &pause;
        options.spill_folder = scratch_folder;
        general_state *state = start(&ending, options);
        mntb_error error;
        int last_phase = -1, steps = 0;
        for (bool done = false; !done; steps++) {
            cr_assert_eq(mntb_general_solver.step(state, &done, &error), MNTB_OK);
            const placement *first = state->sectors->placements;
            int phase = first ? (int)first->course.phase : PLACEMENT_WAITING;
            phases |= 1U << phase;
            options.memory = (uint64_t)steps % 2;
            if (!done && (phase != last_phase || steps % 17 == 0))
                state = after_a_checkpoint(state, &ending, options);
            last_phase = phase;
        }
        assert_same(table, finish(state));
        mntb_buffer_free(&table);
        mntb_close(options.smaller);
    }
    cr_assert_eq(__builtin_popcount(phases), PLACEMENT_SOLVED + 1);
    cr_assert_eq(rmdir(scratch_folder), 0);
}

Test(general, names_a_spill_that_fails)
{
    mntb_ending ending = ending_of("KQvKR", 5, 5, &mntb_orthodox);
    mntb_solve_options options = {
        .smaller = tablebase_for(&ending, false), .memory = 1, .spill_folder = "/no/such/folder"};
    mntb_buffer table = {0};
    mntb_error error;
    cr_assert_eq(mntb_solve_table(&ending, &options, &table, &error), MNTB_WRITE_FAILED);
    cr_assert_not_null(strstr(error.message, "/no/such/folder"), "%s", error.message);
    mntb_close(options.smaller);
}

Test(general, finds_a_damaged_spill, .fini = leave_scratch)
{
    enter_scratch();
    store_budget budget = {.folder = scratch_folder};
    chunk_store store = store_over(&budget);
    chunk kept;
    mntb_buffer scratch = {0};
    const uint8_t *bytes;
    mntb_error error;
    cr_assert_eq(store_keep(&store, "values", 6, &kept, &error), MNTB_OK);
    cr_assert_eq(store_read(&store, &kept, &scratch, &bytes, &error), MNTB_OK);
    cr_assert_arr_eq(bytes, "values", 6);
    cr_assert_eq(pwrite(store.descriptor, "V", 1, 0), 1);
    cr_assert_eq(store_read(&store, &kept, &scratch, &bytes, &error), MNTB_UNREADABLE_FILE);
    store_close(&store);
    mntb_buffer_free(&scratch);
    cr_assert_eq(rmdir(scratch_folder), 0);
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
