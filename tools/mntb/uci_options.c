/* The engine's options, with the variants in Fairy-Stockfish's dialect. */
#include "base/error.h"
#include "chess/builtin.h"
#include "chess/custom.h"
#include "uci.h"

#include <limits.h>

enum {
    MAX_MULTI_PV = 2 * MNTB_MAX_SIDE + 8,
    DEFAULT_HASH = 256, /* MiB */
    MAX_HASH = 1 << 20,
    LONGEST_LIST = 254
};

/* ---- Variants ---- */

static mntb_status shuffle_castling(uci_engine *self, mntb_error *error)
{
    mntb_variant *copy;
    mntb_status status = mntb_copy_variant(self->variant, &copy, error);
    if (status != MNTB_OK)
        return status;
    if (copy->castling.style == MNTB_CASTLE_TWO_FILES) {
        const mntb_variant *chess;
        mntb_find_variant("chess", &chess, NULL);
        copy->board = chess->board;
        copy->castling = chess->castling;
    }
    copy->castling.style = MNTB_CASTLE_FROM_ANYWHERE;
    self->variant = self->shuffled = copy;
    return MNTB_OK;
}

/* "chess", which every GUI sets by default, keeps the rules for any board. */
static mntb_status load_variant(uci_engine *self, mntb_error *error)
{
    uci_cancel_job(&self->job);
    mntb_set_error(&self->position_error, MNTB_INVALID_ARGUMENT, "none has been set");
    mntb_free_variant(self->shuffled);
    self->shuffled = NULL;
    cli_free_rules(&self->rules);
    cli_rules *rules = &self->rules;
    *rules = self->typed;
    rules->variant_name = self->variant_name ? self->variant_name : rules->variant_name;
    rules->variants_file = self->variants_file ? self->variants_file : rules->variants_file;
    const mntb_variant *named;
    if (rules->variant_name && mntb_find_variant(rules->variant_name, &named, NULL) == MNTB_OK &&
        !strcmp(named->name, "chess"))
        rules->variant_name = NULL;
    mntb_status status = cli_load_rules(rules, error);
    self->variant = rules->variant;
    if (status == MNTB_OK && self->chess960 && self->variant->castling.style != MNTB_CASTLE_NEVER)
        status = shuffle_castling(self, error);
    self->variant = status == MNTB_OK ? self->variant : NULL;
    return status;
}

static void reload_variant(uci_engine *self)
{
    if (load_variant(self, &self->variant_error) != MNTB_OK)
        uci_tell(self->variant_error.message);
}

/* uci2wb makes XBoard's `setup` of this line, for the variants that XBoard does not know. */
static void describe_variant(const mntb_variant *variant)
{
    if (!variant || !variant->name)
        return;
    mntb_span name = {variant->name, variant->name + strlen(variant->name)};
    if (!mntb_span_is_among(name, "chess960 nocastle makruk asean capablanca gothic janus "
                                  "caparandom grand"))
        printf("info string variant %s files %d ranks %d pocket 0 template fairy startpos %s\n",
               variant->name, (int)variant->board.files, (int)variant->board.ranks,
               variant->start ? variant->start : MNTB_CHESS_START);
}

/* Debian's uci2wb overruns a buffer if more than 255 characters follow "default". So the last
 * built-in variants go unlisted, as does chess960, for which GUIs use UCI_Chess960. */
static void list_variants(const uci_engine *self)
{
    const mntb_variant *variant;
    const char *name,
        *chosen = self->variant && self->variant->name ? self->variant->name : "chess";
    fputs("option name UCI_Variant type combo default ", stdout);
    int length = printf("%s var chess", chosen);
    if (strcmp(chosen, "chess") != 0)
        length += printf(" var %s", chosen);
    for (size_t i = 0; (name = variants_name(self->rules.file, i)); i++)
        if (strcmp(name, chosen) != 0 && mntb_find_variant(name, &variant, NULL) != MNTB_OK &&
            variants_find(self->rules.file, name, &variant, NULL) == MNTB_OK)
            length += printf(" var %s", name);
    int most = length < LONGEST_LIST / 2 ? LONGEST_LIST : INT_MAX; /* a long file's cannot fit */
    for (size_t i = 0; (variant = mntb_builtin_variant(i)); i++)
        if (strncmp(variant->name, "chess", strlen("chess")) != 0 &&
            strcmp(variant->name, chosen) != 0 && length + (int)strlen(variant->name) + 5 <= most)
            length += printf(" var %s", variant->name);
    putchar('\n');
}

/* ---- Tables ---- */

static void size_cache(uci_engine *self)
{
    size_t megabytes = (size_t)self->hash;
    uci_cancel_job(&self->job);
    mntb_set_cache_size(self->tables.tablebase,
                        megabytes > SIZE_MAX >> 20 ? SIZE_MAX : megabytes << 20);
}

static mntb_status open_tables(uci_engine *self, const char *path, mntb_error *error)
{
    query_tables tables = {.rules = &self->rules, .dir = path ? path : self->dir};
    mntb_status status = query_open_tables(&tables, error);
    if (status != MNTB_OK) {
        query_close_tables(&tables);
        return status;
    }
    uci_cancel_job(&self->job);
    query_close_tables(&self->tables);
    self->tables = tables;
    size_cache(self);
    return MNTB_OK;
}

