/* The modes of mntb-prove. Each returns the exit code. */
#ifndef MNTB_TOOLS_PROVE_MODES_H
#define MNTB_TOOLS_PROVE_MODES_H

#include "cli/options.h"
#include "theory/prove/paper/paper.h"

typedef struct find_request {
    bool all_boards;
    int files;       /* otherwise */
    const char *out; /* may be NULL */
    double seconds;  /* 0: no limit */
    const char *format;
} find_request;

int run_find(const find_request *request);
int run_paper(cli_format format);

void print_paper_text(const paper_proof *proof, bool proved);
int print_paper_json(const paper_proof *proof, bool proved);

#endif
