#include "support.h"

#define FEN "7k/8/6K1/8/8/8/8/R7 w - -"
#define PUZZLE "6k1/5ppp/8/8/8/8/1r6/R3K3 b - - 0 30"

static mntb_reading problem_of(const char *text)
{
    mntb_reading reading;
    mntb_error error;
    mntb_read_options options = {.problem = true};
    cr_assert_eq(mntb_read_position(text, strlen(text), &options, &reading, &error), MNTB_OK,
                 "%s: %s", text, error.message);
    return reading;
}

Test(problems, each_form_gives_its_stipulation)
{
    static const struct {
        const char *text;
        int mate_in;
        const char *other_aim;
    } cases[] = {{FEN " bm #3; id \"no. #12\";", 3, ""},
                 {FEN " id \"no. #12\"; bm Ra8#; dm 3;", 3, ""},
                 {FEN " 0 1 #3", 3, ""},
                 {FEN " 3#", 3, ""},
                 {FEN " c0 \"White mates in three\";", 3, ""},
                 {"7k/8/6K1/8/8/8/8/R7 #3", 3, ""},
                 {"7k/8/6K1/8/8/8/8/R7 s#3", 0, "s#3"},
                 {FEN " bm #-3;", 0, "#-3"},
                 {FEN " (h#2.5)", 0, "h#2.5"},
                 {FEN " # helpmate in 2", 0, "helpmate in 2"},
                 {FEN " 0 1 # 3 men", 0, ""},
                 {"lichess.org/analysis/7k/8/6K1/8/8/8/8/R7_w_-_-_0_1#3", 0, ""},
                 {"Kg6 Ra1 kh8 #3", 3, ""},
                 {"Kg6 Ra1 kh8, mate in 3", 3, ""},
                 {"ser-h#5 Kg6 Ra1 kh8", 0, "ser-h#5"},
                 {"[Stipulation \"#3\"] [FEN \"" FEN "\"]", 3, ""},
                 {"[White \"Mate in one\"] [FEN \"" FEN "\"]", 1, ""},
                 {"beg stip # 3 pie whi Kg6 Ra1 bla Kh8", 3, ""},
                 {"beg stip =3 pie whi Kg6 Ra1 bla Kh8", 0, "=3"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mntb_reading reading = problem_of(cases[i].text);
        cr_expect(reading.mate_in == cases[i].mate_in &&
                      !strcmp(reading.other_aim, cases[i].other_aim),
                  "%s gave %d '%s'", cases[i].text, (int)reading.mate_in, reading.other_aim);
    }
}

Test(problems, a_puzzle_starts_after_its_first_move)
{
    mntb_buffer fen = {0};
    mntb_reading reading = problem_of("zz001," PUZZLE ",b2h2 a1a8,600,80,90,100,mate mateIn1");
    cr_expect_str_eq(fen_of(&reading.position, &fen), "6k1/5ppp/8/8/8/8/7r/R3K3 w - - 1 31");
    cr_expect_eq(reading.mate_in, 1);
    cr_expect_eq(problem_of("\"" PUZZLE "\";\"b2a2 a1a2\"").mate_in, 0);
    reading = problem_of(FEN " 0 1,a1a8"); /* a solution alone */
    cr_expect_str_eq(fen_of(&reading.position, &fen), FEN " 0 1");
    mntb_position plain = position_of(PUZZLE ",b2h2 a1a8");
    cr_expect_str_eq(fen_of(&plain, &fen), PUZZLE);
    mntb_buffer_free(&fen);
}

Test(problems, popeye_may_bar_one_castling)
{
    cr_expect(problem_of("beg pie whi Ke1 Ra1h1 bla Kc7").piece_list);
    mntb_reading reading = problem_of("beg pie whi Ke1 Ra1h1 bla Kc7 opt nocastling h1");
    cr_expect(!reading.piece_list && reading.position.castling == MNTB_WHITE_QUEENSIDE);
}
