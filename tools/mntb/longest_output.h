/* What `longest` prints. */
#ifndef MNTB_LONGEST_OUTPUT_H
#define MNTB_LONGEST_OUTPUT_H

#include "batch/choice.h"
#include "generate/longest.h"

/* Fails unless the endings make a b-file: one material, on boards that grow a step at a time. */
mntb_status longest_check_sequence(const ending_list *asked, mntb_error *error);

/* There is a result for each of the chosen endings. Those that have failed are taken out, and get
 * no row. Returns the exit code. */
int longest_print(const batch_choice *tables, longest_result *results, cli_format format);

#endif
