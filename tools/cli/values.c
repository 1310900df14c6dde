/* The values that options take. */
#include "base/error.h"
#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

mntb_status cli_read_flag(const char *text, void *target, mntb_error *error)
{
    (void)text, (void)error;
    *(bool *)target = true;
    return MNTB_OK;
}

mntb_status cli_read_text(const char *text, void *target, mntb_error *error)
{
    if (!*text)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "the value is empty");
    *(const char **)target = text;
    return MNTB_OK;
}

mntb_status cli_read_integer(const char *text, int64_t least, int64_t most, int64_t *number,
                             mntb_error *error)
{
    char *end;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || errno || value < least || value > most)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not a whole number from %lld to %lld",
                         text, (long long)least, (long long)most);
    *number = value;
    return MNTB_OK;
}

mntb_status cli_read_range(const char *text, void *target, mntb_error *error)
{
    const cli_range *range = target;
    int64_t number;
    mntb_status status = cli_read_integer(text, range->least, range->most, &number, error);
    if (status == MNTB_OK)
        *range->number = (int)number;
    return status;
}

mntb_status cli_read_count(const char *text, void *target, mntb_error *error)
{
    return cli_read_range(text, &(cli_range){1, INT_MAX, target}, error);
}

mntb_status cli_read_seconds(const char *text, void *target, mntb_error *error)
{
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || (*end && strcmp(end, "s") != 0) || !(seconds > 0 && seconds <= 1e9))
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "'%.64s' is not a number of seconds above 0 and up to 1e9", text);
    *(double *)target = seconds;
    return MNTB_OK;
}

mntb_status cli_read_size(const char *text, void *target, mntb_error *error)
{
    static const char units[] = "KMGTP";
    char *unit;
    double bytes = strtod(text, &unit);
    unit += strspn(unit, " ");
    const char *power = *unit ? strchr(units, toupper((unsigned char)*unit)) : NULL;
    if (power) {
        bytes *= (double)(UINT64_C(1) << 10 * (power - units + 1));
        unit += 1 + (unit[1] == 'i');
    }
    if (!isdigit((unsigned char)*text) || (*unit && strcasecmp(unit, "B") != 0) ||
        !(bytes >= 1 && bytes <= 0x1p60))
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "'%.64s' is not a size from 1 byte to 1024P, such as 512M or 16G", text);
    *(uint64_t *)target = (uint64_t)bytes;
    return MNTB_OK;
}

static const char *const FORMAT_NAMES[] = {"text", "tsv", "json",  "markdown", "latex",
                                           "svg",  "epd", "bfile", NULL};

cli_format_list cli_list_formats(unsigned formats)
{
    cli_format_list list = {""};
    for (int i = 0, length = 0; FORMAT_NAMES[i]; i++) {
        const char *joint = !length ? "" : formats >> i > 1 ? ", " : " or ";
        if (formats >> i & 1)
            length += snprintf(list.text + length, sizeof list.text - (size_t)length, "%s%s", joint,
                               FORMAT_NAMES[i]);
    }
    return list;
}

mntb_status cli_read_format(const char *text, void *target, mntb_error *error)
{
    cli_format_choice *choice = target;
    for (int i = 0; FORMAT_NAMES[i]; i++)
        if (choice->allowed >> i & 1 && strcasecmp(text, FORMAT_NAMES[i]) == 0) {
            choice->chosen = (cli_format)(1U << i);
            return MNTB_OK;
        }
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not one of %s", text,
                     cli_list_formats(choice->allowed).text);
}
