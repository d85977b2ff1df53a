# What things are called, and how people say where they are. grammar.py explains the notation.
name it: it|it|it|it|that|this|the object|the item|what you are holding|the held object
name table: |
  table
  table|tabletop|table top|floor|counter|desk|ground|table surface|countertop|work surface|worktop|kitchen table
name bowl: |
  bowl|black bowl
  bowl|black bowl|akita black bowl|dark bowl
  (black|dark|patterned|black patterned|dark-coloured|dark colored|black ceramic|akita|speckled|decorated|empty|round black|black and white|ceramic) bowl|black dish|dark dish|bowl with the pattern|(cereal|soup|rice|serving) bowl|black-colored bowl|(mixing|salad|breakfast|noodle|charcoal|dark grey|dark gray|grey patterned|ebony|jet-black) bowl|(black|dark) (vessel|basin|container)|bowl that's black|bowl <the black one>
name plate: |
  plate
  plate|plate|dish|white plate
  (dinner|round|flat|empty|ceramic|serving|red-rimmed|red and white|striped|white and red|clean) (plate|plate|dish)|platter|saucer|white dish|(white |)plate with (the |)red (rings|rim|stripes|circles)
name cookie box: |
  cookie box
  cookies box|box of cookies|cookies|biscuit box|box of biscuits|biscuits|cookie (package|packet|carton|pack|container|tin)|(pack|packet|package|carton) of (cookies|biscuits)|small cookie box|(cracker|snack|oatmeal cookie) box|cookie carton|biscuit (tin|packet)
name ramekin: |
  ramekin
  ramekin|(small|little|grey|gray|small grey|silver|ceramic|porcelain|glazed rim porcelain|white|fluted) ramekin|ramekin (dish|cup|bowl)|(small|little) (grey|gray|silver) (dish|cup|bowl|pot)|souffle (dish|cup)|custard cup|small baking dish|(small|little|tiny) (white|ribbed|fluted|round|ceramic|metal) (dish|pot)|(ribbed|fluted) (cup|dish)|(sauce|dipping|condiment) (cup|dish)|ramequin
name alphabet soup: |
  alphabet soup
  soup|soup can|can of soup|alphabet soup (can|tin)|(can|tin) of alphabet soup|tin of soup|canned soup|soup tin|letter soup|abc soup|tinned soup|blue (soup can|can of soup)|soup with (the |)(little |)letters( in it|)|alphabet (can|noodle soup|pasta soup)|alphabetti soup|letter-noodle soup
name cream cheese: |
  cream cheese|cream cheese|cream cheese box
  (box|pack|packet|package|block|tub|carton|brick) of cream cheese|cream cheese (package|pack|packet|carton|block|container|tub)|(blue|small|little blue) (cream cheese box|box of cream cheese)|cheese|cheese box|soft cheese|cheese spread|cream-cheese|blue box|philadelphia
name salad dressing: |
  salad dressing
  dressing|(salad |)dressing bottle|bottle of (salad |)dressing|ranch( dressing|)|vinaigrette|salad sauce|green (salad |)dressing bottle
name bbq sauce: |
  bbq sauce|bbq sauce|barbecue sauce
  (bbq|barbecue|barbeque) sauce( bottle|)|bottle of (bbq|barbecue|barbeque) sauce|(bbq|barbecue) bottle|bbq|bar-b-q sauce|grill sauce|brown barbecue sauce|barbecue|b.b.q. sauce|smoky sauce
name ketchup: |
  ketchup
  ketchup|ketchup bottle|bottle of ketchup|catsup|tomato ketchup|red ketchup bottle|squeeze bottle of ketchup|bottle of (catsup|tomato ketchup)
name tomato sauce: |
  tomato sauce
  tomato sauce (can|tin|jar)|(can|tin|jar) of tomato sauce|tomato (can|tin|puree|paste)|canned tomato(es| sauce)|marinara( sauce|)|pasta sauce|(can|tin) of tomatoes|passata|tinned tomatoes|red tomato sauce can
name butter: |
  butter
  butter|butter (box|pack|package|stick|block|packet|carton)|(stick|box|pack|block|packet|package|slab|bar) of butter|small butter box
name milk: |
  milk
  milk|milk carton|carton of milk|milk (box|container|jug|bottle)|(box|container|bottle|pint) of milk|(red and white|tall) milk carton
