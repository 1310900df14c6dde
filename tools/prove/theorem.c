#include "theorem.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_square(const char *before, proof_square square)
{
    printf("%s%c%d", before, 'a' + square.file, square.rank + 1);
}

static void print_family_text(const proof_family *family)
{
    proof_position first = family->first;
    printf("  %s n from %d:", first.ranks % 2 ? "odd" : "even", first.ranks);
    print_square(" K", first.king);
    print_square(" R", first.rook);
    print_square(" against K", first.black);
    printf(" on %dx%d, with the further ranks inserted above rank %d\n", first.files, first.ranks,
           family->seam + 1);
}

static void print_cases(const proof_theorem *theorem)
{
    printf("The certificate holds in %" PRIu64 " cases, which cover every legal position.\n",
           theorem->positions);
}

static void print_text(const proof_theorem *theorem, const solved_boards *shorter)
{
    proof_claim claim = theorem->claim;
    printf("Proved: U(%d,n) %s n + %d moves for all n >= %d.\n", claim.files,
           claim.sharp ? "=" : "<=", claim.offset, claim.from);
    print_cases(theorem);
    if (claim.sharp) {
        puts("The bound is sharp. On long boards Black holds out that long from:");
        print_family_text(&theorem->families[0]);
        print_family_text(&theorem->families[1]);
    } else {
        puts("The bound is not proved sharp.");
    }
    for (int i = 0; shorter && i < shorter->count; i++)
        printf("%sU(%d,%d) = %d%s", i == 0 ? "Shorter boards, solved, in moves:\n  " : "",
               claim.files, shorter->first + i, shorter->moves[i],
               i + 1 == shorter->count ? "\n"
               : i % 6 == 5            ? ",\n  "
                                       : ", ");
}

static void print_family_json(const proof_family *family, const char *after)
{
    printf("    {\"ranks\": %d", family->first.ranks);
    print_square(", \"white_king\": \"", family->first.king);
    print_square("\", \"rook\": \"", family->first.rook);
    print_square("\", \"black_king\": \"", family->first.black);
    printf("\", \"insert_above\": %d}%s", family->seam + 1, after);
}

static void print_json(const proof_theorem *theorem, const solved_boards *shorter)
{
    proof_claim claim = theorem->claim;
    printf("{\n  \"files\": %d,\n  \"offset\": %d,\n  \"from\": %d,\n  \"sharp\": %s,\n"
           "  \"cases\": %" PRIu64 ",\n  \"families\": [",
           claim.files, claim.offset, claim.from, claim.sharp ? "true" : "false",
           theorem->positions);
    if (claim.sharp) {
        putchar('\n');
        print_family_json(&theorem->families[0], ",\n");
        print_family_json(&theorem->families[1], "\n  ");
    }
    if (shorter) {
        printf("],\n  \"shorter\": [");
        for (int i = 0; i < shorter->count; i++)
            printf("\n    {\"ranks\": %d, \"moves\": %d}%s", shorter->first + i, shorter->moves[i],
                   i + 1 < shorter->count ? "," : "\n  ");
    }
    puts("]\n}");
}

/* Thirds as a whole number or a fraction. */
static void print_thirds(const char *before, int thirds)
{
    if (thirds % PROOF_MOVE)
        printf("%s%d/%d", before, thirds, PROOF_MOVE);
    else
        printf("%s%d", before, thirds / PROOF_MOVE);
}

static void print_line(const char *before, int slope, int offset)
{
    bool whole = slope % PROOF_MOVE == 0;
    printf("%sn + %dm%s", before, whole ? slope / PROOF_MOVE : slope, whole ? "" : "/3");
    print_thirds(offset < 0 ? " - " : " + ", abs(offset));
}

static void print_boards_text(const proof_theorem *theorem)
{
    proof_boards_claim claim = theorem->boards;
    print_line("Proved: ", claim.slope, claim.lower);
    print_line(" <= U(m,n) <= ", claim.slope, claim.upper);
    print_line(" moves for all 3 <= m <= n.\nProved: U(m,n) <= ", 2 * claim.slope, claim.narrow);
    puts(" moves for all m, n >= 3, which says more of narrow boards.");
    print_cases(theorem);
}

static void print_boards_data(const proof_theorem *theorem, bool json)
{
    proof_boards_claim claim = theorem->boards;
    static const char *const keys[] = {"slope", "offset", "lower_offset", "narrow_slope",
                                       "narrow_offset"};
    const int thirds[] = {claim.slope, claim.upper, claim.lower, 2 * claim.slope, claim.narrow};
    enum {
        COUNT = sizeof thirds / sizeof *thirds
    };
    if (json) {
        puts("{");
        for (int i = 0; i < COUNT; i++)
            printf("  \"%s\": %.17g,\n", keys[i], (double)thirds[i] / PROOF_MOVE);
        printf("  \"cases\": %" PRIu64 "\n}\n", theorem->positions);
        return;
    }
    for (int i = 0; i < COUNT; i++)
        printf("%s%c", keys[i], i + 1 < COUNT ? '\t' : '\n');
    for (int i = 0; i < COUNT; i++)
        printf("%.17g%c", (double)thirds[i] / PROOF_MOVE, i + 1 < COUNT ? '\t' : '\n');
}

void print_theorem(const proof_theorem *theorem, const solved_boards *shorter, const char *format)
{
    proof_claim claim = theorem->claim;
    if (theorem->all_boards && !strcmp(format, "text"))
        print_boards_text(theorem);
    else if (theorem->all_boards)
        print_boards_data(theorem, !strcmp(format, "json"));
    else if (!strcmp(format, "json"))
        print_json(theorem, shorter);
    else if (!strcmp(format, "tsv"))
        printf("files\toffset\tfrom\tsharp\n%d\t%d\t%d\t%s\n", claim.files, claim.offset,
               claim.from, claim.sharp ? "true" : "false");
    else
        print_text(theorem, shorter);
}
