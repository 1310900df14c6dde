/* Preloaded, it plays a system with what $POOR_SYSTEM names: "no-threads" or "old-xxhash". */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

unsigned XXH_versionNumber(void);

static bool has(const char *defect)
{
    const char *chosen = getenv("POOR_SYSTEM");
    return chosen && !strcmp(chosen, defect);
}

unsigned XXH_versionNumber(void)
{
    return has("old-xxhash") ? 703 : 800;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    __typeof__(pthread_create) *real;
    *(void **)&real = dlsym(RTLD_NEXT, "pthread_create");
    return has("no-threads") ? EAGAIN : real(thread, attributes, run, argument);
}
