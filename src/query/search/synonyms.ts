/** Words that programmers use for one another, with their usual abbreviations. A word may have several senses. */
import { stem } from "../../index/terms/terms.ts";

const ACTIONS = `
create make build construct new generate produce|add append insert push put attach|add create register new|
register install attach hook subscribe bind|delete remove erase drop destroy discard purge del rm unlink|
clear reset wipe empty flush purge|free release dispose destroy cleanup deallocate teardown|strip trim remove|
get fetch retrieve obtain load read lookup|find search lookup locate seek|set assign store put|
save store persist write keep|update modify change edit alter patch set|replace substitute swap overwrite override|
check validate verify ensure assert confirm|reject refuse deny forbid disallow block prevent|
raise throw reject fail panic abort|allow permit accept enable grant authorize|catch rescue except recover handle|
parse decode deserialize unmarshal read interpret|serialize encode marshal dump stringify|
convert transform turn cast coerce translate map|format render print display represent|show display render view|
hide conceal mask redact obscure|escape quote sanitize encode|unescape unquote decode|
normalize canonical clean sanitize tidy|split separate divide tokenize break partition|
join concatenate concat combine merge|merge combine extend mix|copy clone duplicate dup replicate|
compare equal match same identical eq cmp|sort order rank arrange|filter exclude skip omit ignore|
choose select pick decide determine resolve|calculate compute derive determine calc|guess infer detect sniff|
start begin launch open spawn run|initialize init setup prepare configure bootstrap|
stop halt terminate kill shutdown end|close shut shutdown finish end|finish complete done end finalize|
cancel abort interrupt|pause suspend sleep park|resume continue wake unpark|wait block await sleep poll|
run execute exec invoke call perform|send emit dispatch transmit deliver post publish|receive recv accept read|
notify alert signal wake inform|listen watch observe monitor subscribe|retry repeat again attempt|try attempt|
iterate loop each walk traverse visit enumerate|list enumerate all|collect gather accumulate aggregate|
count number total tally num|contain include has hold|exist present has available|
truncate shorten cut chop clip trim ellipsis|limit cap restrict bound max clamp|throttle rate limit debounce|
increase increment inc raise grow bump|decrease decrement dec reduce shrink lower|
wrap decorate proxy|unwrap extract unpack|compress gzip deflate zip|decompress gunzip inflate unzip|
lock mutex guard synchronize|acquire take obtain claim|reload refresh renew|revert undo rollback restore|
move rename relocate|toggle switch flip|enable activate|disable deactivate|forward delegate proxy pass relay|
redirect forward location|log record trace print report|warn warning deprecate|cache memoize remember|
encrypt cipher|hash digest checksum fingerprint|allocate alloc malloc reserve|schedule queue enqueue defer|
upload attach|download export|reverse invert negate opposite|pad fill|connect dial|inherit extend subclass derive|
whether is has can should|send sent|write written wrote|build built|find found|hide hidden|choose chosen|
freeze frozen immutable readonly|run ran|throw thrown|hold held|keep kept preserve retain|bind bound|give given provide supply|
answer respond reply return|complain warn error raise|require need demand must mandatory|honor honour respect obey|
fill populate load bind|expand resolve interpolate substitute|evaluate eval execute compute|define declare register|
serve send deliver|consume read take advance|peek lookahead|rewind seek reset|shift pop dequeue take|
yield generate produce emit|trigger fire emit raise|propagate bubble forward|intercept hook middleware|
inspect introspect examine reflect|measure time count size|estimate guess approximate|round ceil floor|
group bucket partition|flatten unnest|deduplicate dedupe unique distinct|shuffle random|rotate cycle roll|
mark flag tag set|track monitor record|explain describe debug|suppress silence ignore swallow mute|
ban block suspend|invite invitation|approve accept confirm|revoke invalidate expire|evict expire prune purge|
sign signature hmac|impersonate sudo|reuse pool recycle|fork spawn child|exit quit terminate|detach unbind unregister|
unsubscribe unregister remove|disconnect close hangup|reconnect retry|scrape crawl extract|import load ingest|
resize scale thumbnail|indent pretty|capitalize title upper|abbreviate shorten|assemble build compose|drain flush empty`;

