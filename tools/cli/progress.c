#include "cli/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 20,
    LOG_SECONDS = 30
};
static const double REDRAW_SECONDS = 0.2;

double cli_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

cli_progress cli_progress_start(void)
{
    bool terminal = isatty(STDERR_FILENO);
    double now = cli_now();
    return (cli_progress){now, now + (terminal ? REDRAW_SECONDS : LOG_SECONDS), terminal, false};
}

void cli_progress_show(cli_progress *progress, double fraction, const char *label_format, ...)
{
    double now = cli_now();
    if (now < progress->next_report)
        return;
    progress->next_report = now + (progress->terminal ? REDRAW_SECONDS : LOG_SECONDS);
    fraction = fraction > 1 ? 1 : fraction > 0 ? fraction : 0;

    char label[64], left[48] = "";
    va_list arguments;
    va_start(arguments, label_format);
    vsnprintf(label, sizeof label, label_format, arguments);
    va_end(arguments);
    if (fraction >= 0.01)
        snprintf(left, sizeof left, ", %s left",
                 cli_duration_words((now - progress->started) * (1 - fraction) / fraction).text);

    if (progress->terminal)
        fprintf(stderr, "\r%s [%-*.*s] %.0f%%%s\033[K", label, BAR_WIDTH,
                (int)(fraction * BAR_WIDTH), "####################", 100 * fraction, left);
    else
        fprintf(stderr, "%s: %.0f%%%s\n", label, 100 * fraction, left);
    progress->drawn = progress->terminal;
}

static int show_stage(void *progress, const char *stage, double fraction)
{
    cli_progress_show(progress, fraction, "%s", stage);
    return true;
}

mntb_progress cli_progress_callback(cli_progress *progress)
{
    return (mntb_progress){show_stage, progress};
}

void cli_progress_clear(cli_progress *progress)
{
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
}

cli_words cli_duration_words(double seconds)
{
    cli_words words;
    if (seconds < 1)
        snprintf(words.text, sizeof words.text, "%.0f ms", 1000 * seconds);
    else if (seconds < 100)
        snprintf(words.text, sizeof words.text, "%.*f s", seconds < 10, seconds);
    else if (seconds < 6000)
        snprintf(words.text, sizeof words.text, "%.0f min", seconds / 60);
    else
        snprintf(words.text, sizeof words.text, "%.1f h", seconds / 3600);
    return words;
}

cli_words cli_size_words(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
    int unit = 0;
    for (; bytes >= 1024 && unit < 5; unit++)
        bytes /= 1024;
    cli_words words;
    snprintf(words.text, sizeof words.text, "%.*f %s", unit > 0, bytes, units[unit]);
    return words;
}
