#include "cli/rules.h"

#include "base/error.h"
#include "chess/custom.h"
#include "notation/text.h"
#include "probe/search_path.h"

#include <stdio.h>
#include <strings.h>

static mntb_status read_fairy(const char *text, void *target, mntb_error *error)
{
    cli_rules *rules = target;
    char letter = mntb_capital(text[0]);
    if (letter < 'A' || letter > 'Z' || (text[1] != '=' && text[1] != ':'))
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "'%.64s' is not a letter and its move, such as A=BN", text);
    const char **betza = &rules->fairies[letter - 'A'];
    if (*betza && strcmp(*betza, text + 2) != 0)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%c is given two moves, %.64s and %.64s",
                         letter, *betza, text + 2);
    *betza = text + 2;
    return MNTB_OK;
}

cli_option cli_material_option(cli_rules *rules)
{
    return (cli_option){"material", "M",
                        "the ending, such as KQvKR; commas separate several (default: KRvK)",
                        cli_read_text, &rules->material_list};
}

cli_option cli_variant_option(cli_rules *rules)
{
    return (cli_option){"variant", "NAME",
                        "the board, pieces and rules, such as capablanca or makruk", cli_read_text,
                        &rules->variant_name};
}

cli_option cli_variants_option(cli_rules *rules)
{
    return (cli_option){"variants", "FILE",
                        "more variants, in Fairy-Stockfish's variants.ini format", cli_read_text,
                        &rules->variants_file};
}

cli_option cli_fairy_option(cli_rules *rules)
{
    return (cli_option){"fairy", "L=MOVE",
                        "a piece in Betza's notation, such as A=BN; may be repeated", read_fairy,
                        rules};
}

static mntb_status read_rule(const char *text, void *target, mntb_error *error)
{
    return mntb_parse_rule(text, target, error);
}

cli_option cli_rule_option(cli_rules *rules)
{
    return (cli_option){"rule", "R",
                        "fifty, N moves, makruk or none (default: the variant's; fifty on 8x8)",
                        read_rule, &rules->rule};
}

cli_option cli_idle_rule_option(cli_rules *rules)
{
    return (cli_option){"rule", "R", "a move-count rule; no distance to mate depends on it",
                        read_rule, &rules->rule};
}

static mntb_status read_metric(const char *text, void *target, mntb_error *error)
{
    bool is_dtm = !strcasecmp(text, "dtm");
    if (!is_dtm && strcasecmp(text, "dtz") != 0)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not dtm or dtz", text);
    ((cli_rules *)target)->metric = is_dtm ? MNTB_DTM : MNTB_DTZ;
    return MNTB_OK;
}

cli_option cli_metric_option(cli_rules *rules)
{
    return (cli_option){"metric", "M", "dtm, the distance to mate, or dtz, to a zeroing move",
                        read_metric, rules};
}

static mntb_status add_fairies(cli_rules *rules, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (char letter = 'A'; letter <= 'Z' && status == MNTB_OK; letter++) {
        const char *betza = rules->fairies[letter - 'A'];
        if (betza && !rules->owned)
            status = mntb_copy_variant(rules->variant, &rules->owned, error);
        if (betza && status == MNTB_OK)
            status = mntb_add_fairy_piece(rules->owned, letter, betza, error);
    }
    if (rules->owned)
        rules->variant = rules->owned;
    return status;
}

static void add_material(cli_rules *rules, mntb_material material)
{
    for (size_t i = 0; i < rules->material_count; i++) {
        mntb_material other = rules->materials[i];
        if (other.men == material.men && other.white_men == material.white_men &&
            !memcmp(other.kinds, material.kinds, material.men))
            return;
    }
    rules->materials[rules->material_count++] = material;
}

/* The R of KRvK. A variant that has no such letter gives its rook, or else another piece. */
static uint8_t default_piece(const mntb_variant *variant)
{
    int kind = mntb_variant_kind(variant, 'R');
    for (int other = MNTB_ROOK; !kind && other < MNTB_KINDS; other++)
        kind = other != MNTB_KING && variant->letters[other] ? other : MNTB_NO_PIECE;
    for (int other = MNTB_BISHOP; !kind && other >= MNTB_PAWN; other--)
        kind = variant->letters[other] ? other : MNTB_NO_PIECE;
    return (uint8_t)(kind ? kind : MNTB_ROOK);
}

static mntb_status read_materials(cli_rules *rules, mntb_error *error)
{
    const char *text = rules->material_list;
    rules->materials = calloc(text ? strlen(text) + 1 : 1, sizeof *rules->materials);
    if (!rules->materials)
        return mntb_no_memory(error, "the list of endings");
    if (!text) {
        add_material(rules,
                     (mntb_material){3, 2, {MNTB_KING, default_piece(rules->variant), MNTB_KING}});
        return MNTB_OK;
    }
    for (;;) {
        text += strspn(text, " ");
        size_t length = strcspn(text, ","), trimmed = length;
        while (trimmed && text[trimmed - 1] == ' ')
            trimmed--;
        mntb_material material;
        mntb_status status = mntb_read_material(text, trimmed, rules->variant, &material, error);
        if (status != MNTB_OK)
            return status;
        add_material(rules, material);
        if (!text[length])
            return MNTB_OK;
        text += length + 1;
    }
}

