/* mntb-prove-check, which `mntb prove --check` runs. It uses none of the project's shared code, not
 * even for its command line. */
#include "theorem.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    EXIT_VALID = 0,
    EXIT_INVALID = 1,
    EXIT_USAGE = 2,
    EXIT_ENVIRONMENT = 3,
    MAX_FILE_BYTES = 1 << 28,
    LOG_SECONDS = 10
};

static const char usage[] = "Usage: mntb-prove-check FILE [text|tsv|json]\n\n"
                            "Checks a certificate from 'mntb prove', and prints what it proves.\n\n"
                            "Example:\n  mntb-prove-check tables/KRvK-3xn.proof\n";

static int complain(int code, const char *path, const char *verdict, const char *cause)
{
    fputs("mntb: ", stderr);
    for (; *path; path++)
        fputc((unsigned char)*path < ' ' || *path == '\x7f' ? '?' : *path, stderr);
    fprintf(stderr, " %s: %s\n", verdict, cause);
    return code;
}

/* Stops once past MAX_FILE_BYTES. Returns 0 or an errno value; the caller frees the bytes. */
static int read_file(const char *path, char **bytes, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    int cause = 0;
    for (size_t room = 1 << 16; !cause && !feof(file) && *size <= MAX_FILE_BYTES; room *= 2) {
        char *grown = realloc(*bytes, room + 1);
        if (grown) {
            *bytes = grown;
            *size += fread(grown + *size, 1, room + 1 - *size, file);
        }
        cause = !grown ? ENOMEM : ferror(file) ? errno : 0;
    }
    fclose(file);
    return cause;
}

typedef struct progress_line {
    bool terminal, drawn;
    time_t last_shown;
} progress_line;

/* On a terminal one line is redrawn; a log gets a new one now and then. */
static int show_progress(void *context, const char *stage, double fraction)
{
    progress_line *line = context;
    time_t now = time(NULL);
    if (now - line->last_shown >= (line->terminal ? 1 : LOG_SECONDS)) {
        fprintf(stderr, line->terminal ? "\r%s: %.0f%%\033[K" : "%s: %.0f%%\n", stage,
                100 * fraction);
        *line = (progress_line){line->terminal, line->terminal, now};
    }
    return true;
}

static bool check_with_progress(const proof_certificate *certificate, proof_theorem *theorem,
                                proof_reason *reason)
{
    progress_line line = {isatty(STDERR_FILENO), false, time(NULL)};
    bool valid = proof_check(certificate, (proof_progress){show_progress, &line}, theorem, reason);
    if (line.drawn)
        fputs("\r\033[K", stderr);
    return valid;
}

static int check_bytes(const char *path, const char *bytes, size_t size, const char *format)
{
    if (size > MAX_FILE_BYTES)
        return complain(EXIT_INVALID, path, "proves nothing", "no certificate is over 256 MiB");
    proof_certificate certificate;
    proof_theorem theorem;
    proof_reason reason;
    proof_verdict verdict = proof_read(bytes, size, &certificate, &reason);
    if (verdict == PROOF_NO_MEMORY)
        return complain(EXIT_ENVIRONMENT, path, "cannot be checked", "not enough memory");
    if (verdict == PROOF_OLD_XXHASH)
        return complain(EXIT_ENVIRONMENT, path, "cannot be checked",
                        "xxHash 0.8.0 or later is needed");
    bool valid = verdict == PROOF_VALID && check_with_progress(&certificate, &theorem, &reason);
    proof_free(&certificate);
    if (!valid)
        return complain(EXIT_INVALID, path, "proves nothing", reason.text);
    print_theorem(&theorem, NULL, format);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain(EXIT_ENVIRONMENT, "the output", "cannot be written", strerror(errno));
    return EXIT_VALID;
}

int main(int argc, char **argv)
{
    const char *format = argc == 3 ? argv[2] : "text";
    bool known = !strcmp(format, "text") || !strcmp(format, "tsv") || !strcmp(format, "json");
    bool help = argc == 2 && !strcmp(argv[1], "--help");
    if (help || argc < 2 || argc > 3 || !known) {
        fputs(usage, help ? stdout : stderr);
        return help ? EXIT_VALID : EXIT_USAGE;
    }
    char *bytes = NULL;
    size_t size = 0;
    int cause = read_file(argv[1], &bytes, &size);
    int code = cause ? complain(EXIT_ENVIRONMENT, argv[1], "cannot be read", strerror(cause))
                     : check_bytes(argv[1], bytes, size, format);
    free(bytes);
    return code;
}
