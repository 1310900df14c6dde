#include "inspect/catalogue/review.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/system/resources.h"
#include "probe/open.h"
#include "probe/search_path.h"
#include "probe/table_id.h"
#include "table/container/name.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct ledger_entry {
    dev_t device;
    ino_t inode;
    mntb_ending_name missing; /* in place of those, for a table that has no file */
    bool named;               /* by the caller, rather than found as a smaller table */
    mntb_status status;
} ledger_entry;

/* One table. Its tablebase has no search path, so that the verifier can read nothing but the table
 * and those smaller ones that have passed, or are trusted. */
typedef struct trial {
    review *review;
    const char *beside; /* a folder to search first, or NULL */
    bool named;
    mntb_tablebase *tablebase;
    mntb_ending ending; /* a stored one, but for the board, which is as it was named */
    mntb_position wrong;
    review_verdict verdict;
} trial;

static mntb_status find_file(trial *self, const mntb_ending *stored, mntb_file **file)
{
    if (self->beside && mntb_search_for_table(self->beside, stored, file, NULL) == MNTB_OK)
        return MNTB_OK;
    return mntb_search_for_table(self->review->search_path, stored, file, &self->verdict.error);
}

static void set_ending(trial *self, const mntb_ending *ending)
{
    self->ending = mntb_stored_ending(ending, NULL);
    self->ending.board = self->verdict.board = ending->board;
    self->verdict.material = mntb_spell_material(self->ending.material, ending->variant);
}

static mntb_status try_ending(trial self, const mntb_ending *ending, mntb_tablebase *larger);

static mntb_status add_trusted_table(trial *self, const mntb_ending *stored)
{
    mntb_file *file;
    mntb_status status = find_file(&(trial){self->review, .beside = self->beside}, stored, &file);
    if (status != MNTB_OK)
        return status;
    status = mntb_add_table_file(self->tablebase, file->name, NULL, NULL);
    mntb_file_close(file);
    if (status != MNTB_OK || self->review->depth == REVIEW_HEADERS)
        return status;
    mntb_table_id id = mntb_id_of_ending(stored);
    return mntb_check_table(self->tablebase, &id, NULL);
}

static mntb_status add_smaller_table(trial *self, const mntb_ending *stored)
{
    if (self->review->alone)
        return add_trusted_table(self, stored);
    return try_ending((trial){self->review, .beside = self->beside}, stored, self->tablebase);
}

static const char *fault_of_smaller(const review *self, mntb_status status)
{
    if (status == MNTB_CORRUPT_FILE)
        return "is wrong";
    return self->alone ? "could not be read" : "could not be verified";
}

static mntb_status add_smaller_tables(trial *self)
{
    mntb_table_id id = mntb_id_of_ending(&self->ending), smaller[VERIFY_MAX_SMALLER];
    mntb_ending endings[VERIFY_MAX_SMALLER];
    mntb_error *error = &self->verdict.error;
    for (int i = 0, count = verify_smaller_tables(&id, smaller); i < count; i++) {
        mntb_status status = mntb_ending_of_id(&smaller[i], &endings[i], error);
        if (status != MNTB_OK)
            return status;
        endings[i] = mntb_stored_ending(&endings[i], NULL);
        int first = 0;
        while (mntb_compare_endings(&endings[first], &endings[i]))
            first++;
        if (first == i && error->status != MNTB_INTERRUPTED)
            status = add_smaller_table(self, &endings[i]);
        if (status == MNTB_INTERRUPTED)
            mntb_set_error(error, status, "the verification was interrupted");
        else if (status != MNTB_OK && !error->status)
            mntb_set_error(
                error, MNTB_MISSING_TABLE, "not tested, because it rests on %s, which %s",
                mntb_name_of_ending(&endings[i]).text, fault_of_smaller(self->review, status));
    }
    return error->status;
}

static int show_progress(void *context, const char *stage, double fraction)
{
    const trial *self = context;
    char label[64];
    snprintf(label, sizeof label, "%s %s %dx%d", stage, self->verdict.material.text,
             self->ending.board.files, self->ending.board.ranks);
    return mntb_go_on(self->review->options.progress, label, fraction);
}

