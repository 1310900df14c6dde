#include "parts.h"

#include <stdarg.h>
#include <stdio.h>

bool proof_fail(proof_reason *reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason->text, sizeof reason->text, format, arguments);
    va_end(arguments);
    return false;
}

bool proof_fail_at(proof_reason *reason, const proof_position *p, const char *format, ...)
{
    char what[sizeof reason->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    return proof_fail(reason, "on %dx%d, with K%c%d and R%c%d against K%c%d, %s", p->files,
                      p->ranks, 'a' + p->king.file, p->king.rank + 1, 'a' + p->rook.file,
                      p->rook.rank + 1, 'a' + p->black.file, p->black.rank + 1, what);
}

void proof_report(proof_progress progress, const char *stage, int done, int total)
{
    if (progress.show)
        progress.show(progress.context, stage, (double)done / total);
}
