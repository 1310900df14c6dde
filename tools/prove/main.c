#include "cli/program.h"
#include "cli/report.h"
#include "modes.h"

#include <errno.h>
#include <string.h>

static const cli_usage usage = {
    "mntb prove --all-boards | --files W | --check FILE | --paper [OPTION...]",
    "Proves bounds on U(m,n), the longest mate of KRvK on m files and n ranks, for endless\n"
    "families of boards.\n\n"
    "--all-boards finds an upper and a lower bound n + slope m + offset for all 3 <= m <= n.\n"
    "--files finds c and n0 with U(W,n) <= n + c moves for all n >= n0, proves the bound sharp if\n"
    "it can, and solves the shorter boards. --check runs a separate checker on a certificate.\n"
    "--paper fits the formulas of arXiv 1403.4966 for 3 x n, and prints their proof.\n\n"
    "The exit code is 1 for a certificate that proves nothing, and 4 if no proof was found.",
    "mntb prove --all-boards --out all.proof\nmntb prove --files 4 --out four.proof\n"
    "mntb prove --check four.proof\nmntb prove --paper",
    0, 0};

static int run_checker(const char *certificate, const char *format)
{
    cli_run_sibling((char *[]){"mntb-prove-check", (char *)certificate, (char *)format, NULL});
    cli_note("cannot run mntb-prove-check: %s", strerror(errno));
    return EXIT_ENVIRONMENT;
}

static int run(int argc, char **argv)
{
    find_request request = {0};
    const char *certificate = NULL;
    bool paper = false;
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const cli_option options[] = {
        {"all-boards", NULL, "find a proof for every board", cli_read_flag, &request.all_boards},
        {"files", "W", "find a proof for this width, from 3 to 8", cli_read_count, &request.files},
        {"out", "FILE", "write the certificate here", cli_read_text, &request.out},
        {"time-limit", "S", "stop searching after S seconds, and check the best proof so far",
         cli_read_seconds, &request.seconds},
        {"check", "FILE", "check a certificate", cli_read_text, &certificate},
        {"paper", NULL, "prove the paper's formulas for 3 x n", cli_read_flag, &paper},
        cli_format_option(&format),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    if (request.all_boards + (request.files > 0) + (certificate != NULL) + paper != 1)
        return cli_bad_input("give one of --all-boards, --files, --check and --paper (see --help)");
    if ((certificate || paper) && (request.out || request.seconds > 0))
        return cli_bad_input("--out and --time-limit go with --all-boards and --files only");
    request.format = format.chosen == FORMAT_JSON  ? "json"
                     : format.chosen == FORMAT_TSV ? "tsv"
                                                   : "text";
    if (certificate)
        return run_checker(certificate, request.format);
    return paper ? run_paper(format.chosen) : run_find(&request);
}

int main(int argc, char **argv)
{
    cli_start();
    return cli_finish(run(argc, argv));
}
