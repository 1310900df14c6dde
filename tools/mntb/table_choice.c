#include "table_choice.h"

#include "base/error.h"
#include "cli/progress.h"
#include "probe/table_id.h"

mntb_status choose_tables(table_choice *choice, const cli_arguments *arguments, mntb_error *error)
{
    mntb_status status = cli_load_rules(&choice->rules, error);
    if (status == MNTB_OK)
        status = cli_read_variant_boards(&choice->rules, arguments->operands, arguments->count,
                                         &choice->boards, error);
    for (size_t i = 0; status == MNTB_OK && i < chosen_count(choice); i++) {
        mntb_ending ending = chosen_ending(choice, i);
        status = mntb_check_ending(&ending, error);
    }
    return status;
}

mntb_status choose_one_table(table_choice *choice, const cli_arguments *arguments,
                             mntb_error *error)
{
    mntb_status status = choose_tables(choice, arguments, error);
    if (status == MNTB_OK && chosen_count(choice) > 1)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "name one board and one material, not %zu tables", chosen_count(choice));
    return status;
}

mntb_ending chosen_ending(const table_choice *choice, size_t index)
{
    const cli_rules *rules = &choice->rules;
    return mntb_make_ending(choice->boards.boards[index / rules->material_count],
                            rules->materials[index % rules->material_count], rules->variant);
}

static mntb_status solve_missing(const table_choice *choice, const mntb_ending *ending,
                                 mntb_error *error)
{
    const cli_rules *rules = &choice->rules;
    cli_progress bar = cli_progress_start();
    mntb_buffer words = {0};
    mntb_generate_options options = {
        .progress = cli_progress_callback(&bar),
        .metric = rules->metric == MNTB_DTZ ? MNTB_DTZ : MNTB_DTM,
        .rule = rules->rule,
        .command_options = cli_generate_options(&words, rules, ending->variant, choice->dir)};
    mntb_table_id id = mntb_id_of_ending(ending);
    mntb_status status = mntb_solve_on_demand(choice->tablebase, &id, &options, error);
    cli_progress_clear(&bar);
    mntb_buffer_free(&words);
    return status;
}

/* Each table has a new tablebase, so that a range of boards does not gather in memory. */
mntb_status open_chosen(table_choice *choice, size_t index, table_view *view, mntb_error *error)
{
    mntb_close(choice->tablebase);
    mntb_status status = mntb_open(cli_search_path(choice->dir), &choice->tablebase, error);
    if (status != MNTB_OK)
        return status;
    mntb_ending ending = chosen_ending(choice, index);
    mntb_table_id id = mntb_id_of_ending(&ending);
    bool is_dtz = choice->rules.metric == MNTB_DTZ;
    status = is_dtz ? mntb_check_dtz_table(choice->tablebase, &id, choice->rules.rule, error)
                    : mntb_check_table(choice->tablebase, &id, error);
    if (status == MNTB_MISSING_TABLE || (status == MNTB_OK && choice->needs_smaller))
        status = solve_missing(choice, &ending, error);
    return status
               ? status
               : view_attach(view, choice->tablebase, &ending, is_dtz, choice->rules.rule, error);
}

void free_table_choice(table_choice *choice)
{
    mntb_close(choice->tablebase);
    free(choice->boards.boards);
    cli_free_rules(&choice->rules);
}
