#include "generate/endings.h"

#include "base/error.h"
#include "generate/plan.h"

metric_endings endings_of_metric(const mntb_ending *ending, mntb_metric metric,
                                 mntb_count_rule rule)
{
    (void)metric, (void)rule;
    mntb_ending dtm = mntb_make_ending(ending->board, ending->material, ending->variant);
    return (metric_endings){{dtm}, 1};
}

mntb_rule endings_rule_of(const mntb_ending *ending)
{
    (void)ending;
    return MNTB_OWN_RULE;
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
    mntb_status status = mntb_check_ending(ending, NULL);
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
