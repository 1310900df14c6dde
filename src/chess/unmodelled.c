#include "chess/unmodelled.h"

#include "base/error.h"

#include <stdbool.h>
#include <string.h>

static const struct {
    const char *rule, *variants;
} unmodelled[] = {
    {"drops", "crazyhouse loop chessgi bughouse koedem pocketknight placement sittuyin shouse "
              "dragon capahouse supply shogi minishogi mini kyotoshogi micro dobutsu gorogoro "
              "judkins torishogi euroshogi checkshogi yarishogi okisakishogi"},
    {"gating", "seirawan schess"},
    {"another goal than mate (counting checks)", "3check threecheck 5check fivecheck karouk"},
    {"another goal than mate (reaching a square)",
     "kingofthehill racingkings jesonmor breakthrough foxandhounds"},
    {"another goal than mate (losing)", "antichess giveaway suicide losers codrus misere"},
    {"another goal than mate (capturing all of a kind)",
     "extinction kinglet threekings horde coregal spartan"},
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
    {"hoppers", "grasshopper shako"},
    {"lame leapers", "paradigm"},
    {"pieces that capture otherwise than they move", "hoppelpoppel newzealand"},
    {"pawns that move otherwise than in chess",
     "berolina torpedo pawnsideways pawnback legan wolf"},
    {"a king that moves otherwise than in chess", "knightmate makpong"},
    {"first moves of the king and the met", "cambodian ouk oukchatrang"},
    {"promotions that differ between the sides", "chigorin sortofalmost"},
    {"castling with a piece other than a rook", "perfect"},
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

const char *mntb_unmodelled_rule_of(const char *name)
{
    for (size_t i = 0; i < sizeof unmodelled / sizeof *unmodelled; i++)
        if (has_word(unmodelled[i].variants, name))
            return unmodelled[i].rule;
    return NULL;
}

mntb_status mntb_refuse_rule(const char *variant, const char *rule, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                     "the variant '%.64s' has a rule that mntb does not model: %s", variant, rule);
}
