/* prove --paper */
#include "cli/report.h"
#include "cli/rows.h"
#include "modes.h"

#include <stdlib.h>

static int print_tsv(const paper_proof *proof, bool proved)
{
    static const char *const regions[PAPER_REGIONS] = {"zero", "odd", "even"};
    cli_rows rows = cli_start_rows(FORMAT_TSV, "x y z least_a a slope offset as_published proved");
    for (int i = 0; i < proof->family_count; i++) {
        const paper_family *family = &proof->families[i];
        for (int region = 0; region < PAPER_REGIONS; region++) {
            if (family->near || !family->formulas[region].defined)
                continue;
            cli_put_number(&rows, "x", family->files.black + 1);
            cli_put_number(&rows, "y", family->files.white + 1);
            cli_put_number(&rows, "z", family->files.rook + 1);
            cli_put_number(&rows, "least_a", family->least_a);
            cli_put_text(&rows, "a", regions[region]);
            cli_put_number(&rows, "slope", family->formulas[region].slope);
            cli_put_number(&rows, "offset", family->formulas[region].offset);
            cli_put_text(&rows, "as_published", paper_agrees(family) ? "true" : "false");
            cli_put_text(&rows, "proved", proved ? "true" : "false");
            cli_end_row(&rows);
        }
    }
    return cli_finish_rows(&rows);
}

static int prove_and_print(paper_proof *proof, cli_format format)
{
    bool proved = paper_induce(proof);
    int code = EXIT_DONE;
    if (format == FORMAT_JSON)
        code = print_paper_json(proof, proved);
    else if (format == FORMAT_TSV)
        code = print_tsv(proof, proved);
    else
        print_paper_text(proof, proved);
    return code == EXIT_DONE && !proved ? EXIT_UNDECIDED : code;
}

int run_paper(cli_format format)
{
    paper_proof *proof = malloc(sizeof *proof);
    if (!proof)
        return cli_no_memory();
    mntb_error error;
    int code =
        paper_fit(proof, &error) == MNTB_OK ? prove_and_print(proof, format) : cli_fail(&error);
    free(proof);
    return code;
}
