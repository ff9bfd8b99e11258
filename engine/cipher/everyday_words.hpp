// The most frequent words of English, which SCOWL's first level does not tell apart.
#pragma once

#include <string_view>

namespace ghost::cipher {

/// Roughly the most frequent first. The order is a language model's estimate, not a count.
inline constexpr std::string_view everyday_words = R"(
the of and to a in is that it i you for was he on with as be are not have at this his but by they we
from or had an all one she her there if what will can so my do no when were their been has would who
which me your out up more about them like him time than into said some people just its only other
could then know now our new any how these get see two first because very over think may even good
most way well after also go make us man never did those much many should where back life down too
such made here being before through work world still own say day why little want must long right
does take same something years come great things always between each while thing am old off last
every going another without men need nothing again under might love both look find got few used use
better came give around place year once ever really part went tell home three since against enough
thought away put house let yet course end less until far found mean best anything small during keep
though left high number point fact hand often next done seen almost having told god believe called
however later whole mind set help money asked took knew big night feel sure real head eyes young
upon given others someone woman women children school state quite rather already today whether
together different among least true bad kind seems become looked days making doing shall seem
problem important possible large face live name water side word words case system saw try else ask
show read call power government country family idea itself room perhaps friend question per hard lot
times second four everything change person human felt began seemed five matter order public reason
moment light open able free means says gave using run start play turn leave along several certain
sometimes himself within above early either full sense door father mother heart book business law
war form group line story body child city car job age half soon makes comes goes wanted turned heard
known taken getting looking trying working coming talk hear hope care yes oh please anyone everyone
nobody maybe probably actually usually simply ago across behind toward whose wrong truth death white
black nature art music food air earth land office party friends example interest social general
national political local history information experience company week month morning hour hours
minutes future past present common clear short strong easy happy late near dead alone poor bring
hold move pay stop write learn understand remember speak stay wait wish meet lose lost buy die eat
sit stand walk watch win follow happen begin grow fall cut kill spend teach build send sleep answer
voice mine myself yourself themselves herself thus therefore although unless except instead beyond
below outside inside six ten hundred thousand million third single whom none neither nor cannot gone
kept held brought sat stood ran met wrote written became gets takes knows wants looks needs gives
lives works ways hands feet girl boy wife son king road street town church table paper letter game
fire sun sea eye arm bed dog tree front top rest view level result effect value cost price rate area
field study data program service market society community health education research process control
development policy court action report plan act issue type fine red blue green dark cold hot deep
low close wide rich simple special whatever anybody somebody everybody especially certainly finally
indeed likely nearly ready sort bit deal chance knowledge science language thinking living talking
saying taking feeling peace fear force class account doubt purpose success trouble mouth blood hair
sound rule test step piece sign figure position situation difference problems questions members
students parents states months weeks books ideas rules worth worse worst greater greatest higher
longer easier beautiful difficult necessary natural personal private major main modern similar
various available recent due further forward throughout towards despite onto tomorrow tonight
yesterday ourselves thank sorry okay dear sir stuff guy kids baby brother sister daughter husband
doctor teacher president police team player film news picture computer machine window floor wall
ground space star sky river rain wind snow ice stone gold wood fish bird horse cat animal garden
summer winter spring spirit soul dream joy pain luck fun fool wise wisdom beauty freedom justice
faith evil hell heaven lie hate laugh smile cry drink drive fly break carry catch choose draw fight
fill forget hit hurt join lead listen marry miss pass pick pull push reach return rise save sell
share sing throw touch travel visit wear wonder worry add agree allow appear accept avoid consider
continue create decide describe enjoy exist expect explain imagine include offer prove provide
receive remain require serve suppose support tried died paid led sent spent built fell spoke won
bought caught broken born meant learned started happened lived moved worked played loved liked
needed decided based seven eight nine twenty twice couple amount size list note page check cause
subject attention opinion memory mistake secret danger energy nation army tea coffee wine beer milk
bread box ball boat ship train phone key foot leg neck skin brain ear nose safe fast slow quick
heavy huge tiny tall fair fresh warm dry clean empty quiet busy sick tired afraid glad nice pretty
funny strange stupid serious perfect wild sweet sad mad fat soft alive aware equal final entire
exactly quickly slowly suddenly easily merely hardly forever somewhere anywhere everywhere ahead
apart lack tax bank bill card date race trade trust style skill stage store shop role risk fit lay
lady lord hall hill farm tend
)";

/// Likewise.
inline constexpr std::string_view contractions = R"(
don't it's i'm that's can't you're didn't i've i'll he's doesn't there's isn't we're i'd won't
they're what's she's let's wasn't you'll couldn't you've we've wouldn't we'll aren't haven't you'd
he'd who's here's they've hadn't shouldn't hasn't they'll weren't ain't she'd they'd we'd he'll
o'clock she'll it'll where's how's would've could've who'd who've that'll ma'am should've mustn't
who'll it'd needn't shan't there'll must've might've y'all o'er ne'er
)";

}  // namespace ghost::cipher
