#include "cli/rules.h"
#include "commands.h"
#include "inspect/catalogue/selection.h"
#include "verify/output.h"

#include <string.h>
#include <sys/stat.h>

static const cli_usage USAGE = {
    "mntb verify BOARD|FILE|FOLDER... [OPTION...]\n       mntb verify --dir FOLDER [OPTION...]",
    "Proves tables right from the rules: every checksum, the value of every legal position, the\n"
    "statistics, and the smaller tables that they rest on. Exits with 1 if a table is damaged or\n"
    "wrong, and says where. Without --metric it checks the tables of both kinds that are there.",
    "mntb verify 3..8x3..13\nmntb verify 8x8 --material KQvKR\nmntb verify tables --checksums", 0,
    CLI_ANY};

typedef struct request {
    const char *dir;
    cli_rules rules;
    int men;
    bool checksums, dry_run;
    cli_format_choice format;
    review review;
    selection tables;
    verdict_printer printer;
    mntb_board board; /* while its materials are visited */
} request;

/* A board that has no room for pawns has no tables with them. */
static bool verify_material(void *context, mntb_material material)
{
    request *asked = context;
    mntb_ending ending = mntb_make_ending(asked->board, material, asked->rules.variant);
    if (mntb_check_ending(&ending, NULL) != MNTB_UNSUPPORTED_MATERIAL)
        selection_review_ending(&asked->tables, asked->board, material);
    return true;
}

static void verify_boards(request *asked, const cli_boards *list)
{
    for (size_t i = 0; i < list->count; i++) {
        asked->board = list->boards[i];
        if (asked->men)
            mntb_visit_materials(asked->rules.variant, asked->men, verify_material, asked);
        for (size_t j = 0;
             (!asked->men || asked->rules.material_list) && j < asked->rules.material_count; j++)
            verify_material(asked, asked->rules.materials[j]);
    }
}

static void verify_folder(request *asked, const char *folder)
{
    mntb_error error;
    if (selection_review_folder(&asked->tables, folder, &error) != MNTB_OK)
        note_failure_to_verify(&asked->printer, &error);
}

static void verify_path(request *asked, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode))
        verify_folder(asked, path);
    else
        review_file(&asked->review, path);
}

/* Of no operand or one. Leaves the list empty if it is a path. */
static mntb_status read_boards(const request *asked, char *const *operand, int count,
                               cli_boards *list, mntb_error *error)
{
    const cli_rules *rules = &asked->rules;
    struct stat facts;
    mntb_status status = cli_read_variant_boards(rules, operand, count, list, error);
    if (status != MNTB_OK && count &&
        (strchr(*operand, '/') || strstr(*operand, ".mntb") || stat(*operand, &facts) == 0))
        return MNTB_OK;
    for (size_t i = 0; i < list->count * rules->material_count && status == MNTB_OK; i++)
        status = mntb_check_ending(
            &(mntb_ending){.board = list->boards[i / rules->material_count],
                           .material = rules->materials[i % rules->material_count],
                           .variant = rules->variant},
            error);
    return status;
}

/* Unless `run`, only tests that the operands can be read. */
static mntb_status visit_operands(request *asked, const cli_arguments *arguments, bool run,
                                  mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int i = 0; (i == 0 || i < arguments->count) && status == MNTB_OK; i++) {
        cli_boards list;
        status = read_boards(asked, arguments->operands + i, arguments->count > 0, &list, error);
        if (run && status == MNTB_OK && list.count)
            verify_boards(asked, &list);
        else if (run && status == MNTB_OK)
            verify_path(asked, arguments->operands[i]);
        free(list.boards);
    }
    return status;
}

static int verify(request *asked, const cli_arguments *arguments)
{
    review *run = &asked->review;
    if (asked->checksums + run->options.sample + run->options.every_square > 1)
        return cli_bad_input("choose one of --checksums, --quick and --every-square");
    bool chooses_endings = asked->men || asked->rules.material_list || asked->rules.variant_name;
    bool whole_folder = asked->dir && !arguments->count && !chooses_endings;
    mntb_error error;
    if (cli_load_rules(&asked->rules, &error) ||
        (!whole_folder && visit_operands(asked, arguments, false, &error)))
        return cli_fail(&error);

    asked->tables =
        (selection){run, asked->rules.variant, asked->rules.metric, .rule = asked->rules.rule};
    asked->printer = (verdict_printer){run, .format = asked->format.chosen};
    run->search_path = cli_search_path(asked->dir);
    run->depth = asked->dry_run     ? REVIEW_HEADERS
                 : asked->checksums ? REVIEW_CHECKSUMS
                                    : REVIEW_POSITIONS;
    run->options.progress = cli_progress_callback(&asked->printer.progress);
    run->tell = print_verdict_of_table;
    run->context = &asked->printer;
    start_verdicts(&asked->printer);
    if (whole_folder)
        verify_folder(asked, asked->dir);
    else if (visit_operands(asked, arguments, true, &error) != MNTB_OK)
        note_failure_to_verify(&asked->printer, &error);
    return finish_verdicts(&asked->printer);
}

int run_verify(int argc, char **argv)
{
    request asked = {.format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON}};
    verify_options *how = &asked.review.options;
    const cli_option options[] = {
        cli_dir_option(&asked.dir),
        cli_material_option(&asked.rules),
        {"men", "N", "every ending of up to N men", cli_read_range,
         &(cli_range){3, MNTB_MAX_MEN, &asked.men}},
        CLI_VARIANT_OPTIONS(&asked.rules),
        cli_metric_option(&asked.rules),
        cli_rule_option(&asked.rules),
        {"checksums", NULL, "test every checksum and nothing else, as after a copy", cli_read_flag,
         &asked.checksums},
        {"quick", NULL, "test every checksum but only a sample of positions; not a proof",
         cli_read_flag, &how->sample},
        {"every-square", NULL, "test KRvK square by square and with no symmetry; slow",
         cli_read_flag, &how->every_square},
        {"alone", NULL, "test only the tables named, and trust their smaller ones", cli_read_flag,
         &asked.review.alone},
        {"dry-run", NULL, "list the tables that would be tested, and their total", cli_read_flag,
         &asked.dry_run},
        cli_threads_option(&how->threads),
        {"memory", "SIZE", "for the threads and the cache (default: half of what there is)",
         cli_read_size, &how->memory},
        cli_format_option(&asked.format),
        {0}};
    cli_arguments arguments;
    int code = cli_parse(&USAGE, options, argc, argv, &arguments) ? verify(&asked, &arguments)
                                                                  : arguments.exit_code;
    selection_free(&asked.tables);
    review_free(&asked.review);
    cli_free_rules(&asked.rules);
    return code;
}
