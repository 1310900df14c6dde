#include "base/system/cgroup.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NO_LIMIT UINT64_MAX

typedef uint64_t (*limit_reader)(const char *folder);

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A file that cannot be read is empty. */
static void read_text(const char *path, char *text, size_t capacity)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? 0 : read(descriptor, text, capacity - 1);
    text[size > 0 ? size : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

/* Where no limit is set, the word is "max" or "-1", or the file is absent. */
static uint64_t read_number(const char *folder, const char *file, bool second_word)
{
    char path[PATH_MAX], text[64] = "";
    if (snprintf(path, sizeof path, "%s/%s", folder, file) < PATH_MAX)
        read_text(path, text, sizeof text);
    const char *word = second_word && strchr(text, ' ') ? strchr(text, ' ') + 1 : text;
    return isdigit((unsigned char)*word) ? strtoull(word, NULL, 10) : NO_LIMIT;
}

static uint64_t whole_processors(uint64_t quota, uint64_t period)
{
    bool set = quota && quota != NO_LIMIT && period && period != NO_LIMIT;
    return set ? (quota - 1) / period + 1 : NO_LIMIT;
}

static uint64_t memory_v1(const char *folder)
{
    return read_number(folder, "memory.limit_in_bytes", false);
}

static uint64_t memory_v2(const char *folder)
{
    return least(read_number(folder, "memory.max", false),
                 read_number(folder, "memory.high", false));
}

static uint64_t processors_v1(const char *folder)
{
    return whole_processors(read_number(folder, "cpu.cfs_quota_us", false),
                            read_number(folder, "cpu.cfs_period_us", false));
}

static uint64_t processors_v2(const char *folder)
{
    return whole_processors(read_number(folder, "cpu.max", false),
                            read_number(folder, "cpu.max", true));
}

/* In a container the group's own folder is mounted as the root, which the walk reaches last. */
static uint64_t least_on_path(const char *mount, const char *hierarchy, char *group,
                              limit_reader read_limit)
{
    uint64_t limit = NO_LIMIT;
    for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
        *cut = '\0';
        char folder[PATH_MAX];
        if (snprintf(folder, sizeof folder, "%s/%s%s", mount, hierarchy, group) < PATH_MAX)
            limit = least(limit, read_limit(folder));
    }
    return limit;
}

static bool lists(char *controllers, const char *wanted)
{
    char *rest;
    for (char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        if (!strcmp(name, wanted))
            return true;
    return false;
}

/* A line is "N:CONTROLLERS:GROUP" in version 1, and "0::GROUP" in version 2. */
static uint64_t least_limit(const char *membership, const char *mount, const char *controller,
                            limit_reader version_1, limit_reader version_2)
{
    char text[8192], *rest;
    read_text(membership, text, sizeof text);
    uint64_t limit = NO_LIMIT;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        if (!*controllers)
            limit = least(limit, least_on_path(mount, "", group, version_2));
        else if (lists(controllers, controller))
            limit = least(limit, least_on_path(mount, controller, group, version_1));
    }
    return limit;
}

uint64_t cgroup_memory(const char *membership, const char *mount)
{
    return least_limit(membership, mount, "memory", memory_v1, memory_v2);
}

uint64_t cgroup_processors(const char *membership, const char *mount)
{
    return least_limit(membership, mount, "cpu", processors_v1, processors_v2);
}
