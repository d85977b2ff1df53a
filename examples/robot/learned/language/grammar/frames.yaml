# How steps are joined, and what is said around them. {a} comes before {b} in the text.
in order: |
  {a} and {b}
  {a} and {b}|{a}, then {b}|{a} and then {b}
  {a} {then} {b}
  {a} {then} {b}|first(,|) {a} {then} {b}|{a} first {then} {b}
  (after|upon) {a:ing}(,|) {b}|(once you have|after you've|when you have|once you've|having|as soon as you've) {a:ed}, {b}|(after|once) you {a}, {b}|{a} before {b:ing}|{a} before you {b}|(start|begin) by {a:ing}(, then|. Then| and then) {b}|{a}(,| and|, then) (finish|end|follow up) by {b:ing}|{a}, followed by {b:ing}|{a} so (that |)you can {b}|(1.|1>|step 1:|step one:) {a}(.|;|,|) (2.|2>|step 2:|step two:) {b}|(two things|two steps|two jobs): {a} {then} {b}|{a} (and|, and|.) (don't forget to|remember to|be sure to|make sure to|make sure you) {b}|{a} and {b} (afterwards|next|after that|last|too|as well)
loosely in order: "{a} {then} {b}|{a}(, and| and|;|.) {b}|first(,|) {a} {then} {b}"
then: |
  , then|and then|. Then|,|, and|;|.
  then|, and then|. Next,|. After that,|, after that|; afterwards|, and finally|. Finally,|. Also|, also|and also|, plus|&|. Once that's done,|, and when that is done|and after that|. Now|, next|, after which|. When you're done,|; second,|. Lastly,|+|->|, and while you're at it|and, once it's there,|. With that done,|and subsequently|, but also
reversed: |
  before {a:ing}, {b}|before you {a}, (first |){b}|{a} after {b:ing}|{a}, but first {b}
  {a} (after|once) you('ve| have) {b:ed}|{a} after you {b}|{a}(, but|.|;| -) (before that|beforehand|before you do|before doing so|first though|first of all),  {b}|{a}(, but|.|;) {b} (first|beforehand|before that)|prior to {a:ing}, {b}|{a}, (but |)only after {b:ing}|{a}, having first {b:ed}
request: |
  {a}
  {a}
  {a}
  {a}
  {a}|please {a}|{a}(,|) please
  (can|could|would|will) you (please |||kindly |just ){a}(|| for me|, please)?
  {ask} {a}
  {ask} {a}|{ask ing} {a:ing}|{a}(, will you?|, would you?|, ok?|, thanks| for me|, if you would| now| right away| pls|, could you?)
ask: |
  I (want|need|would like) you to|I'd like you to|you (should|need to|must|have to|can|will|are to)|go ahead and|let's|now|kindly|just|try to|go and
  your (task|goal|mission|assignment|objective) is to|the (task|goal|aim|idea|objective|plan) is to|(task|instruction|goal|command|todo|step 1|next step|action|request|subtask):|the robot (should|must|needs to|has to|is to|shall)|(have|make) the (robot|arm)|(get|tell|ask) the robot to|all you (need|have) to do is|what I (want|need) you to do is|I'm asking you to|we (need|have|want) to|(it's |)time to|help me|I need to
  (do me a favo(u|)r|be a dear|be so kind|hurry up|come) and|would you be (able|so kind as|willing) to|is it possible (for you |)to|do you think you (could|can)|I (wonder|was wondering) if you could|it would be (great|nice|helpful) if you could|I'd (appreciate|love) it if you (could|would)|any chance you could|why (don't you|not)|how about you|(don't forget|remember|be sure|make sure|feel free|proceed|attempt) to|are you able to|if you (could|don't mind|can),|you'll want to|pls|plz|maybe|can we|shall we|may I ask you to|couldn't you|won't you
ask ing: would you mind|do you mind|mind|how about|what about|try|start by|I'd appreciate you|your task is|I need help|help me out by|the job involves|you could help by|finish by|thanks in advance for
framed: |
  {a}
  {a}
  {a}
  {a}
  {a}
  {before}(.|.|,|:|!| -|;|, so) {a}
  {a}(.|,|,|;| -) {after}|{a} {trailing}
  {before}(.|,|!| -) {a}|{a} {trailing}|{before}(.|,) {a}(.|,) {after}|{a} <{after}>
before: |
  hey|hi|hello|ok|okay|alright|right|so|now|next|well|robot|hey robot|hi there|good morning|excuse me|sorry|listen|um|uh|yo|hey buddy|first|then|finally|great|thanks|good job|one more thing|quick one|oh|actually|arm|dear robot|and now|to start|lastly
  when you (get a (chance|moment|second)|are ready|can|have time)|if (you don't mind|possible|it's not too much trouble|you can|you have a minute)|whenever you're ready|as (soon|quickly) as (you can|possible)|sorry to (bother|trouble) you|I (have|need) a (small |quick |)favo(u|)r( to ask|)|here's (the|your|a) (task|job|plan|request)|before (I forget|we leave|dinner|anything else|you finish|the guests arrive)|after (lunch|all that)|no (rush|hurry|pressure)|while (I'm out|I cook|you're there|I finish this)|for (this|the next) (task|trial|episode|step)|using (the|your) (gripper|arm)|with (care|your gripper|one hand)|without (dropping|spilling|breaking) anything
  {remark}
  {remark}
