#include "verify/output.h"

#include "cli/json.h"
#include "notation/notation.h"
#include "paths.h"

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
    if (verdict->error.status != MNTB_OK)
        return verdict->error.status == MNTB_CORRUPT_FILE ? "wrong" : "error";
    return word_for_passing(run);
}

static cli_words label_of(const verdict_printer *self, const review_verdict *verdict)
{
    bool named = self->names_krk || strcmp(verdict->material.text, "KRvK") != 0;
    cli_words label;
    snprintf(label.text, sizeof label.text, "%s%s%dx%d", named ? verdict->material.text : "",
             named ? " " : "", verdict->board.files, verdict->board.ranks);
    return label;
}

static void print_text(const verdict_printer *self, const review_verdict *verdict, const char *fen)
{
    if (verdict->board.files)
        fputs(label_of(self, verdict).text, stdout);
    else
        print_path(verdict->path);
    uint64_t positions = verdict->positions;
    if (verdict->error.status == MNTB_CORRUPT_FILE)
        printf(": WRONG.%s%s\n", fen ? " See " : "", fen ? fen : "");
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

static void print_tsv(const verdict_printer *self, const review_verdict *verdict, const char *fen)
{
    if (verdict->board.files)
        printf("%d\t%d", verdict->board.files, verdict->board.ranks);
    else
        putchar('\t');
    printf("\t%s\t%" PRIu64 "\t%s\t%s\t", word_for(self->review, verdict), verdict->positions,
           fen ? fen : "", verdict->material.text);
    if (verdict->path)
        print_path(verdict->path);
    putchar('\n');
}

static json_t *side_json(int32_t side)
{
    return side ? json_integer(side) : json_null();
}

/* json_string refuses a path that is not UTF-8, which leaves null. */
static json_t *verdict_json(const verdict_printer *self, const review_verdict *verdict,
                            const char *fen)
{
    return json_pack("{so? so so ss? ss sI ss? so?}", "path", json_string(verdict->path), "files",
                     side_json(verdict->board.files), "ranks", side_json(verdict->board.ranks),
                     "material", verdict->board.files ? verdict->material.text : NULL, "verdict",
                     word_for(self->review, verdict), "positions", (json_int_t)verdict->positions,
                     "fen", fen, "message",
                     verdict->error.status ? json_string(verdict->error.message) : NULL);
}

/* A wrong table outranks one that could not be read. */
static void set_exit_code(verdict_printer *self, mntb_status status)
{
    if (self->exit_code != EXIT_REFUTED)
        self->exit_code = cli_exit_code(status);
}

static void note_cause(const verdict_printer *self, const review_verdict *verdict)
{
    const char *message = verdict->error.message;
    if (strstr(message, verdict->path ? verdict->path : ".mntb"))
        cli_note("%s", message);
    else
        cli_note("%s: %s", verdict->path ? verdict->path : label_of(self, verdict).text, message);
}

void start_verdicts(verdict_printer *self)
{
    self->progress = cli_progress_start();
    if (self->format == FORMAT_JSON)
        self->results = json_array();
    if (self->format == FORMAT_TSV)
        puts("files\tranks\tverdict\tpositions\tfen\tmaterial\tpath");
}

void print_verdict_of_table(void *printer, const review_verdict *verdict)
{
    verdict_printer *self = printer;
    cli_progress_clear(&self->progress);
    mntb_buffer text = {0};
    if (verdict->wrong)
        mntb_write_fen(&text, verdict->wrong);
    const char *fen = text.failed ? NULL : (const char *)text.bytes;
    if (self->format == FORMAT_JSON)
        self->results = cli_json_append(self->results, verdict_json(self, verdict, fen));
    else
        (self->format == FORMAT_TSV ? print_tsv : print_text)(self, verdict, fen);
    fflush(stdout);
    mntb_buffer_free(&text);

    mntb_status status = verdict->error.status;
    ++*(status == MNTB_OK             ? &self->passed
        : status == MNTB_CORRUPT_FILE ? &self->wrong
                                      : &self->untested);
    self->positions += verdict->positions;
    self->bytes += verdict->bytes;
    if (status != MNTB_OK) {
        note_cause(self, verdict);
        set_exit_code(self, status);
    }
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
        printf(", %" PRIu64 " WRONG", self->wrong);
    if (self->untested)
        printf(", %" PRIu64 " not verified", self->untested);
    puts(".");
}

int finish_verdicts(verdict_printer *self)
{
    uint64_t tables = self->passed + self->wrong + self->untested;
    if (self->format == FORMAT_TEXT && tables > 1)
        print_total(self, tables);
    int printed = self->format == FORMAT_JSON ? cli_print_json(self->results) : EXIT_DONE;
    return self->exit_code ? self->exit_code : printed;
}
