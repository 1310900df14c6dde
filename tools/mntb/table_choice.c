#include "table_choice.h"

#include "base/error.h"
#include "cli/progress.h"
#include "query_tables.h"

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

mntb_status open_chosen(const table_choice *choice, size_t index, table_view *view,
                        mntb_error *error)
{
    cli_progress bar = cli_progress_start();
    mntb_ending ending = chosen_ending(choice, index);
    mntb_buffer words = {0};
    on_demand_options solving = {
        .progress = cli_progress_callback(&bar),
        .rules = query_generate_options(&words, &choice->rules, ending.variant, choice->dir)};
    mntb_status status = view_open(view, cli_search_path(choice->dir), &ending, &solving, error);
    cli_progress_clear(&bar);
    mntb_buffer_free(&words);
    return status;
}

void free_table_choice(table_choice *choice)
{
    free(choice->boards.boards);
    cli_free_rules(&choice->rules);
}
