/* Building JSON. NULL stands for a failed allocation, and spreads up to the whole document. */
#ifndef MNTB_CLI_JSON_H
#define MNTB_CLI_JSON_H

#include "chess/names.h"

#include <jansson.h>

/* Takes over both arguments, and returns the array or NULL. */
static inline json_t *cli_json_append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static inline json_t *cli_json_square(mntb_square square)
{
    return json_string_nocheck(mntb_square_name(square).text);
}

static inline json_t *cli_json_squares(const mntb_square *squares, int32_t count)
{
    json_t *names = json_array();
    for (int32_t i = 0; i < count; i++)
        names = cli_json_append(names, cli_json_square(squares[i]));
    return names;
}

#endif
