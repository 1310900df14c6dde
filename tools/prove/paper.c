/* prove --paper */
#include "cli/report.h"
#include "modes.h"

#include <stdio.h>

static void print_tsv(const paper_proof *proof, bool proved)
{
    static const char *const regions[PAPER_REGIONS] = {"zero", "odd", "even"};
    puts("x\ty\tz\tleast_a\ta\tslope\toffset\tas_published\tproved");
    for (int i = 0; i < proof->family_count; i++) {
        const paper_family *family = &proof->families[i];
        for (int region = 0; region < PAPER_REGIONS; region++)
            if (!family->near && family->formulas[region].defined)
                printf("%d\t%d\t%d\t%d\t%s\t%d\t%d\t%s\t%s\n", family->files.black + 1,
                       family->files.white + 1, family->files.rook + 1, family->least_a,
                       regions[region], family->formulas[region].slope,
                       family->formulas[region].offset, paper_agrees(family) ? "true" : "false",
                       proved ? "true" : "false");
    }
}

static int prove_and_print(paper_proof *proof, cli_format format)
{
    bool proved = paper_induce(proof);
    int code = EXIT_DONE;
    if (format == FORMAT_JSON)
        code = print_paper_json(proof, proved);
    else if (format == FORMAT_TSV)
        print_tsv(proof, proved);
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
