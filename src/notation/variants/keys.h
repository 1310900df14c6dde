/* The keys of variants.ini that set no rule which mntb models. */
#ifndef MNTB_VARIANTS_KEYS_H
#define MNTB_VARIANTS_KEYS_H

#include <stdbool.h>
#include <stdint.h>

/* For each side, a bit for each key that has switched on a rule which is not modelled. */
typedef struct unmodelled_keys {
    uint64_t sides[2];
} unmodelled_keys;

/* Whether the key is for display, for evaluation, for a draw by rule, or a detail of a rule that
 * another key must switch on. */
bool key_is_harmless(const char *key);

/* Switches the key's rule on or off. False if the key is not one for an unmodelled rule. */
bool key_switch(unmodelled_keys *keys, const char *key, const char *value);

/* The first rule that is on, or NULL, and its key. */
const char *key_first_rule(unmodelled_keys keys, const char **key);

#endif
