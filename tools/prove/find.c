/* prove --files and prove --all-boards */
#include "theory/prove/width/find.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "modes.h"
#include "theorem.h"
#include "theory/prove/boards/find.h"
#include "theory/prove/save.h"

typedef struct search_clock {
    cli_progress progress;
    double deadline; /* 0 for none */
    bool expired;
} search_clock;

static int watch_search(void *context, const char *activity, double fraction)
{
    search_clock *clock = context;
    if (fraction == 0)
        clock->progress.started = cli_now(); /* the time left is that of this stage */
    cli_progress_show(&clock->progress, fraction, "%s", activity);
    clock->expired = clock->deadline > 0 && cli_now() > clock->deadline;
    return !clock->expired;
}

/* Nothing is called a theorem, or saved, until the checker has accepted the very bytes. */
static int check_found(const mntb_buffer *bytes, proof_theorem *theorem)
{
    proof_certificate certificate;
    proof_reason reason;
    proof_verdict verdict = proof_read(bytes->bytes, bytes->size, &certificate, &reason);
    if (verdict == PROOF_NO_MEMORY)
        return cli_no_memory();
    cli_progress bar = cli_progress_start();
    mntb_progress progress = cli_progress_callback(&bar);
    bool valid = verdict == PROOF_VALID &&
                 proof_check(&certificate, (proof_progress){progress.go_on, progress.context},
                             theorem, &reason);
    cli_progress_clear(&bar);
    proof_free(&certificate);
    if (!valid)
        cli_note("not proved: the checker rejects what the search found: %s", reason.text);
    return valid ? EXIT_DONE : EXIT_UNDECIDED;
}

static int publish(const find_request *request, const prove_data *data, const mntb_buffer *bytes)
{
    proof_theorem theorem = {0};
    mntb_error error;
    int code = check_found(bytes, &theorem);
    if (code != EXIT_DONE)
        return code;
    if (request->out && prove_save(request->out, bytes, &error) != MNTB_OK)
        return cli_fail(&error);
    int count = prove_min(theorem.claim.from, PROVE_SOLVED_RANKS + 1) - PROVE_MIN_RANKS;
    solved_boards shorter = {PROVE_MIN_RANKS, count, data->longest + PROVE_MIN_RANKS};
    print_theorem(&theorem, theorem.all_boards ? NULL : &shorter, request->format);
    return EXIT_DONE;
}

static mntb_status search(const find_request *request, mntb_progress progress, prove_data *data,
                          mntb_buffer *bytes, mntb_error *error)
{
    mntb_status status = request->all_boards ? MNTB_OK : prove_check_width(request->files, error);
    if (status == MNTB_OK && request->out)
        status = prove_save(request->out, NULL, error);
    if (status != MNTB_OK)
        return status;
    if (request->all_boards)
        return boards_find(progress, bytes, error);
    status = prove_gather(request->files, data, error);
    return status == MNTB_OK ? prove_find(data, progress, bytes, error) : status;
}

int run_find(const find_request *request)
{
    search_clock clock = {cli_progress_start(),
                          request->seconds > 0 ? cli_now() + request->seconds : 0, false};
    prove_data data;
    mntb_buffer bytes = {0};
    mntb_error error;
    mntb_status status =
        search(request, (mntb_progress){watch_search, &clock}, &data, &bytes, &error);
    cli_progress_clear(&clock.progress);
    if (clock.expired)
        cli_note("the time limit stopped the search");

    int code = EXIT_UNDECIDED;
    if (status != MNTB_OK)
        code = cli_fail(&error);
    else if (bytes.size > 0)
        code = publish(request, &data, &bytes);
    else if (request->all_boards)
        cli_note("not proved: no bound was found for all boards");
    else
        cli_note("not proved: no bound was found for width %d", request->files);
    mntb_buffer_free(&bytes);
    return code;
}
