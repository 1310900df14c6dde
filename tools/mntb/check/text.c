/* A result for people to read. The verdict comes last, where a long report leaves it in view. */
#include "check/output.h"
#include "cli/report.h"
#include "notation/notation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    INDENT = 11,
    TEXT_WIDTH = 88,
    SHORT_LIST = 12,
    FIRST_FEW = 3 /* of each part, in a longer list of exceptions or unattained bounds */
};

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_field(const char *name, const char *text)
{
    do {
        size_t length = strlen(text);
        if (length > TEXT_WIDTH) {
            for (length = TEXT_WIDTH; length && text[length] != ' ';)
                length--;
            length = length ? length : strcspn(text, " ");
        }
        printf("%-*s%.*s\n", INDENT, name, (int)length, text);
        name = "";
        text += length + (text[length] == ' ');
    } while (*text);
}

static void print_heading(const check_report *report)
{
    static const char *const origins[] = {"read from tables", "solved", "trusted from --values"};
    const claim_result *result = report->result;
    print_field("Claim", result->claim->name);
    print_field("Statement", result->claim->statement);
    print_field("Source", result->claim->source);
    print_field("Domain", result->claim->domain);
    print_field("Range", report->range);
    printf("%-*s%zu tested", INDENT, "Boards", result->boards);
    const char *separator = ": ";
    for (int origin = 0; origin < CLAIM_ORIGINS; origin++)
        if (result->origins[origin]) {
            printf("%s%zu %s", separator, result->origins[origin], origins[origin]);
            separator = ", ";
        }
    if (result->skipped)
        printf("; %zu outside the domain", result->skipped);
    puts(result->claim->symmetric ? " (mxn and nxm count once)" : "");
}

static int label_width(const claim *subject)
{
    size_t widest = strlen("Part");
    for (const claim_part *part = subject->parts; part->label; part++)
        widest = strlen(part->label) > widest ? strlen(part->label) : widest;
    return (int)widest;
}

static void print_case(const claim_result *result, const claim_case *found)
{
    const claim_part *part = &result->claim->parts[found->part];
    char board[24];
    snprintf(board, sizeof board, "%dx%d", found->board.files, found->board.ranks);
    printf("  %-8s", board);
    if (result->claim->parts[1].label)
        printf("%s%s%s: ", part->label, *found->detail ? " " : "", found->detail);
    if (part->counts_positions)
        printf("%" PRId64 " position%s", found->actual, plural((uint64_t)found->actual));
    else if (found->actual == CLAIM_NO_MATE)
        fputs("no mate", stdout);
    else
        printf("%" PRId64 " move%s", found->actual, plural((uint64_t)found->actual));
    printf(", claimed %" PRId64, found->claimed);
}

static void print_quoted(const char *text)
{
    putchar('\'');
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*text);
    putchar('\'');
}

static void print_command(const check_report *report, const claim_case *found, mntb_buffer *text)
{
    mntb_position position =
        claim_position(report->result->claim, found->board, found->position, found->side_to_move);
    text->size = 0;
    mntb_write_fen(text, &position);
    if (!found->lacks_position && !text->failed) {
        printf("   mntb line '%s'", (const char *)text->bytes);
        if (report->dir) {
            fputs(" --dir ", stdout);
            print_quoted(report->dir);
        }
    }
    putchar('\n');
}

static void print_listed(const claim_result *result)
{
    const char *gap = "\n";
    for (size_t i = 0; i < result->case_count; i++)
        if (result->claim->parts[result->cases[i].part].view == CLAIM_LIST) {
            fputs(gap, stdout);
            gap = "";
            print_case(result, &result->cases[i]);
            puts(result->cases[i].standing == CLAIM_COUNTEREXAMPLE ? " !" : "");
        }
}

static void print_tally(const claim_result *result)
{
    const claim *subject = result->claim;
    int width = label_width(subject);
    printf("\n  %-*s  %9s  Not attained  Counterexamples  Exceptions\n", width, "Part", "Equal");
    for (int part = 0; subject->parts[part].label; part++) {
        const uint64_t *tally = result->tally[part];
        printf("  %-*s  %9" PRIu64 "  %12" PRIu64 "  %15" PRIu64 "  %10" PRIu64 "\n", width,
               subject->parts[part].label, tally[CLAIM_MET], tally[CLAIM_NOT_ATTAINED],
               tally[CLAIM_COUNTEREXAMPLE], tally[CLAIM_EXCEPTION]);
    }
}

typedef struct section {
    const char *title;
    claim_standing standing;
    int direction; /* the sign of actual less claimed, or 0 for either */
} section;

static bool belongs(const section *list, const claim_case *found)
{
    return found->standing == list->standing &&
           (found->actual - found->claimed) * list->direction >= 0;
}

static void print_section(const check_report *report, const section *list, mntb_buffer *text)
{
    const claim_result *result = report->result;
    size_t total = 0, shown = 0, seen[CLAIM_MAX_PARTS] = {0};
    for (size_t i = 0; i < result->case_count; i++)
        total += belongs(list, &result->cases[i]);
    if (total)
        printf("\n%s (%zu):\n", list->title, total);
    bool whole = report->all || total <= SHORT_LIST || list->standing == CLAIM_COUNTEREXAMPLE;
    for (size_t i = 0; i < result->case_count; i++) {
        const claim_case *found = &result->cases[i];
        if (belongs(list, found) && (whole || seen[found->part]++ < FIRST_FEW)) {
            print_case(result, found);
            print_command(report, found, text);
            shown++;
        }
    }
    if (shown < total)
        printf("  and %zu more, which --all lists\n", total - shown);
}

static void print_verdict(const claim_result *result)
{
    uint64_t against = claim_total(result, CLAIM_COUNTEREXAMPLE);
    printf("\n%-*s", INDENT, "Verdict");
    if (result->holds)
        printf("HOLDS on the %zu board%s tested.\n", result->boards, plural(result->boards));
    for (size_t i = 0; i < result->case_count; i++)
        if (result->cases[i].standing == CLAIM_COUNTEREXAMPLE) {
            printf("FALSE: %" PRIu64 " counterexample%s, the smallest on %dx%d.\n", against,
                   plural(against), result->cases[i].board.files, result->cases[i].board.ranks);
            break;
        }
    const claim_case *from = check_attained_from(result, check_grid_part(result->claim));
    if (from)
        printf("%*sThe bound is attained on every board tested from %dx%d on.\n", INDENT, "",
               from->board.files, from->board.ranks);
}

int check_print_text(const check_report *report)
{
    static const section sections[] = {
        {"Bounds that hold but are not attained", CLAIM_NOT_ATTAINED, 0},
        {"Exceptions outside the domain, which are not counterexamples", CLAIM_EXCEPTION, 0},
        {"Counterexamples above the claimed value", CLAIM_COUNTEREXAMPLE, 1},
        {"Counterexamples below the claimed value", CLAIM_COUNTEREXAMPLE, -1},
    };
    const claim_result *result = report->result;
    print_heading(report);
    if (check_grid_part(result->claim) >= 0) {
        putchar('\n');
        int code = check_print_grid(report, FORMAT_TEXT);
        if (code != EXIT_DONE)
            return code;
    }
    print_listed(result);
    if (result->claim->parts[1].label)
        print_tally(result);
    mntb_buffer text = {0};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        print_section(report, &sections[i], &text);
    print_verdict(result);
    int code = text.failed ? cli_no_memory() : EXIT_DONE;
    mntb_buffer_free(&text);
    return code;
}
