#include "memory_source.h"
#include "notation/records/records.h"
#include "support.h"

#define A "2k/3/KR1 w - - 0 1"
#define B "k2/3/1RK b - - 0 1"

/* Expects "LINE:A LINE:B LINE:error ...", however the stream is cut into reads. */
static void expect_bytes(const void *bytes, size_t size, const char *expected)
{
    static const size_t steps[] = {1, 3, SIZE_MAX};
    for (int i = size > MNTB_MAX_TEXT ? 2 : 0; i < 3; i++) {
        mntb_records records = {
            .lines.stream = {read_memory, &(memory_source){bytes, size, steps[i]}}};
        mntb_buffer found = {0}, fen = {0};
        mntb_line record;
        while (mntb_next_record(&records, &record, NULL) == MNTB_OK && record.text) {
            mntb_reading reading;
            const char *text = mntb_read_position(record.text, record.length, NULL, &reading, NULL)
                                   ? "error"
                                   : fen_of(&reading.position, &fen);
            mntb_buffer_format(&found, "%s%d:%.8s", found.size ? " " : "", (int)record.number,
                               !strcmp(text, A)   ? "A"
                               : !strcmp(text, B) ? "B"
                                                  : text);
        }
        cr_expect_str_eq(found.size ? (char *)found.bytes : "", expected, "%.200s gave %s",
                         (const char *)bytes, found.bytes);
        mntb_free_records(&records);
        mntb_buffer_free(&found);
        mntb_buffer_free(&fen);
    }
}

static void expect_text(const char *text, const char *expected)
{
    expect_bytes(text, strlen(text), expected);
}

Test(records, any_line_ending_counts_once)
{
    expect_text(A "\r\n\r\n" B "\r" A "\n\n" B, "1:A 3:B 4:A 6:B");
    expect_text("", "");
    expect_text("x", "1:error");
}

Test(records, utf16_and_utf32_are_known_by_their_mark)
{
    static const uint16_t text[] = u"\ufeff2k/3/KR1 w \u2013 \u2013\r\n\u010a\nk2/3/1RK b\n";
    for (int form = 0; form < 4; form++) {
        int unit = form & 1 ? 4 : 2;
        mntb_buffer bytes = {0};
        for (const uint16_t *c = text; *c; c++)
            for (int i = 0; i < unit; i++)
                mntb_buffer_put(&bytes,
                                (uint8_t)((uint32_t)*c >> 8 * (form & 2 ? unit - 1 - i : i)));
        expect_bytes(bytes.bytes, bytes.size, "1:A 2:error 3:B");
        mntb_buffer_free(&bytes);
    }
}

Test(records, each_line_may_have_its_own_encoding)
{
    expect_text("2k/3/KR1 w \x96 \x96 0 1\n\x93" B "\x94\n2k/3/KR1\xa0w\n"
                "3x3 Wei\xc3\x9f: Ka1 Tb1 Schwarz: Kc3\n3x3 Wei\xdf: Ka1 Tb1 Schwarz: Kc3\n"
                "3\xc3\x97"
                "3 \xe2\x99\x94"
                "a1 \xe2\x99\x96"
                "b1 \xe2\x99\x9a"
                "c3\n"
                "2k/3/KR1 w \xe2\x80\x93 \xe2\x80\x93 0 1 {\xf0\x9f\x98\x80}\n",
                "1:A 2:B 3:A 4:A 5:A 6:A 7:A");
    expect_bytes("k\0/\0K\0", 6, "1:error");
}

Test(records, comments_and_blanks_are_skipped)
{
    expect_text("\xef\xbb\xbf# " B "\n; " B "\n// x\n% x\n \t\xc2\xa0\n,,\n```\n" A "\n```\n\x1a",
                "8:A");
    expect_text(A "\n\xef\xbb\xbf# two files joined\n%22" B "%22", "1:A 3:B");
    expect_text("uci\n>> isready\nposition fen " A "\ngo depth 3\nbestmove b1b2\n", "3:A");
}

