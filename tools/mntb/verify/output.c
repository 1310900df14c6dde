#include "verify/output.h"

#include "notation/notation.h"

#include <inttypes.h>
#include <string.h>

static const char *word_for_passing(const review *run)
{
    if (run->depth != REVIEW_POSITIONS)
        return run->depth == REVIEW_CHECKSUMS ? "intact" : "planned";
    return run->options.sample ? "sampled" : run->alone ? "consistent" : "right";
}

static const char *word_for(const review *run, const review_verdict *verdict)
{
    if (verdict->misnamed)
        return "misnamed";
    if (verdict->error.status != MNTB_OK)
        return verdict->error.status == MNTB_CORRUPT_FILE ? "wrong" : "error";
    return word_for_passing(run);
}

static cli_words label_of(const review_verdict *verdict)
{
    cli_words label;
    int length = snprintf(label.text, sizeof label.text, "%s %dx%d", verdict->material.text,
                          verdict->board.files, verdict->board.ranks);
    if (!mntb_is_no_rule(verdict->rule))
        snprintf(label.text + length, sizeof label.text - (size_t)length, " DTZ (%.16s)",
                 cli_rule_words(verdict->rule).text);
    return label;
}

static void print_wrong(const mntb_position *position)
{
    mntb_buffer fen = {0};
    if (position)
        mntb_write_fen(&fen, position);
    if (position && !fen.failed)
        printf(": WRONG. See %s\n", (const char *)fen.bytes);
    else
        puts(": WRONG.");
    mntb_buffer_free(&fen);
}

static void print_text(const verdict_printer *self, const review_verdict *verdict)
{
    if (verdict->board.files)
        fputs(label_of(verdict).text, stdout);
    else
        cli_print_path(verdict->path);
    uint64_t positions = verdict->positions;
    if (verdict->misnamed)
        puts(": MISNAMED.");
    else if (verdict->error.status == MNTB_CORRUPT_FILE)
        print_wrong(verdict->wrong);
    else if (verdict->error.status != MNTB_OK)
        puts(": not verified.");
    else if (self->review->depth == REVIEW_HEADERS)
        printf(": would test %" PRIu64 " legal positions, in %s.\n", positions,
               cli_size_words((double)verdict->bytes).text);
    else if (self->review->depth == REVIEW_CHECKSUMS)
        puts(": intact. Every checksum holds; the values were not tested.");
    else if (self->review->options.sample)
        printf(": sampled only, not proved. The checksums and a sample of %" PRIu64
               " positions are in order.\n",
               positions);
    else if (self->review->alone)
        printf(": consistent. All %" PRIu64 " legal positions and the statistics follow from the "
               "rules and the smaller tables, which were trusted.\n",
               positions);
    else
        printf(": right. All %" PRIu64
               " legal positions and the statistics follow from the rules.\n",
               positions);
}

static void print_row(verdict_printer *self, const review_verdict *verdict)
{
    cli_rows *rows = &self->rows;
    cli_put_path(rows, "path", verdict->path);
    cli_put_board(rows, verdict->board);
    if (verdict->board.files) {
        cli_put_text(rows, "material", verdict->material.text);
        cli_put_text(rows, "metric", mntb_is_no_rule(verdict->rule) ? "dtm" : "dtz");
        cli_put_rule(rows, verdict->rule);
    } else {
        cli_put_null(rows, "material");
        cli_put_null(rows, "metric");
        cli_put_null(rows, "rule");
    }
    cli_put_text(rows, "verdict", word_for(self->review, verdict));
    cli_put_number(rows, "positions", (int64_t)verdict->positions);
    cli_put_fen(rows, "fen", verdict->wrong);
    cli_put_text(rows, "message", verdict->error.status ? verdict->error.message : NULL);
    cli_end_row(rows);
}

/* A wrong table outranks one that could not be read. */
static void set_exit_code(verdict_printer *self, mntb_status status)
{
    if (self->exit_code != EXIT_REFUTED)
        self->exit_code = cli_exit_code(status);
}

static void note_cause(const review_verdict *verdict)
{
    const char *message = verdict->error.message;
    if (strstr(message, verdict->path ? verdict->path : ".mntb"))
        cli_note("%s", message);
    else
        cli_note("%s: %s", verdict->path ? verdict->path : label_of(verdict).text, message);
}

void start_verdicts(verdict_printer *self)
{
    self->progress = cli_progress_start();
    self->rows =
        cli_start_rows(self->format, "files ranks verdict positions fen material path metric rule");
}

void print_verdict_of_table(void *printer, const review_verdict *verdict)
{
    verdict_printer *self = printer;
    cli_progress_clear(&self->progress);
    if (self->format == FORMAT_TEXT)
        print_text(self, verdict);
    else
        print_row(self, verdict);
    fflush(stdout);

    mntb_status status = verdict->error.status;
    ++*(status == MNTB_OK             ? &self->passed
        : status == MNTB_CORRUPT_FILE ? &self->wrong
                                      : &self->untested);
    self->positions += verdict->positions;
    self->bytes += verdict->bytes;
    if (status != MNTB_OK) {
        note_cause(verdict);
        set_exit_code(self, status);
    }
    if (*verdict->upgrade.message)
        cli_note("%s", verdict->upgrade.message);
    if (verdict->upgrade.status)
        set_exit_code(self, verdict->upgrade.status);
    self->progress = cli_progress_start();
}

void note_failure_to_verify(verdict_printer *self, const mntb_error *error)
{
    cli_fail(error);
    set_exit_code(self, error->status);
}

static void print_total(const verdict_printer *self, uint64_t tables)
{
    printf("Total: %" PRIu64 " tables, %s", tables, cli_size_words((double)self->bytes).text);
    if (self->positions)
        printf(", %" PRIu64 " positions", self->positions);
    printf("; %" PRIu64 " %s", self->passed, word_for_passing(self->review));
    if (self->wrong)
        printf(", %" PRIu64 " FAILED", self->wrong);
    if (self->untested)
        printf(", %" PRIu64 " not verified", self->untested);
    puts(".");
}

int finish_verdicts(verdict_printer *self)
{
    uint64_t tables = self->passed + self->wrong + self->untested;
    if (self->format == FORMAT_TEXT && tables > 1)
        print_total(self, tables);
    int printed = cli_finish_rows(&self->rows);
    return self->exit_code ? self->exit_code : printed;
}
