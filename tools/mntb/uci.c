/* mntb uci: an engine for any board (docs/uci.md). Every answer is a look-up, so one thread does:
 * a search that must wait for `stop` just holds its bestmove back. */
#include "base/error.h"
#include "cli/report.h"
#include "commands.h"
#include "notation/unicode.h"
#include "query.h"

static const cli_usage usage = {
    "mntb uci [OPTION...]",
    "Plays king and rook against king perfectly, as a UCI engine on standard input and output.\n"
    "The board's size comes from the FEN. A small missing table is solved in memory.",
    "printf 'position fen 7k/8/8/8/8/8/8/R6K w\\ngo\\n' | mntb uci", 0, 0};

enum {
    MAX_MULTI_PV = 2 * MNTB_MAX_SIDE + 8,
    DEFAULT_HASH = 256, /* MiB */
    MAX_HASH = 1 << 20
};

typedef struct engine {
    const char *default_path;
    mntb_tablebase *tablebase;
    int32_t multi_pv, hash;
    mntb_reading reading;
    mntb_error position_error; /* its status says whether the reading holds a position */
    query_ranking ranking;
    char bestmove[96]; /* empty unless one is held back */
    bool infinite, quit;
} engine;

static void tell(const char *message)
{
    fputs("info string ", stdout);
    for (; *message; message++)
        putchar((unsigned char)*message < ' ' ? '?' : *message);
    putchar('\n');
}

static void tell_about(const char *problem, mntb_span text)
{
    printf("info string %s '%s'\n", problem, mntb_excerpt_of(text).text);
}

static void identify(engine *self, mntb_span rest)
{
    (void)self, (void)rest;
    printf("id name mntb %s\n"
           "id author the mntb authors\n"
           "option name TablePath type string default <empty>\n"
           "option name MultiPV type spin default 1 min 1 max %d\n"
           "option name Hash type spin default %d min 1 max %d\n"
           "option name Ponder type check default false\n"
           "uciok\n",
           MNTB_PROGRAM_VERSION, MAX_MULTI_PV, DEFAULT_HASH, MAX_HASH);
}

/* ---- Options ---- */

static void size_cache(engine *self)
{
    size_t megabytes = (size_t)self->hash;
    mntb_set_cache_size(self->tablebase, megabytes > SIZE_MAX >> 20 ? SIZE_MAX : megabytes << 20);
}

static void set_path(engine *self, mntb_span value)
{
    if (span_length(value) >= 2 && value.at[0] == '"' && value.end[-1] == '"')
        value = (mntb_span){value.at + 1, value.end - 1};
    bool empty = span_is_empty(value) || mntb_span_is(value, "<empty>");
    char *path = empty ? strdup(self->default_path) : strndup(value.at, span_length(value));
    mntb_error error;
    mntb_tablebase *tablebase = NULL;
    if ((path ? mntb_open(path, &tablebase, &error) : mntb_no_memory(&error, "a path")) ==
        MNTB_OK) {
        mntb_close(self->tablebase);
        self->tablebase = tablebase;
        size_cache(self);
    } else {
        tell(error.message);
    }
    free(path);
}

/* A number out of range is brought into it. */
static void set_number(int32_t *option, int32_t most, mntb_span value)
{
    int32_t number;
    mntb_span rest = value;
    if (mntb_span_take_number(&rest, &number) && span_is_empty(rest))
        *option = number < 1 ? 1 : number > most ? most : number;
    else
        tell_about("this option takes a whole number, not", value);
}

static void set_option(engine *self, mntb_span rest)
{
    mntb_span_take_word(&rest); /* "name" */
    mntb_span name = {rest.at, rest.at};
    while (!span_is_empty(rest) && !mntb_span_is(mntb_span_take_word(&rest), "value"))
        name.end = rest.at;
    name = mntb_span_trim(name);
    mntb_span value = mntb_span_trim(rest);
    if (mntb_span_is(name, "tablepath")) {
        set_path(self, value);
    } else if (mntb_span_is(name, "multipv")) {
        set_number(&self->multi_pv, MAX_MULTI_PV, value);
    } else if (mntb_span_is(name, "hash")) {
        set_number(&self->hash, MAX_HASH, value);
        size_cache(self);
    } else if (!mntb_span_is(name, "ponder")) {
        tell_about("there is no option", name);
    }
}

