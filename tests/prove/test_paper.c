#include "theory/prove/paper/paper.h"

#include <criterion/criterion.h>

Test(paper, no_formula_can_be_lowered)
{
    static paper_proof proof;
    cr_assert_eq(paper_fit(&proof, NULL), MNTB_OK);
    cr_assert(paper_induce(&proof));
    int tried = 0;
    for (paper_family *family = proof.families; !family->near; family++)
        for (int region = 0; region < PAPER_REGIONS; region++) {
            paper_formula *formula = &family->formulas[region];
            if (!formula->defined)
                continue;
            formula->offset--;
            cr_assert_not(paper_induce(&proof));
            cr_assert_not(paper_agrees(family));
            formula->offset++;
            tried++;
        }
    cr_assert_eq(tried, 2 * 11 + 2);
}

Test(paper, the_further_families_are_needed)
{
    static paper_proof proof;
    cr_assert_eq(paper_fit(&proof, NULL), MNTB_OK);
    while (proof.families[proof.family_count - 1].near)
        proof.family_count--;
    cr_assert_eq(proof.family_count, 11);
    cr_assert_not(paper_induce(&proof));
}
