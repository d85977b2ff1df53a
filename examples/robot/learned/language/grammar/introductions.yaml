# A sentence that brings a thing up before anything is asked. {a bare} is the thing with "a" or "some".
# {host} is its landmark, and {by host} says where it is as seen from there.
introduction: |
  there('s| {is}) {a bare} (|sitting |lying |){at}|(I see|I left|someone left|I've put|you'll find|we have|you'll see|I keep|we've got|{someone} (put|left|set|stuck)|you should see|I noticed) {a bare} {at}
  ({bare}|{a bare}) ({is}|{is}|{is} {lying}|{is} (currently|still|now)|sit{s}|rest{s}|{has} been (left|placed)|was left|can be found|ended up) {at}( right now| at the moment|||)|{at}(,|) (there is|there's|you'll find|sits|is|you will see|lies|rests|stands|we have) {a bare}
  {host} (has|has|has got|holds|'s got|have) {a bare} (|{lying} ){by host}|(look|check|go|reach|head over) {at}(,| and|:|.) (you'll (see|find)|there's|find) {a bare}|(look at|check|go to|find) {host}(,| and|:|.) (you'll (see|find)|there's|it has) {a bare} {by host}
  (see|do you see|you see|notice|can you see|you know|remember|got) {x}?|{find} {x}|(as for|about|regarding) {x}|{x} {is} (the one|what) (I want|I mean|you need|we're after)|(your target|the target|the item|the object to move|next|next up|(next|last|first) on (the|my) (shopping |)list|the (last|next|only) thing( to pack| I need|)|what I need|all that's left) is {x}|{x}('s| {is}) (next|last|the last thing|still out|missing)
  (I|we|{someone}) (can't|cannot|couldn't|can't quite|am unable to|don't want to) (reach|get to|get at|lift|grab|carry|manage|move) {x}( myself| from here|||)|{bare} (shouldn't|should not|can't|doesn't need to|isn't supposed to|mustn't) (be|stay|sit|be left) {at}|{bare} (doesn't|does not) belong {at}|(I don't (want|like|need)|don't leave|why is) {bare} {at}|(don't forget|I forgot|we forgot|I almost forgot|we can't forget|can't go without) {x}
  (I|we|{someone}) (need|want|'ll need|could use|would like|am going to need|bought|love|asked for|are out of|ran out of|are low on) ({x}|{a x})( {purpose}| {purpose}|)|(the recipe|the list|the order|the {food}|{occasion}) (calls for|needs|requires|says|won't work without|is no good without) {a x}|(I'm|we're) (done|finished) with {x}|(can't|you can't|we can't) (have|make) {food} without {a x}
  {x} ({is}|look{s}|seem{s}) (in the way|in the wrong place|out of place|a bit {state}|{state}|empty|clean|ready|mine|for {occasion}|about to {mishap}|going to {mishap})|{someone} (keeps|is always) (knocking over|playing with|bumping|eyeing|touching|{word}ing) {x}|{x} need{s} (moving|a new home|to be moved|putting away|to move|packing)
lying: sitting|lying|resting|standing|perched|balanced|placed|parked|tucked|waiting|located
some: a|a|a|a|a|some|one|this|that|the|
host: "{y}"
host between: "{y} and {z}"
host at the centre of: the [{id} table]
host nowhere: the (table|floor|counter)
by host on: on it|on it|on top|on top of it|atop it
by host in: in it|inside|inside it|in there
by host next to: next to it|beside it|by it|near it|nearby|right beside it|at its side|alongside
by host between: between them|in between|in between them
by host at the centre of: (in|at) (its|the) (middle|center|centre)
by host to the left of: (to|on) its left|left of it
by host to the right of: (to|on) its right|right of it
by host in front of: in front of it
by host behind: behind it
by host nowhere: on it
pause: .|.|.|;|,| -|, so|, so|:|, and|, but|!|. So

# The same for a place, or for something that opens or switches.
place introduction: |
  {y}('s| is| looks) (empty|ready|free|waiting|right there|over there|clear|clean|nearly full|still empty|for {occasion}|{state}|a good spot|the best place)
  (see|do you see|you know) {y}?|there's {y} (on the table|nearby|over there|to the side)|{y} has (room|space|plenty of room|nothing {there})|(I'm|we're) (filling|packing|loading|using) {y}( {purpose}|)|{find} {y}
before open: |
  {x}('s| is) (closed|shut|still closed|not open|stuck)|{x} isn't open|I can't (open|reach|get into|see into) {x}
  I (need|want|keep|left) (something|a thing|(the|a|my) {unknown thing}) (from|in|out of) {x}|(my|the) {unknown thing} (is|are) in {x}|I (need|want) to (see|look|get) (inside|into|what's in) {x}|(see|do you see) {x}?|(find|locate|go to) {x}
before close: ({x} is|{x}'s|someone left {x}|I left {x}|{x} was left|{x} is still|{x} is already) (open|open|ajar|hanging open|pulled out)|I'm done with {x}|{x} isn't (closed|shut)
before turn on: |
  {x}('s| is) (off|cold|still off|not on|switched off)|{x} isn't (on|lit|hot|running)( yet|)
  I (need|want) (to use |){x}( {purpose}|)|I can't (reach {x}|{activity} (on|without|with) {x}( off|))|(see|do you see) {x}?|(find|locate|go to) {x}
before turn off: ({x} is|{x}'s|I left {x}|someone left {x}|{x} is still) (on|running|burning|lit)|I'm done with {x}
parts of drawer: the {name cabinet} has (three|3|several|a few) drawers|there are (three|3|several) drawers( in the {name cabinet}|)|(of|out of|among) the (three |{name cabinet}'s |)drawers|(go to|look at|find|on|at|see) the {name cabinet}|not the (top|bottom|upper|lower)( one| drawer|)(,| or) (not |)the (bottom|top|lowest)( one|)
parts of caddy: the {name caddy} has (several|four|a few|multiple|some) {compartment}s|there are (several|a few) {compartment}s in the {name caddy}|(go to|look at|find|see) the {name caddy}

# How a thing is named for the second time.
shortened: "the [{id} {which}( one| one|)]"
shortened after: the [{id} one] {which}
the again: that|that|the|the|the|this|said|the same|that same|that particular
any thing: item|object|thing|one
wrapping bottle: bottle
wrapping box: box|package|pack|packet|container
wrapping can: can|tin|container
wrapping carton: carton|container|box
