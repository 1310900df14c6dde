/* The paper's proof, written out for a person. */
#include "chess/names.h"
#include "modes.h"

#include <stdio.h>

/* Prints the letters that are free, and what must be added to them to make `value`. */
static void print_sum(const paper_case *step, bool with_a, bool with_b, int value)
{
    with_a &= step->at.a >= PAPER_FREE_A;
    with_b &= step->at.b >= PAPER_FREE_B;
    value -= with_a * step->at.a + with_b * step->at.b;
    fputs(with_a && with_b ? "a+b" : with_a ? "a" : with_b ? "b" : "", stdout);
    if (!with_a && !with_b)
        printf("%d", value);
    else if (value)
        printf("%+d", value);
}

static void print_bound(const paper_case *step, paper_formula formula, paper_point at, int extra)
{
    print_sum(step, formula.slope, formula.slope, paper_value(formula, at) + extra);
}

static void print_name(paper_files files, bool near)
{
    printf("%c[%d,%d,%d]", near ? 'g' : 'f', files.black + 1, files.white + 1, files.rook + 1);
}

static void print_formula(paper_formula formula, const char *after)
{
    printf(" %s", formula.slope ? "a+b" : "");
    if (!formula.slope || formula.offset)
        printf(formula.slope ? "%+d" : "%d", formula.offset);
    fputs(after, stdout);
}

static void print_claim(const char *before, const paper_family *family)
{
    paper_formula even = family->formulas[PAPER_EVEN], odd = family->formulas[PAPER_ODD];
    fputs(before, stdout);
    print_name(family->files, family->near);
    fputs("(a,b) <=", stdout);
    if (family->least_a == 0)
        print_formula(family->formulas[PAPER_LEVEL], " for a = 0; otherwise");
    bool split = even.slope != odd.slope || even.offset != odd.offset;
    print_formula(even, split ? " for even a," : "");
    if (split)
        print_formula(odd, " for odd a");
    if (family->least_a > 0)
        printf(" (a >= %d)", family->least_a);
}

static void print_step(int from_file, int file, int rise)
{
    if (file == from_file)
        fputs(rise > 0 ? "up" : "down", stdout);
    else
        printf("%s file %d", rise > 0 ? "up to" : rise < 0 ? "down to" : "across to", file + 1);
}

static void print_reply(const paper_case *step, const paper_reply *reply)
{
    fputs("      Black steps ", stdout);
    print_step(step->at.files.black, reply->file, reply->rise);
    fputs(reply->mirrored ? " (mirrored): 1 + " : ": 1 + ", stdout);
    print_name(reply->reached.files, reply->reached.near);
    putchar('(');
    print_sum(step, true, false, reply->reached.a);
    putchar(',');
    print_sum(step, false, true, reply->reached.b);
    fputs(") <= ", stdout);
    print_bound(step, reply->bound, reply->reached, 1);
    if (reply->bound.slope != step->bound.slope ||
        paper_value(reply->bound, reply->reached) + 1 != paper_value(step->bound, step->at)) {
        fputs(" <= ", stdout);
        print_bound(step, step->bound, step->at, 0);
    }
    puts(".");
}

static void print_case(const paper_case *step)
{
    bool mates = step->proved && step->reply_count == 0;
    fputs(mates ? "  Base case " : "  Case ", stdout);
    if (step->at.a < PAPER_FREE_A)
        printf("a = %d", step->at.a);
    else
        printf("a >= %d and %s", step->at.a, step->at.a % 2 ? "odd" : "even");
    printf(", b %s %d; to show: ", step->at.b < PAPER_FREE_B ? "=" : ">=", step->at.b);
    print_bound(step, step->bound, step->at, 0);
    if (!step->proved) {
        puts(". NOT PROVED: no move keeps the bound.");
        return;
    }
    printf(". White's %s goes ", step->rook_moves ? "rook" : "king");
    if (!step->rook_moves)
        print_step(step->at.files.white, step->file, step->rank);
    else if (!paper_leaves_rank(step))
        print_step(step->at.files.rook, step->file, 0);
    else if (step->rank == step->at.a)
        fputs("up to Black's rank", stdout);
    else
        printf("up to %d ranks behind his king", -step->rank);
    puts(mates ? ", and mates." : ".");
    for (int i = 0; i < step->reply_count; i++)
        print_reply(step, &step->replies[i]);
}

static void print_domain(const paper_proof *proof)
{
    printf(
        "On a 3 x n board, put Black's king on file x, b ranks below the top; White's king on\n"
        "file y, a >= 0 ranks lower; and the rook on file z, at least %d ranks lower still.\n"
        "White is to move. f[x,y,z](a,b) is the most moves that he needs to mate, whatever n is\n"
        "and wherever the rook stands in that domain.\n\n",
        PAPER_DEPTH);
    const paper_exception *near = &proof->exception;
    if (near->board.ranks)
        printf(
            "The paper asks only that the rook be lower than White's king, which is not enough:\n"
            "on 3x%d, K%s R%s against K%s takes %d moves, where the formula gives %d.\n\n",
            near->board.ranks, mntb_square_name(near->position.white_king).text,
            mntb_square_name(near->position.rook).text,
            mntb_square_name(near->position.black_king).text, near->moves, near->promised);
}

static void print_guess(const paper_proof *proof)
{
    printf(
        "1. Data\n\nThe boards up to 3x%d were solved.\n\n2. Conjecture\n\n"
        "The least bounds, constant or a+b plus a constant, that fit the data, for one family of\n"
        "each mirror pair:\n\n",
        PAPER_SOLVED_RANKS);
    for (int i = 0; i < proof->family_count; i++)
        if (!proof->families[i].near) {
            print_claim("  ", &proof->families[i]);
            puts(paper_agrees(&proof->families[i]) ? ", as in the paper" : ", UNLIKE the paper");
        }
    printf(
        "\nThe induction needs further families, which the paper lacks. g is f with the rook "
        "exactly\n"
        "%d ranks behind White's king. Only the cases of it that are listed below are claimed.\n\n",
        paper_depth(true));
    for (int i = 0; i < proof->family_count; i++)
        if (proof->families[i].near && paper_is_needed(&proof->families[i])) {
            print_claim("  ", &proof->families[i]);
            putchar('\n');
        }
}

void print_paper_text(const paper_proof *proof, bool proved)
{
    print_domain(proof);
    print_guess(proof);
    puts(
        "\n3. Proof\n\n"
        "By induction on the number of moves that a case promises, which is always at least 1.\n"
        "In a base case White mates at once. In any other he has a move after which Black's legal\n"
        "replies are just those listed, and each leads to a case with a smaller promise. Where a\n"
        "and b are small, a case may promise less than its formula, and others rely on that.");
    for (int i = 0; i < proof->family_count; i++) {
        const paper_family *family = &proof->families[i];
        if (!paper_is_needed(family))
            continue;
        print_claim("\n", family);
        putchar('\n');
        for (int j = 0; j < family->case_count; j++)
            if (family->cases[j].needed)
                print_case(&family->cases[j]);
    }
    puts(proved ? "\nProved: every bound on f holds for all a and b of the domain."
                : "\nNot proved: the induction has a gap, so none of the bounds is established.");
}
