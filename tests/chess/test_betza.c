#include "support.h"

/* "files,ranks" for each step, with "xRANGE" for a limited rider and "*" for a full one. */
static void expect_steps(const char *betza, const char *expected)
{
    mntb_step steps[MNTB_MAX_STEPS];
    mntb_movement movement;
    cr_assert_eq(mntb_read_betza(betza, steps, &movement, NULL), MNTB_OK, "%s", betza);
    mntb_buffer text = {0};
    for (int i = 0; i < movement.count; i++) {
        mntb_buffer_format(&text, "%s%d,%d", i ? " " : "", steps[i].files, steps[i].ranks);
        if (steps[i].range == MNTB_RIDE)
            mntb_buffer_format(&text, "*");
        else if (steps[i].range > MNTB_LEAP)
            mntb_buffer_format(&text, "x%d", steps[i].range);
    }
    cr_expect_str_eq((char *)text.bytes, expected, "%s is %s", betza, (char *)text.bytes);
    mntb_buffer_free(&text);
}

Test(betza, steps_ranges_and_directions)
{
    static const char *const cases[][2] = {
        {"FfW", "-1,-1 1,-1 -1,1 0,1 1,1"},
        {"fR", "0,1*"},
        {"bW3", "0,-1x3"},
        {"sR12", "-1,0x12 1,0x12"},
        {"fsW", "-1,0 1,0 0,1"},
        {"vDD", "0,-2* 0,2*"},
        {"fW0", "0,1*"},
        {"fW99999999999", "0,1*"},
        {"fN", "-1,2 1,2"},
        {"fsN", "-2,1 2,1"},
        {"fhN", "-2,1 2,1 -1,2 1,2"},
        {"rfN", "1,2"},
        {"frN", "2,1"},
        {"lvN", "-1,-2 -1,2"},
        {"hrN", "-1,-2 2,-1 -2,1 1,2"},
        {"rF", "1,-1 1,1"},
        {"blB", "-1,-1*"},
        {"fK", "-1,1 0,1 1,1"},
        {"fC", "-1,3 1,3"},
        {"bZ", "-2,-3 2,-3"},
        {"fAfGfH", "-2,2 2,2 -3,3 0,3 3,3"},
        {"fWfR2", "0,1x2"},
        {"fRfW2", "0,1x2"},
        {"fRfW", "0,1*"},
        {"mfRcfR", "0,1*"},
        {"mcfW", "0,1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_steps(cases[i][0], cases[i][1]);
}

Test(betza, other_pieces_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"mRcpR", "hoppers"},
        {"gQ", "grasshoppers"},
        {"nN", "lame leapers"},
        {"mNcB", "move-only"},
        {"cW", "capture-only"},
        {"KimN", "first-move"},
        {"oR", "cylinder"},
        {"zB", "crooked"},
        {"afsW", "several legs"},
        {"", "must end in a capital"},
        {"Bf", "must end in a capital"},
        {"B+N", "from '+N' on"},
        {"X", "not in Betza"},
        {"sfN", "no direction"},
        {"hW", "no direction"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mntb_step steps[MNTB_MAX_STEPS];
        mntb_movement movement;
        mntb_error error;
        cr_assert_neq(mntb_read_betza(cases[i][0], steps, &movement, &error), MNTB_OK, "%s",
                      cases[i][0]);
        cr_expect(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}

/* Whatever is accepted is sorted, in range, and the same with its terms given twice. */
Test(betza, random_texts)
{
    static const char letters[] = "WFDNAHCZGKRBQLJWFRNfblrvshfbmc0239pX \xff";
    uint64_t random = 1;
    int accepted = 0;
    for (int trial = 0; trial < 20000; trial++) {
        char text[12] = {0}, twice[32];
        for (int i = mntb_random_below(&random, 8); i >= 0; i--)
            text[i] = letters[mntb_random_below(&random, sizeof letters - 1)];
        mntb_step steps[MNTB_MAX_STEPS];
        mntb_movement movement;
        mntb_error error;
        if (mntb_read_betza(text, steps, &movement, &error) != MNTB_OK)
            continue;
        accepted++;
        bool sound = movement.count > 0;
        for (int i = 0, last = -100; i < movement.count;
             last = 10 * steps[i].ranks + steps[i].files, i++)
            sound &= 10 * steps[i].ranks + steps[i].files > last &&
                     (steps[i].files || steps[i].ranks) && steps[i].range >= MNTB_LEAP &&
                     steps[i].range <= MNTB_RIDE;
        snprintf(twice, sizeof twice, "%smc%s", text, text);
        if (!sound || (!strpbrk(text, "mc") && !moves_as(&movement, twice)))
            cr_assert_fail("%s", text);
    }
    cr_assert_gt(accepted, 2000);
}
