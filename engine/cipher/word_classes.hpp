// A small model of English grammar: classes of words, and how likely each is to follow another.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace ghost::cipher {

enum class WordClass {
  edge,  // before the first word and after the last
  determiner,
  subject_he,
  subject_we,
  object,
  preposition,
  to,
  conjunction,
  subordinator,
  modal,
  is,
  have,
  be,
  adverb,
  adjective,
  noun,
  plural,
  verb,
  verb_s,
  past,
  verb_ing,
  other,  // a contraction, or a word with blanks
};

inline constexpr std::size_t word_class_count = static_cast<std::size_t>(WordClass::other) + 1;

/// How readily the class of a column follows that of a row: 3 is as often as by chance, and each
/// step up halves that. Like the lists below, these are a language model's estimates, not counts.
inline constexpr std::array<std::string_view, word_class_count> reluctance_to_follow{
    // The columns are in the order of the rows.
    "9200945425665345449743",  // edge
    "9899999999999511299553",  // determiner
    "6788966660007389970183",  // subject_he
    "7788977760107389808283",  // subject_we
    "1355821227674246637443",  // object
    "6177166749999523299623",  // preposition
    "6388289869920555509863",  // to
    "9322644933444233323323",  // conjunction
    "8200754842236434342443",  // subordinator
    "6643777779910188809893",  // modal
    "6244733749899115589113",  // is
    "6254561879959244479073",  // have
    "4277734659999215589033",  // be
    "3344733434432226523233",  // adverb
    "3766943347779631188653",  // adjective
    "2544823223237464462343",  // noun
    "1554823222227367737343",  // plural
    "3255022438788234368543",  // verb
    "3255122438788234379543",  // verb_s
    "3255112438778234479543",  // past
    "3266122347578333376663",  // verb_ing
    "3333333333333333333333",  // other
};

/// The words whose classes cannot be derived from their endings. A word may be in several.
inline constexpr std::array<std::pair<WordClass, std::string_view>, 17> listed_classes{{
    {WordClass::determiner,
     "the a an this that these those each every no any some another my your his her its our their "
     "thy whose all both such"},
    {WordClass::subject_he,
     "he she it this who there someone everyone anyone nobody everybody somebody nothing"},
    {WordClass::subject_we, "i we you they who ye thou"},
    {WordClass::object,
     "me him her us them it you thee this these those all some mine yours ours myself yourself "
     "himself herself itself ourselves themselves someone everyone anyone anybody nothing"},
    {WordClass::preposition,
     "of in for on with at by from as into about like than through over after before between "
     "under against without within upon among during around across toward towards behind beyond "
     "above below near until since unto onto per off up out down despite except"},
    {WordClass::to, "to"},
    {WordClass::conjunction, "and or but nor yet then so"},
    {WordClass::subordinator,
     "if that when because which what where while as how why though although unless whether since "
     "until before after whom whatever whenever than"},
    {WordClass::modal, "can will would could should may might must shall cannot do does did"},
    {WordClass::is, "is was are were am"},
    {WordClass::have, "have has had"},
    {WordClass::be, "be"},
    {WordClass::adverb,
     "not just so very too also never always often ever even still now then here there only again "
     "already almost quite rather soon perhaps up out down off away back well more most much less "
     "once far yet together today thus however else enough instead"},
    {WordClass::adjective,
     "good other own same more most much many less few several only last next past one two three "
     "four five six seven eight nine ten better best worse worst big old little long"},
    {WordClass::plural, "people men women children feet teeth others many few"},
    {WordClass::verb,
     "do like let put set cut hit read come run become make take give get go see know say think "
     "tell "
     "find keep seem want live bring begin believe"},
    {WordClass::past,
     "been done did made said came come went gone got gave given took taken saw seen knew known "
     "found thought told left felt kept held brought began begun ran run sat stood met wrote "
     "written heard meant paid led sent spent built fell fallen spoke spoken won bought caught "
     "broke broken born lost put set cut hit read became become grew grown drew drawn threw thrown "
     "wore worn drove driven chose chosen ate eaten sold taught fought sought laid hung struck "
     "slept sang flew shot fed bent woke hid hidden forgot forgotten understood"},
}};

}  // namespace ghost::cipher
