/* A caller may free a variant, and make another at the same address. So a tablebase keeps copies,
 * and knows a variant by its rules. */
#ifndef MNTB_PROBE_KEPT_VARIANTS_H
#define MNTB_PROBE_KEPT_VARIANTS_H

#include "chess/ending.h"
#include "probe/tablebase.h"

/* The kinds whose moves bear on an ending and may differ between variants, as a set. */
uint64_t mntb_variable_kinds(const mntb_ending *ending);

/* Whether the two have the same board and letters, and the same rules for those kinds. */
bool mntb_rules_agree(const mntb_variant *a, const mntb_variant *b, uint64_t kinds);

/* Returns a variant with the same rules that lasts as long as the tablebase, or NULL if memory has
 * run out. The caller holds the tablebase's lock. */
const mntb_variant *mntb_keep_variant(mntb_tablebase *tablebase, const mntb_variant *variant);
void mntb_free_kept_variants(mntb_tablebase *tablebase);

#endif
