# How steps are joined and asked for. {a} comes before {b} in the text.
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
  (, and|.|;|, then| and,) (once|when|after|as soon as) (it's|it is|that's|that is) (done|ready|finished|sorted),|, (while|whereas|and meanwhile)|. (Afterwards|Following that|Subsequently|Second|To finish|Last),|and (next|finally|afterwards|lastly)|, and then
then with it ready: |
  (, and|.|;|, then| and,) (once|when|after|as soon as|now that|while) (it's|it is|that's) {ready},|, wait (until|till) it's {ready}, (then|and)|. With (it|that) {ready},
ready after open: |
  open|open|out|opened|fully open
ready after turn on: |
  on|lit|going|hot|heating|running|turned on
ready after put: |
  in|there|in place|inside|settled|down|in there
reversed: |
  before {a:ing}, {b}|before you {a}, (first |){b}|{a} after {b:ing}|{a}, but first {b}
  {a} (after|once) you('ve| have) {b:ed}|{a} after you {b}|{a}(, but|.|;| -) (before that|beforehand|before you do|before doing so|first though|first of all),  {b}|{a}(, but|.|;) {b} (first|beforehand|before that)|prior to {a:ing}, {b}|{a}, (but |)only after {b:ing}|{a}, having first {b:ed}|{a}(, but|.|;) (make sure (you|to)|be sure to|remember to|you'll (need|have) to) {b} (first|beforehand)|{a} <{b} first>
request: |
  {a}
  {a}
  {a}
  {a}
  {a}|please {a}|{a}(,|) please
  (can|could|would|will) you (please |||kindly |just ){a}(|| for me|, please)?
  {ask} {a}
  {ask} {a}|{ask ing} {a:ing}|{a}(, will you?|, would you?|, ok?|, thanks| for me|, if you would| now| right away| pls|, could you?)|{headline} by {a:ing}|(is there any way|would it be possible|I was hoping|I would be grateful if) you could {a}
ask: |
  I (want|need|would like) you to|I'd like you to|you (should|need to|must|have to|can|will|are to)|go ahead and|let's|now|kindly|just|try to|go and
  your (task|goal|mission|assignment|objective) is to|the (task|goal|aim|idea|objective|plan) is to|(task|instruction|goal|command|todo|step 1|next step|action|request|subtask):|the robot (should|must|needs to|has to|is to|shall)|(have|make) the (robot|arm)|(get|tell|ask) the robot to|all you (need|have) to do is|what I (want|need) you to do is|I'm asking you to|we (need|have|want) to|(it's |)time to|help me|I need to
  (do me a favo(u|)r|be a dear|be so kind|hurry up|come) and|would you be (able|so kind as|willing) to|is it possible (for you |)to|do you think you (could|can)|I (wonder|was wondering) if you could|it would be (great|nice|helpful) if you could|I'd (appreciate|love) it if you (could|would)|any chance you could|why (don't you|not)|how about you|(don't forget|remember|be sure|make sure|feel free|proceed|attempt) to|are you able to|if you (could|don't mind|can),|you'll want to|pls|plz|maybe|can we|shall we|may I ask you to|couldn't you|won't you|(would you be|be) (so good as|good enough|kind enough) to|you are (requested|instructed|required) to|I (request|ask) that you|your job is to|the next step is to|see if you can|do you want to|you gotta|gonna need you to|wanna|go|please proceed to|I'm hoping you can|if it's no trouble,
ask ing: would you mind|do you mind|mind|how about|what about|try|start by|I'd appreciate you|your task is|I need help|help me out by|the job involves|you could help by|finish by|thanks in advance for
framed: |
  {a}
  {a}
  {a}
  {a}
  {a}
  {a}
  {before}(.|.|,|:|!| -|;|, so) {a}
  {before}(.|, so|, so|,|:|;| -) {a}|{headline}(:|:| -) {a}|{before}(.|,|!| -) {a}
  {a}(.|,|,|;| -) {after}|{a} {trailing}
  {a} {trailing}|{a} {trailing}|{before}(.|,) {a}(.|,) {after}|{a} <{after}>
