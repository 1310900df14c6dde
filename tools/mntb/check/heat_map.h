#ifndef MNTB_CHECK_HEAT_MAP_H
#define MNTB_CHECK_HEAT_MAP_H

#include "cli/grid.h"
#include "theory/claims/run.h"

/* The grid's items are places in `cases`. */
void check_print_heat_map(const cli_grid *grid, const claim_case *cases, const claim_part *part);

#endif
