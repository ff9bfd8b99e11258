#include "engine/word_files/offensive_words.hpp"

#include "engine/text/strings.hpp"

namespace ghost {
namespace {

/// Model-labelled. It includes words that also have a harmless meaning.
constexpr std::string_view offensive_words =
    "ass asses asshole assholes bastard bastards bitch bitched bitches bitchier bitchiest "
    "bitching bitchy blowjob blowjobs bugger buggers bullshit bullshits bullshitted bullshitting "
    "chink chinked chinking chinks cock cocks cocksucker cocksuckers coolie coolies coon coons "
    "cum cums cunt cunts dago dagoes dagos darkie darkies darky dick dickhead dickheads dicks "
    "dildo dildos dyke dykes fag fagged fagging faggot faggots fagot fagots fags fuck fucked "
    "fucker fuckers fucking fucks gook gooks gyp gypped gypping gyps gypsies gypsy homo homos "
    "honkies honky jism kike kikes midget midgets mongolism mongoloid mongoloids motherfucker "
    "motherfuckers motherfucking mulatto mulattoes mulattos negro negroes negroid nigga niggas "
    "niggaz nigger niggers piss pissed pisses pissing pussies pussy redskin redskins retard "
    "retarded retards shat shit shits shitted shittier shittiest shitting shitty slut sluts "
    "sluttish slutty spastic spastics spic spics squaw squaws tit tits titties titty trannies "
    "tranny twat twats wank wanker wankers wetback wetbacks whore whorehouse whorehouses whores "
    "wog wogs wop wops ";

}  // namespace

WordList without_offensive_words(const WordList& words) {
  std::vector<bool> is_offensive(words.size());
  for (const std::string_view word : split(offensive_words, " ")) {
    const std::optional<Sequence> letters = words.alphabet().encode(word);
    if (const auto index = letters ? words.find(letters->view()) : std::nullopt)
      is_offensive[*index] = true;
  }
  constexpr std::size_t bytes_per_word = 10;
  WordList::Builder kept{bytes_per_word * words.size(), words.alphabet()};
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (!is_offensive[index]) kept.add(words[index]);
  }
  return std::move(kept).finish();
}

}  // namespace ghost
