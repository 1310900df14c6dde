#include "generate/memory.h"

#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* In a container the group's own folder is mounted as the root, which the walk reaches last. */
static uint64_t least_on_path(const char *mount, const char *hierarchy, char *group,
                              const char *file)
{
    uint64_t limit = UINT64_MAX;
    for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
        *cut = '\0';
        char path[PATH_MAX], text[32], *end;
        snprintf(path, sizeof path, "%s%s%s/%s", mount, hierarchy, group, file);
        read_text(path, text, sizeof text);
        uint64_t bytes = strtoull(text, &end, 10);
        if (end != text)
            limit = least(limit, bytes);
    }
    return limit;
}

/* A line is "0::GROUP" in version 2, and "N:memory:GROUP" in version 1. */
static uint64_t limit_of_line(const char *mount, char *line)
{
    char *controllers = strchr(line, ':'), *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group)
        return UINT64_MAX;
    *group++ = '\0';
    if (!*controllers)
        return least_on_path(mount, "", group, "memory.max");
    if (strstr(controllers, "memory"))
        return least_on_path(mount, "/memory", group, "memory.limit_in_bytes");
    return UINT64_MAX;
}

uint64_t batch_cgroup_memory(const char *membership, const char *mount)
{
    char text[8192], *rest;
    read_text(membership, text, sizeof text);
    uint64_t limit = UINT64_MAX;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        limit = least(limit, limit_of_line(mount, line));
    return limit;
}

uint64_t batch_default_memory(void)
{
    long pages = sysconf(_SC_PHYS_PAGES), page_bytes = sysconf(_SC_PAGESIZE);
    bool known = pages > 0 && page_bytes > 0;
    return least(known ? (uint64_t)pages * (uint64_t)page_bytes : UINT64_MAX,
                 batch_cgroup_memory("/proc/self/cgroup", "/sys/fs/cgroup"));
}
