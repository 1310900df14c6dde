/* mntb export: a whole table as a NumPy array. */
#include "inspect/positions/export.h"

#include "base/system/output.h"
#include "batch/stop.h"
#include "chess/names.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "commands.h"
#include "table_choice.h"

static const cli_usage USAGE = {
    "mntb export BOARD --out FILE.npy [OPTION...]",
    "Writes a whole table as a NumPy array of int16. Its axes are the side to move (0 for White),\n"
    "and then each man's square (rank * files + file, from 0) in the order of the material. A\n"
    "value is the plies to mate, odd if the side to move wins; -1 for a draw; or -2 if illegal.\n"
    "With --metric dtz it is the signed DTZ; 0 for a draw; or -32768 if illegal.",
    "mntb export 8x8 --out krk.npy\nmntb export 6x6 --material KQvKR --out kqkr.npy", 0, 1};

static void print_axes(const mntb_ending *ending, const char *path)
{
    cli_print_path(path);
    printf(": %s, with the axes side (2)", cli_size_words(export_bytes(ending)).text);
    for (int man = 0; man < ending->material.men; man++)
        printf(", %c (%d)",
               mntb_fen_letter(ending->variant, mntb_colour_of_man(ending->material, man),
                               ending->material.kinds[man]),
               mntb_area(ending->board));
    putchar('\n');
}

static int show_until_stopped(void *bar, const char *stage, double fraction)
{
    cli_progress_show(bar, fraction, "%s", stage);
    return !stop_signal();
}

/* A signal first lets the unfinished file be removed, since that may hold gigabytes. */
static mntb_status write_file(const table_view *view, const char *path, mntb_error *error)
{
    cli_progress bar = cli_progress_start();
    stop_watch();
    mntb_status status = export_table(view, path, (mntb_progress){show_until_stopped, &bar}, error);
    stop_watching();
    cli_progress_clear(&bar);
    stop_pass_on();
    return status;
}

static mntb_status export_chosen(table_choice *choice, const char *path, mntb_error *error)
{
    mntb_ending ending = chosen_ending(choice, 0);
    table_view view = {0};
    mntb_status status = output_check(path, &choice->rules.variants_file, 1, error);
    if (status == MNTB_OK)
        status = export_check_room(&ending, path, error);
    if (status == MNTB_OK)
        status = open_chosen(choice, 0, &view, error);
    if (status == MNTB_OK)
        status = write_file(&view, path, error);
    if (status == MNTB_OK)
        print_axes(&ending, path);
    return status;
}

int run_export(int argc, char **argv)
{
    table_choice choice = {0};
    const char *path = NULL;
    const cli_option options[] = {{"out", "FILE", "the file to write", cli_read_text, &path},
                                  TABLE_CHOICE_OPTIONS(&choice),
                                  {0}};
    cli_arguments arguments;
    if (!cli_parse(&USAGE, options, argc, argv, &arguments))
        return arguments.exit_code;
    if (!path || !*path || strcmp(path, "-") == 0)
        return cli_bad_input("name the file to write, as in --out table.npy");
    mntb_error error;
    bool failed =
        choose_one_table(&choice, &arguments, &error) || export_chosen(&choice, path, &error);
    free_table_choice(&choice);
    return failed ? cli_fail(&error) : EXIT_DONE;
}
