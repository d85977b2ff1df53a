# How one step is asked for. {x} is the thing with its whereabouts; {bare} is the thing alone, to be followed by {at}
# or {from}. {in} and {to} give the destination. "do" rules are orders, and "want" rules are sentences of other kinds.
put: |
  ~put
  ~put|~place
  ~place|~set|~put|~drop|~(throw|toss|pop|stick)
  ~set|~lay|~rest|~position|~deposit|~stick|~pop|~leave|~stand|~sit|~load|~lower|~stow|~store|~stash|~tuck|~slot|~insert|~stack|~park|~plop|~plonk|~pack|~add|~slip|~settle|~arrange|~perch|~situate|~fit|~get|~nestle|~balance|~land|~release|~file|~center|~mount|~install|~seat|~chuck|~toss|~bung|~shove|~fling|~lob|~sling|~slide|~include|~put|~stick|~pop|~drop off|~lay down|~house|~shelve|~lift|~serve|~nest|~prop|~dump|~wedge|~cradle|~plant|~relocate
move: |
  ~move
  ~move|~transfer|~bring|~take|~carry
  ~relocate|~shift|~transport|~deliver|~get|~return|~reposition|~convey|~ferry|~send|~lift|~haul|~slide|~hoist|~raise|~guide|~add|~run|~walk|~migrate|~pass|~swing|~route|~maneuver|~elevate
push: |
  ~push|~slide
  ~push|~nudge|~shove|~scoot|~drag|~ease|~pull|~glide|~shift|~move|~edge|~bump|~shunt
take: |
  ~pick up
  ~pick up|~grab|~take|~pick
  ~grab|~take|~lift|~get|~fetch|~grasp
  ~retrieve|~collect|~lift up|~grip|~take hold of|~get hold of|~snag|~seize|~scoop up|~raise|~pick out|~select|~gather|~go get|~nab|~snatch|~hoist|~remove|~pluck|~fish out|~unstack|~extract|~pull out|~take out|~take down|~dig out|~rescue|~withdraw|~acquire|~clasp|~secure|~elevate|~obtain|~clear|~free|~snatch up|~gather up|~round up|~go grab|~reach for|~bring down
find: ~find|~locate|~look for|~spot|~identify|~reach for|~go to|~head for|~search for|~look at|~approach|~choose|~seek out|~track down
and: |
  and
  and|and|, then|and then|,
  , and|, and then|then|&|; then|. Then|. Now|;|.|, and after that|and {gently}|, then {gently}|and just|. Next,
gently: gently|carefully|slowly|quickly|neatly|softly|safely|simply|just|firmly|securely|kindly|now|cautiously|promptly
ends up: |
  {is}|end{s} up|{is} (sitting|resting|placed|standing|lying)
  sit{s}|rest{s}|land{s}|get{s} (put|placed)|wind{s} up|finish up|lie{s}|stand{s}|come{s} to rest|find{s} (its|their) way|make{s} it|go{es}|{is} (safely|securely|neatly|left|located|positioned)
should: |
  should|must|need{s} to|{has} to|ought to|{is} to|{is} supposed to|{is} meant to|can|shall|will need to|{has} got to|really should|just need{s} to|still need{s} to|{is} required to|{is} expected to|had better|will|could|gotta|want{s} to|{is} going to
placed: |
  placed|put|set|moved|transferred|dropped|positioned|stored|brought|laid|deposited|left|stowed|loaded|relocated|set down|picked up and (put|placed)|lifted and set|packed|put away|tossed|thrown|popped|stacked|added|tucked|rested|kept|slotted|inserted|stashed|sat|lowered|seated
i want: |
  I want|I need|I'd like
  I would like|we need|we want|I'd love|I would prefer|let's have|can I have|could I get|I wanna see|I'd like to see|I'd like to have|I require|I expect|they want|I'd rather have|may I have|I'd (like|love|prefer) to (find|get)|I'd appreciate( having|)|I'm going to need|we'll need|{someone} (wants|needs|would like)|I just (want|need)|I'd really like|can we (get|have)|let's (get|see)|I'm hoping to see|how about
ensure: ~make sure|~ensure|~ensure that|~make sure that|~see to it that|~see that|~make it so that|~arrange things so that|~make certain
goal: |
  the goal|your goal|the aim|the objective|the target|the result|the end state|what I want|success|the desired (state|outcome|result)|the final (state|arrangement)|the end goal|the idea|the job|desired state|goal state|end result
do put: |
  {put} {x} {in}
  {put} {x} {in}
  {put} {x} {in}|{move} {x} {to}
  {move} {x} {to}|{move} {x} {to}|{move} {bare} {from} {to}
  {take} {x} {and} {put it}
  {take} {x} {and} {put it}
  {take} {x} {and} {put it}|{take} {bare} {from} {and} {put it}
  {take} {bare} {from} {and} {put it}|~pick {bare} up {from} {and} {put it}|~(fish|pull|get|take|lift|slide|move) {bare} {from} (and {put it}|and {to})|~(pick|lift) {x} up {and} {put it}|{find} {x} {and} {put it}|{find} {x}, {take it} {and} {put it}
  {take} {x}, ~(carry|bring|move|take) {it} (over|across|there) {and} {put it}|{take} {x}, {move} {it} {to} {and} {let go}|{move} {x} {to} {and} {let go}|{take} {x} {and} {put} {in}|{take} {x} {and} {move} {to}|~(set|put|lay) down {x} {in}|~(set|put|lay) {x} down {in}|~(put|tuck|pack|tidy|stow|clear) {x} away {in}|~put away {x} {in}|~put {x} back {in}|{take} {x}, {take it} {and} {put it}
  {ensure} {x} {ends up} {in}|~(move|shift|position|reposition|place) {x} so (that |){it} {ends up} {in}|~have {x} {placed} {in}|~get {x} {placed} {in}|{put} {in} {x}|{put} {x} {gently} {in}|{gently} {put} {x} {in}|~use (the|your) (gripper|arm|hand) to {do put:plain}|~(pick and place|pick up and place|grab and drop|lift and move|pick up and put|take and put) {x} {in}|~let {x} (rest|sit|go) {in}|~find a (spot|home|place) for {x} {in}|{take} {x} to {put it:plain}|~make {x} (go|sit|end up) {in}
  {put} {x}(,|) {not that}(,|) {in}|{take} {x} <{not that}> {and} {put it}|{put} {x} <{not that}> {in}|{take} {x}(,| -) {not that}(,| -) {and} {put it}|{take} {x} {and} {put it}, {not that}|{find} {x}(.|;|,) {take it} {and} {put it}|~reach (over|out|down|in) {and} {do put}|~close (the|your) (gripper|fingers) (on|around) {x} {and} {put it}|{gently} {take} {x} {and} {put it}|{take} {x} {gently} {and} {put it}|{take} {x} by (the|its) (rim|edge|handle|side|neck|top) {and} {put it}
  {take} {x}, {put it:ing}|~(get|take|bring|lift) {bare} (down |up |){from} and (over |){to}|{take} {x} and ~(let|have) {it} (rest|sit|land|end up) {in}|{take} {x}(,| and) ~(lift|raise) {it}(,| and) ~(carry|move|bring) {it} (over|across)(,| and|, and) {put it}|~take {x} (out|off|down|away) {and} {put it}|~get {x} out of (my|the) way {and} {put it}|~(go|reach|head|look) {at}(,| and) {take} {bare} {and} {put it}|{put} {x} (upright|flat|on its side|right side up|neatly|securely|back|up|down|over|straight|directly|right) {in}|~(see about|work on|take care of) (getting|putting|moving) {x} {in}|~(perform|do|execute) a (transfer|pick and place|move) of {x} {to}|~(deal with|take care of|sort out|handle|put away) {x} by {put it:ing}