static void set_position(engine *self, mntb_span rest)
{
    self->position_error.status = MNTB_OK;
    if (mntb_read_position(rest.at, span_length(rest), NULL, &self->reading,
                           &self->position_error) != MNTB_OK)
        tell(self->position_error.message);
    else if (*self->reading.warning)
        tell(self->reading.warning);
}

/* ---- Searching ---- */

static bool is_go_keyword(mntb_span word)
{
    return mntb_span_is_among(word,
                              "searchmoves ponder wtime btime winc binc movestogo depth nodes "
                              "mate movetime infinite");
}

/* Keeps the listed moves in the ranking. If none of them is legal, all stay. */
static mntb_status restrict_moves(engine *self, mntb_span list, mntb_error *error)
{
    query_ranking *ranking = &self->ranking;
    bool *listed = calloc(ranking->count + 1, sizeof *listed);
    if (!listed)
        return mntb_no_memory(error, "searchmoves");
    for (mntb_span word;
         word = mntb_span_take_word(&list), !span_is_empty(word) && !is_go_keyword(word);) {
        mntb_move move;
        if (mntb_read_move(&self->reading.position, word.at, span_length(word), &move, NULL) !=
            MNTB_OK) {
            tell_about("searchmoves: ignoring the illegal move", word);
            continue;
        }
        for (size_t i = 0; i < ranking->count; i++)
            listed[i] |= mntb_same_move(ranking->moves[i].move, move);
    }
    size_t kept = 0;
    for (size_t i = 0; i < ranking->count; i++)
        if (listed[i])
            ranking->moves[kept++] = ranking->moves[i];
    ranking->count = kept ? kept : ranking->count;
    free(listed);
    return MNTB_OK;
}

static mntb_status print_variation(engine *self, size_t index, mntb_error *error)
{
    mntb_ranked_move first = self->ranking.moves[index];
    mntb_position next = self->reading.position;
    mntb_make_move(&next, first.move);
    bool draw = first.value.outcome == MNTB_DRAW;
    mntb_value next_value = {(mntb_outcome)-first.value.outcome, draw ? -1 : first.value.plies - 1};
    mntb_move *replies = NULL;
    size_t count;
    mntb_status status = query_line(self->tablebase, &next, next_value, &replies, &count, error);
    if (status == MNTB_OK) {
        printf("info depth %zu multipv %zu score %s %d pv %s", count + 1, index + 1,
               draw ? "cp" : "mate", first.value.outcome * query_moves_to_mate(first.value),
               mntb_move_uci(first.move).text);
        for (size_t i = 0; i < count; i++)
            printf(" %s", mntb_move_uci(replies[i]).text);
        putchar('\n');
        if (index == 0)
            snprintf(self->bestmove, sizeof self->bestmove, "%s%s%s",
                     mntb_move_uci(first.move).text, count ? " ponder " : "",
                     count ? mntb_move_uci(replies[0]).text : "");
    }
    free(replies);
    return status;
}

static mntb_status search(engine *self, mntb_span searchmoves, mntb_error *error)
{
    query_ranking *ranking = &self->ranking;
    if (self->position_error.status != MNTB_OK)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "there is no position to search: %s",
                         self->position_error.message);
    mntb_status status =
        query_rank(self->tablebase, &self->reading.position, SIZE_MAX, ranking, error);
    if (status == MNTB_OK && !ranking->count) {
        printf("info depth 0 score %s 0\n", ranking->value.outcome == MNTB_LOSS ? "mate" : "cp");
        stpcpy(self->bestmove, "(none)");
    }
    if (status == MNTB_OK)
        status = restrict_moves(self, searchmoves, error);
    for (size_t i = 0; status == MNTB_OK && i < ranking->count && i < (size_t)self->multi_pv; i++)
        status = print_variation(self, i, error);
    return status;
}

