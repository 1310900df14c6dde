/* Each table is tested in a tablebase of its own, which has no search path. So the verifier can
 * read nothing but that table and the smaller ones that have passed. A ledger keeps every verdict,
 * so that a table that many others rest on is tested once. */
#include "inspect/catalogue/review.h"

#include "base/error.h"
#include "base/progress.h"
#include "base/system/resources.h"
#include "inspect/catalogue/upgrade.h"
#include "probe/search_path.h"
#include "probe/table_id.h"
#include "table/container/name.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct ledger_entry {
    dev_t device;
    ino_t inode;
    mntb_ending_name missing; /* in place of those, for a table that has no file */
    /* Under a promotion limit, the men that it was tested for. The review does not take the
     * library's word that other men may share the table. */
    mntb_material_letters limited;
    bool named; /* by the caller, rather than found as a smaller table */
    mntb_status status;
} ledger_entry;

/* The test of one table. */
typedef struct trial {
    review *review;
    const char *beside; /* a folder to search first, or NULL */
    bool named;
    catalogue_table opened;
    mntb_tablebase *tablebase;
    mntb_ending ending; /* a stored one, but for the board, which is as it was named */
    mntb_position wrong;
    review_verdict verdict;
} trial;

static mntb_status find_file(const trial *self, const mntb_ending *stored, mntb_file **file,
                             mntb_error *error)
{
    if (self->beside && upgrade_search(self->beside, stored, file, NULL) == MNTB_OK)
        return MNTB_OK;
    return upgrade_search(self->review->search_path, stored, file, error);
}

static void set_ending(trial *self, const mntb_ending *ending)
{
    self->ending = mntb_stored_ending(ending, NULL);
    self->ending.board = self->verdict.board = ending->board;
    self->verdict.material = mntb_spell_material(self->ending.material, ending->variant);
    self->verdict.rule = ending->rule;
}

static mntb_status check_bytes(mntb_tablebase *tablebase, const mntb_ending *ending,
                               mntb_error *error)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    return mntb_is_dtz(ending)
               ? mntb_check_dtz_table(tablebase, &id, mntb_name_rule(ending->rule), error)
               : mntb_check_table(tablebase, &id, error);
}

static mntb_status try_ending(trial self, const mntb_ending *ending, mntb_tablebase *larger);

static mntb_status add_trusted_table(trial *self, const mntb_ending *stored)
{
    mntb_file *file;
    mntb_status status = find_file(self, stored, &file, NULL);
    if (status != MNTB_OK)
        return status;
    status = mntb_add_table_file(self->tablebase, file->name, NULL, NULL);
    mntb_file_close(file);
    if (status != MNTB_OK || self->review->depth == REVIEW_HEADERS)
        return status;
    return check_bytes(self->tablebase, stored, NULL);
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
    mntb_error *error = &self->verdict.error;
    for (int i = 0, count = verify_smaller_tables(&id, smaller); i < count; i++) {
        mntb_ending ending;
        mntb_status status = mntb_ending_of_id(&smaller[i], &ending, error);
        if (status != MNTB_OK)
            return status;
        ending = mntb_dtz_ending(&ending, self->ending.rule);
        ending = mntb_stored_ending(&ending, NULL);
        int first = 0;
        while (strcmp(smaller[first].material, smaller[i].material) != 0)
            first++;
        if (first == i && error->status != MNTB_INTERRUPTED)
            status = add_smaller_table(self, &ending);
        if (status == MNTB_INTERRUPTED)
            mntb_set_error(error, status, "the verification was interrupted");
        else if (status != MNTB_OK && !error->status)
            mntb_set_error(
                error, MNTB_MISSING_TABLE, "not tested, because it rests on %s, which %s",
                mntb_name_of_ending(&ending).text, fault_of_smaller(self->review, status));
    }
    return error->status;
}

static int show_progress(void *context, const char *stage, double fraction)
{
    const trial *self = context;
    char label[64];
    snprintf(label, sizeof label, "%s %s %dx%d%s", stage, self->verdict.material.text,
             self->ending.board.files, self->ending.board.ranks,
             mntb_is_dtz(&self->ending) ? " DTZ" : "");
    return mntb_go_on(self->review->options.progress, label, fraction);
}

static void test_positions(trial *self)
{
    verify_options options = self->review->options;
    options.dtz = mntb_is_dtz(&self->ending);
    options.rule = mntb_name_rule(self->ending.rule);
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
                                  .rule = options.dtz ? options.rule : MNTB_OWN_RULE,
                                  .piece_count = report.first.count};
    memcpy(self->wrong.pieces, report.first.men, sizeof report.first.men);
    mntb_set_variant(&self->wrong, id.variant);
    self->verdict.wrong = &self->wrong;
}

static mntb_status open_table(trial *self, const char *path)
{
    mntb_error *error = &self->verdict.error;
    if (catalogue_open(path, &self->opened, error) || mntb_open(NULL, &self->tablebase, error))
        return error->status;
    const mntb_ending *held = &self->opened.table->contents.ending;
    if (!self->ending.variant)
        set_ending(self, held);
    mntb_ending sought = mntb_stored_ending(&self->ending, NULL);
    self->verdict.misnamed = mntb_check_file_name(path, held, &sought, error) != MNTB_OK;
    return self->verdict.misnamed ? error->status : upgrade_add(self->tablebase, path, error);
}