after: |
  thanks|thank you|thanks a lot|cheers|please|much appreciated|that's all|that's it|if you can|no rush|ok?|got it?|thank you so much|good luck|nothing else|and that's it|then you're done|and you're finished|robot|buddy|ta|I'd appreciate it|that would be great|then stop|if that's okay
  (be careful|take your time|go slowly|be gentle|easy does it|take care|be quick|nice and (easy|slow)|keep it (upright|level|steady)|mind the (edge|other things)|watch (out|your grip)|careful)|(don't|do not|try not to) (drop it|spill (it|anything)|break (it|anything)|knock anything over|touch anything else|rush|bump (into |)anything|disturb the (rest|others)|make a mess|worry about the rest)|(leave|ignore) (everything else|the rest|the other (things|items|objects|one))( alone| as it is| where it is|)|(leave|leaving) {other} (alone|where it is)|(ignore|never mind) {other}|{other} (can stay|stays) (where it is|put)|let me know when (you're done|it's done)
  {remark}
  {remark}
trailing: |
  for me|now|right now|right away|for now|when you can|carefully|gently|slowly|quickly|asap|if possible|please|thanks|at once|this time|for (later|dinner|breakfast|storage|safekeeping|the guests|serving|the picnic)|where it belongs|with (care|your gripper)|in one go|real quick|when you get a chance|instead|immediately
  without (dropping it|spilling|touching anything else|knocking anything over|hitting {other}|delay|making a mess|disturbing the others)|so (that |)(I|we) can {activity}|so (it's|it is) (out of the way|ready|safe|tidy|easy to reach)|so it (doesn't|won't) (fall|get lost|spoil|roll away)|(because|since|as) {remark}|to (tidy up|make room|save space|keep things neat|get it out of the way|finish the job|heat it up|warm it up|start cooking)|before (I get back|dinner|we go|it gets late|the guests arrive)|while I {activity}
activity: cook|make coffee|make dinner|eat|start cooking|get started|serve dessert|clean up|go shopping|leave|find it later|carry it|reach it|have breakfast|take a look|see inside|boil some water|wash up|get ready|use it|pack|finish up|brew some espresso|wipe the table|read later
remark: |
  {someone} {doing}( today| soon| later| right now| in a minute|||)
  {subject} (is|is|looks|seems|was|is getting) (a bit |very |really |too |so |||){state}( today| again|||)
  (it's|it is) (time for|almost time for|nearly) (breakfast|lunch|dinner|coffee|bed|a break|a snack)|(it's|it is|this is) (fragile|heavy|urgent|important|easy|late|only a test|slippery|cold in here|my favourite|a simple one|not heavy)|(coffee|dinner|lunch|cleanup|tidy-up) time|let's (tidy up|get started|cook|clean up|make coffee|get organised|pack up|begin|get cooking)|time to (cook|tidy up|clear up|pack|make coffee|eat)|my (hands are full|back hurts|arm is sore)|I (can't reach( it|)|don't need it( any more|)|need (the space|it later|some coffee|a hand|your help)|want (some coffee|to cook|a snack)|can't do it myself|just got home|don't mind how)|you('re| are) (doing great|a star|in a kitchen|a robot arm|a helpful robot)|there('s| is) (no hurry|plenty of room|a lot to do|a lot of clutter)|there are (several|a few|many) (things|objects|items) (here|on the table)
  (we're|I'm|they're) (going (on|to|for)|planning|having|getting ready for|back from) (a picnic|a trip|a party|the shops|a walk|a barbecue|the {word})|the (lab|office|shop|cafe|school|{word}) (closes|opens|starts|ends) (at (five|noon|nine)|soon|on (Monday|Sunday))(, by the way|)|to (keep it (away from|safe from|out of reach of) the (kids|cat|dog)|save time|make space|get ready for (dinner|the {word}))|my (tea|coffee|soup|{word}) (has gone|is getting|is) (cold|{state})|{someone} (love|enjoy|need|bought|dislike)s (a|the|some) {word}
  {someone} (mentioned|asked about|talked about|will handle|forgot) the {word}|the {word} (is|was) {state}|{someone} (said|thinks) (so|it's {state})
someone: I|we|my (friend|mother|boss|sister|neighbour|roommate|partner)|the (guests|kids|chef|team|customer|cleaner)|everyone|grandma|Sam|Maria|they
doing: (will be|might be|should be|must be) (here|back|home|leaving|waiting|cooking|hungry|busy|watching|arriving|eating)|(just |)(finished|started|stopped) (eating|cooking|reading|shopping|work|breakfast|cleaning)|(am|are|is) (making (coffee|dinner|breakfast|a salad|pasta|lunch)|packing (groceries|for a picnic|up|lunch)|tidying( up| the kitchen| the desk)|cleaning up|having a party|coming over|in a hurry|running late|setting the table|done with it|about to (cook|eat|leave)|going (out|shopping)|expecting guests|busy|hungry|thirsty|tired|testing the robot|putting things away)|(wants|want|would like|needs) to {activity}
subject: the (kitchen|room|weather|place|desk|house|table|light|workspace|day|camera|battery|food|shop|party|meeting|traffic)|everything|dinner|lunch|breakfast|this place|it|work|the coffee
state: messy|a mess|ready|late|cold|warm|busy|crowded|cluttered|quiet|fine|nice|lovely|over|done|noisy|bright|dark|untidy|important|slow|full|finished|delayed|wet|new