static void test_positions(trial *self)
{
    verify_options options = self->review->options;
    options.progress = (mntb_progress){show_progress, self};
    options.memory = (options.memory ? options.memory : system_memory() / 2) / 2;
    mntb_set_cache_size(self->tablebase,
                        options.memory < SIZE_MAX ? (size_t)options.memory : SIZE_MAX);
    mntb_table_id id = mntb_id_of_ending(&self->ending);
    verify_report report;
    verify_ending(self->tablebase, &id, &options, &report, &self->verdict.error);
    self->verdict.positions = report.positions;
    if (!report.faults || report.first.derived == MNTB_SLICE_ILLEGAL)
        return;
    self->wrong = (mntb_position){id.board, (uint8_t)report.first.side_to_move, .move_number = 1,
                                  .piece_count = report.first.count};
    memcpy(self->wrong.pieces, report.first.men, sizeof report.first.men);
    mntb_set_variant(&self->wrong, id.variant);
    self->verdict.wrong = &self->wrong;
}

static mntb_status open_table(trial *self, const char *path)
{
    mntb_error *error = &self->verdict.error;
    mntb_table_id id;
    mntb_ending held;
    if (mntb_open_for_any_ending(NULL, &self->tablebase, error) ||
        mntb_add_table_file(self->tablebase, path, &id, error) ||
        mntb_ending_of_id(&id, &held, error))
        return error->status;
    if (!self->ending.variant)
        set_ending(self, &held);
    mntb_ending sought = mntb_stored_ending(&self->ending, NULL);
    return mntb_check_file_name(path, &held, &sought, error);
}

/* Damage is told even if a smaller table fails. */
static void test_file(trial *self, const char *path)
{
    review_depth depth = self->review->depth;
    mntb_error *error = &self->verdict.error;
    if (open_table(self, path) != MNTB_OK)
        return;
    mntb_table_id id = mntb_id_of_ending(&self->ending);
    const mntb_statistics *counts;
    if (depth == REVIEW_HEADERS ? mntb_get_table_statistics(self->tablebase, &id, &counts, error)
                                : mntb_check_table(self->tablebase, &id, error))
        return;
    if (depth == REVIEW_CHECKSUMS || add_smaller_tables(self) != MNTB_OK)
        return;
    if (depth == REVIEW_HEADERS)
        self->verdict.positions = counts->legal[MNTB_WHITE] + counts->legal[MNTB_BLACK];
    else
        test_positions(self);
}

/* A table that the caller names twice is tested twice, since its board may lie the other way. */
static const ledger_entry *find_verdict(const review *self, const ledger_entry *sought)
{
    const ledger_entry *entries = (const ledger_entry *)self->ledger.bytes;
    for (size_t i = 0; i < self->ledger.size / sizeof *entries; i++)
        if (!(sought->named && entries[i].named) && entries[i].inode == sought->inode &&
            entries[i].device == sought->device &&
            !strcmp(entries[i].missing.text, sought->missing.text))
            return &entries[i];
    return NULL;
}

static mntb_status conclude(trial *self, ledger_entry entry)
{
    self->review->tell(self->review->context, &self->verdict);
    mntb_close(self->tablebase);
    entry.status = self->verdict.error.status;
    mntb_buffer_append(&self->review->ledger, &entry, sizeof entry);
    return entry.status;
}

static mntb_status try_file(trial *self, const char *path)
{
    struct stat facts = {0};
    bool exists = stat(path, &facts) == 0;
    ledger_entry entry = {facts.st_dev, facts.st_ino, .named = self->named};
    const ledger_entry *known = exists ? find_verdict(self->review, &entry) : NULL;
    if (known)
        return known->status;
    self->verdict.bytes = (uint64_t)facts.st_size;
    test_file(self, path);
    return conclude(self, entry);
}

/* A table that passes is added to `larger`, unless that is NULL. */
static mntb_status try_ending(trial self, const mntb_ending *ending, mntb_tablebase *larger)
{
    set_ending(&self, ending);
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    mntb_file *file;
    if (find_file(&self, &stored, &file) != MNTB_OK) {
        ledger_entry entry = {.missing = mntb_name_of_ending(&stored), self.named};
        return find_verdict(self.review, &entry) ? self.verdict.error.status
                                                 : conclude(&self, entry);
    }
    mntb_status status = try_file(&self, file->name);
    if (status == MNTB_OK && larger)
        status = mntb_add_table_file(larger, file->name, NULL, NULL);
    mntb_file_close(file);
    return status;
}

mntb_status review_ending(review *self, const mntb_ending *ending)
{
    return try_ending((trial){self, .named = true}, ending, NULL);
}

mntb_status review_file(review *self, const char *path)
{
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, (size_t)(slash + 1 - path)) : strdup(".");
    trial file = {self, folder, .named = true, .verdict.path = path};
    if (!folder)
        mntb_no_memory(&file.verdict.error, "a folder's name");
    mntb_status status = folder ? try_file(&file, path) : conclude(&file, (ledger_entry){0});
    free(folder);
    return status;
}

void review_free(review *self)
{
    mntb_buffer_free(&self->ledger);
}
