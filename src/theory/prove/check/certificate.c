/* The file: a text header, the tables as one zstd frame, and a checksum. Version 1 is for one
 * width, and versions 2 and 3 for all boards. */
#include "boards_cells.h"
#include "parts.h"
#include "width_cells.h"

#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum {
    HEADER_LIMIT = 256,
    CHECKSUM_BYTES = 8,
    MAX_FILES = 26, /* each has a letter */
    MIN_REACH = 2,
    MAX_DRIFT = 16,
    LEAST_KINGS = 3, /* White must see whether the kings are within 2 */
    MAX_CELLS = 1 << 30,
    LEAST_XXHASH = 800 /* as in the rest of the project */
};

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

static bool read_signed(const char **text, const char *label, int *number)
{
    if (!skip(text, label))
        return false;
    int sign = skip(text, "-") ? -1 : 1;
    if (!read_number(text, "", number))
        return false;
    *number *= sign;
    return true;
}

/* ---- One width ---- */

static bool read_shape(const char **text, const char *label, proof_shape *shape)
{
    return read_number(text, label, &shape->ends) && read_number(text, " ", &shape->kings) &&
           read_number(text, " ", &shape->reach);
}

static bool read_width(const char **text, proof_width *width)
{
    proof_claim *claim = &width->claim;
    if (!read_number(text, "files ", &claim->files) ||
        !read_number(text, "\noffset ", &claim->offset) ||
        !read_number(text, "\nfrom ", &claim->from) || !read_shape(text, "\nupper ", &width->upper))
        return false;
    claim->sharp = skip(text, "\nlower");
    return !claim->sharp || read_shape(text, " ", &width->lower);
}

/* The cut-off lemma needs the two lower limits. */
static bool shape_is_allowed(proof_shape shape)
{
    return shape.reach >= MIN_REACH && smaller(shape.ends, shape.kings) > 2 * shape.reach &&
           larger(shape.ends, shape.kings) <= PROOF_MAX_THRESHOLD;
}

static bool width_is_allowed(const proof_width *width, proof_reason *reason)
{
    proof_claim claim = width->claim;
    if (claim.files < PROOF_LEAST_LINES || claim.files > MAX_FILES || claim.from < 1)
        return proof_fail(reason,
                          "the width must be from 3 to 26, and the first length at least 1");
    if (!shape_is_allowed(width->upper) || (claim.sharp && !shape_is_allowed(width->lower)))
        return proof_fail(reason,
                          "the reach must be at least 2, and each threshold more than twice "
                          "the reach and at most 64");
    return true;
}

/* ---- All boards ---- */

static bool read_axis_shape(const char **text, const char *label, proof_axis_shape *shape)
{
    return read_number(text, label, &shape->ends) && read_number(text, " ", &shape->kings) &&
           read_number(text, " ", &shape->reach) && read_number(text, " ", &shape->edge);
}

static bool read_boards(const char **text, int version, proof_boards *boards)
{
    proof_boards_claim *claim = &boards->claim;
    return read_number(text, "slope ", &claim->slope) &&
           read_signed(text, "\nupper ", &claim->upper) &&
           read_signed(text, "\nlower ", &claim->lower) &&
           read_signed(text, "\nnarrow ", &claim->narrow) &&
           read_axis_shape(text, "\nfiles ", &boards->files) &&
           read_axis_shape(text, "\nranks ", &boards->ranks) &&
           read_number(text, "\nplane ", &boards->plane.kings) &&
           read_number(text, " ", &boards->plane.reach) &&
           read_number(text, "\ndrift ", &boards->drift.ranks) &&
           read_number(text, " ", &boards->drift.period) &&
           read_number(text, " ", &boards->drift.excess) &&
           (version == 2 || read_number(text, "\nbox ", &boards->half));
}

static bool sides_are_allowed(gap_range gaps)
{
    return 2 * gaps.long_end + gaps.long_between + 1 <= MAX_FILES;
}

/* The stretching lemma needs the lower limits, here and for the plane. */
static bool axis_is_allowed(proof_axis_shape shape)
{
    return shape.reach >= larger(1, shape.edge) &&
           shape.kings >= larger(LEAST_KINGS, 2 * shape.reach) &&
           shape.ends >= shape.reach + shape.edge && sides_are_allowed(board_gaps(shape));
}

static bool boards_are_allowed(const proof_boards *boards, int version, proof_reason *reason)
{
    proof_axis_shape plane = boards->plane;
    proof_drift_shape fold = boards->drift;
    if (boards->claim.slope != PROOF_SLOPE)
        return proof_fail(reason, "the slope must be 4 thirds");
    if (!axis_is_allowed(boards->files) || !axis_is_allowed(boards->ranks) || plane.reach < 1 ||
        plane.kings <= 2 * plane.reach || !sides_are_allowed(plane_gaps(plane)))
        return proof_fail(
            reason,
            "a threshold is too small for the stretching lemma, or gives samples of over 26 lines");
    if (fold.period < 1 || larger(larger(fold.ranks, fold.period), fold.excess) > MAX_DRIFT)
        return proof_fail(reason,
                          "the drift's period must be at least 1, and its numbers at most 16");
    if (version == 3 && (smaller(fold.ranks, fold.excess) < PROOF_STRIP_TABLES - 1 ||
                         boards->half + 1 < plane.reach || boards->half + 2 > plane.kings))
        return proof_fail(reason, "the box or the drift does not suit the plane's shape");
    return true;
}

