#include "exchange.h"

#include "cli/options.h"

#include <string.h>

parameter exchange_parameter(const exchange *request, const char *name)
{
    const mntb_buffer *posted = form_field(request->form, name);
    if (posted)
        return (parameter){(const char *)posted->bytes, posted->size};
    parameter found = {0};
    MHD_lookup_connection_value_n(request->connection, MHD_GET_ARGUMENT_KIND, name, strlen(name),
                                  &found.text, &found.length);
    return found;
}

mntb_status exchange_require(exchange *request, const char *name, parameter *found)
{
    *found = exchange_parameter(request, name);
    if (found->text)
        return MNTB_OK;
    return MNTB_FAIL(&request->error, MNTB_BAD_SYNTAX, "the parameter '%s' is missing", name);
}

mntb_status exchange_number(exchange *request, const char *name, int64_t least, int64_t most,
                            int64_t *number)
{
    const char *text = exchange_parameter(request, name).text;
    return text ? cli_read_integer(text, least, most, number, &request->error) : MNTB_OK;
}

mntb_status exchange_line_too_long(exchange *request)
{
    return MNTB_FAIL(&request->error, MNTB_OVER_LIMIT,
                     "the line passes the server's limit of %d plies: use 'mntb line'",
                     MAX_LINE_PLIES);
}

mntb_status exchange_set(exchange *request, const char *key, json_t *value)
{
    bool failed = json_object_set_new(request->document, key, value) != 0;
    return failed ? mntb_no_memory(&request->error, "the reply") : MNTB_OK;
}

mntb_status exchange_merge(exchange *request, json_t *object)
{
    bool failed = json_object_update(request->document, object) != 0;
    json_decref(object);
    return failed ? mntb_no_memory(&request->error, "the reply") : MNTB_OK;
}

void exchange_free(exchange *request)
{
    table_cache_release(request->site->tables, &request->reference);
    mntb_free_variant(request->owned);
    json_decref(request->document);
    mntb_buffer_free(&request->body);
}
