# Terse notes. {goes} is the destination alone where "in" or "on" goes without saying, and else with its relation.
arrow: " (->|->|->|=>|→|→|-->|»|»»|==>) "
gap: ":|:|,|;|.| -| /| =|...|{arrow}"
note put: |
  {x}{arrow}{goes}
  {x}{arrow}{goes}|{x}{gap} {goes}|{x} {to}|{x} {in}
  {x}{gap} {in}|{x}{gap} {to}|{x}{gap} (move|put|place|goes|drop|transfer) {in}|{bare}{gap} {at}{gap} (move |put |goes |){to}|{bare} <{at}>{arrow}{goes}|{bare}{gap} {from}{gap} {to}|{bare} {from} {to}
  {thing label}(:|:| =) {x}(,|;|.| /| -) {place label}(:|:| =) {goes}|{thing label}: {bare}(,|;|.) (location|position|currently|where|from|now): {at}(,|;|.) {place label}: {goes}|{place label}: {goes}(,|;|.) {thing label}: {x}|(from|source): {host}(,|;|.) {thing label}: {bare} (|{by host})(,|;|.) {place label}: {goes}
  {goes}(:| «-| needs| gets| ←) {x}|{in}(:|,) {x}|{to}: {x}|(put|place|move|pick_and_place)<{x}, {goes}>|(move|put|transfer|stack|pack|task|goal|relocate|todo)(:|) {x}({arrow}{goes}| {in})
  (grab|pick|get|take|pick up|lift|grasp) {x}{gap} (drop|place|put|set|release|then) {in}|{x}{gap} (pick up|grab|lift){gap} (put|place|drop) {in}|(1.|1>|step 1:) (grab|pick up|take|find) {x}(,|;|) (2.|2>|step 2:) (drop|place|put) (it |){in}|(grab|pick|get) {x}{arrow}{goes}
thing label: object|item|pick|pick up|source|what|target|target object|thing|grab|take|move|product|grasp
place label: destination|destination|target|place|goal|to|dest|drop|container|put|target location|place at|end|receptacle|deliver to
note push: "{x}{gap} (push|slide){gap} {to}|(push|slide)(:|) {x}{arrow}({in}|front of {y})|{x}{arrow}(front of {y}|{y} front)( <push>|, push|)|{x}{gap} {in}"
note pick: "{x}{gap} (pick up|lift|grab)|(pick|pick up|lift|grab)(:| -) {x}"
note open: "{x}{gap} (open|open|pull out|pull open|opened)|{x} open|open(:| -|) {x}|(action|task): open(,|;|.) {thing label}: {x}|{x}: closed -> open"
note close: "{x}{gap} (close|shut|closed|push in)|{x} (closed|shut)|(close|shut)(:| -|||) {x}"
note turn on: "{x}{gap} (on|on|turn on|switch on|ignite|power on)|{x} on|(turn on|switch on|power on|activate)(:| -|) {x}|(action|task): turn on(,|;|.) {thing label}: {x}|{x}: off -> on"
note turn off: "{x}{gap} (off|turn off|switch off)|{x} off|(turn off|switch off)(:| -|) {x}"
note there: "{x}{gap} {there}|{x} {there}"
notes in order: "{a}(;|;|,|.| /|, then|; then| +| &) {b}|{a}(;|,|.) {b}|(1.|1>|a>|step 1:|first:|-) {a}(;|,|.|) (2.|2>|b>|step 2:|then:|-) {b}"
