/* A result for programs to read. */
#include "check/output.h"
#include "cli/rows.h"

static const char *const standing_names[CLAIM_STANDINGS] = {"equal", "not_attained",
                                                            "counterexample", "exception"};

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

static const char *direction_of(const claim_case *found)
{
    return found->actual > found->claimed   ? "above"
           : found->actual < found->claimed ? "below"
                                            : "equal";
}

static void put_case(cli_rows *rows, const claim *subject, const claim_case *found)
{
    const claim_part *part = &subject->parts[found->part];
    mntb_position position =
        claim_position(subject, found->board, found->position, found->side_to_move);
    cli_put_board(rows, found->board);
    cli_put_text(rows, "part", part->label);
    cli_put_text(rows, "detail", found->detail);
    cli_put_text(rows, "standing", standing_names[found->standing]);
    cli_put_text(rows, "unit", part->counts_positions ? "positions" : "moves");
    cli_put_number(rows, "claimed", found->claimed);
    cli_put_optional(rows, "actual", part->counts_positions || found->actual != CLAIM_NO_MATE,
                     found->actual);
    cli_put_fen(rows, "fen", found->lacks_position ? NULL : &position);
    cli_put_text(rows, "direction", direction_of(found));
    cli_end_row(rows);
}

int check_print_tsv(const check_report *report)
{
    const claim_result *result = report->result;
    cli_rows rows =
        cli_start_rows(FORMAT_TSV, "files ranks part detail standing unit claimed actual fen");
    for (size_t i = 0; i < result->case_count; i++)
        put_case(&rows, result->claim, &result->cases[i]);
    return cli_finish_rows(&rows);
}

static void put_cases(cli_rows *object, const char *name, const claim_result *result,
                      claim_standing standing)
{
    cli_rows rows = cli_start_member(object, name);
    for (size_t i = 0; i < result->case_count; i++)
        if (result->cases[i].standing == standing)
            put_case(&rows, result->claim, &result->cases[i]);
    cli_finish_rows(&rows);
}

static const char *const list_names[CLAIM_STANDINGS] = {"equal", "not_attained", "counterexamples",
                                                        "exceptions"};

static void put_parts(cli_rows *object, const claim_result *result)
{
    cli_rows rows = cli_start_member(object, "parts");
    for (int part = 0; result->claim->parts[part].label; part++) {
        const claim_case *from = check_attained_from(result, part);
        cli_put_text(&rows, "part", result->claim->parts[part].label);
        for (int standing = 0; standing < CLAIM_STANDINGS; standing++)
            cli_put_number(&rows, list_names[standing], (int64_t)result->tally[part][standing]);
        cli_put_json(
            &rows, "attained_from",
            from ? json_pack("{si si}", "files", from->board.files, "ranks", from->board.ranks)
                 : json_null());
        cli_end_row(&rows);
    }
    cli_finish_rows(&rows);
}

int check_print_json(const check_report *report)
{
    const claim_result *result = report->result;
    const claim *subject = result->claim;
    const size_t *origins = result->origins;
    cli_rows object = cli_start_object(FORMAT_JSON, "");
    cli_put_text(&object, "claim", subject->name);
    cli_put_flag(&object, "holds", result->holds);
    cli_put_text(&object, "statement", subject->statement);
    cli_put_text(&object, "source", subject->source);
    cli_put_text(&object, "domain", subject->domain);
    cli_put_text(&object, "range", report->range);
    cli_put_json(&object, "boards",
                 json_pack("{sI sI sI sI sI}", "tested", (json_int_t)result->boards,
                           "outside_domain", (json_int_t)result->skipped, "from_tables",
                           (json_int_t)origins[CLAIM_FROM_TABLE], "solved",
                           (json_int_t)origins[CLAIM_SOLVED], "from_values",
                           (json_int_t)origins[CLAIM_FROM_VALUES]));
    put_parts(&object, result);
    for (int standing = CLAIM_STANDINGS; standing-- > 0;)
        put_cases(&object, list_names[standing], result, (claim_standing)standing);
    cli_end_row(&object);
    return cli_finish_rows(&object);
}