Test(records, a_heading_picks_the_column)
{
    expect_text("id,FEN,after\n1," A "," B "\n2,\"3x3: Kc1, Rb1, ka3, b\",x\n3,,\n",
                "2:A 3:B 4:error");
    expect_text("No.\tStart position (FEN)\n1\t" A "\nFEN: to come\n", "2:A 3:error");
    expect_text("id\tfen\tnote\n1\t3x3 Ka1 Rb1 kc3\tx\n", "2:A");
    expect_text("fen,note\n" A ",\"two\nlines\"\n?,\"stray\n" B ",x\n?,y\n",
                "2:A 4:error 5:B 6:error");
    expect_text("sep=;\nfen;side\n2k/3/KR1;w\nk2/3/1RK;b\n", "3:A 4:B");
    expect_text("position\tnote\n[FEN \"" A "\"]\tx\n" B "\ty\n", "2:A 3:B");
    expect_text("1;" A ";x\n;" B ";y\n", "1:A 2:B");
}

Test(records, a_quoted_cell_may_hold_lines)
{
    expect_text("name,fen\n\"a\nb\"," A "\n\"" A "\n\n# c\"," B "\n", "2:A 4:B");
    expect_text("\"the\nname\";fen\nx;" A "\n", "3:A");
    expect_text("\"a\nb\"," A "\n" B ",\"c\nd\"\n", "1:A 3:B");
    expect_text("x,\"\n" A "\n" B "\"\n", "1:error 2:A 3:B");
}

Test(records, other_columns_supply_the_side_and_the_clock)
{
    expect_text("turn,id,fen\nblack,1,k2/3/1RK\nb,2," A "\nb,3,3x3 Kc1 Rb1 ka3", "2:B 3:A 4:B");
    expect_text("fen,halfmove_clock\n2k/3/KR1 w,0\n2k/3/KR1 w,x\n" A ",7", "2:A 3:error 4:A");
    expect_text("Start.FEN,Half-move Clock\n2k/3/KR1 w,0\n2k/3/KR1 w,x", "2:A 3:error");
    expect_text("Side to move,FEN\nb,k2/3/1RK", "2:B");
    expect_text("fen;hmvc\n2k/3/KR1 w;0.0\n2k/3/KR1 w;0,00\n2k/3/KR1 w;NA\n2k/3/KR1 w;0.5\n",
                "2:A 3:A 4:A 5:error");
    expect_text("WK file,WK rank,WR file,WR rank,BK file,BK rank,depth\nc,2,a,8,a,2,zero",
                "2:R7/8/8/8");
}

Test(records, a_sheet_of_problems_gives_its_moves_and_stipulation)
{
    static const char text[] = "Moves,mate_in,FEN\n,2.0," A "\nc3c2 b1a1,,2k/K2/1R1 b\n";
    memory_source source = {(const uint8_t *)text, strlen(text), SIZE_MAX};
    mntb_records records = {.lines.stream = {read_memory, &source}, .options.problem = true};
    mntb_line record;
    mntb_reading readings[2];
    for (int i = 0; i < 2; i++)
        cr_assert(
            !mntb_next_record(&records, &record, NULL) &&
            !mntb_read_position(record.text, record.length, &records.options, &readings[i], NULL));
    cr_expect_eq(readings[0].mate_in, 2);
    cr_expect_eq(readings[1].position.side_to_move, MNTB_WHITE);
    mntb_free_records(&records);
}

Test(records, popeyes_problems_keep_their_language)
{
    expect_text("AnfangProblem\nSteine weiss Kh1 Ta8 schwarz Kg7\nWeiteresProblem Forderung\n#2\n"
                "Steine weiss Kh1 Db8 schwarz Kg7 EndeProblem\n" A "\nbeg\nfors K1k\nnext\n",
                "1:R7/6k1/8 3:1Q6/6k1/ 6:A 7:K1k5/8/8 9:error");
}

