/* The paper's proof as data, with enough in it to replay every case. */
#include "cli/json.h"
#include "cli/rows.h"
#include "modes.h"

static json_t *formula_json(paper_formula formula)
{
    return formula.defined ? json_pack("{si si}", "slope", formula.slope, "offset", formula.offset)
                           : json_null();
}

/* A rook that leaves its rank has a rank in place of a file; it counts from White's king. */
static json_t *move_json(const paper_case *step)
{
    if (!step->proved)
        return json_null();
    if (!step->rook_moves)
        return json_pack("{ss si si}", "piece", "king", "file", step->file + 1, "rank", step->rank);
    return paper_leaves_rank(step) ? json_pack("{ss si}", "piece", "rook", "rank", step->rank)
                                   : json_pack("{ss si}", "piece", "rook", "file", step->file + 1);
}

static json_t *case_json(const paper_case *step)
{
    json_t *replies = json_array();
    for (int i = 0; step->proved && i < step->reply_count; i++)
        cli_json_push(&replies, json_pack("{si si}", "file", step->replies[i].file + 1, "rise",
                                          step->replies[i].rise));
    return json_pack("{si sb si sb so so so}", "a", step->at.a, "larger_a",
                     step->at.a >= PAPER_FREE_A, "b", step->at.b, "larger_b",
                     step->at.b >= PAPER_FREE_B, "bound", formula_json(step->bound), "move",
                     move_json(step), "replies", replies);
}

static json_t *family_json(const paper_family *family)
{
    json_t *cases = json_array();
    for (int i = 0; i < family->case_count; i++)
        if (family->cases[i].needed)
            cli_json_push(&cases, case_json(&family->cases[i]));
    return json_pack("{ss si si si si so so so sb so}", "name", family->near ? "g" : "f", "x",
                     family->files.black + 1, "y", family->files.white + 1, "z",
                     family->files.rook + 1, "least_a", family->least_a, "zero",
                     formula_json(family->formulas[PAPER_LEVEL]), "odd",
                     formula_json(family->formulas[PAPER_ODD]), "even",
                     formula_json(family->formulas[PAPER_EVEN]), "as_published",
                     paper_agrees(family), "cases", cases);
}

int print_paper_json(const paper_proof *proof, bool proved)
{
    json_t *families = json_array();
    for (int i = 0; i < proof->family_count; i++)
        if (paper_is_needed(&proof->families[i]))
            cli_json_push(&families, family_json(&proof->families[i]));
    cli_rows rows = cli_start_object(FORMAT_JSON, "files proved least_rook_distance");
    cli_put_number(&rows, "files", PAPER_FILES);
    cli_put_flag(&rows, "proved", proved);
    cli_put_number(&rows, "least_rook_distance", PAPER_DEPTH);
    cli_put_json(&rows, "families", families);
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}
