/* Building JSON. NULL stands for a failed allocation, and spreads up to the whole document. */
#ifndef MNTB_CLI_JSON_H
#define MNTB_CLI_JSON_H

#include "chess/names.h"

#include <jansson.h>

/* Takes over the item. If it cannot be appended, the array is freed and set to NULL. */
void cli_json_push(json_t **array, json_t *item);

/* Text that is not UTF-8, as users' words and paths may be, has question marks past ASCII. */
json_t *cli_json_text(const char *text);

json_t *cli_json_square(mntb_square square);
json_t *cli_json_squares(const mntb_square *squares, int32_t count);
json_t *cli_json_counts(const uint64_t *counts, int32_t length);
json_t *cli_json_fen(const mntb_position *position);

#endif
