/* The public call that reads variants.ini. */
#include "base/error.h"
#include "chess/custom.h"
#include "notation/variants/ini.h"

#include <mntb/variants_file.h>

mntb_status mntb_read_variant(const char *path, const char *name, mntb_variant **variant,
                              mntb_error *error)
{
    if (variant)
        *variant = NULL;
    if (!path || !name || !variant)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the path, the name or the place is NULL");
    variants_file *file;
    const mntb_variant *found;
    mntb_status status = variants_read(path, &file, error);
    if (status == MNTB_OK)
        status = variants_find(file, name, &found, error);
    if (status == MNTB_OK)
        status = mntb_copy_variant(found, variant, error);
    variants_free(file);
    return status;
}
