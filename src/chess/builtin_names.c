/* Finds a built-in variant by its name. Fairy-Stockfish's other variants are known by name too, so
 * that each is refused with its reason, and none is ever answered as chess. */
#include "chess/builtin.h"

#include "base/error.h"
#include "chess/unmodelled.h"

/* These rules bear on every position. The names are in small letters, without hyphens. */
static const struct {
    const char *rule, *variants;
} refused[] = {
    {"drops",
     "crazyhouse loop chessgi bughouse koedem shouse capahouse supply shogi minishogi mini "
     "kyotoshogi micro dobutsu gorogoro judkins torishogi euroshogi checkshogi yarishogi "
     "okisakishogi"},
    {"another goal than mate (counting checks)", "3check threecheck 5check fivecheck karouk"},
    {"another goal than mate (reaching a square)",
     "kingofthehill racingkings jesonmor breakthrough foxandhounds"},
    {"another goal than mate (losing)", "antichess giveaway suicide losers codrus misere"},
    {"another goal than mate (capturing all of a kind)",
     "extinction kinglet threekings horde spartan"},
    {"another goal than mate (baring the king)", "shatranj courier shatar shoshogi"},
    {"another goal than mate (the last move, or the most pieces)",
     "clobber clobber10 ataxx flipersi flipello flipello10"},
    {"stalemate as a win", "chaturanga"},
    {"a draw as a win for Black", "armageddon"},
    {"explosions", "atomic nocheckatomic atomar"},
    {"walls",
     "duck petrified isolation isolation7x7 snailtrail joust amazons gustav3 omicron troitzky"},
    {"a palace and a river",
     "xiangqi minixiangqi manchu janggi janggitraditional janggimodern janggicasual"},
    {"a king that moves otherwise than in chess", "knightmate makpong"},
};

static bool has_word(const char *words, const char *word)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == strlen(word) && !strncmp(words, word, length))
            return true;
    }
    return false;
}

static const char *rule_against(const char *name)
{
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        if (has_word(refused[i].variants, name))
            return refused[i].rule;
    return NULL;
}

/* Other names, from Fairy-Stockfish and from the Variant tags that servers and XBoard write. */
static const struct {
    const char *name, *usual_name;
} aliases[] = {
    {"normal", "chess"},
    {"standard", "chess"},
    {"fischerandom", "chess960"},
    {"fischerrandom", "chess960"},
    {"capablanca960", "caparandom"},
    {"caparandom960", "caparandom"},
    {"thai", "makruk"},
    {"ouk", "cambodian"},
    {"oukchatrang", "cambodian"},
    {"schess", "seirawan"},
};

/* In small letters, without spaces and dashes. Too long a name comes out empty. */
static void simplify(const char *name, char *simple, size_t capacity)
{
    size_t length = 0;
    for (; *name && length < capacity; name++)
        if (!strchr(" -_", *name))
            simple[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    simple[length < capacity ? length : 0] = '\0';
}

static const mntb_variant *variant_called(const char *simple)
{
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (!strcmp(simple, aliases[i].name))
            simple = aliases[i].usual_name;
    const mntb_variant *variant;
    for (size_t i = 0; (variant = mntb_builtin_variant(i)); i++) {
        char own[16];
        simplify(variant->name, own, sizeof own);
        if (!strcmp(simple, own))
            return variant;
    }
    return NULL;
}

mntb_status mntb_find_variant(const char *name, const mntb_variant **variant, mntb_error *error)
{
    char simple[32];
    simplify(name, simple, sizeof simple);
    *variant = variant_called(simple);
    size_t length = strlen(simple), suffix = strlen("chess");
    const char *rule = rule_against(simple);
    if (!*variant && !rule && length > suffix && !strcmp(simple + length - suffix, "chess")) {
        simple[length - suffix] = '\0';
        *variant = variant_called(simple);
        rule = rule_against(simple);
    }
    if (*variant)
        return MNTB_OK;
    if (rule)
        return mntb_refuse_rule(name, rule, error);
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                     "unknown variant '%.64s'; docs/variants.md lists those that are built in",
                     name);
}