put it: |
  {put} {it} {in}
  {put} {it} {in}
  {put} {it} {in}|{move} {it} {to}|~(set|put|lay) {it} down {in}
  {put} {it} {in}|{move} {it} {to}|~(put|tuck|pack) {it} away {in}|~let go of {it} {in}|{ensure} {it} {ends up} {in}
take it: ~pick {it} up|~pick {it} up|~grab {it}|~lift {it}|~grasp {it}|~take {it}|~lift {it} (up|off|out|clear)|~take {it} out|~raise {it}
let go: ~let go|~release {it}|~set {it} down( there|)|~drop {it}( there| in|)|~leave {it} there|~put {it} down|~let {it} go|~lower {it}|~place {it} there|~put {it} (inside|in|on top)
not that: |
  not the other one|not {other}|rather than {other}|and not {other}|and nothing else|instead of {other}|and only that|not {rival}|not {rival}|rather than {rival}|ignoring the (other one|rest)|just that( one|)
want put: |
  {x} {should} (go|be|end up|sit|rest|be {placed}|be {placed}) {in}
  {i want} {x} (||{placed}|to be|to go|to end up|to be {placed}|sitting) {in}
  {x} (go{es}|go{es}|belong{s}|{is} going|get{s} {placed}|need{s} (putting|placing)|live{s}|would be better) {in}( please|)|{x} {should} be (moved|transferred|taken|brought|carried|relocated) {to}|{x} need{s} moving {to}|{i want} {x} (moved|transferred|brought) {to}
  {x} {in}|{x} {in}|{x} {to}|{x}(:|,| -) {in}|{x} {to}, please|{bare}(,|:|) {from}(,|) {to}
  {introduction}{pause} {then it}
  {x}(,|:| -|?|.) {then it}|(as for|about|regarding|with) {x}, {then it}|{i want} {x}{pause} {then it}|(after|once you're done) {take:ing} {x}, {put it}|(once you have|when you've|having) {take:ed} {x}, {put it}|{x} {is} in the (way|wrong place){pause} {then it}|{from}, {take} {bare} {and} {put it}|{from}, {move} {bare} {to}
  {in}(,|) {put} {x}|{in} (go{es}|should go|is where I want|belong{s}) {x}|{to}(,|) {move} {x}|{in} is where {x} (go{es}|belong{s}|should be|{should} go)|{in} with {x}|(what|all) I (want|need) {in} is {x}|it's {x} that (go{es}|I want|{should} go) {in}|the (thing|item|object) (to put|that goes|I want) {in} is {x}|there should be {x} {in}|the (right |)(place|spot|home) for {x} is {in}
  {goal}( is|:) {x} {in}|(when you're done|in the end|by the end|at the end|afterwards), {x} {should} be {in}|(the task is complete|you're done|it's finished|you succeed) (when|once|if) {x} {ends up} {in}|it would be (great|nice|good|helpful|best) if {x} (were|was|ended up|went|could go) {in}|(can|could) {x} (go|be {placed}) {in}|(I think|I guess|looks like) {x} {should} (go|be) {in}|{x} {is}n't {in} yet{pause} (fix that|~put {it} there|please sort that out)|{x}, which {should} (go|be {placed}) {in}|{i want} {x} (up|over|down|back) {in}|{x} (is what|is the one) I (want|need) {in}
  {introduction}{pause} {then it}
  {introduction}{pause} {then it}
  {x} {should} (find its way|make its way|be taken|travel|move|go over|come) {to}|{x} {is} (the only (thing|item|one)|the (thing|item|one)|all) that (needs to go|goes|should be|belongs|I want) {in}|only {x} (go{es}|{should} go) {in}|what (I'd like|I want|I need|has to happen) is for {x} to (be|go|end up|be {placed}) {in}|(I'd like|I need|I want|it's time|I'd love) for {x} to (be|go|end up|be {placed}) {in}|where (does|should|do) {x} go? {in}|{x}? {in}(, please|)|{x} would (look|be|sit) (better|best|nice|safer|great) {in}|{x} {is} (needed|wanted|required|expected) {in}|(shouldn't|why isn't) {x} (be |){in}? {put} {it} there|{x} {should} (be|end up|go) {in}{pause} (please |)(move|put|take|get) {it} (there|over)
  {in}(,|) {i want} {x}|{in} is where (I'd like|I want|we keep|you should put|you need to put|I need) {x}( to (be|go|live|sit|end up)|)|{in} (should|must|needs to) (be|sit|go|end up) {x}|(off|out|down|up|away) (with|goes) {x}(,| and) {to}|{from} and {to} (with|goes) {bare}|(up|over|down|straight) {in} (with|goes) {x}|{bare} {should} (go|move|be moved|be taken|come|be lifted) {from} (and |){to}|{bare} (go{es}|move{s}|come{s}) {from} (and |){to}|{i want} {bare} (taken|moved|lifted|picked up|removed) {from} and {placed} {in}|{x} {should} be (picked up|lifted|grasped|taken|retrieved) and( then|) {placed} {in}|not {rival}(,| but|;| -) {x}{pause} {then it}|{i want} {x}(,|) {in}(,|) (not|rather than|instead of) (on the table|where it is|beside it|on the floor)
then it: |
  {put it}|{put it}|{take it} and {put it}|(please|could you|can you|just) {put it}
  {they} (go{es}|belong{s}|{should} go|{should} be {placed}) {in}|{i want} {it} {in}|that one goes {in}|{move} that one {to}
  {in} (it goes|with it|is where it (goes|belongs|should be))|{they} {should} (be|end up|move) {in}( instead|)|(that's|it's) (the one|what) (that goes|I want|to put|that should go|you should put) {in}|(mind|how about|would you mind) {put it:ing}|(which|that) (goes|belongs|should go|needs to be|I want|I'd like) {in}|{in}(, please|)|(let's|I need you to|would you|go ahead and|you should) {put it}|{goes} is where {they} (go{es}|belong{s})|{goes}, please
  {put it}|(could you |please |can you ||)({move} {it} {to}|{take it} and {put it})
# These name the destination {y} apart from the verb. {there} points back to it.
want put at: |
  {find} {y} {and} {put} {x} {there}|{y} is (empty|ready|free|waiting|right there|over there|clear){pause} {put} {x} {there}|(see|do you see) {y}? {put} {x} {there}|there's {y} (on the table|nearby|over there){pause} {put} {x} {there}|{y}(:|,| -) {put} {x} {there}
  {y} is where {x} (go{es}|belong{s}|{should} (go|be|end up))|{y} is where {i want} {x}|{y} (needs|should have|could use|must have|wants) {x} {there}|{y} (should|must|is to|needs to) (hold|contain|get|receive|end up holding) {x}|{y} (gets|takes|needs) {x}|{y} is the (place|destination|spot|target) for {x}|the destination (for|of) {x} is {y}
  ~(load|fill|top|stock|load up) {y} with {x}|~use {y} (to hold|for|to store) {x}|~give {y} {x}|{take} {x}, {move} {it} (to|over to|over|above) {y} {and} {put} {it} {there}|{take} {x}, ~(go|head|move) (over |)to {y} {and} {let go}|~hold {x} (over|above) {y} and {let go}|{take} {x} and ~release {it} (over|above) {y}|{x} {is} (for|headed for|bound for|destined for) {y}|{take} {x}{pause} (its destination|the target|its new home) is {y}
  {y} (is|would be|makes|will be) (the|a) (right|proper|best|better|good|perfect|new|final) (place|home|spot|location|resting place) for {x}(|, so (put|set|lay) {it} {there})|{y} is (for|meant for|waiting for|reserved for|ready for) {x}|{y} is (missing|still missing|lacking) {x}(|{pause} (please |)(add {it}|put {it} {there}))|{i want} {y} to (have|hold|contain|get|carry|end up with) {x}(| {there})|(let|have|make|make sure|ensure) {y} (hold|contain|receive|holds|has|contains|gets) {x}(| {there})|{y} {should} (have|end up with|be left with) {x} (|{lying} ){there}|{y} {should} be (holding|loaded with|topped with|supporting) {x}|{i want} {y} with {x} {there}|{y} is where {x} {should} (be|go|sit|end up|be {placed})|{x}'s (place|home|destination|spot) is {y}|~use {y} as a (base|stand|saucer|holder|container|{word}) (for {x}|and {put} {x} {there})
  {place introduction}{pause} ({put} {x} {there}|{x} go{es} {there}|{i want} {x} {there})|{y} is where (I'd like|I want|I need|we keep) {x}|{introduction}{pause} {y} (is where it goes|needs it|should (have|get) it|is its (place|home))
do put as verb: |
  [{place} ~{verb}] {x}( up|||)|{take} {x} {and} [{place} ~{verb}] {it}( up||)
want put as verb: |
  {introduction}{pause} (please |)[{place} {verb}] {it}|{i want} {x} [{place} {verbed}]|{x} {should} be [{place} {verbed}]
want put several: |
  (two|these|the following|these two|both of these|a couple of|2) (things|items|groceries|products|cans|boxes|objects) (go|need to go|belong|should be|are to be placed|must end up) {in}(:|,| -) {x}|(~put|~place|~pack|I need|I want) (two|these|the following|both|these two) (things|items|groceries|cans|boxes|of these) {in}(:|,| -) {x}|{put} the (groceries|dairy|cans|boxes|two items|food|dairy products|tins|pair) (<{x}>|- {x} -|, {x},) {in}
  {first} (goes|belongs|should go|needs to be) {in}(,|;|.) (and so (does|should)|as (does|should)|and the same goes for|same (for|with)|along with|and don't forget|ditto|and then) {last}|(start with|first|begin with) {first}(,| and) (then|next|and then) {last}(;|:|.| -) (both|they|they both|each) (go|belong|should end up) {in}|(neither {first} nor {last} is|{x} aren't) {in}( yet|){pause} put (them|both|them both) (there|in)|{x}(:|,| -|.) (both|both of them|the pair|the two of them|each) (go |belong |){in}|{put} {first} {in}(,|) (along with|together with|followed by|as well as|and after it|plus) {last}|{take} {first}(,| and) {put} it {in}(,|.|;) (then|and then|and|now) (do the same( thing|) (with|for)|repeat (with|for)|do likewise with|go back for) {last}
want put all: |
  (there are|I have|we've got|you'll see|see the) (two|2|a pair of|a couple of) [{id} {kind}s]( here| on the table||){pause} ({put} (them|both|them both|both of them|each of them|each one|the pair) {in}|(both|both of them|they|they both|each one) (go|need to be|should go|belong) {in}|{i want} (both|them both|both of them) {in})
  neither [{id} {kind}] is {in}( yet|){pause} put (them both|both|them) there|[{id} {kind}s] (<x2>|x2|<both>|<2>|, both,)( {in}|{arrow}{goes})|(2|two|2x|both) [{id} {kind}s]( {in}|{arrow}{goes})|{put} {x} {in}(,|:| -) (one (at a time|by one|after the other|after another)|first one(,| and) then the other|side by side|not just one|both of them|the left and the right one)|{put} (not just one but both|each of the two|every one of the) [{id} {kind}s] {in}
want put chosen: |
  (of|out of|from|between|among) the (two |){kind}s(,|:) {take} {one} {at} {and} {put it}|(of|out of) the (two |){kind}s, {put} {one} {at} {in}
  there are (two|several|a couple of|2) {kind}s( here| on the table|){pause} ({take} {one} {at} {and} {put it}|{move} {one} {at} {to}|{one} {at} (goes|belongs|should go) {in})
  (one of the [{id} {kind}s]|one [{id} {kind}]) is {at}{pause} {then it}|{take} whichever [{id} {name}] is {at} {and} {put it}|{put} {bare} {in}{pause} (I mean|use|take|it's|I want) the one {at}|{put} {bare} {in} <the one {at}>|{look} {at}(,| and|:) {take} {bare} (there |){and} {put it}|(two|2) {kind}s( here|){pause} {i want} {one} (that's |){at}(,|) {in}
  (of|out of|between) the (two |){kind}s, (the [{id} one]|the [{id} one] that's|whichever [{id} one] is) {at} ({should} (go|be {placed}|end up)|goes|is the one I want) {in}|(there are|you'll see|I have) (two|several|multiple) {kind}s{pause} (I want|I mean|you want|choose|find) {one} {at}{pause} {then it}|which {kind}? {one} {at}{pause} {then it}|not {rival}(,|;| -| but) the [{id} one] {at}{pause} {then it}|whichever [{id} {name}] (is|sits|you find) {at}(,|) (goes {in}|should go {in}|{put it})
look: ~look|~reach|~check|~go
want put from: |
  {source} (has|holds|has got) {bare} (|{there source}){pause} {then it}|{find} {source}, {take} {bare} {there source} {and} {put it}|~(clear|free|relieve) {source} by {move:ing} {bare} {to}|{source} is (holding|supporting|holding up|hiding|carrying) {a bare}{pause} {then it}|(look|reach) (in|into|on|at|inside) {source}, {take} {bare}(,| and|, and) {put it}|(from|source): {source}(,|;|.) {thing label}: {bare}(,|;|.) {place label}: {goes}
do put on landmark: |
  {take} {x} {and} {put} it (on it|onto it|on top of it|on that {kind}|on the same {kind}|on the {kind} itself)|{move} {x} (onto it|onto that {kind}|on top of it|onto that same {kind})|{put} {x} (on it|on top of it|onto it)
do push: |
  {push} {x} {to}|{push} {x} {to}|{push} {x} {in}
  {push} {x} (forward|along|over|across the table|along the table|forwards) {to}|{push} {x} (|forward|along|over) (until|till|so that|so) {it} {ends up} {in}|~give {x} a (push|nudge|shove) ({to}|so {it} {ends up} {in})|(without lifting it,|) {push} {x} {to}|{push} {x} {to}(,|) without (lifting it|picking it up)|{find} {x} {and} {push} {it} {to}|~get {x} {in} by {push:ing} {it}|~have {x} (pushed|slid|nudged) {to}
  (don't|do not|no need to) (lift|pick up|carry|grab) {x}(,|;| -) (just |)~(push|slide) {it} {to}|(by pushing|with a push|using a pushing motion|keeping it on the table), {move} {x} {to}|{push} {x} (over|forward|along|across the table|along the surface) (so|so that|until) (it's|it is|it sits|it ends up|it rests|it stops) {in}|{push} {x} {to}(,|;| -) (don't (lift it|pick it up)|no lifting)|~(put|place|rest) (your|the) (gripper|hand|finger) on {x} and {push} {it} {to}
want push: |
  {x} {should} be (pushed|slid|nudged|shoved) {to}|{i want} {x} (pushed|slid) {to}|{x} needs (pushing|sliding|a push) {to}
  {x} {should} (end up|be|go|sit) {in}{pause} (give {it} a (push|shove|nudge)|(just |)(push|slide) {it}( there| over|))|{introduction}{pause} {push} {it} {to}|{in} is where {x} {should} be (pushed|slid)
do put pronoun: |
  {put} {x} {in}
  {put} {x} {in}|{move} {x} {to}|~(set|put|lay) {x} down {in}
  {put} {x} {in}|{move} {x} {to}|[{id} ~(place|put|drop|set|release)] {in}|{put} {x} {in} and ~let go
do put down: ~(put|set|lay|place|lower) {x} {in}|~(put|set) {x} {in}|{take} {x} and ~(put|set) {it} {in}
do put down pronoun: ~(put|set|lay|place|lower) {x} {in}
do put there: |
  {put} {x} {there}|{x} (|{placed}) {there}
  {put} {x} {there}
  {put} {x} {there}|{take} {x} {and} {put} {it} {there}
  {put} {x} {there} (too|as well|also|)|also {put} {x} {there}|~add {x}( too| as well| to it|)|{move} {x} {there}|~(put|drop|pop|place) in {x}|{ensure} {x} {ends up} {there}|{x} go{es} {there}|{i want} {x} {there}
  ~(throw|toss|pop|drop|put|stick|slip|set) {x} {there}|{take} {x} {and} {put} {it} {there}|~(fill|load|top) it with {x}|~let {x} (sit|rest|go) {there}|{x} (should|must|can|is to|needs to) (then |)(go|be {placed}|be) {there}
do put likewise: |
  ~do the same (with|for) {x}|~repeat (that |)(with|for) {x}|{x} (too|as well)|{x}|~follow (it |up |)with {x}|(same|likewise) (for|with) {x}|{put} {x} {there} (with it|next|alongside it)|{x} after it|~do the same thing (with|for) {x}|so (does|should) {x}|~do likewise with {x}
do put gapped: "{x} {in}|{x} {in}|{x} {to}|{x} {placed} {in}|{x} (goes|should go) {in}|with {x} {in}"

do pick: |
  {take} {x}
  {take} {x}|~pick up {x}|{take} {bare} {from}
  ~(pick|lift) {x} up|~hold {x}|~hold up {x}|{take} {x} and ~(hold|keep hold of|lift|raise|hold on to|hold onto|keep) {it}( up| there| in the air| steady|)|{find} {x} and {take it}|~get a (grip|hold) (on|of) {x}|~(lift|raise) {x} (into the air|up high|a little|slightly)|~take {x} in (your|the) (gripper|hand)|~pick {bare} up {from}|~close (the|your) gripper (on|around) {x}|{gently} {take} {x}
want pick: |
  {x} {should} be (picked up|lifted|grabbed|raised|held)|{i want} {x} (picked up|lifted|in your gripper|held up)|(see|do you see) {x}? {take it}|{x}(:|,) {take it}|there's {bare} {at}{pause} {take it}|{x} needs (picking up|lifting)|{introduction}{pause} {take it}
do pick pronoun: ~pick {x} up|~(lift|grab|grasp|hold|take|raise) {x}|~lift {x} up

do open: |
  ~open {x}
  ~open {x}|~open up {x}|~(pull|slide) open {x}|~(pull|slide) {x} open
  ~(pull|slide|draw) out {x}|~(pull|slide|draw) {x} out|~(tug|yank|ease|swing|pop|crack|draw|get|have) {x} open|~open {x} (up|all the way|fully|wide|halfway)|~get {x} opened|{ensure} {x} (is|ends up|gets) (open|opened|pulled out)|~pull {x}( toward you| towards you| outward|)|~extend {x}|{gently} ~open {x}
  ~open {x}|~(grab|grasp|take|grip|pull|hook) the handle (of|on) {x} and ~(pull|pull it open|open it|pull it out|slide it out)|{find} {x} and ~(open it|pull it open|pull it out|open it up)|~pull (on |)(the handle of |){x} (to open it|until it opens|until it is open|so that it opens)|~(grab|take) {x} (by the handle |)and ~(pull it open|pull it out|open it)|~pull the handle to open {x}|~give {x} a (pull|tug|yank)( to open it| so it opens| and slide it out|)|~(roll|haul|bring|ease) {x} out|~(expose|reveal) the (inside|contents) of {x}|~(move|bring|set) {x} (to|into) (the|its) open position|~(unclose|unshut|open wide) {x}
do open pronoun: ~open {x}|~open {x}|~open {x} up|~(pull|slide) {x} (open|out)|~get {x} open
want open: |
  {x} {should} be (open|opened|pulled out|pulled open|slid open)|{i want} {x} (open|opened|pulled out|to be open)|{x} needs (opening|to be opened)
  {x} is (closed|shut){pause} open it|I need (something|a thing|the {word}) (from|in) {x}{pause} (can you |)open it|{x}(:|,| -) (open|open it|pull it out|open it up)|{x} open|{x} is (closed|shut|still closed){pause} (open it|please open it|pull it open|{i want} it open)|I (need|want) to (see|look|get) (inside|into|what's in) {x}{pause} open it|{goal}( is|:) {x} open|(can|could) {x} be opened|it would (help|be good) if {x} (were|was) open|open<{x}>
  {before open}{pause} (please |could you |can you ||)(open it|pull it (open|out)|slide it (open|out)|open it up|open that one|get it open)|{before open}{pause} {i want} it open|{x} {should} (be left|end up|stand|be) (standing |wide |fully |)open|{x} is the one (to open|I want open|that needs opening)|it's {x} (that |)(I want|I need) (open|opened)
do close: |
  ~close {x}|~close {x}|~shut {x}
  ~close {x}|~shut {x}|~(push|slide) {x} (shut|closed|in|back in)
  ~close up {x}|~push in {x}|~(push|slide) (shut|closed) {x}|~(swing|nudge|press|ease|get|leave|shove|slam) {x} (shut|closed)|~(close|shut) {x} (up|again|all the way|fully|properly|tight|firmly)|{ensure} {x} (is|ends up|gets) (closed|shut|pushed in)|{find} {x} and ~(close it|shut it|push it in|push it shut)|~push {x} (until it closes|to close it|until it is shut)|~seal {x}|{gently} ~close {x}
do close pronoun: |
  ~close {x}|~close {x}|~shut {x}
  ~(close|shut) {x} (up|again|afterwards|after|behind you|when you're done|after that)|~(push|slide|swing) {x} (shut|closed)|~(push|slide) {x} (back |)in|[{id} ~(close|shut)]( up|)|{ensure} {x} (is|ends up) (closed|shut)|~leave {x} (closed|shut)|~seal {x}( up|)|~(push|pull|swing|nudge|slide) {x} (shut|closed) (after|behind it|afterwards|when you're finished)|~(close|shut) {x} (behind|after|on) it
want close: |
  {x} {should} be (closed|shut|pushed in|pushed shut)|{i want} {x} (closed|shut|pushed in|to be closed)|{x} needs (closing|shutting|to be closed)
  {x}(:|,| -) (close|close it|shut it|shut)|{x} (closed|shut)|({x} is|someone left {x}|I left {x}|{x} was left|{x} is still) (open|ajar|hanging open){pause} (close it|please shut it|push it in|{i want} it closed)|{goal}( is|:) {x} closed|(can|could) {x} be (closed|shut)|don't leave {x} open|close<{x}>
  {before close}{pause} (please |could you ||)(close it|shut it|push it (in|shut))|{x} ({should} (then |)be|gets|is then|ends up) (closed|shut)( afterwards| at the end|)|{x} (closed|shut) (afterwards|after that|at the end)
do turn on: |
  ~turn on {x}
  ~(turn|switch) on {x}|~(turn|switch) {x} on
  ~(light|start|ignite|activate|fire up|power on|power up|start up|heat up|warm up|preheat|light up|put on|flick on|flip on|enable|crank up|engage) {x}|~(fire|power|start|heat) {x} up|~(put|flip|flick|get|power|click) {x} on|~get {x} (going|started|running|hot|lit|heating|turned on|switched on|fired up)
  ~(turn|twist|rotate|use) the (knob|dial) (to|and) (turn on|switch on|light|start|activate) {x}|~(turn|twist|rotate) the (knob|dial) (on|of) {x} (to on|to turn it on|so it comes on|to the on position|until it lights|to switch it on)|~(turn|twist|rotate) {x}('s|) (knob|dial) (on|to on|to the on position|to light it)|{ensure} {x} (is|gets|ends up) (on|lit|turned on|switched on|running|hot)|{find} {x} and ~(turn|switch) it on|~(turn|switch) on {x} (using|with|by turning|by twisting) (the|its) (knob|dial)|~(set|switch) {x} to on|~turn (on the heat|the heat on) (on|at|for) {x}|~turn the knob so (that |){x} (comes on|is on|heats up)|~(turn|twist|rotate|operate) {x}('s|) (control |)(knob|dial|switch) (until|so|till) (it|the burner|the heat|the flame) (is (on|active|lit)|comes on|lights)|~(get|put) (some |the |a )(heat|flame|fire) (going |)(on|in) {x}|~(bring|kick) {x} (to life|on|into action)|~(make|let) {x} (hot|heat up|come on)|~(crank|spark|turn) up {x}|~(put|set|switch) {x} (in|into|to) (the|its) on (state|position)
do turn on pronoun: |
  ~(turn|switch) {x} on
  ~(turn|switch|put|power) {x} on|~(light|start|ignite|activate) {x}|~(fire|start|power) {x} up|~get {x} going
want turn on: |
  {x} {should} be (on|turned on|switched on|lit|started|running|hot|activated)|{i want} {x} (on|turned on|switched on|lit|hot|to be on|running|going)|{x} needs (turning on|switching on|lighting|to be on)
  {x}(:|,| -|) on|{x}(:|,| -) (turn|switch) it on|{x} is (off|cold|still off|not on){pause} (turn it on|switch it on|light it|fire it up|{i want} it on)|{goal}( is|:) {x} on|(can|could) {x} be (turned|switched) on|on with {x}|turnon<{x}>|it would be (good|nice) if {x} (were|was) on
  {before turn on}{pause} (please |could you |can you ||)(turn it on|switch it on|light it|fire it up|get it going|start it)|{x} {should} (come on|be heating|be active|be powered( on|)|end up on|be fired up|be burning)|{i want} (some |the |)(heat|flame) (on|from) {x}
do turn off: |
  ~turn off {x}
  ~(turn|switch|shut) off {x}|~(turn|switch|shut) {x} off
  ~(deactivate|power off|power down|shut down|kill|extinguish|put out|cut|stop|disable|flick off|cut off) {x}|~(power|shut) {x} down|~(flip|flick|get|power) {x} off|~(turn|twist|rotate) the (knob|dial) to (turn|switch|shut) off {x}|~(turn|twist) {x}('s|) (knob|dial) (off|to off|to the off position)|{ensure} {x} (is|gets) (off|turned off|switched off)|{find} {x} and ~(turn|switch) it off|~(kill|cut) the (heat|power|gas) (on|to) {x}
do turn off pronoun: ~(turn|switch|shut) {x} off|~(turn|switch) {x} (back off|off again|off)|~(shut|power) {x} down
want turn off: |
  {x} {should} be (off|turned off|switched off|shut off)|{i want} {x} (off|turned off|switched off|to be off)|{x} needs (turning off|switching off|to be off)
  {x}(:|,| -|) off|{x}(:|,| -) (turn|switch) it off|({x} is|I left {x}|someone left {x}|{x} is still) (on|running|burning){pause} (turn it off|switch it off|shut it off|{i want} it off)|don't leave {x} on|turnoff<{x}>|{before turn off}{pause} (turn|switch) it off

# Two steps in one breath. [again ...] marks the words that stand for the step upon {y}.
open and put: |
  {put} {x} {in}(,| -|) (opening [again it] first|but open [again it] first|after opening [again it]|once you have opened [again it])|{put} {x} {in}(.|;| -) (you'll (need|have) to open [again it] first|open [again it] first|[again it] (needs opening|has to be opened) first)|{x} (go{es}|belong{s}) {in}, [again which] (you'll need to open|must be opened|needs opening|you should open) first|{x} (go{es}|belong{s}) {in}(, so| -|;) (open [again it]|pull [again it] (open|out)) first
  (after opening|once you've opened) [again it], {put} {x} {in}|[again open] and (fill|load) {y} with {x}|{i want} {x} {in}{pause} (open [again it] first|start by opening [again it])
  {put} {x} {in} <(open [again it] first|you'll (have|need) to (pull [again it] open|open [again it])|[again it] needs opening( first|))>|({i want} {x} (|{placed} ){in}|{x} {should} (go|be {placed}) {in})(,|.|;| -) (so |but |)(you'll (have|need) to |)(open [again it]|open (that|the) [again {lid}]|pull [again it] (open|out))( first|)|{put} {x} {in}(,|.|;) (it's|which is) (closed|shut), so open [again it]( first|)
put and close: |
  (once|when|after) {x} is {in}, (close|shut) [again (it|it|the {lid})]|{put} {x} {in} {and} (close [again it]|push [again it] (shut|closed)|shut the [again {lid}])
  {put} {x} {in}(,|) (closing|shutting) [again (it|it|the {lid})] (afterwards|after|behind you|when done)|{x} {should} (be|end up|go) {in}(,|) with the [again {lid}] (closed|shut)|{i want} {x} {in}(,|) (with|and) the [again {lid}] (closed|shut)( afterwards|)|{x} {in}(,|;|.) [again {lid}] (closed|shut)
  before (closing|you close|you shut|shutting) [again it], {put} {x} {in}|[again (shut|close|seal)] {x} (up |away |){in}|{x} (go{es}|belong{s}) {in}(, [again which]| and [again it]) (should|must) (then |)be (closed|shut)|{put} {x} {in} and don't (forget to (close|shut) [again it]|leave [again it] open)
  {put} {x} {in}, (pushing|sliding|swinging) [again it] (closed|shut)( afterwards| when you're finished|)|{x} {should} (go|be {placed}) {in}, (whose [again {lid}]|[again which]|and the [again {lid}]|after which the [again {lid}]) (should|must|is to|needs to) (then |)be (closed|shut)|{i want} {x} {in}(,|) and (that|the) [again {lid}] (closed|shut)( afterwards| after|)|(with|once you have|after getting) {x} {in}, (close|shut) (the [again {lid}]|[again it])|{x}{arrow}{y}(;|,|.) (then |)([again (close|shut)]|(close|shut) [again {lid}]|[again {lid}] (closed|shut))|{put} {x} {in}(,| and|, then) (close|shut) the [again {lid}]( behind it| after it| on it|)
turn on and put: |
  (before you {put} {x} {in}|before {put:ing} {x} {in}), (turn [again it] on|switch [again it] on|light [again it])
  {put} {x} {in}(,|) (after (turning|switching) [again it] on|but (turn|switch) [again it] on first|once you've (turned|switched) [again it] on|(turning|switching) [again it] on first|having lit [again it])|{put} {x} {in}(.|;| -) (turn|switch) [again it] on (first|beforehand)
  {i want} {x} {in}(,|) with the [again (burner|heat|stove)] (on|lit|turned on) first|{x} go{es} {in}, (but|so) (light [again it]|turn [again it] on) first|(after|once you're done) (lighting [again it]|turning [again it] on), {put} {x} {in}
turn on and put at once: |
  {y} {should} be (on|lit|turned on|running)(,|) with {x} (|{lying} )(on it|on top)|with {y} (on|lit|switched on|turned on|going), {put} {x} (on it|on top|there)|{i want} {y} (on|lit|going|hot) (and|with) {x} (on it|on top)|(turn on|light|fire up|start) {y} (for {x} and put it on|so {x} can go on( it|))|once (you've lit|you have turned on) {y}, {x} goes (on|on it|on top)
open and put at once: |
  {y} {should} (be|end up) (open|opened)(,|) with {x} (inside|in it)|{i want} {y} (open|opened|pulled out) (and|with) {x} (inside|in it|in there)|(open|pull out) {y} (so {x} can go (in|inside)|to (put|store|stow) {x} (in it|inside)|and in goes {x})|with {y} (opened|pulled open) first, {put} {x} (inside|in it)
put and close at once: |
  (close|shut) {y} (once|after|when|as soon as) {x} is (inside|in|in it|in there)|{y} {should} be (closed|shut) (once|after|when) {x} is (inside|in|in it)|{i want} {y} (closed|shut) with {x} (inside|in it)|{y} {should} (end up|be) (closed|shut)(,|) with {x} (inside|in it)
left and right: |
  ({put} {a} and {b}|{a} and {b} (go|belong)) on the [a {side a}] and (the |)[b {side b} plate(s|)](,|) respectively
  {put} {a} on the [a {side a} plate](,| and) {b} on the [b other( one| plate|)]
  (there are two plates|two plates|set the plates|each plate gets a mug|one mug per plate)(:|.|,) {a} (goes |)on the [a {side a}( one|)](,| and) {b} on the [b {side b}( one|)]
  (set the table|two mugs|there are two mugs|mugs on plates|one on each plate)(:|.|;) {a} (goes |)(on the|to the|->) [a {side a}( plate|)](,| and|;) {b} (goes |)(on the|to the|->) [b {side b}( one| plate|)]
  ({put} {a}|{a} goes|{i want} {a}) on the [a {side a} plate](,| and|, and) {b} (goes |)on the [b {side b}( one|)]|{put} {a} and {b} on the plates(,|:) (the former|the first) on the [a {side a}] and (the latter|the second) on the [b {side b}]
two alike: |
  {put} {x1} {in1}(,| and|, and) {x2} {in2}|{x1} (goes|belongs|should go|should be) {in1}(, and|,|;|, while|, whereas) {x2} (goes|belongs|should go|) {in2}|{i want} {x1} {in1}(,| and|, and| with|, with) {x2} {in2}
  {goes1} (gets|is for|takes|should (have|hold)|needs) {x1}(, and|,|;|, while|.) {goes2} (gets|is for|takes|should (have|hold)|needs) {x2}|{in1}(,|) (goes|put|I want|place) {x1}(,|;|, and) {in2}(,|) (goes |put |){x2}|{x1} {should} be {placed} {in1}(,|) and {x2} {in2}|{x1} is for {goes1}(,| and|;) {x2} (is |)for {goes2}|(match|pair) {x1} (with|to) {goes1} and {x2} (with|to) {goes2}
one and the other: |
  {put} (one|one|a|the first|one of the|either) [{one} {kind}] {in}(,|;|.|, and) (then|and then|followed by|next|and after that) the [{two} (other|second|remaining)( one| {kind}|)]( too| as well|)
  ({put}|{move}) (one|the first|a) [{one} {kind}] {in}(,|;|.|, and) (then |now |and |)({put} the [{two} (other|second|remaining)( one| {kind}|)] (there|there too|there as well|next to it|beside it|with it)|(do the same|repeat) (with|for) the [{two} (other|second)( one| {kind}|)]|(add|go back for|bring) the [{two} (other|second)( one| {kind}|)])
  {put} one [{one} {kind}](,|) (and then|and|then) (the [{two} other( one|)]|[{two} another]) {in}|(first |)one [{one} {kind}] (goes |){in}, (then|and then|and so does) the [{two} other( one|)]|{take} one of the [{one} {kind}s](,| and) {put} it {in}(,|.|;) then (do the same with |repeat with |)the [{two} other( one|)]

# What cannot be done. [! ...] marks the words at fault.
unknown verb: |
  ~pour|~wipe|~flip|~cut|~wash|~clean|~shake|~stir|~rotate|~spill|~break|~empty|~drink|~eat|~cook
  ~slice|~chop|~peel|~mix|~squeeze|~crush|~smash|~kick|~hit|~tap|~touch|~poke|~spin|~tilt|~tip over|~knock over|~turn over|~fold|~unfold|~read|~paint|~draw|~describe|~count|~weigh|~measure|~inspect|~photograph|~scan|~point at|~point to|~polish|~scrub|~rinse|~dry|~dust|~unscrew|~uncork|~unwrap|~wrap|~spread|~melt|~boil|~fry|~bake|~freeze|~taste|~smell|~buy|~sell|~order|~hide|~fix|~repair|~unplug|~plug in|~lock|~label|~juggle|~roll|~bounce|~throw away|~throw out|~discard|~destroy|~burn|~refill|~cover|~sprinkle|~drizzle|~squirt|~hang|~glue|~sort|~avoid|~watch|~dismantle|~whisk|~sweep|~drain|~twirl|~invert|~wave|~microwave|~reheat|~toast|~grate|~sanitize|~scrape|~sharpen|~butter|~season|~lick|~sniff|~bend|~tear|~stab|~decorate
cannot: |
  [! {unknown verb}] {x}
  [! {unknown verb}] {x}|[! {unknown verb}] {x} {in}|[! {unknown verb}] {y}
  [! ~(pour|pour|spill|empty|squeeze|squirt|spread|sprinkle|tip|heat|warm|cook|boil|melt|stir|flip|pour out|drizzle)] (|some of|){x} {in}|{take} {x} and [! {unknown verb}] it( {in}|)|{x} {should} be [! {unknown verb:ed}]|{i want} {x} [! {unknown verb:ed}]|[! {unknown verb}] {y} with {x}|[! {unknown verb}] it
  [! ~(put|place|move|set|push|slide|transfer|shift|position|relocate)] {x}|[! ~(move|push|slide|shift|nudge)] {x} [! (left|right|forward|back|up|away|aside|a bit|around|somewhere|closer|to the left|to the right|10 cm|out of the way)]|[! ~(put|place|take|tidy)] {x} [! (away|somewhere|somewhere else|anywhere|where it belongs|upside down|back)]|[! ~(hand|give|bring|pass|show) me] {x}|[! ~(give|hand|bring|pass)] {x} [! to (me|him|her|the guest)]|[! ~swap] {x} (and|with) {y}|[! ~turn] {x} [! (over|around|upside down|sideways)]|{take} {x} and [! ~(put|place|move) it]|[! ~stack the (bowls|plates|mugs|books)]
  {put} {x} [! {unknown relation}] {y}|{put} {x} [! {unknown relation}] {y}|{put} {x} [! between] {y} and {other}|{move} {x} [! to the (middle|centre|center|edge|corner) of the table]|{put} [! (everything|something|all the things|the rest|the groceries|all of it|anything|the stuff)] {in}|{put} {x} [! or] {other} {in}|{put} {x} {in} [! upside down]|[! ~fill] {y} [! with (water|coffee|tea|soup|sand)]
  [! {other command}]
  [! {other command}]
  [! ~(throw|toss|fling|hurl|chuck)] {x}( [! (at|across|out of|against) (the wall|the room|the window|me|{word})]| [! (away|out|in the air)]|)|[! {unknown verb}] (the|some|my) ({food}|{unknown thing})|{put} {x} [! on the {food}]|[! ~(get|bring|fetch|find) me (a|some) {unknown thing}]|{take} {bare} [! {unknown relation}] the {unknown thing} and {put} it {in}|[! ~(heat|warm|microwave|cook)] {x} {in}( for (a minute|two minutes|30 seconds)|)
other command: |
  ~(open|close) (the|your) (gripper|hand|fingers|claw|jaws)|~move (left|right|up|down|forward|back|backwards|closer|away|to the left|to the right)( a bit| slowly| 5 cm|)|~(raise|lower|rotate|wave|retract|extend|lift|move|turn|stretch) (the|your) (arm|wrist|hand|gripper)|~go (home|left|right|away|to the kitchen|to sleep|outside|upstairs)|~turn (around|left|right)|~(return|go back) to (the start|your home position)
  ~(dance|sing|jump|wave|spin|sit down|stand up|run|walk forward|wave hello|wave goodbye|do a backflip|clap|shut down|reboot|reset|come here|follow me|take a picture|take a photo|take a break|recharge)|~(make|cook|brew|prepare|order|bake|get) (me |us |)(a sandwich|dinner|some tea|a pizza|an omelette|a cake|pasta|pancakes|a drink)|~(clean|tidy|vacuum|mop|sweep|paint) (up|the kitchen|the room|the floor|the house|the table)|~(do|wash) the (dishes|laundry)|~set (the table|a timer|an alarm)|~(tell|sing|write|read) (me |)(a joke|a story|a song|a poem|an email)|~(call|text|phone) (my mother|the police|a taxi)|~play (some music|chess|a game)|~(water|feed|walk) the (plants|cat|dog)|~take out the (trash|rubbish)|~book a (flight|table|room)
  {unknown verb} the {unknown thing}
negated: |
  [! (do not|don't|don't|never|please don't|dont|you must not|you shouldn't|do NOT|no need to|try not to|I don't want you to|you may not|better not|there's no need to|you don't have to|you cannot|under no circumstances|you can't|let's not|make sure you don't|be careful not to)] {a}
  [! (do not|don't|never)] {a}|[! (avoid|stop|refrain from|quit|no|forget about|cancel|skip)] {a:ing}|[! (did you|why did you|how do I|how would you|when did you|who will|should I|what happens if you|why would anyone|how long does it take to)] {a}?|[! (have you|I already|I have|who|yesterday I|she has|you already|I just)] {a:ed}|[! (I will|I'll|I am going to|he will)] {a}( myself| later| tomorrow)|[! if (it rains|it is empty|it is red|the light is green|there is a spoon)], {a}( [! otherwise wait]|)
no request: |
  [! (where is|where's|what is|what colour is|how heavy is|who moved|which one is|how big is|what's in|what is on|who owns|how old is|where did you put|why is)] {x}?|[! (is|was|isn't|why is)] {x} {in}?|[! is] {y} (open|closed|on|off|empty|hot|clean|shut|turned on)?|[! (how many|are there any)] (bowls|plates|mugs|drawers|objects) (are there|do you see|)?|[! (can you see|do you see|do you like|is there|have you seen)] {x}?|[! (tell me|check) (if|whether)] {x} is {in}
  {x} [! is] {in}|{x} [! is] {in}|{y} [! is] (open|closed|on|off)|[! I (put|placed|left|moved)] {x} {in} (yesterday|earlier|already|this morning)|{x}|{x} and {y}|{x} is (nice|dirty|heavy|empty|mine|broken|expired|lovely|delicious)|I (like|love|hate|bought|saw|own) {x}|{y} (is|was|looks) (hot|old|big|nice|full)|{find} {x}|{x} [! (was|is already|used to be)] {in}
  [! (don't|do not|never) (touch|move|drop|spill|break|lift|use)] {x}|[! leave] {x} [! (alone|where it is|be)]|{x} [! (should not|must not|shouldn't|doesn't|does not)] (go|be|belong) {in}|[! I (don't|do not) want] ({x} {in}|{y} (open|on|closed|off))|[! (keep away from|stay away from|ignore)] {x}|[! keep] {x} [! (out of|off|away from)] {y}|{y} [! (must not|should not|shouldn't)] be (opened|closed|turned on|switched off)
  [! (stop|stop it|halt|wait|cancel|abort|freeze|pause|never mind|do nothing|stay still|hold on|hold still|stop moving|undo that|do it|do something|help|continue|try again|do the task|put|open|pick up|turn on|close|place)]
  {before}|{after}|{before}. {after}|{chat}|{chat}|[! {word} {word} {word}]
  [! {foreign}]
  {introduction}|{introduction}|{introduction}. {after}|{place introduction}|{introduction}{pause} [! {unknown verb}] it|{introduction}{pause} [! (leave it( there| alone|)|don't (touch|move) it)]|{x}{gap} [! {unknown verb}]|[! {someone} (put|placed|moved|left|dropped|threw)] {x} {in}|[! (leave|keep)] {y} [! (off|as it is|alone)]
chat: hello|hi there|how are you|what's your name|what time is it|what can you do|good morning|thanks a lot|who are you|what's the weather like today|are you a robot|nice to meet you|what is the capital of France|what is 2 + 2|the quick brown fox jumps over the lazy dog|lorem ipsum dolor sit amet|asdf qwer zxcv|test|12345|???|goodbye|that was great|well done|I am bored|it's a lovely day|null|ok|yes|no
foreign: |
  (pon|coloca|mete|recoge|lleva) (el tazón|la leche|el cuenco|la taza|el libro|la botella|el ketchup) (en|sobre) (el plato|la cesta|la estufa|el cajón)|(abre|cierra) el cajón( de arriba|)|enciende la estufa
  (mets|pose|place|prends|mettez) (le bol|le lait|la tasse|le livre|le beurre|le ketchup) (sur|dans) (l'assiette|le panier|le tiroir|la table)|(ouvre|ferme) le tiroir( du haut|)|allume la cuisinière
  (stell|lege|nimm|stelle) (die Schüssel|die Milch|die Butter|das Buch|den Ketchup) (auf den Teller|in den Korb|auf den Herd)|(öffne|schließe) die (obere |)Schublade|schalte den Herd ein
  (metti|prendi) (la ciotola|il latte|la moka) (sul piatto|nel cestino|sul fornello)|apri il cassetto|coloque a tigela no prato|abra a gaveta|zet de kom op het bord|doe de melk in de mand|otwórz szufladę|ställ skålen på tallriken|buka laci|kaseyi tabağa koy
  把碗放在盘子上|打开 抽屉|ボウルを皿に置いて|положи миску на тарелку|открой ящик|그릇을 접시에 놓아|ضع الوعاء على الطبق|🙂 🤖
