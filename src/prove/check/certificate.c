/* The file: a text header, the tables as one zstd frame, and a checksum. */
#include "width_cells.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum {
    HEADER_LIMIT = 160,
    CHECKSUM_BYTES = 8,
    MIN_FILES = 3,
    MAX_FILES = 26,
    MIN_REACH = 2,
    MAX_CELLS = 1 << 30,
    LEAST_XXHASH = 800 /* as in the rest of the project */
};

static proof_verdict refuse(proof_reason *reason, const char *text)
{
    snprintf(reason->text, sizeof reason->text, "%s", text);
    return PROOF_INVALID;
}

static bool skip(const char **text, const char *expected)
{
    size_t length = strlen(expected);
    if (strncmp(*text, expected, length) != 0)
        return false;
    *text += length;
    return true;
}

/* A label, and then one to four digits. */
static bool read_number(const char **text, const char *label, int *number)
{
    if (!skip(text, label))
        return false;
    size_t digits = strspn(*text, "0123456789");
    if (digits < 1 || digits > 4)
        return false;
    for (*number = 0; digits > 0; digits--)
        *number = *number * 10 + (*(*text)++ - '0');
    return true;
}

static bool read_shape(const char **text, const char *label, proof_shape *shape)
{
    return read_number(text, label, &shape->ends) && read_number(text, " ", &shape->kings) &&
           read_number(text, " ", &shape->reach);
}

static bool read_fields(const char **text, proof_certificate *certificate)
{
    proof_claim *claim = &certificate->claim;
    if (!read_number(text, "material KRvK\nfiles ", &claim->files) ||
        !read_number(text, "\noffset ", &claim->offset) ||
        !read_number(text, "\nfrom ", &claim->from) ||
        !read_shape(text, "\nupper ", &certificate->upper))
        return false;
    claim->sharp = skip(text, "\nlower");
    return (!claim->sharp || read_shape(text, " ", &certificate->lower)) && skip(text, "\n\n");
}

/* The cut-off lemma needs the two lower limits. */
static bool shape_is_allowed(proof_shape shape)
{
    return shape.reach >= MIN_REACH && smaller(shape.ends, shape.kings) > 2 * shape.reach &&
           larger(shape.ends, shape.kings) <= PROOF_MAX_THRESHOLD;
}

static bool checksum_matches(const uint8_t *bytes, size_t size)
{
    XXH64_canonical_t sum;
    XXH64_canonicalFromHash(&sum, XXH64(bytes, size - CHECKSUM_BYTES, 0));
    return memcmp(sum.digest, bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES) == 0;
}

static proof_verdict unpack_tables(const uint8_t *frame, size_t size,
                                   proof_certificate *certificate, proof_reason *reason)
{
    proof_claim claim = certificate->claim;
    if (claim.files < MIN_FILES || claim.files > MAX_FILES || claim.from < 1)
        return refuse(reason, "the width must be from 3 to 26, and the first length at least 1");
    if (!shape_is_allowed(certificate->upper) ||
        (claim.sharp && !shape_is_allowed(certificate->lower)))
        return refuse(reason, "the reach must be at least 2, and each threshold more than twice "
                              "the reach and at most 64");
    uint64_t upper = table_cells(claim.files, certificate->upper);
    uint64_t lower = claim.sharp ? table_cells(claim.files, certificate->lower) : 0;
    uint64_t cells = 2 * upper + lower;
    if (cells > MAX_CELLS || ZSTD_getFrameContentSize(frame, size) != cells)
        return refuse(reason,
                      "the tables do not have the size that the header gives, or pass 1 GiB");
    int8_t *tables = malloc(cells);
    if (!tables)
        return PROOF_NO_MEMORY;
    if (ZSTD_decompress(tables, cells, frame, size) != cells) {
        free(tables);
        return refuse(reason, "the tables cannot be unpacked");
    }
    certificate->chase = tables;
    certificate->opening = tables + upper;
    certificate->defence = claim.sharp ? tables + 2 * upper : NULL;
    certificate->size = cells;
    return PROOF_VALID;
}

proof_verdict proof_read(const void *bytes, size_t size, proof_certificate *certificate,
                         proof_reason *reason)
{
    *certificate = (proof_certificate){0};
    if (XXH_versionNumber() < LEAST_XXHASH)
        return PROOF_OLD_XXHASH;
    size_t body = size > CHECKSUM_BYTES ? size - CHECKSUM_BYTES : 0;
    char header[HEADER_LIMIT + 1] = "";
    if (body > 0)
        memcpy(header, bytes, body < HEADER_LIMIT ? body : HEADER_LIMIT);
    const char *text = header;
    if (!skip(&text, "mntb proof "))
        return refuse(reason, "it is not a proof certificate");
    if (!skip(&text, "1\n"))
        return refuse(reason, "its format is not version 1, the only one that this program reads");
    if (!checksum_matches(bytes, size))
        return refuse(reason, "the checksum is wrong: the file has been cut or altered");
    if (!read_fields(&text, certificate))
        return refuse(reason, "the header is not that of a proof for KRvK");
    size_t used = (size_t)(text - header);
    return unpack_tables((const uint8_t *)bytes + used, body - used, certificate, reason);
}

void proof_free(proof_certificate *certificate)
{
    free(certificate->chase);
    *certificate = (proof_certificate){0};
}
