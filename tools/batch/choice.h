/* The tables that a command line names: its boards, --material, --men and the variant's options. */
#ifndef MNTB_BATCH_CHOICE_H
#define MNTB_BATCH_CHOICE_H

#include "cli/rules.h"
#include "generate/endings.h"

/* Start from zeros, list the options, parse, and call choice_load. */
typedef struct batch_choice {
    cli_rules rules;
    int men;
    ending_list list;
} batch_choice;

cli_option choice_men_option(batch_choice *choice);

#define CHOICE_OPTIONS(choice)                                                                     \
    cli_material_option(&(choice)->rules), choice_men_option(choice),                              \
        CLI_VARIANT_OPTIONS(&(choice)->rules)

/* Free the choice even if this fails. */
mntb_status choice_load(batch_choice *choice, const cli_arguments *boards, mntb_error *error);
void choice_free(batch_choice *choice);

/* False if the ending is KRvK by default, whose longest mates the paper calls U(m,n). */
static inline bool choice_names_material(const batch_choice *choice)
{
    return choice->men || choice->rules.material_list ||
           (choice->list.count && !mntb_is_krk(choice->list.endings));
}

#endif
