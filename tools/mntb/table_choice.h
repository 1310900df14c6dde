/* The options by which `stats`, `positions` and `export` choose their tables. */
#ifndef MNTB_TABLE_CHOICE_H
#define MNTB_TABLE_CHOICE_H

#include "cli/rules.h"
#include "inspect/positions/view.h"

/* Start from zeros, and free it whatever happens. */
typedef struct table_choice {
    const char *dir;
    cli_rules rules;
    cli_boards boards;
} table_choice;

#define TABLE_CHOICE_OPTIONS(choice)                                                               \
    cli_dir_option(&(choice)->dir), cli_material_option(&(choice)->rules),                         \
        CLI_VARIANT_OPTIONS(&(choice)->rules)

/* Refuses an ending that no table could hold. */
mntb_status choose_tables(table_choice *choice, const cli_arguments *arguments, mntb_error *error);

/* The same, and refuses more than one. */
mntb_status choose_one_table(table_choice *choice, const cli_arguments *arguments,
                             mntb_error *error);

static inline size_t chosen_count(const table_choice *choice)
{
    return choice->boards.count * choice->rules.material_count;
}

mntb_ending chosen_ending(const table_choice *choice, size_t index);

/* As view_open, with a progress bar. */
mntb_status open_chosen(const table_choice *choice, size_t index, table_view *view,
                        mntb_error *error);

void free_table_choice(table_choice *choice);

#endif