name chocolate pudding: |
  chocolate pudding
  pudding|pudding|(chocolate |)pudding (box|cup|pack|package|container|packet)|(box|pack|cup|packet|tub) of (chocolate |)pudding|chocolate (dessert|mousse)|choc pudding|brown pudding box|dessert
name orange juice: |
  orange juice
  oj|oj|juice|(orange |)juice (carton|box|bottle|container)|(carton|box|bottle) of (orange juice|oj|juice)|oj carton|orange drink
name basket: |
  basket
  basket
  basket|(wicker|woven|shopping|grocery|storage|straw|laundry|empty|big|picnic) basket|hamper|bin|wicker (bin|hamper|container)|crate|storage bin|tote|container|(woven|wicker) (tote|box|carrier)|(collection|market|hand) basket
name wine bottle: |
  wine bottle
  wine|bottle of wine|bottle|(dark|green|tall|red|glass) wine bottle|bottle of (red wine|red|merlot|vino)|red wine|(dark|green|glass) bottle
name moka pot: |
  moka pot
  moka pot|coffee pot|espresso maker|coffee maker|moka|pot
  mocha pot|espresso pot|stovetop (espresso|coffee) (maker|pot)|percolator|(silver|metal|italian|aluminium) (moka pot|coffee pot|coffee maker)|coffeepot|moka coffee pot|coffee percolator|coffee brewer|(italian|little italian|stovetop|octagonal) (espresso maker|coffee maker|coffee pot)|cafetiere|coffee kettle|bialetti|moka (maker|kettle)
name frying pan: |
  frying pan
  pan|skillet|frypan|fry pan|black (frying |)pan|cast iron (pan|skillet)
name mug: mug|mug|cup|coffee mug|coffee cup|teacup
name white mug: |
  white mug
  white mug|white cup|(plain|all|solid|pure) white (mug|cup)|white (coffee|ceramic|porcelain) (mug|cup)|porcelain mug|all-white mug|plain mug|mug that is (all |plain |)white|mug <the (plain |)white one>|mug, the white one,|mug <white>|white teacup
