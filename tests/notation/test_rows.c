#include "memory_source.h"
#include "notation/records/rows.h"
#include "support.h"

/* Expects "LINE:cell/cell LINE:...". */
static void expect_rows(const char *text, const char *expected)
{
    memory_source source = {(const uint8_t *)text, strlen(text), 2};
    mntb_lines lines = {.stream = {read_memory, &source}};
    mntb_row row = {0};
    mntb_buffer found = {0};
    while (mntb_next_row(&lines, &row, NULL) == MNTB_OK && row.line) {
        mntb_buffer_format(&found, "%s%d", found.size ? " " : "", (int)row.line);
        for (size_t column = 0; column < row.count; column++)
            mntb_buffer_format(&found, "%c%s", column ? '/' : ':', mntb_cell(&row, column).at);
    }
    cr_expect_str_eq((char *)found.bytes, expected);
    mntb_buffer_free(&found);
    mntb_free_row(&row);
    mntb_free_lines(&lines);
}

Test(rows, the_first_row_sets_the_delimiter)
{
    expect_rows("a,b\n1;2,3\n", "1:a/b 2:1;2/3");
    expect_rows("sep=;\r\na ; b\r\n;;\r\n1,5;\r\n", "2:a/b 4:1,5/");
    expect_rows("# note, with a comma\na, b\tc\n\t2\n#N/A\t3\n#note\n", "2:a, b/c 3:/2 4:#N/A/3");
}

Test(rows, quotes_hold_delimiters_quotes_and_lines)
{
    expect_rows("a,b\n\"1,2\", \"say \"\"x\"\"\" \n\"two\r\n\r\nlines\",\"and\nmore\"\nz",
                "1:a/b 2:1,2/say \"x\" 3:two\n\nlines/and\nmore 7:z");
}

Test(rows, a_stray_quote_swallows_nothing)
{
    expect_rows("a,\"b\nc,d\ne,\"f\"\ng,5\"\n\"h\ni", "1:a/\"b 2:c/d 3:e/f 4:g/5\" 5:\"h 6:i");
    expect_rows("a,b,c\n\"Bob\" x,[FEN \"y\"],3\n", "1:a/b/c 2:\"Bob\" x/[FEN \"y\"]/3");
}