Test(records, games_end_where_the_next_position_starts)
{
    expect_text("[Event \"1\"]\n[FEN \"" A "\"]\n\n1. Rb2 {" B "\n\n# 1-0\n}\nKc2 *\n\n"
                "[Event \"2\"]\n\n[FEN \"" B "\"]\n\n1... Ka2\n" A,
                "1:A 10:B 15:A");
    expect_text("[FEN \"" A "\"]\n[FEN \"" B "\"]\nnonsense\n[FEN \"" A "\"]\n3x3 Ka1 Rb1 kc3",
                "1:A 2:B 3:error 4:A 5:A");
    expect_text("[FEN \"" A "\"]\n1. Rb2 {never closed\n[FEN \"" B "\"]\n*\n", "1:A 3:B");
    expect_text("[FEN \"10k1/12/R9K1 w\"]\n1. Kj1\nKj3 2. Kk1 Kk3 *\n", "1:10k1/12/");
    expect_text("[Event \"?\"]\n1. e5 *\n1. e4 e5\n2. d4 *\n1. " A, "1:error 3:rnbqkbnr 5:A");
}

Test(records, a_line_or_game_past_the_limit_loses_only_itself)
{
    mntb_buffer text = {0};
    mntb_buffer_format(&text, A "%*s\n" B "\n[FEN \"" A "\"]\n", MNTB_MAX_TEXT + 70000, "");
    for (int i = 0; i < 3; i++)
        mntb_buffer_format(&text, "{%*s}\n", MNTB_MAX_TEXT / 2, "");
    mntb_buffer_format(&text, "*\n" A);
    expect_bytes(text.bytes, text.size, "1:error 2:B 3:error 8:A");
    mntb_buffer_free(&text);
}

Test(records, moves_without_numbers_belong_to_their_game)
{
    expect_text("[FEN \"" A "\"]\n\nKa2 Kc2\nRb2 *\n" B, "1:A 5:B");
    expect_text("[FEN \"" A "\"]\nRb2#1-0\nKc1 Rb1 ka3 b 3x3", "1:A 3:B");
    expect_text("[FEN \"" A "\"]\nKa1 Rb1 ka2\n", "1:A 2:error");

    mntb_buffer text = {0};
    mntb_put_text(&text, "[FEN \"" A "\"]\n\n");
    while (text.size < MNTB_MAX_TEXT + 100000)
        mntb_put_text(&text, "Ka2 Kc2 {x} Ka1 Kc3 ");
    mntb_put_text(&text, "*\n\n[FEN \"" B "\"]\n");
    expect_bytes(text.bytes, text.size, "1:error 5:B");
    mntb_buffer_free(&text);
}

/* Gives its text again and again, for ever. */
static mntb_status read_endlessly(void *text, void *bytes, size_t capacity, size_t *size,
                                  mntb_error *error)
{
    (void)error;
    size_t length = strlen(text);
    for (*size = 0; *size + length <= capacity; *size += length)
        memcpy((char *)bytes + *size, text, length);
    return MNTB_OK;
}

static void expect_refusal(mntb_records *records, const char *cause)
{
    mntb_line record;
    mntb_error error;
    for (int count = 0; mntb_next_record(records, &record, &error) == MNTB_OK; count++)
        cr_assert(record.text && count < 100000);
    cr_expect(error.status == MNTB_OVER_LIMIT && strstr(error.message, cause), "%s", error.message);
    mntb_free_records(records);
}

Test(records, input_without_an_end_is_refused)
{
    mntb_records records = {0};
    cr_assert_eq(mntb_open_lines(&records.lines, "/dev/zero", NULL), MNTB_OK);
    expect_refusal(&records, "line 1 has not ended");

    char comment[1000];
    snprintf(comment, sizeof comment, "1. e4 {%900s\n", "");
    records = (mntb_records){.lines.stream = {read_endlessly, comment}};
    expect_refusal(&records, "on line 1 has not ended");

    records = (mntb_records){
        .lines = {.stream = {read_endlessly, (char[]){A "\n"}}, .name = "it", .limit = 200000}};
    expect_refusal(&records, "the limit is 200000 bytes");
}
