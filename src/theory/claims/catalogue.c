#include "theory/claims/claim.h"

#include <string.h>

extern const claim claim_table1, claim_three_wide, claim_formulas, claim_conjecture,
    claim_capablanca, claim_diagonal, claim_thin, claim_bounds, claim_period, claim_exact,
    claim_queen;

const claim *const claim_catalogue[] = {
    &claim_table1,     &claim_three_wide, &claim_formulas, &claim_conjecture,
    &claim_capablanca, &claim_diagonal,   &claim_thin,     &claim_bounds,
    &claim_period,     &claim_exact,      &claim_queen,    NULL,
};

const claim *claim_named(const char *name)
{
    const claim *const *entry = claim_catalogue;
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}