mntb_status cli_load_rules(cli_rules *rules, mntb_error *error)
{
    rules->variant = &mntb_orthodox;
    mntb_status status = MNTB_OK;
    if (rules->variants_file)
        status = variants_read(rules->variants_file, &rules->file, error);
    if (status == MNTB_OK && rules->variant_name)
        status = variants_find(rules->file, rules->variant_name, &rules->variant, error);
    if (status == MNTB_OK)
        status = add_fairies(rules, error);
    return status == MNTB_OK ? read_materials(rules, error) : status;
}

void cli_free_rules(cli_rules *rules)
{
    mntb_free_variant(rules->owned);
    variants_free(rules->file);
    free(rules->materials);
    *rules = (cli_rules){0};
}

mntb_status cli_read_variant_boards(const cli_rules *rules, char *const *operands, int count,
                                    cli_boards *list, mntb_error *error)
{
    mntb_board own = rules->variant->board;
    *list = (cli_boards){0};
    if (count == 0 && !own.files)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "an argument is missing: name a board, such as 8x8, or a --variant");
    if (count == 0) {
        list->boards = malloc(sizeof own);
        if (!list->boards)
            return mntb_no_memory(error, "the list of boards");
        list->boards[list->count++] = own;
        return MNTB_OK;
    }
    mntb_status status = cli_read_long_boards(operands, count, rules->longest_side, list, error);
    for (size_t i = 0; i < list->count && own.files && status == MNTB_OK; i++)
        status = mntb_check_variant_board(rules->variant, list->boards[i], error);
    if (status != MNTB_OK) {
        free(list->boards);
        *list = (cli_boards){0};
    }
    return status;
}

void cli_put_variant(cli_rows *rows, const cli_rules *rules, const mntb_variant *variant)
{
    /* A PGN's tag may have chosen another variant, to which --fairy does not apply. */
    mntb_buffer fairies = {0};
    for (int i = 0; rules->owned && variant == rules->owned && i < 26; i++)
        if (rules->fairies[i])
            mntb_buffer_format(&fairies, "%s%c=%s", fairies.size ? " " : "", 'A' + i,
                               rules->fairies[i]);
    cli_put_text(rows, "variant", mntb_variant_name(variant));
    cli_put_text(rows, "fairy", (const char *)fairies.bytes);
    rows->values.failed |= fairies.failed;
    free(fairies.bytes);
}

cli_words cli_rule_words(mntb_count_rule rule)
{
    static const cli_words counts[] = {[MNTB_COUNT_NONE] = {"none"},
                                       [MNTB_COUNT_MAKRUK] = {"makruk"},
                                       [MNTB_COUNT_ASEAN] = {"asean"},
                                       [MNTB_COUNT_OTHER] = {"other"}};
    cli_words moves = {"fifty"};
    if (rule.moves && rule.moves != MNTB_FIFTY_MOVES)
        snprintf(moves.text, sizeof moves.text, "%d", (int)rule.moves);
    return rule.counting || !rule.moves ? counts[rule.counting] : moves;
}

void cli_put_rule(cli_rows *rows, mntb_count_rule rule)
{
    cli_put_text(rows, "rule", cli_rule_words(rule).text);
}

/* The value is quoted for a shell if it has to be. */
static void put_option(mntb_buffer *out, const char *name, const char *value, size_t length)
{
    bool plain = true;
    for (const char *at = value; at < value + length; at++)
        plain &= is_word_char(*at) || is_one_of(*at, "./_-");
    mntb_buffer_format(out, " --%s %s", name, plain ? "" : "'");
    for (const char *at = value; at < value + length; at++)
        mntb_put_text(out, *at == '\'' ? "'\\''" : (char[]){*at, '\0'});
    mntb_put_text(out, plain ? "" : "'");
}

const char *cli_generate_options(mntb_buffer *words, const cli_rules *rules,
                                 const mntb_variant *variant, const char *dir)
{
    if (variant->name && variants_defines(rules->file, variant->name))
        put_option(words, "variants", rules->variants_file, strlen(rules->variants_file));
    if (variant->name)
        put_option(words, "variant", variant->name, strlen(variant->name));
    for (int i = 0; i < 26; i++)
        if (rules->fairies[i])
            mntb_buffer_format(words, " --fairy %c=%s", 'A' + i, rules->fairies[i]);
    mntb_folder first = {0};
    if (dir && mntb_next_folder(dir, &first))
        put_option(words, "dir", first.start, first.length);
    return words->size && !words->failed ? (const char *)words->bytes + 1 : NULL;
}
