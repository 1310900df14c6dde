/* Tests a certificate's inequalities on every position whose gaps are at most three more than
 * their thresholds. By the cut-off lemma they then hold on all boards. The conditions have the
 * names that docs/proofs.md gives them. */
#include "parts.h"
#include "play.h"
#include "width_cells.h"

enum {
    STRETCHES = 2, /* a gap this far past its threshold stands for all longer ones of its parity */
    CUT_OFF = STRETCHES + 1,
    MAX_RANKS = 3 * (PROOF_MAX_THRESHOLD + CUT_OFF) + 1
};

/* ---- What the certificate claims of a position ---- */

static int chase_bound(const void *tables, proof_position p)
{
    const proof_width *certificate = tables;
    int entry = (int)certificate->chase[cell_of(p, certificate->upper)];
    return entry == PROOF_NO_ENTRY ? PROOF_UNBOUNDED : ranks_ahead(p) + entry;
}

static int either_chase_bound(const proof_width *certificate, proof_position p)
{
    return smaller(chase_bound(certificate, p), chase_bound(certificate, upside_down(p)));
}

static int opening_bound(const proof_width *certificate, proof_position p)
{
    int entry = (int)certificate->opening[cell_of(p, certificate->upper)];
    return entry == PROOF_NO_ENTRY ? PROOF_UNBOUNDED : p.ranks + entry;
}

static int upper_bound(const void *certificate, proof_position p)
{
    return smaller(opening_bound(certificate, p), either_chase_bound(certificate, p));
}

static int lower_bound(const void *tables, proof_position p)
{
    const proof_width *certificate = tables;
    if (!certificate->defence)
        return -PROOF_UNBOUNDED;
    int entry = (int)certificate->defence[cell_of(p, certificate->lower)];
    return entry == PROOF_NO_ENTRY ? -PROOF_UNBOUNDED : ranks_ahead(p) + entry;
}

int proof_width_upper_bound(const proof_width *certificate, proof_position p)
{
    return upper_bound(certificate, p);
}

int proof_width_lower_bound(const proof_width *certificate, proof_position p)
{
    return lower_bound(certificate, p);
}

/* ---- The conditions ---- */

typedef struct checking {
    const proof_width *certificate;
    proof_theorem *theorem;
    proof_reason *reason;
    proof_progress progress;
    bool attained[MAX_RANKS + 1]; /* by board length: some position needs n + offset moves */
} checking;

typedef struct sample {
    proof_position position;
    bool stretches; /* it stands for positions on longer boards too */
    int seam;       /* a rank in the middle of such a gap ahead of White's king; -1 if none */
} sample;

static bool fail(checking *work, const proof_position *p, const char *condition, int moves)
{
    return proof_fail_at(work->reason, p, "%s %d moves", condition, moves);
}

static bool check_upper(checking *work, const sample *at)
{
    const proof_width *certificate = work->certificate;
    const proof_position *p = &at->position;
    int chase = chase_bound(certificate, *p), opening = opening_bound(certificate, *p);
    int claimed = p->ranks + certificate->claim.offset;

    if (smaller(chase, opening) < 1) /* Positive */
        return fail(work, p, "the certificate promises mate in", smaller(chase, opening));
    if (chase != PROOF_UNBOUNDED &&
        !white_gets_below(certificate, chase_bound, p, chase)) /* Chase */
        return fail(work, p, "no move keeps the chase's promise of mate within", chase);
    if (opening < either_chase_bound(certificate, *p) && /* Opening */
        !white_gets_below(certificate, upper_bound, p, opening))
        return fail(work, p, "no move keeps the opening's promise of mate within", opening);
    if ((at->stretches || p->ranks >= certificate->claim.from) && /* Cover */
        upper_bound(certificate, *p) > claimed)
        return fail(work, p, "the tables do not promise mate within the claimed", claimed);
    return true;
}

static bool check_lower(checking *work, const sample *at)
{
    const proof_width *certificate = work->certificate;
    const proof_position *p = &at->position;
    int defence = lower_bound(certificate, *p);
    if (defence == -PROOF_UNBOUNDED || (defence <= 1 && at->seam < 0))
        return true;
    if (white_gets_below(certificate, lower_bound, p, defence - 1)) /* Defence */
        return fail(work, p, "a move breaks the defence's promise to last", defence);

    if (defence >= p->ranks + certificate->claim.offset) {
        work->attained[p->ranks] = true;
        proof_family *family = &work->theorem->families[p->ranks % 2];
        if (at->seam >= 0 && (!family->first.ranks || p->ranks < family->first.ranks))
            *family = (proof_family){*p, at->seam};
    }
    return true;
}

static bool check_attained(checking *work)
{
    proof_claim claim = work->certificate->claim;
    for (int ranks = claim.from; ranks <= larger(claim.from, MAX_RANKS) + 2; ranks++) {
        int first = work->theorem->families[ranks % 2].first.ranks;
        if ((first && first <= ranks) || (ranks <= MAX_RANKS && work->attained[ranks]))
            continue;
        return proof_fail(work->reason,
                          "the bound is called sharp, but no defence on %dx%d lasts %d moves",
                          claim.files, ranks, ranks + claim.offset);
    }
    return true;
}

/* ---- The samples ---- */

typedef bool condition_function(checking *work, const sample *at);

/* `lead` is Black's rank less White's. */
static sample sample_frame(int files, proof_shape shape, int below, int lead, int above)
{
    int high = below + abs(lead);
    sample at = {{.files = files, .ranks = high + above + 1}, false, -1};
    at.position.king.rank = lead < 0 ? high : below;
    at.position.black.rank = lead < 0 ? below : high;
    at.stretches =
        larger(below, above) >= shape.ends + STRETCHES || abs(lead) >= shape.kings + STRETCHES;
    if (lead >= shape.kings + STRETCHES)
        at.seam = below + lead / 2;
    if (above >= shape.ends + STRETCHES)
        at.seam = high + above / 2;
    return at;
}

static bool check_frame(checking *work, condition_function *holds, sample at)
{
    proof_position *p = &at.position;
    for (p->king.file = 0; p->king.file < left_files(p->files); p->king.file++)
        for (p->black.file = 0; p->black.file < p->files; p->black.file++)
            for (int square = 0; square < p->files * p->ranks; square++) {
                p->rook = (proof_square){square % p->files, square / p->files};
                if (!legal_with_white_to_move(p))
                    continue;
                work->theorem->positions++;
                if (!holds(work, &at))
                    return false;
            }
    return true;
}

static bool check_samples(checking *work, const char *stage, proof_shape shape,
                          condition_function *holds)
{
    int files = work->certificate->claim.files;
    int apart = shape.kings + CUT_OFF, end = shape.ends + CUT_OFF, done = 0;
    for (int lead = -apart; lead <= apart; lead++)
        for (int above = 0; above <= end; above++) {
            proof_report(work->progress, stage, done++, (2 * apart + 1) * (end + 1));
            for (int below = 0; below <= end; below++)
                if (!check_frame(work, holds, sample_frame(files, shape, below, lead, above)))
                    return false;
        }
    return true;
}

bool proof_check_width(const proof_width *certificate, proof_progress progress,
                       proof_theorem *theorem, proof_reason *reason)
{
    checking work = {certificate, theorem, reason, progress, {false}};
    if (!check_samples(&work, "checking the upper bound", certificate->upper, check_upper))
        return false;
    return !certificate->claim.sharp ||
           (check_samples(&work, "checking the lower bound", certificate->lower, check_lower) &&
            check_attained(&work));
}