/* The library makes no DTZ table where it expects every capture to draw. */
static void test_dtm_as_dtz(trial *self)
{
    mntb_ending dtz = mntb_dtz_ending(&self->ending, (mntb_count_rule){.moves = MNTB_FIFTY_MOVES});
    mntb_table_id id = mntb_id_of_ending(&self->ending);
    if (!mntb_is_dtz(&dtz) && !verify_every_capture_draws(self->tablebase, &id))
        mntb_set_error(&self->verdict.error, MNTB_CORRUPT_FILE,
                       "its distances to mate are given as the DTZ, but a zeroing move can win");
}

/* Damage is reported even if a smaller table fails. */
static void test_file(trial *self, const char *path)
{
    review_depth depth = self->review->depth;
    mntb_error *error = &self->verdict.error;
    if (open_table(self, path) ||
        (depth != REVIEW_HEADERS && check_bytes(self->tablebase, &self->ending, error)) ||
        depth == REVIEW_CHECKSUMS || add_smaller_tables(self))
        return;
    const uint64_t *legal = self->opened.table->contents.statistics.legal;
    if (depth == REVIEW_HEADERS) {
        self->verdict.positions = legal[MNTB_WHITE] + legal[MNTB_BLACK];
        return;
    }
    test_positions(self);
    if (!error->status)
        test_dtm_as_dtz(self);
}

static ledger_entry entry_for(const trial *self, const struct stat *facts)
{
    ledger_entry entry = {facts->st_dev, facts->st_ino, .named = self->named};
    if (self->ending.variant) {
        mntb_table_id id = mntb_id_of_ending(&self->ending);
        if (verify_has_binding_limit(&id))
            entry.limited = self->verdict.material;
    }
    return entry;
}

/* The old file stays until the review ends, since it may yet be named. */
static void upgrade_file(trial *self, const char *path)
{
    review *run = self->review;
    if (self->verdict.error.status || !self->opened.table->contents.unproven ||
        run->depth != REVIEW_POSITIONS || run->options.sample || run->alone)
        return;
    mntb_table_path written;
    struct stat facts;
    if (!upgrade_write(self->opened.table, path, &written, &self->verdict.upgrade) ||
        stat(written.text, &facts) != 0)
        return;
    ledger_entry entry = entry_for(self, &facts);
    mntb_buffer_append(&run->ledger, &entry, sizeof entry);
    mntb_name_parts parts;
    if (mntb_split_file_name(path, &parts))
        mntb_buffer_append(&run->replaced, path, strlen(path) + 1);
}

/* A table that the caller names twice is tested twice, since its board may lie the other way. */
static const ledger_entry *find_verdict(const review *self, const ledger_entry *sought)
{
    const ledger_entry *entries = (const ledger_entry *)self->ledger.bytes;
    for (size_t i = 0; i < self->ledger.size / sizeof *entries; i++)
        if (!(sought->named && entries[i].named) && entries[i].inode == sought->inode &&
            entries[i].device == sought->device &&
            !strcmp(entries[i].missing.text, sought->missing.text) &&
            (!*sought->limited.text || !strcmp(entries[i].limited.text, sought->limited.text)))
            return &entries[i];
    return NULL;
}

static mntb_status conclude(trial *self, ledger_entry entry)
{
    self->review->tell(self->review->context, &self->verdict);
    mntb_close(self->tablebase);
    catalogue_close(&self->opened);
    entry.status = self->verdict.error.status;
    mntb_buffer_append(&self->review->ledger, &entry, sizeof entry);
    return entry.status;
}

static mntb_status try_file(trial *self, const char *path)
{
    struct stat facts = {0};
    bool exists = stat(path, &facts) == 0;
    ledger_entry entry = entry_for(self, &facts);
    const ledger_entry *known = exists ? find_verdict(self->review, &entry) : NULL;
    if (known)
        return known->status;
    self->verdict.bytes = (uint64_t)facts.st_size;
    test_file(self, path);
    upgrade_file(self, path);
    return conclude(self, entry_for(self, &facts));
}

/* A table that passes is added to `larger`, unless that is NULL. */
static mntb_status try_ending(trial self, const mntb_ending *ending, mntb_tablebase *larger)
{
    set_ending(&self, ending);
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    mntb_file *file;
    if (find_file(&self, &stored, &file, &self.verdict.error) != MNTB_OK) {
        ledger_entry entry = {.missing = mntb_name_of_ending(&stored), .named = self.named};
        return find_verdict(self.review, &entry) ? self.verdict.error.status
                                                 : conclude(&self, entry);
    }
    mntb_status status = try_file(&self, file->name);
    if (status == MNTB_OK && larger)
        status = upgrade_add(larger, file->name, NULL);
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

bool review_finds(const review *self, const mntb_ending *ending)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL);
    mntb_file *file;
    mntb_status status = upgrade_search(self->search_path, &stored, &file, NULL);
    if (status == MNTB_OK)
        mntb_file_close(file);
    return status != MNTB_MISSING_TABLE;
}

void review_free(review *self)
{
    const char *paths = (const char *)self->replaced.bytes;
    for (size_t at = 0; at < self->replaced.size; at += strlen(paths + at) + 1)
        unlink(paths + at); /* a file that stays does no harm, since its successor is found first */
    mntb_buffer_free(&self->replaced);
    mntb_buffer_free(&self->ledger);
}
