#include "inspect/catalogue/catalogue.h"

#include "base/error.h"
#include "probe/search_path.h"
#include "table/container/name.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define SUFFIX ".mntb"

static bool ends_with(const char *text, const char *end)
{
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && strcmp(text + length - end_length, end) == 0;
}

static bool add_file(catalogue *self, const char *folder, const char *name)
{
    mntb_buffer path = {0};
    mntb_buffer_format(&path, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
    catalogue_file file = {(char *)path.bytes, .order = catalogue_count(self)};
    mntb_name_parts parts;
    if (mntb_split_file_name(name, &parts)) {
        file.board = parts.board;
        file.men = (int)strlen(parts.material) - 1;
    }
    if (!path.failed)
        mntb_buffer_append(&self->files, &file, sizeof file);
    if (!path.failed && !self->files.failed)
        return true;
    mntb_buffer_free(&path);
    return false;
}

static mntb_status scan_folder(catalogue *self, mntb_folder folder, mntb_error *error)
{
    char path[PATH_MAX];
    errno = ENAMETOOLONG;
    bool fits = snprintf(path, sizeof path, "%.*s", (int)folder.length, folder.start) < PATH_MAX;
    DIR *entries = fits ? opendir(path) : NULL;
    bool added = true;
    for (const struct dirent *entry; entries && added && (errno = 0, entry = readdir(entries));)
        if (entry->d_name[0] != '.' && ends_with(entry->d_name, SUFFIX))
            added = add_file(self, path, entry->d_name);
    int cause = errno;
    if (entries)
        closedir(entries);
    if (!added)
        return mntb_no_memory(error, "the list of tables");
    if (cause && cause != ENOENT)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, cause, "cannot read the folder %s",
                                path);
    return MNTB_OK;
}

static const char *name_of(const catalogue_file *file)
{
    return strrchr(file->path, '/') + 1;
}

static int compare_files(const void *first, const void *second)
{
    const catalogue_file *a = first, *b = second;
    int differences[] = {a->board.files - b->board.files, a->board.ranks - b->board.ranks,
                         a->men - b->men, strcmp(name_of(a), name_of(b))};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i])
            return differences[i];
    return a->order < b->order ? -1 : 1;
}

mntb_status catalogue_scan(catalogue *self, const char *search_path, mntb_error *error)
{
    mntb_status first_failure = MNTB_OK;
    for (mntb_folder folder = {0}; mntb_next_folder(search_path, &folder);) {
        mntb_status status = scan_folder(self, folder, first_failure ? NULL : error);
        first_failure = first_failure ? first_failure : status;
    }
    if (catalogue_count(self))
        qsort(self->files.bytes, catalogue_count(self), sizeof(catalogue_file), compare_files);
    return first_failure;
}

void catalogue_free(catalogue *self)
{
    for (size_t i = 0; i < catalogue_count(self); i++)
        free(catalogue_at(self, i)->path);
    mntb_buffer_free(&self->files);
}

mntb_status catalogue_open(const char *path, catalogue_table *opened, mntb_error *error)
{
    *opened = (catalogue_table){0};
    mntb_status status = mntb_file_open(path, &opened->file, error);
    return status ? status : mntb_table_open_unproven(&opened->file->source, &opened->table, error);
}

void catalogue_close(catalogue_table *opened)
{
    mntb_table_close(opened->table);
    mntb_file_close(opened->file);
}

static mntb_status describe(const mntb_table *table, catalogue_header *header, mntb_error *error)
{
    const mntb_ending *ending = &table->contents.ending;
    const mntb_source *source = table->container.source;
    int32_t longest = table->contents.statistics.wins[MNTB_WHITE].longest_plies;
    *header = (catalogue_header){ending->board,
                                 mntb_table_material(ending),
                                 ending->rule,
                                 mntb_is_dtz(ending) ? 0 : (longest + 1) / 2,
                                 table->contents.unproven,
                                 .bytes = source->size};
    uint8_t checksum[MNTB_CHECKSUM_BYTES];
    mntb_status status =
        source->read(source->context, table->container.header_size - sizeof checksum, checksum,
                     sizeof checksum, error);
    for (size_t i = 0; !status && i < sizeof checksum; i++)
        header->checksum |= (uint64_t)checksum[i] << 8 * i;
    return status;
}

mntb_status catalogue_read_header(const char *path, catalogue_header *header, mntb_error *error)
{
    catalogue_table opened;
    mntb_status status = catalogue_open(path, &opened, error);
    if (!status)
        status = describe(opened.table, header, error);
    if (!status)
        status = mntb_check_file_name(path, &opened.table->contents.ending, NULL, error);
    catalogue_close(&opened);
    return status;
}