/* ---- The tables ---- */

typedef struct table_place {
    int8_t **table; /* NULL ends a list */
    uint64_t cells;
} table_place;

static proof_verdict unpack(const uint8_t *frame, size_t size, const table_place *places,
                            int8_t **cells, proof_reason *reason)
{
    uint64_t total = 0;
    for (const table_place *place = places; place->table; place++)
        total += place->cells;
    if (total == 0 || total > MAX_CELLS || ZSTD_getFrameContentSize(frame, size) != total) {
        proof_fail(reason, "the tables do not have the size that the header gives, or pass 1 GiB");
        return PROOF_INVALID;
    }
    int8_t *next = *cells = malloc((size_t)total);
    if (!next)
        return PROOF_NO_MEMORY;
    if (ZSTD_decompress(next, (size_t)total, frame, size) != total) {
        proof_fail(reason, "the tables cannot be unpacked");
        return PROOF_INVALID;
    }
    for (; places->table; next += places++->cells)
        *places->table = next;
    return PROOF_VALID;
}

static proof_verdict unpack_width(const uint8_t *frame, size_t size, proof_certificate *certificate,
                                  proof_reason *reason)
{
    proof_width *width = &certificate->width;
    uint64_t upper = table_cells(width->claim.files, width->upper);
    table_place places[4] = {{&width->chase, upper}, {&width->opening, upper}};
    if (width->claim.sharp)
        places[2] = (table_place){&width->defence, table_cells(width->claim.files, width->lower)};
    return unpack(frame, size, places, &certificate->cells, reason);
}

static proof_verdict unpack_boards(const uint8_t *frame, size_t size, int version,
                                   proof_certificate *certificate, proof_reason *reason)
{
    proof_boards *boards = &certificate->boards;
    uint64_t upper = axis_codes(boards->files) * axis_codes(boards->ranks);
    uint64_t plane = axis_codes(boards->plane) * axis_codes(boards->plane);
    uint64_t row = plane * (boards->drift.excess + 1), side = (uint64_t)boards->half + 1;
    table_place hold = {&boards->hold, row * (boards->drift.ranks + boards->drift.period)};
    int8_t *unused;
    const table_place second[] = {{&boards->chase, upper}, {&unused, upper},
                                  {&boards->turn, upper},  hold,
                                  {&boards->run, row},     {0}};
    const table_place third[] = {{&boards->chase, upper},
                                 {&boards->turn, upper},
                                 {&boards->box, side * side * plane},
                                 {&boards->strip, side * PROOF_STRIP_TABLES * plane},
                                 hold,
                                 {&boards->wait, PROOF_WAIT_TABLES * plane},
                                 {0}};
    return unpack(frame, size, version == 2 ? second : third, &certificate->cells, reason);
}

/* ---- The file ---- */

static bool checksum_matches(const uint8_t *bytes, size_t size)
{
    XXH64_canonical_t sum;
    XXH64_canonicalFromHash(&sum, XXH64(bytes, size - CHECKSUM_BYTES, 0));
    return memcmp(sum.digest, bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES) == 0;
}

static bool read_header(const char **text, const uint8_t *bytes, size_t size, int *version,
                        proof_certificate *certificate, proof_reason *reason)
{
    if (!skip(text, "mntb proof "))
        return proof_fail(reason, "it is not a proof certificate");
    *version = skip(text, "1\n") ? 1 : skip(text, "2\n") ? 2 : skip(text, "3\n") ? 3 : 0;
    if (!*version)
        return proof_fail(reason, "its format is not version 1, 2 or 3, which this program reads");
    bool all = certificate->all_boards = *version > 1;
    if (!checksum_matches(bytes, size))
        return proof_fail(reason, "the checksum is wrong: the file has been cut or altered");
    if (!skip(text, "material KRvK\n") ||
        !(all ? read_boards(text, *version, &certificate->boards)
              : read_width(text, &certificate->width)) ||
        !skip(text, "\n\n"))
        return proof_fail(reason, "the header is not that of a proof for KRvK");
    return all ? boards_are_allowed(&certificate->boards, *version, reason)
               : width_is_allowed(&certificate->width, reason);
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
    int version = 0;
    if (!read_header(&text, bytes, size, &version, certificate, reason))
        return PROOF_INVALID;
    size_t used = (size_t)(text - header);
    const uint8_t *frame = (const uint8_t *)bytes + used;
    proof_verdict verdict = certificate->all_boards
                                ? unpack_boards(frame, body - used, version, certificate, reason)
                                : unpack_width(frame, body - used, certificate, reason);
    if (verdict != PROOF_VALID)
        proof_free(certificate);
    return verdict;
}

void proof_free(proof_certificate *certificate)
{
    free(certificate->cells);
    *certificate = (proof_certificate){0};
}

bool proof_check(const proof_certificate *certificate, proof_progress progress,
                 proof_theorem *theorem, proof_reason *reason)
{
    *theorem = (proof_theorem){.all_boards = certificate->all_boards,
                               .claim = certificate->width.claim,
                               .boards = certificate->boards.claim};
    if (!certificate->all_boards)
        return proof_check_width(&certificate->width, progress, theorem, reason);
    const proof_boards *boards = &certificate->boards;
    return (boards->run ? proof_check_version_2_lower
                        : proof_check_boards_lower)(boards, progress, theorem, reason) &&
           proof_check_boards_upper(boards, progress, theorem, reason);
}
