/* The tables that a command line names: its boards, --material, --men and the variant's options. */
#ifndef MNTB_BATCH_CHOICE_H
#define MNTB_BATCH_CHOICE_H

#include "cli/rules.h"
#include "generate/endings.h"

/* Start from zeros, list the options, parse, and call choice_load. */
typedef struct table_choice {
    cli_rules rules;
    int men;
    ending_list list;
} table_choice;

cli_option choice_men_option(table_choice *choice);

#define CHOICE_OPTIONS(choice)                                                                     \
    cli_material_option(&(choice)->rules), choice_men_option(choice),                              \
        CLI_VARIANT_OPTIONS(&(choice)->rules)

/* Free the choice even if this fails. */
mntb_status choice_load(table_choice *choice, const cli_arguments *boards, mntb_error *error);
void choice_free(table_choice *choice);

/* False if the ending is KRvK by default, whose longest mates the paper calls U(m,n). */
static inline bool choice_names_material(const table_choice *choice)
{
    return choice->men || choice->rules.material_list ||
           (choice->list.count && !mntb_is_krk(choice->list.endings));
}

#endif