/* ---- Setting them ---- */

/* An empty value gives NULL. False if memory has run out, which changes nothing. */
static bool set_text(char **option, mntb_span value)
{
    if (span_length(value) >= 2 && value.at[0] == '"' && value.end[-1] == '"')
        value = (mntb_span){value.at + 1, value.end - 1};
    bool empty = span_is_empty(value) || mntb_span_is(value, "<empty>");
    char *text = empty ? NULL : strndup(value.at, span_length(value));
    if (!empty && !text) {
        uci_tell("not enough memory for the option's value");
        return false;
    }
    free(*option);
    *option = text;
    return true;
}

static void set_table_path(uci_engine *self, mntb_span value)
{
    char *path = NULL;
    mntb_error error;
    if (!set_text(&path, value))
        return;
    if (open_tables(self, path, &error) == MNTB_OK) {
        free(self->table_path);
        self->table_path = path;
    } else {
        uci_tell(error.message);
        free(path);
    }
}

/* The job may be reading the text that is replaced. */
static void set_variant_text(uci_engine *self, char **option, mntb_span value)
{
    uci_cancel_job(&self->job);
    if (set_text(option, value))
        reload_variant(self);
}

static void set_chess960(uci_engine *self, mntb_span value)
{
    if (!mntb_span_is_among(value, "true false")) {
        uci_tell_about("this option takes true or false, not", value);
    } else if (self->chess960 != mntb_span_is(value, "true")) {
        self->chess960 = !self->chess960;
        reload_variant(self);
    }
}

/* A GUI sends the default, "<empty>", back, which stands for the command line's rule. */
static void set_rule(uci_engine *self, mntb_span value)
{
    char *text = NULL;
    mntb_rule rule = self->typed.rule;
    mntb_error error;
    if (!set_text(&text, value))
        return;
    if (text && mntb_parse_rule(text, &rule, &error) != MNTB_OK)
        uci_tell(error.message);
    else
        self->rule = self->reading.position.rule = rule;
    free(text);
}

/* A number out of range is brought into it. */
static void set_number(int32_t *option, int32_t most, mntb_span value)
{
    int32_t number;
    mntb_span rest = value;
    if (mntb_span_take_number(&rest, &number) && span_is_empty(rest))
        *option = number < 1 ? 1 : number > most ? most : number;
    else
        uci_tell_about("this option takes a whole number, not", value);
}

void uci_set_option(uci_engine *self, mntb_span rest)
{
    mntb_span_take_word(&rest); /* "name" */
    mntb_span name = {rest.at, rest.at};
    while (!span_is_empty(rest) && !mntb_span_is(mntb_span_take_word(&rest), "value"))
        name.end = rest.at;
    name = mntb_span_trim(name);
    mntb_span value = mntb_span_trim(rest);
    if (mntb_span_is(name, "tablepath")) {
        set_table_path(self, value);
    } else if (mntb_span_is(name, "rule")) {
        set_rule(self, value);
    } else if (mntb_span_is(name, "multipv")) {
        set_number(&self->multi_pv, MAX_MULTI_PV, value);
    } else if (mntb_span_is(name, "hash")) {
        set_number(&self->hash, MAX_HASH, value);
        size_cache(self);
    } else if (mntb_span_is(name, "uci_variant")) {
        set_variant_text(self, &self->variant_name, value);
        describe_variant(self->variant);
    } else if (mntb_span_is(name, "variantpath")) {
        set_variant_text(self, &self->variants_file, value);
    } else if (mntb_span_is(name, "uci_chess960")) {
        set_chess960(self, value);
    } else if (!mntb_span_is(name, "ponder")) {
        uci_tell_about("there is no option", name);
    }
}

void uci_identify(uci_engine *self, mntb_span rest)
{
    (void)rest;
    printf("id name mntb %s\n"
           "id author the mntb authors\n"
           "option name TablePath type string default <empty>\n"
           "option name Rule type string default <empty>\n"
           "option name MultiPV type spin default 1 min 1 max %d\n"
           "option name Hash type spin default %d min 1 max %d\n"
           "option name Ponder type check default false\n"
           "option name UCI_Chess960 type check default false\n",
           MNTB_PROGRAM_VERSION, MAX_MULTI_PV, DEFAULT_HASH, MAX_HASH);
    list_variants(self);
    puts("option name VariantPath type string default <empty>\nuciok");
}

mntb_status uci_open_options(uci_engine *self, mntb_error *error)
{
    self->multi_pv = 1;
    self->hash = DEFAULT_HASH;
    self->rule = self->typed.rule;
    mntb_status status = load_variant(self, error);
    return status == MNTB_OK ? open_tables(self, NULL, error) : status;
}

void uci_close_options(uci_engine *self)
{
    query_close_tables(&self->tables);
    mntb_free_variant(self->shuffled);
    cli_free_rules(&self->rules);
    free(self->table_path);
    free(self->variant_name);
    free(self->variants_file);
}
