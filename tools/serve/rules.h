/* The rules that a request names: a variant, fairy pieces and a move-count rule. */
#ifndef MNTB_SERVE_RULES_H
#define MNTB_SERVE_RULES_H

#include "exchange.h"

/* Sets the request's variant from `name`, which may be NULL, and from the parameter `fairy`. The
 * parameter `rule` replaces the request's rule. */
mntb_status rules_read(exchange *request, const char *name);

mntb_read_options rules_for_reading(const exchange *request);

/* Also true of a known variant that is refused, so that the request is told why. */
bool rules_is_variant(const site *shared, const char *name);

typedef struct rules_options {
    char text[768];
} rules_options;

/* What `generate` needs to make a table that this server will find: "--variant grand --dir big".
 * The variant is the request's, or one that its position named. */
rules_options rules_as_options(const exchange *request, const mntb_variant *variant);

/* Whether the variant has the piece, and the tables model it. */
static inline bool rules_offer_piece(const mntb_variant *variant, int kind)
{
    return variant->letters[kind] && !variant->unmodelled[kind];
}

/* The parameter `fairy` if it made this variant, and otherwise "". */
const char *rules_fairies(const exchange *request, const mntb_variant *variant);

#endif