static void stop(engine *self, mntb_span rest)
{
    (void)rest;
    if (*self->bestmove)
        printf("bestmove %s\n", self->bestmove);
    *self->bestmove = '\0';
}

static void go(engine *self, mntb_span rest)
{
    stop(self, rest);
    mntb_span searchmoves = {rest.end, rest.end};
    bool ponder = false;
    self->infinite = false;
    while (!span_is_empty(rest)) {
        mntb_span word = mntb_span_take_word(&rest);
        ponder |= mntb_span_is(word, "ponder");
        self->infinite |= mntb_span_is(word, "infinite");
        if (mntb_span_is(word, "searchmoves"))
            searchmoves = rest;
    }
    mntb_error error;
    if (search(self, searchmoves, &error) != MNTB_OK) {
        tell(error.message);
        stpcpy(self->bestmove, "0000");
    }
    if (!ponder && !self->infinite)
        stop(self, rest);
}

static void ponder_hit(engine *self, mntb_span rest)
{
    if (!self->infinite)
        stop(self, rest);
}

/* ---- The loop ---- */

static void be_ready(engine *self, mntb_span rest)
{
    (void)self, (void)rest;
    puts("readyok");
}

static void quit(engine *self, mntb_span rest)
{
    (void)rest;
    self->quit = true;
}

static const struct {
    const char *names;
    void (*run)(engine *self, mntb_span rest);
} commands[] = {{"uci", identify},
                {"isready", be_ready},
                {"setoption", set_option},
                {"position", set_position},
                {"go", go},
                {"stop", stop},
                {"ponderhit", ponder_hit},
                {"quit", quit},
                {"ucinewgame debug register", NULL}};

/* The protocol asks that unknown words before a command be skipped. */
static void obey(engine *self, mntb_span line)
{
    if (span_length(line) > MNTB_MAX_TEXT) {
        set_position(self, line); /* which refuses it, so that no stale position is searched */
        return;
    }
    line = mntb_span_trim(line);
    for (mntb_span rest = line; !span_is_empty(rest);) {
        mntb_span word = mntb_span_take_word(&rest);
        for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
            if (!mntb_span_is_among(word, commands[i].names))
                continue;
            if (commands[i].run)
                commands[i].run(self, rest);
            return;
        }
    }
    if (!span_is_empty(line))
        tell_about("unknown command", line);
}

static int converse(engine *self)
{
    int code = EXIT_DONE;
    mntb_lines lines;
    mntb_open_lines(&lines, "-", NULL);
    lines.answers = stdout;
    while (!self->quit && !ferror(stdout)) {
        mntb_line line;
        mntb_error error;
        if (mntb_next_line(&lines, &line, &error) != MNTB_OK) {
            cli_note("standard input: %s", error.message);
            code = cli_exit_code(error.status);
        }
        if (!line.text)
            break;
        obey(self, (mntb_span){line.text, line.text + line.length});
    }
    stop(self, (mntb_span){0});
    mntb_free_lines(&lines);
    return code;
}

int run_uci(int argc, char **argv)
{
    const char *dir = NULL;
    const cli_option options[] = {cli_dir_option(&dir), {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    engine self = {.default_path = cli_search_path(dir), .multi_pv = 1, .hash = DEFAULT_HASH};
    mntb_error error;
    if (mntb_open(self.default_path, &self.tablebase, &error) != MNTB_OK)
        return cli_fail(&error);
    size_cache(&self);
    mntb_set_error(&self.position_error, MNTB_INVALID_ARGUMENT, "none has been set");
    int code = converse(&self);
    mntb_close(self.tablebase);
    mntb_buffer_free(&self.ranking.memory);
    return code;
}
