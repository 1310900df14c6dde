#include "cli/json.h"

#include "notation/notation.h"

#include <string.h>

void cli_json_push(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) == 0)
        return;
    json_decref(*array);
    *array = NULL;
}

json_t *cli_json_text(const char *text)
{
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (!ascii)
        return string;
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > '~')
            *c = '?';
    string = json_string(ascii);
    free(ascii);
    return string;
}

json_t *cli_json_square(mntb_square square)
{
    return json_string_nocheck(mntb_square_name(square).text);
}

json_t *cli_json_squares(const mntb_square *squares, int32_t count)
{
    json_t *names = json_array();
    for (int32_t i = 0; i < count; i++)
        cli_json_push(&names, cli_json_square(squares[i]));
    return names;
}

json_t *cli_json_counts(const uint64_t *counts, int32_t length)
{
    json_t *array = json_array();
    for (int32_t i = 0; i < length; i++)
        cli_json_push(&array, json_integer((json_int_t)counts[i]));
    return array;
}

json_t *cli_json_fen(const mntb_position *position)
{
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, position);
    json_t *text = fen.failed ? NULL : json_stringn((const char *)fen.bytes, fen.size);
    mntb_buffer_free(&fen);
    return text;
}
