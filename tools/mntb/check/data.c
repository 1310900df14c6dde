/* A result for programs to read. */
#include "check/output.h"
#include "cli/report.h"
#include "notation/notation.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const standing_names[CLAIM_STANDINGS] = {"equal", "not_attained",
                                                            "counterexample", "exception"};

const char *check_fen(const claim_result *result, const claim_case *found, mntb_buffer *text)
{
    if (result->claim->parts[found->part].counts_positions
            ? found->actual == 0
            : !mntb_krk_is_legal(found->position, found->side_to_move))
        return "";
    mntb_position position = mntb_krk_position(found->board, found->position, found->side_to_move);
    position.pieces[1].kind = claim_ending(result->claim, found->board).material.kinds[1];
    text->size = 0;
    mntb_write_fen(text, &position);
    return text->failed ? NULL : (const char *)text->bytes;
}

const claim_case *check_attained_from(const claim_result *result, int part)
{
    if (part < 0 || result->claim->parts[part].relation == CLAIM_EQUAL ||
        result->claim->parts[part].view != CLAIM_GRID_OF_VALUES)
        return NULL;
    const claim_case *from = NULL;
    for (size_t i = result->case_count; i-- > 0;) {
        if (result->cases[i].part != part)
            continue;
        if (result->cases[i].standing != CLAIM_MET)
            break;
        from = &result->cases[i];
    }
    return from;
}

static const char *unit_of(const claim_part *part)
{
    return part->counts_positions ? "positions" : "moves";
}

static const char *direction_of(const claim_case *found)
{
    return found->actual > found->claimed   ? "above"
           : found->actual < found->claimed ? "below"
                                            : "equal";
}

static bool has_no_mate(const claim_part *part, const claim_case *found)
{
    return !part->counts_positions && found->actual == CLAIM_NO_MATE;
}

int check_print_tsv(const check_report *report)
{
    const claim_result *result = report->result;
    mntb_buffer text = {0};
    puts("files\tranks\tpart\tdetail\tstanding\tunit\tclaimed\tactual\tfen");
    for (size_t i = 0; i < result->case_count; i++) {
        const claim_case *found = &result->cases[i];
        const claim_part *part = &result->claim->parts[found->part];
        const char *fen = check_fen(result, found, &text);
        if (!fen)
            break;
        printf("%d\t%d\t%s\t%s\t%s\t%s\t%" PRId64 "\t", found->board.files, found->board.ranks,
               part->label, found->detail, standing_names[found->standing], unit_of(part),
               found->claimed);
        if (!has_no_mate(part, found))
            printf("%" PRId64, found->actual);
        printf("\t%s\n", fen);
    }
    int code = text.failed ? cli_no_memory() : EXIT_DONE;
    mntb_buffer_free(&text);
    return code;
}

/* Each of these gives NULL if memory runs out, and json_pack passes that on. */

static json_t *case_json(const claim_result *result, const claim_case *found)
{
    const claim_part *part = &result->claim->parts[found->part];
    mntb_buffer text = {0};
    const char *fen = check_fen(result, found, &text);
    json_t *object =
        json_pack("{si si sI so so ss ss ss ss}", "files", found->board.files, "ranks",
                  found->board.ranks, "claimed", (json_int_t)found->claimed, "actual",
                  has_no_mate(part, found) ? json_null() : json_integer(found->actual), "fen",
                  fen && !*fen ? json_null() : json_string(fen), "unit", unit_of(part), "direction",
                  direction_of(found), "part", part->label, "detail", found->detail);
    mntb_buffer_free(&text);
    return object;
}

static json_t *appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *cases_json(const claim_result *result, claim_standing standing)
{
    json_t *array = json_array();
    for (size_t i = 0; array && i < result->case_count; i++)
        if (result->cases[i].standing == standing)
            array = appended(array, case_json(result, &result->cases[i]));
    return array;
}

static json_t *part_json(const claim_result *result, int part)
{
    const uint64_t *tally = result->tally[part];
    const claim_case *from = check_attained_from(result, part);
    return json_pack(
        "{ss sI sI sI sI so}", "part", result->claim->parts[part].label, "equal",
        (json_int_t)tally[CLAIM_MET], "not_attained", (json_int_t)tally[CLAIM_NOT_ATTAINED],
        "counterexamples", (json_int_t)tally[CLAIM_COUNTEREXAMPLE], "exceptions",
        (json_int_t)tally[CLAIM_EXCEPTION], "attained_from",
        from ? json_pack("{si si}", "files", from->board.files, "ranks", from->board.ranks)
             : json_null());
}

int check_print_json(const check_report *report)
{
    const claim_result *result = report->result;
    const claim *subject = result->claim;
    json_t *parts = json_array();
    for (int part = 0; subject->parts[part].label; part++)
        parts = appended(parts, part_json(result, part));
    const size_t *origins = result->origins;
    json_t *boards = json_pack(
        "{sI sI sI sI sI}", "tested", (json_int_t)result->boards, "outside_domain",
        (json_int_t)result->skipped, "from_tables", (json_int_t)origins[CLAIM_FROM_TABLE], "solved",
        (json_int_t)origins[CLAIM_SOLVED], "from_values", (json_int_t)origins[CLAIM_FROM_VALUES]);
    return cli_print_json(
        json_pack("{ss sb ss ss ss ss so so so so so so}", "claim", subject->name, "holds",
                  result->holds, "statement", subject->statement, "source", subject->source,
                  "domain", subject->domain, "range", report->range, "boards", boards, "parts",
                  parts, "counterexamples", cases_json(result, CLAIM_COUNTEREXAMPLE), "exceptions",
                  cases_json(result, CLAIM_EXCEPTION), "not_attained",
                  cases_json(result, CLAIM_NOT_ATTAINED), "equal", cases_json(result, CLAIM_MET)));
}
