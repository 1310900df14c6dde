#include "batch/choice.h"

#include "base/error.h"

static mntb_status read_men(const char *text, void *target, mntb_error *error)
{
    int64_t men;
    if (cli_read_integer(text, 3, MNTB_MAX_MEN, &men, NULL) != MNTB_OK)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "'%.64s' is not a number of men from 3 to %d, kings included", text,
                         MNTB_MAX_MEN);
    *(int *)target = (int)men;
    return MNTB_OK;
}

cli_option choice_men_option(batch_choice *choice)
{
    return (cli_option){"men", "N", "every ending of up to N men, kings included", read_men,
                        &choice->men};
}

mntb_status choice_load(batch_choice *choice, const cli_arguments *boards, mntb_error *error)
{
    const cli_rules *rules = &choice->rules;
    cli_boards asked = {0};
    mntb_status status = cli_load_rules(&choice->rules, error);
    if (status == MNTB_OK)
        status = cli_read_variant_boards(rules, boards->operands, boards->count, &asked, error);
    bool men_alone = choice->men && !rules->material_list;
    ending_choice endings = {rules->variant,
                             asked.boards,
                             asked.count,
                             rules->materials,
                             men_alone ? 0 : rules->material_count,
                             choice->men,
                             rules->longest_side > 0};
    if (status == MNTB_OK)
        status = endings_list(&endings, &choice->list, error);
    free(asked.boards);
    return status;
}

void choice_free(batch_choice *choice)
{
    free(choice->list.endings);
    cli_free_rules(&choice->rules);
}
