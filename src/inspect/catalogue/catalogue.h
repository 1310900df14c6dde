/* The table files in folders, and what their headers say. */
#ifndef MNTB_CATALOGUE_CATALOGUE_H
#define MNTB_CATALOGUE_CATALOGUE_H

#include "table/codec/table.h"

typedef struct catalogue_file {
    char *path;
    size_t order; /* in which it was found */
    /* What its name says; zeros if that is not a table's name. */
    mntb_board board;
    int men;
} catalogue_file;

/* Start from zeros. */
typedef struct catalogue {
    mntb_buffer files;
} catalogue;

/* Adds the files in the path's folders that end in .mntb and are not hidden. They are kept in order
 * of board and then of men. A missing folder has none. After a failure it goes on with the next
 * folder, and returns the first. */
mntb_status catalogue_scan(catalogue *self, const char *search_path, mntb_error *error);
void catalogue_free(catalogue *self);

static inline size_t catalogue_count(const catalogue *self)
{
    return self->files.size / sizeof(catalogue_file);
}

static inline const catalogue_file *catalogue_at(const catalogue *self, size_t index)
{
    return (const catalogue_file *)self->files.bytes + index;
}

/* A table file whose header has been read. */
typedef struct catalogue_table {
    mntb_file *file;
    mntb_table *table;
} catalogue_table;

/* Opens an unproven table too. Close it even after a failure. */
mntb_status catalogue_open(const char *path, catalogue_table *opened, mntb_error *error);
void catalogue_close(catalogue_table *opened);

typedef struct catalogue_header {
    mntb_board board;
    mntb_material_letters material;
    mntb_count_rule rule;  /* of a DTZ table */
    int32_t longest_moves; /* White's longest mate; 0 if there is none, and in a DTZ table */
    bool unproven;         /* no query uses it until it has been verified */
    uint64_t bytes;
    uint64_t checksum; /* the header's, which covers those of all the rest */
} catalogue_header;

/* Fails if the file has another table's name. */
mntb_status catalogue_read_header(const char *path, catalogue_header *header, mntb_error *error);

#endif
