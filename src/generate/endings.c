#include "generate/endings.h"

#include "base/error.h"
#include "generate/plan.h"

metric_endings endings_of_metric(const mntb_ending *ending, mntb_metric metric,
                                 mntb_count_rule rule)
{
    mntb_ending dtm = mntb_make_ending(ending->board, ending->material, ending->variant);
    mntb_ending dtz = metric == MNTB_DTM ? dtm : mntb_dtz_ending(&dtm, rule);
    if (metric == MNTB_ALL_METRICS && mntb_is_dtz(&dtz))
        return (metric_endings){{dtm, dtz}, 2};
    return (metric_endings){{dtz}, 1};
}

mntb_status endings_of_metric_for_all(const mntb_ending *endings, size_t count, mntb_metric metric,
                                      mntb_rule rule, ending_list *list, mntb_error *error)
{
    *list = (ending_list){calloc(2 * count + 1, sizeof *list->endings), 0};
    if (!list->endings)
        return mntb_no_memory(error, "the list of tables");
    for (const mntb_ending *ending = endings; ending < endings + count; ending++) {
        metric_endings tables = endings_of_metric(
            ending, metric, mntb_resolve_rule(ending->variant, ending->board, rule));
        for (size_t i = 0; i < tables.count; i++)
            list->endings[list->count++] = tables.endings[i];
    }
    return MNTB_OK;
}

mntb_rule endings_rule_of(const mntb_ending *ending)
{
    if (!mntb_is_dtz(ending))
        return MNTB_OWN_RULE;
    mntb_count_rule own = mntb_resolve_rule(ending->variant, ending->board, MNTB_OWN_RULE);
    bool is_own =
        mntb_same_rule(endings_of_metric(ending, MNTB_DTZ, own).endings[0].rule, ending->rule);
    return is_own ? MNTB_OWN_RULE : mntb_name_rule(ending->rule);
}

typedef struct lister {
    const ending_choice *choice;
    bool optional; /* material that does not suit a board is left out there */
    mntb_buffer endings;
    mntb_status status;
    mntb_error *error;
} lister;

static mntb_status add_ending(lister *self, const mntb_ending *ending)
{
    bool unchecked = self->choice->any_krk && mntb_is_krk(ending);
    mntb_status status = unchecked ? MNTB_OK : mntb_check_ending(ending, NULL);
    if (status == MNTB_UNSUPPORTED_MATERIAL && self->optional)
        return MNTB_OK;
    if (status != MNTB_OK)
        return mntb_check_ending(ending, self->error);
    if (self->endings.size / sizeof *ending == PLAN_MAX_TASKS)
        return MNTB_FAIL(self->error, MNTB_OVER_LIMIT,
                         "the batch has more than %d tables, the limit", PLAN_MAX_TASKS);
    mntb_buffer_append(&self->endings, ending, sizeof *ending);
    return self->endings.failed ? mntb_no_memory(self->error, "the list of tables") : MNTB_OK;
}

static bool add_material(void *context, mntb_material material)
{
    lister *self = context;
    const ending_choice *choice = self->choice;
    for (size_t i = 0; i < choice->board_count && self->status == MNTB_OK; i++)
        self->status = add_ending(self, &(mntb_ending){.board = choice->boards[i],
                                                       .material = material,
                                                       .variant = choice->variant});
    return self->status == MNTB_OK;
}

mntb_status endings_list(const ending_choice *choice, ending_list *list, mntb_error *error)
{
    lister self = {.choice = choice, .error = error};
    for (size_t i = 0; i < choice->material_count; i++)
        add_material(&self, choice->materials[i]);
    self.optional = true;
    if (choice->men)
        mntb_visit_materials(choice->variant, choice->men, add_material, &self);
    if (self.status != MNTB_OK)
        mntb_buffer_free(&self.endings);
    *list =
        (ending_list){(mntb_ending *)self.endings.bytes, self.endings.size / sizeof *list->endings};
    return self.status;
}
