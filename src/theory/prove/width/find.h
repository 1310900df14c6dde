/* From solved boards to a guess, and from the guess to a certificate for all lengths. */
#ifndef MNTB_PROVE_WIDTH_FIND_H
#define MNTB_PROVE_WIDTH_FIND_H

#include "base/buffer.h"
#include "theory/prove/width/iterate.h"
#include "theory/prove/width/survey.h"

enum {
    PROVE_MIN_RANKS = 3,
    PROVE_SOLVED_RANKS = 32
};

typedef struct prove_data {
    int files;
    int longest[PROVE_SOLVED_RANKS + 1]; /* U(files, n), from PROVE_MIN_RANKS on */
    prove_line guess; /* the rule U = n + offset that the longest of those boards follow */
} prove_data;

/* Refuses a width that the search cannot take. */
mntb_status prove_check_width(int files, mntb_error *error);

mntb_status prove_gather(int files, prove_data *data, mntb_error *error);

/* Tries finer and finer classes until they prove the guess and its sharpness, and writes the best
 * certificate found to an empty buffer. If the progress stops the search or the classes run out,
 * that may claim less than the guess; if nothing was found, the buffer stays empty. */
mntb_status prove_find(const prove_data *data, mntb_progress progress, mntb_buffer *certificate,
                       mntb_error *error);

#endif