const THINGS = `
error exception failure err exc fault problem|invalid malformed illegal bad wrong|valid correct legal ok|
missing absent none null nil undefined|empty blank|default fallback|duplicate repeated twice unique|
configuration config setting option preference conf cfg opts|argument parameter arg param kwargs|
function func fn callback callable method|handler callback listener hook|attribute property field attr prop member|
variable var|environment env|value val|object obj instance|class type kind cls|
dictionary dict map hash mapping|array list slice sequence vector vec collection|element item entry elem|
string str text|character char rune letter|integer int number numeric digit num|float double decimal|
boolean bool flag true|byte binary raw|buffer buf|pointer ptr reference ref|index idx position offset pos|
length size len|maximum max largest longest upper biggest|minimum min smallest shortest lower|
large big long exceed oversized|first head initial leading|last tail final trailing latest|previous prev prior earlier|
next following|beginning start prefix|ending end suffix|parent ancestor super base|child descendant nested sub|
recursive nested deep|directory folder dir|path filename location|extension ext suffix|temporary temp tmp|
descriptor fd handle|symlink link|permission mode access privilege right|source src origin|destination dest dst target|
request req|response reply res resp answer|url uri link address href|address addr ip host|host domain hostname|
route endpoint url path|body payload content|mime mimetype media content|charset encoding|verb method|
status code state|query querystring search|socket sock connection conn|secure https ssl tls|certificate cert|
client browser agent|server backend|header hdr|static asset|websocket ws|
database db sql|row record entry|column field col|transaction tx atomic|statement stmt sql|migration schema|
identifier id key uuid pk|name label title called|message msg text|description desc summary|comment note remark|
user account member person profile|administrator admin superuser staff|moderator mod|author owner creator|
login signin authenticate auth|logout signout|signup register registration|authorization auth permission|
password passwd pwd credential secret|token key secret|email mail|notification alert reminder|
organization org team group|tag label category|image picture photo img thumbnail|avatar icon|
time timestamp date datetime clock|duration interval period delta elapsed|timeout deadline expire|
expire stale ttl age old|timezone tz zone utc|millisecond ms|second sec|current now|recent latest newest|
language locale lang|translation i18n localize gettext|color colour style|
task job work|thread worker|process proc pid subprocess|asynchronous async coroutine await|synchronous sync blocking|
future promise|channel chan|queue backlog|memory mem ram|processor cpu core|signal sig|terminal tty console|
command cmd cli|application app|context ctx|information info metadata meta|statistics stats metrics|
pattern regex regexp glob|whitespace space blank|newline line crlf|separator delimiter sep delim|
lowercase lower downcase|uppercase upper upcase capital|random rand|version ver|package pkg module|
expression expr|operation op|repository repo|document doc|library lib|specification spec|
dialog modal popup|button btn|dropdown menu select|navigation nav|page pagination paginate|click press tap|
keyboard key shortcut hotkey|template tmpl tpl|multiple many several bulk batch|single one|
child children|index indices|person people|zero nul|greater above gt|less below lt|windows win|macos darwin osx apple|
obsolete deprecated legacy|unknown unrecognized unexpected unsupported|optional nullable|disabled inactive off|
active enabled live alive|simple plain basic scalar primitive|fake mock stub dummy|custom user override|
global shared common|private internal hidden|absolute abs full|relative rel|whole entire full all|partial part|
part piece segment chunk fragment section|pair tuple entry|tree hierarchy node|boundary separator delimiter|
range span interval bounds|capacity size limit|amount quantity count|sum total|average mean avg|ratio rate percent|
weight priority quality score rank|speed rate throughput|delay sleep wait backoff|result output outcome return|
annotation hint type|generic parameterized|constructor ctor init new|wildcard glob star|placeholder marker sentinel|
traceback backtrace stacktrace stack|protocol scheme proto|datagram udp packet|machine host system os|
disk file filesystem fs storage|cwd working directory|interface iface|kernel os system|
markup html xml|stylesheet css style|script javascript js|form input field|caption label title heading|
choice option alternative|constraint restriction rule|relation related foreign association|
workspace project|conversation thread discussion|post article story|vote upvote downvote|price cost amount|
customer client|phone mobile sms|coordinate point position|geometry shape geom|diff difference delta change`;

let senses: Map<string, string[][]> | undefined;

/** The terms that may stand for a term. */
export function synonymsOf(term: string): string[] {
  if (!senses) {
    senses = new Map();
    for (const group of `${ACTIONS}|${THINGS}`.split("|")) {
      const terms = group.trim().split(" ").map(stem);
      for (const each of terms) senses.set(each, [...(senses.get(each) ?? []), terms]);
    }
  }
  return [...new Set([...(senses.get(term)?.flat() ?? []), ...agentForms(term)])].filter((other) => other !== term);
}

/** Porter's rules keep "parser" apart from "parse", and "runner" from "run". */
function agentForms(term: string): string[] {
  const root = /^([a-z]{3,})er$/.exec(term)?.[1];
  if (root) return [stem(`${root}ing`)];
  return /^[a-z]{3,}$/.test(term) ? [stem(`${term.replace(/e$/, "")}er`), `${term}${term.at(-1)}er`] : [];
}
