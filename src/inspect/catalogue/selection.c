#include "inspect/catalogue/selection.h"

#include "base/error.h"

static mntb_ending dtz_ending_of(const selection *self, const mntb_ending *ending)
{
    return mntb_dtz_ending(ending, mntb_resolve_rule(self->variant, ending->board, self->rule));
}

/* Reviews the ending's DTZ tables for every rule but that of `own`, and says if there were any. */
static bool review_other_rules(selection *self, const mntb_ending *dtm, const mntb_ending *own)
{
    if (!self->scanned) /* a folder that cannot be listed still gives the tables sought by name */
        catalogue_scan(&self->present, self->review->search_path, NULL);
    self->scanned = true;
    mntb_ending stored = mntb_stored_ending(dtm, NULL);
    mntb_ending_name name = mntb_name_of_ending(&stored);
    size_t length = strlen(name.text);
    const char *last = "";
    for (size_t i = 0; i < catalogue_count(&self->present); i++) {
        const char *path = catalogue_at(&self->present, i)->path, *file = strrchr(path, '/') + 1;
        if (strncmp(file, name.text, length) != 0 || strncmp(file + length, "-dtz", 4) != 0 ||
            !strcmp(file, last))
            continue;
        last = file;
        stored.rule = own->rule;
        catalogue_header header;
        if (!strcmp(file, mntb_table_file_name(&stored).text))
            continue;
        if (catalogue_read_header(path, &header, NULL) == MNTB_OK) {
            mntb_ending other = mntb_dtz_ending(dtm, header.rule);
            review_ending(self->review, &other);
        } else {
            review_file(self->review, path);
        }
    }
    return *last;
}

void selection_review_ending(selection *self, mntb_board board, mntb_material material)
{
    mntb_ending dtm = mntb_make_ending(board, material, self->variant);
    mntb_ending dtz = dtz_ending_of(self, &dtm);
    if (self->metric) {
        review_ending(self->review, self->metric == MNTB_DTZ ? &dtz : &dtm);
        return;
    }
    bool has_dtm = review_finds(self->review, &dtm);
    bool has_dtz = mntb_is_dtz(&dtz) && review_finds(self->review, &dtz);
    if (has_dtm)
        review_ending(self->review, &dtm);
    if (has_dtz)
        review_ending(self->review, &dtz);
    if (self->rule == MNTB_OWN_RULE)
        has_dtz |= review_other_rules(self, &dtm, &dtz);
    if (!has_dtm && !has_dtz)
        review_ending(self->review, &dtm);
}

bool selection_has_file(const selection *self, const char *path)
{
    if (!self->metric && self->rule == MNTB_OWN_RULE)
        return true;
    catalogue_table opened;
    bool chosen = catalogue_open(path, &opened, NULL) != MNTB_OK;
    if (!chosen) {
        const mntb_ending *held = &opened.table->contents.ending;
        bool gives_dtz = mntb_same_rule(dtz_ending_of(self, held).rule, held->rule);
        chosen = mntb_is_dtz(held)
                     ? self->metric != MNTB_DTM && (gives_dtz || self->rule == MNTB_OWN_RULE)
                     : self->metric != MNTB_DTZ || gives_dtz;
    }
    catalogue_close(&opened);
    return chosen;
}

mntb_status selection_review_folder(selection *self, const char *folder, mntb_error *error)
{
    catalogue found = {0};
    mntb_status status = catalogue_scan(&found, folder, error);
    size_t chosen = 0;
    for (size_t i = 0; i < catalogue_count(&found); i++)
        if (selection_has_file(self, catalogue_at(&found, i)->path)) {
            review_file(self->review, catalogue_at(&found, i)->path);
            chosen++;
        }
    if (status == MNTB_OK && !chosen)
        status = MNTB_FAIL(error, MNTB_MISSING_TABLE, "no tables %sin %s",
                           catalogue_count(&found) ? "of that metric and rule " : "", folder);
    catalogue_free(&found);
    return status;
}

void selection_free(selection *self)
{
    catalogue_free(&self->present);
}