name yellow and white mug: |
  yellow and white mug
  (yellow and white|yellow-and-white|white and yellow|yellow & white|yellow/white|yellow-white|white yellow|yellow|yellow) (mug|mug|cup|coffee mug)
  yellow (mug|cup)|yellow and white cup|(two-tone|two-toned|two-coloured|half yellow|bicolor) (mug|cup)|(mug|cup) (that's|that is|which is) yellow and white|(white |)mug with (the |)yellow( on it| handle| side|)|mug <the yellow( and white|) one>|mug <yellow and white>|yellow(-|/| and )white (striped|patterned|coloured) mug|partly yellow mug|mug (in|with) yellow and white
name red mug: red mug|red mug|red cup|red coffee (mug|cup)|red (ceramic|patterned) mug
name book: |
  book
  book|black book|textbook|notebook|novel|hardback|hardcover( book|)|dark book|volume|paperback|(hardcover|black|thick) (volume|novel)|tome
name caddy: |
  caddy
  caddy|desk caddy|organiser|organizer|desk (organiser|organizer|tidy)|(wooden|brown|storage) (caddy|organizer)|holder|book holder|(desktop|office|stationery|book) (caddy|organizer)|desk holder
name cabinet: |
  cabinet
  cabinet|wooden cabinet
  dresser|cupboard|chest of drawers|(white|wood|dark|brown|small|kitchen|storage) cabinet|drawer unit|wooden (dresser|cupboard|chest|drawers)|set of drawers|bureau|sideboard|nightstand
name drawer: |
  drawer
  drawer|drawer|{name cabinet} drawer|drawer (of|in) the {name cabinet}|(cabinet|wooden cabinet|dresser|cupboard)|cabinet
name stove: |
  stove
  stove|stove|burner|hob|cooktop|stovetop
  stove top|hot plate|hotplate|cooker|flat stove|range|(electric|gas|kitchen) (stove|burner|hob)|stove burner|heating (element|plate)|cooking (surface|plate)|stove's burner|(lit|hot) (stove|burner)|(cooking|heating) (element|zone|ring)|ring|stove surface|induction (hob|cooktop)|portable (stove|burner)
name wine rack: |
  rack|wine rack
  rack|wine rack|bottle rack|wine (holder|stand|shelf)|wooden (wine |)rack|bottle (holder|stand)
name microwave: microwave|microwave|microwave|microwave oven|microwave oven|(open|black|kitchen) microwave
kind bowl: bowl|black bowl
kind plate: plate
kind moka pot: moka pot|moka pot|coffee pot|espresso maker|pot|coffee maker|mocha pot|espresso pot|stovetop coffee maker|percolator
kind mug: mug|cup
kind book: book
kind drawer: drawer
colour white mug: white|plain white|all white|solid white
colour yellow and white mug: |
  yellow and white|yellow|yellow-and-white|white and yellow|two-tone|partly yellow|two-toned
colour red mug: red
heat: heat|gas|flame|stove knob|burner knob|stove switch|stove's heat|fire
adjective: |
  little|small|big|large|tall|short|tiny|round|square|rectangular|flat|shallow|deep|wide|slim|heavy|light|new|old|nice|pretty|lovely|cute|fancy|shiny|glossy|matte|clean|dirty|empty|full|fresh|cold|sturdy|fragile|delicate|lone|single|usual|favourite|trusty|good|little old|damn|blessed|nearby|designated|specified|target|available|waiting|handy|plain-looking|ordinary|regular|decorative|elegant|cylindrical|unopened|sealed|leftover|spare|provided
food adjective: |
  tasty|yummy|delicious|creamy|smoky|tangy|sweet|spicy|rich|zesty|chilled|organic|cheap|canned|bottled|boxed|packaged|salted|whole|low-fat|classic|{adjective}
packaged: |
  {food adjective} {name}|{food adjective} {name}|(red|blue|green|brown|yellow|white|orange|{adjective}|{adjective}) {wrapping} of {plain}|{wrapping} (labelled|labeled|marked|that says|containing|holding|with the|full of) {plain}|{plain} {wrapping} with the (red|blue|green|white|yellow) (label|cap|lid)|{wrapping} of {food adjective} {plain}

the: |
  the
  the
  the
  the
  the
  the
  the|that|the|this|a|my|our||
named: "{the} [{id} {name}]"
named it: "[{id} {name}]"
named which: |
  {the} [{id} {which} {name}]
  {the} [{id} {which} {name}]|the [{id} {which} one] of the (two |){kind}s|{the} [{id} {name}] {which after}
  {the} [{id} {name}] (||that is|that's|which is) {which after}|{the} [{id} {which} {name}]
named all: |
  both [{id} {kind}s]
  (both of the|both the|the two|all the|all of the|the pair of|the|the 2|those two|all|both of those|each of the( two|)) [{id} {kind}s]
  (each|every) [{id} {kind}]|the two [{id} {kind}s]|the [{id} {kind}s], both of them,|both [{id} {kind}s]( one by one|, one after the other,| together)|(two|both of my|both of our|the couple of|all two) [{id} {kind}s]
named drawer: |
  the [{id} {which} drawer]
  the [{id} {which} drawer] (of|of|of|in|on) the {name cabinet}
  the [{id} {name cabinet}('s|'s|) {which} drawer]|the [{id} {which} {name cabinet} drawer]|{the} [{id} (|||open |opened |closed ){which} drawer]
  the [{id} drawer] {which after}( of the {name cabinet}|)|the [{id} {which} (layer|compartment|level|tier)] of the (drawer|cabinet|{name cabinet})|the [{id} {which} (one |)of the (three |cabinet's |)drawers]|the [{id} {which} drawer]|the {name cabinet}(:|,) [{id} {which} drawer]|the [{id} drawer] (that's|that is|located) {which after}|the [{id} drawer] <the {which} one>
named caddy: |
  the [{id} {which} {compartment}] (of|of|of|in) the {name caddy}
  the [{id} {which} {compartment}] of the {name caddy}|the [{id} {name caddy}('s|'s|) {which} {compartment}]
  the [{id} {which} {compartment}]|the [{id} {compartment}] {which after} of the {name caddy}|the [{id} {which}] of the {name caddy}|the [{id} {name caddy}](,|) (in|into) (the|its) {which} {compartment}|the [{id} {name caddy}], {which after}|the [{id} {name caddy}](,|:) {which} {compartment}|the [{id} {name caddy}] <{which} {compartment}>|the [{id} {name caddy}], in the {compartment} {which after}|the [{id} {compartment}] (that's|that is|located) {which after} of the {name caddy}
compartment: |
  compartment
  compartment|section|slot|pocket|part|partition|bay|space|division|bin|cubby
which left: left|left|left-hand|leftmost|left-side|lefthand
which right: right|right|right-hand|rightmost|right-side|righthand
which front: front|front|front|frontmost|nearest|forward|near|closest
which back: back|back|back|rear|rear|rearmost|far|backmost|farthest|furthest
which top: top|top|top|upper|uppermost|topmost|highest|first|very top
which middle: middle|middle|middle|centre|center|central|mid
which bottom: bottom|bottom|bottom|lower|lowest|bottommost|lowermost|last|third
which other: other|other|remaining|second
which second: |
  second|2nd|second|second-from-top
after left: on the left|on the left|to the left|on the left(-hand|) side|on your left|at the left
after right: on the right|on the right|to the right|on the right(-hand|) side|on your right|at the right
after front: at the front|at the front|in front|in the front|nearest the front
after back: at the back|at the back|in the back|at the rear|in the rear|furthest back|at the very back
after top: at the top|on top|at the very top|highest up
after middle: in the middle|in the middle|in the cent(re|er)
after bottom: at the bottom|on the bottom|at the very bottom|lowest down
after other: that remains|left over
one of: "the [{id} one]|the [{id} one]|the [{id} {name}]|whichever [{id} one] is"

# Where a thing is. {y} is the landmark.
at on: |
  on {y}
  on {y}|on top of {y}|atop {y}|(up on|upon|on the top of|over on) {y}|on the lid of {y}|(right|up) on top of {y}|on {y}('s|) top
at in: in {y}|in {y}|inside {y}|inside of {y}|within {y}
at next to: |
  next to {y}|beside {y}
  next to {y}|(beside|near|by|close to|adjacent to|alongside|right next to|right by|closest to|nearest|nearest to|right beside|just by|to the side of|closer to|neighbouring) {y}|(immediately|directly|just) (adjacent to|beside|next to) {y}|(nearer|next door to|over by|at the side of|close by|in the vicinity of|right up against) {y}
at between: |
  between {y} and {z}
  (between|in between|midway between|halfway between|in the gap between|in the space between|in the middle of|sandwiched between|flanked by) {y} and {z}|(right between|smack between|betwixt|in the spot between|directly between) {y} (and|&) {z}
at at the centre of: |
  (in|at) the (middle|center|centre) of the [{id} (table|table|table|tabletop|workspace|desk|counter)]
  (in|at|from) (the |)[{id} table]('s|) (center|centre|middle)|(right in the|in the very|in the dead|near the|smack in the) (middle|center|centre) of the [{id} table]|(centered|centred|central) on the [{id} table]|mid-[{id} table]|(smack dab|dead|bang|right|squarely) in the (middle|center|centre) of the [{id} table]|(dead center|dead centre) on the [{id} table]|in the central (part|area) of the [{id} table]|at the [{id} table]'s midpoint
at to the left of: |
  to the left of {y}
  (left of|on the left of|on the left side of|to the left side of|just left of|on the left-hand side of|just to the left of|directly left of) {y}|to {y}'s left|(next to|beside) {y}(,|) on (the|its) left( side|)
at to the right of: |
  to the right of {y}
  (right of|on the right of|on the right side of|to the right side of|just right of|on the right-hand side of|just to the right of|directly right of) {y}|(to|on) {y}'s right( side|)|(next to|beside) {y}(,|) on (the|its) right( side|)|(next to|beside) {y}, (to|on) the right|off to the right of {y}
at in front of: |
  in front of {y}
  (at the front of|just in front of|right in front of|directly in front of|before|ahead of|in the (area|space|spot) in front of|on the table in front of|by the front of) {y}|at {y}'s front( side| edge|)
at behind: behind {y}|behind {y}|(at the back of|in back of|just behind|to the rear of|right behind) {y}
at nowhere: on the table|on the table|on the floor|over there|in front of you|here|out|on the counter|among the groceries|there|lying around|somewhere in the scene|with the other items
from on: |
  (from|from|off|off|off of|from on top of|from the top of|from atop|down from) {y}|(from|off) {y}('s|) top|(from|off) its (perch|spot|place) on {y}|down off {y}
from in: (from|out of|out of|from inside|from within|out from) {y}
from at the centre of: |
  from [{id} table] (center|centre)
  (from|from|off|out of) the (middle|center|centre) of the [{id} table]|from the [{id} table]('s|) (center|centre|middle)
from elsewhere: from {at}|from {at}|from (its|the) (spot|place|position) {at}|from where it (sits|is) {at}
from nowhere: (from|from|off) the (table|table|floor|counter|ground)|from where it is|from among the (other items|groceries)|from its spot
which is on: |
  (topping|crowning|occupying|covering) {y}|with {y} (under|underneath|beneath|below) it|(that|which) {y} is (holding|supporting|holding up)|(supported|held up) by {y}
which is in: |
  (held|contained|hidden|stashed) (in|inside) {y}|(that|which) {y} (holds|contains)
which is next to: |
  (neighbo(u|)ring|adjoining|bordering|flanking|touching) {y}|(with|that has) {y} (next to|beside|by|near) it|that {y} is (next to|beside)|(that's|which is|that is) (closer|nearer|closest|nearest) to {y}
which is between: |
  (with|that has|which has) {y} on one side and {z} on the other|(separating|that separates|dividing) {y} (and|from) {z}|(with|that has) {y} and {z} on (either side|each side|both sides)( of it|)|(occupying|filling|in) the (gap|space) (between|separating) {y} and {z}
which is at the centre of: |
  (occupying|that occupies|that (currently |)marks|that holds) the (middle|center|centre) of the [{id} table]|(placed|located|positioned|sitting) centrally on the [{id} table]
located: |
  {bare} {at}
  {bare} {at}
  {bare} {that is} {at}
  {bare} {that is} {at}|{bare} {from}|{bare} {from}|{bare}(, the one|, which is| - the one) {at},|{bare} <(the one|it's|) {at}>
  {bare} {that is} {at}|{bare} {which is}|{bare} {which is}|{bare} <(it's|it is|the one|the one that's|currently|you'll find it|) {at}>|{bare}, {that is} {at},
located place: "{bare} (that is|that's|which is|that sits) {at}"
that is: |
  that is|that's|sitting|which is
  resting|located|lying|placed|positioned|standing|that sits|that's sitting|that is resting|you see|you'll find|currently|situated|found|left|that lies|which sits|you can see|that was left|perched|kept|stored|that's currently|stacked|tucked
  (that's|that is|which is|that's been|that has been) ({lying}|left|put|set|stacked|wedged|nestled|sat|hanging out|currently {lying})|(that|which) (currently |now |)(sits|rests|lies|stands|lives)|(that |)({someone}|I|you) (left|put|set|placed|balanced|keep|stuck|spotted)|{lying}|nestled|wedged

# Where a thing is to go: "at" suits any verb, and "to" suits verbs of motion.
into: |
  (in|in|into) {y}
  (in|into|inside|into|inside of|within|down into|right into) {y}
  (in|into|in|into|inside|in to|on|onto|straight into) {y}
onto: |
  on {y}
  (on|onto|onto|on top of) {y}
  (on|onto|on top of|atop|upon|on to|down on|down onto|in|into|in the (middle|center|centre) of|squarely on|up on|over|on the surface of) {y}
onto cabinet: |
  (on|on top of|on top of|onto) {y}
  (on top of|atop|up on|up onto|on the top of|onto the top of|on the top surface of|on the roof of|up on top of) {y}|(on|onto) {y}('s|) top( surface|)
  on top of {y}|on {y}|on (the |)top of the [{id} (drawer|drawers)]|(on|onto) {y}'s (upper|top) (surface|side)
cabinet top: |
  {y}|the top of {y}|the top of {y}|{y}('s|) top|the (top|upper) surface of {y}
to cabinet: (to|to the top of|up to the top of|onto) {y}
to on: (to|to|over to|onto|across to|over onto) {y}
to in: (to|to|over to|into|into|across to|over into) {y}
to in front of: |
  to the front of {y}
  (toward the front of|towards the front of|to the (area|space|spot) in front of|over in front of|to just in front of|up to the front of|forward to the front of|to the front (side|edge) of|over to the front of) {y}|to(ward|) {y}('s|) front
to behind: to the (back|rear) of {y}|to the (spot|space) behind {y}
to aside: "{at}|over {at}|to (a|the) (spot|space|area|position) {at}"
down: (back |||)[{id} down]
there in: (in it|in it|into it|inside|inside|inside it|in there|in|there|within|inside of it)
there on: (on|on it|on it|onto it|on top|on top of it|there|on there|atop it|upon it)
there unsaid in: (in|into|inside) [{id} it]|[{id} inside]|in [{id} there]
there unsaid on: (on|onto|on top of) [{id} it]|on [{id} top]|[{id} there]

unknown thing: |
  banana|apple|orange|lemon|pear|peach|grapes|strawberry|tomato|potato|carrot|onion|egg|eggs|bread|sandwich|pizza|cake|donut|cereal|rice|pasta|sugar|salt|pepper|flour|honey|jam|yogurt|mustard|mayonnaise|mayo|vinegar|oil|coffee|tea|water|beer|soda|lemonade|chips|crackers|candy|chocolate|chicken|fish|steak|salad|lettuce|cucumber|broccoli|avocado|muffin|popcorn|ice cream|sausage|bacon|tuna|beans|mango|watermelon
  screwdriver|hammer|wrench|pliers|drill|knife|fork|spoon|spatula|ladle|whisk|scissors|sponge|towel|napkin|cloth|soap|brush|pen|pencil|marker|eraser|stapler|phone|laptop|keyboard|mouse|remote|keys|wallet|glasses|watch|ball|cube|block|toy|doll|shoe|sock|hat|shirt|candle|vase|flower|plant|battery|cable|coin|paper|magazine|newspaper|letter|lid|cork|straw|cat|dog|teddy bear|rubber duck|toothbrush|umbrella|bag|backpack|tape|rope|brick|peg|nut|bolt|glass|jar|jug|kettle|teapot|pitcher|chopsticks|headphones|camera|clock|pillow
  {unknown place}
  (blue|green|black|purple|pink|orange|brown|grey) (mug|cup)|(white|red|blue|green|yellow|pink|wooden|glass|purple|orange) bowl|(blue|green|black|yellow|paper|purple) plate|(red|blue|green|yellow) (book|block|cube|ball|pan)
  (apple|grape|cranberry|tomato|lemon|pineapple) juice|(soy|hot|fish|chili|apple|teriyaki) sauce|(peanut|almond) butter|(chicken|tomato|mushroom) soup|(water|beer|soda|oil|shampoo|spray|baby) bottle|bottle of (water|beer|olive oil|mustard)|(cereal|tissue|pizza|shoe|tool|lunch) box|box of (cereal|tissues|matches|nails)|can of (beans|soda|coke|tuna|corn)|(soda|coke|beer) can|wine glass|glass of (wine|water|milk)|butter knife|(rice|vanilla) pudding|chocolate (bar|cake)|(sour|whipped|shaving) cream|(flower|tea) pot|coffee beans|cheese grater|salt shaker|olive oil|egg carton|soup spoon
  {word}|{word}|{word} {word}
  (white|white|red|blue|green|yellow) bowl|(blue|blue|green|black|pink) (mug|cup)|{word}
unknown place: |
  tray|tray|shelf|shelf|sink|fridge|refrigerator|freezer|dishwasher|oven|toaster|blender|trash|trash can|garbage|recycling bin|chair|sofa|couch|bed|stool|windowsill|bucket|bag|cart|cardboard box|cutting board|coaster|mat|placemat|pantry|closet|bookshelf|bookcase|dish rack|drying rack|cabinet shelf|washing machine|kitchen|bedroom|garage|garden|car|wall|hook|bench|wooden tray|top shelf
  {unknown fixture}|{word}
unknown fixture: door|window|fridge|oven|dishwasher|light|lights|lamp|tv|television|radio|fan|tap|faucet|computer|laptop|gripper|hand|curtains|blinds|jar|lid|gate|front door|fridge door|freezer|toaster|kettle|blender|heater|music|alarm|camera|air conditioner|safe|suitcase|umbrella|envelope|browser|file|water|engine|robot|{word}
unknown relation: under|underneath|beneath|below|far from|away from|around|through|against|opposite
several: |
  {a} and {b}
  both {a} and {b}|{a} and {b}
  {a} (as well as|along with|together with|plus|and also|&|+|and then|, and|, then|, followed by|,) {b}|(two things|these items|the following)(,|:) {a} and {b},|{a} and {b} (both|together)|not (just|only) {a} but also {b}|first {a} and then {b}|{a} and(,|) (then|after that|also)(,|) {b}|{a}, {b}|{a} (+|&) {b}
