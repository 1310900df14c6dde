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
    bool needs_smaller;        /* the tables of the endings that this one leads to */
    mntb_tablebase *tablebase; /* of the table that was opened last */
} table_choice;

#define TABLE_CHOICE_OPTIONS(choice)                                                               \
    cli_dir_option(&(choice)->dir), cli_material_option(&(choice)->rules),                         \
        CLI_VARIANT_OPTIONS(&(choice)->rules), cli_metric_option(&(choice)->rules),                \
        cli_rule_option(&(choice)->rules)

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

/* Tests the checksums of the table's file, or solves a small missing table. The view lasts until
 * the next is opened. */
mntb_status open_chosen(table_choice *choice, size_t index, table_view *view, mntb_error *error);

void free_table_choice(table_choice *choice);

#endif
