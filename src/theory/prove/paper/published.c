/* The formulas of the paper's section 3.1. They are only ever compared with the fitted ones. */
#include "theory/prove/paper/paper.h"

/* Each is a + b + offset, but 1 where a = 0. */
typedef struct published {
    int name; /* the digits x, y and z */
    int least_a, even_offset, odd_offset;
} published;

static const published *find_published(paper_files files)
{
    static const published families[] = {{111, 2, 1, 1}, {112, 2, 1, 0}, {113, 2, 1, 1},
                                         {122, 2, 0, 0}, {123, 2, 2, 1}, {132, 0, 0, 1},
                                         {133, 0, 2, 1}, {211, 2, 2, 2}, {213, 2, 2, 1},
                                         {221, 2, 1, 1}, {222, 2, 1, 0}};
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (families[i].name == 111 + 100 * files.black + 10 * files.white + files.rook)
            return &families[i];
    return NULL;
}

static bool is_formula(paper_formula formula, int slope, int offset)
{
    return formula.defined && formula.slope == slope && formula.offset == offset;
}

bool paper_agrees(const paper_family *family)
{
    const published *printed = find_published(family->files);
    return printed && !family->near && printed->least_a == family->least_a &&
           (family->least_a > 0 || is_formula(family->formulas[PAPER_LEVEL], 0, 1)) &&
           is_formula(family->formulas[PAPER_EVEN], 1, printed->even_offset) &&
           is_formula(family->formulas[PAPER_ODD], 1, printed->odd_offset);
}
