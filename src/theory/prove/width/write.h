/* Writes a certificate in the format of docs/proofs.md. */
#ifndef MNTB_PROVE_WIDTH_WRITE_H
#define MNTB_PROVE_WIDTH_WRITE_H

#include "base/buffer.h"
#include "theory/prove/width/survey.h"

#include <mntb/mntb.h>

typedef struct prove_argument {
    prove_line line;
    prove_table chase, opening;
    prove_table defence; /* without rows unless the bound is sharp */
} prove_argument;

mntb_status prove_write(const prove_argument *argument, mntb_buffer *file, mntb_error *error);

#endif
