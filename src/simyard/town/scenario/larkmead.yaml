version: 1
name: Larkmead
terrain:
  - "...............==..............."
  - "...............==..............."
  - ".._______......==.ttttttt._____."
  - ".._______._____==.ttttttt._____."
  - ".._______._____==.ttttttt._____."
  - ".._______._____==.ttttttt._____."
  - ".._______._____==.ttttttt._____."
  - ".._______._____==.ttttttt...=..."
  - ".....=......=..==.ttttttt...=..."
  - "================================"
  - "================================"
  - "........=......==...cc.........."
  - "..______=,,,,,.==cccccccc._____."
  - "..______=,,,,,.==cccccccc._____."
  - "..______=,...,.==cccccccc._____."
  - "..______=,...,.==cccccccc._____."
  - "..______=,...,.==cccccccc._____."
  - "..______=,,,,,.==cccccccc._____."
  - "..______=,,,,,.==cccccccc...=..."
  - "........=,,,,,.==cccccccc...=..."
  - "........=......==...cc......=..."
  - "================================"
  - "........=......==.......==......"
  - ".,,,,,,,=,,,,,.==.bbbbbbbbbbbbb."
  - ".,_____,=,,,,,.==.bbbbbbbbbbbbbd"
  - ".,_____,=,ssss.==.d~~~~~bb~~~~~d"
  - ".,_____==,,,,,.==.d~~~~~bb~~~~~d"
  - ".,_____,,,ssss.==.d~~~~~bb~~~~~d"
  - ".,_____,,,,,,,.==.d~~~~~~~~~~~~d"
  - ".,,,,,,,,,ssss.==.d~~~~~~~~~~~~d"
  - ".,,,,,,,,,,,,,.==.dd~~~~~~~~~~dd"
  - "...............==.dddddddddddddd"

rooms:
  - {id: cafe, name: The Copper Kettle, rects: [[2, 2, 7, 6]], doors: [[5, 7]], style: cafe}
  - {id: shop, name: Odds and Ends, rects: [[10, 3, 5, 5]], doors: [[12, 7]], style: shop}
  - {id: home, name: Willow House, rects: [[2, 12, 6, 7]], doors: [[7, 15]]}
  - {id: studio, name: Heron Studio, rects: [[26, 2, 5, 5]], doors: [[28, 6]], style: studio}
  - {id: cottage, name: Bell Cottage, rects: [[26, 12, 5, 6]], doors: [[28, 17]], style: cottage}
  - {id: conservatory, name: Conservatory, rects: [[2, 24, 5, 5]], doors: [[6, 26]], style: glasshouse}

places:
  - {id: park, name: Village Green, x: 11, y: 15, aliases: [village, green]}
  - {id: cafe, name: The Copper Kettle, x: 5, y: 4, room: cafe, aliases: [coffee shop]}
  - {id: shop, name: Odds and Ends, x: 12, y: 5, room: shop, aliases: [store]}
  - {id: home, name: Willow House, x: 5, y: 15, room: home}
  - {id: studio, name: Heron Studio, x: 28, y: 4, room: studio}
  - {id: cottage, name: Bell Cottage, x: 28, y: 15, room: cottage}
  - {id: conservatory, name: Conservatory, x: 4, y: 26, room: conservatory, aliases: [greenhouse]}
  - {id: market, name: Market Lane, x: 21, y: 6, aliases: [pavilion, market pavilion]}
  - {id: garden, name: Blossom Gardens, x: 11, y: 26, radius: 3, aliases: [gardens, blossom garden]}
  - {id: plaza, name: Fountain Square, x: 21, y: 17, aliases: [square, fountain]}
  - {id: waterfront, name: Waterfront, x: 24, y: 24, radius: 3, aliases: [boardwalk, pond, pier]}

districts:
  - {name: Village, place: park, color: "#6f9a5d"}
  - {name: Market Lane, place: market, color: "#d0744f"}
  - {name: Blossom Gardens, place: garden, color: "#c4789f"}
  - {name: Fountain Square, place: plaza, color: "#b39650"}
  - {name: Waterfront, place: waterfront, color: "#3f97ab"}

things:
  - {kind: counter, x: 3, y: 2, width: 3, name: counter, need: hunger, description: Scones are cooling under a cloth.}
  - {kind: stove, x: 7, y: 2, name: stove, description: It is still warm.}
  - {kind: table, x: 3, y: 5, name: cafe table, need: social}
  - {kind: table, x: 7, y: 5, name: cafe table, need: social}
  - {kind: chair, x: 2, y: 5, name: cafe chair, need: energy}
  - {kind: chair, x: 8, y: 5, name: cafe chair, need: energy}
  - {kind: planter, x: 2, y: 7}
  - {kind: planter, x: 8, y: 7}
  - {kind: bookshelf, x: 10, y: 3, width: 2, name: bookshelf, need: social, description: Tide tables lean on a row of mysteries.}
  - {kind: counter, x: 13, y: 5, width: 2, name: shop counter}
  - {kind: crate, x: 14, y: 3}
  - {kind: crate, x: 10, y: 7}
  - {kind: bed, x: 2, y: 12, height: 2, name: bed, need: energy}
  - {kind: bed, x: 4, y: 12, height: 2, name: bed, need: energy}
  - {kind: stove, x: 7, y: 12, name: stove, need: hunger}
  - {kind: table, x: 4, y: 17, name: kitchen table, need: social}
  - {kind: armchair, x: 2, y: 17, name: armchair, need: energy}
  - {kind: easel, x: 27, y: 2, name: easel, description: A half-finished heron stares back.}
  - {kind: bed, x: 30, y: 2, height: 2, name: bed, need: energy}
  - {kind: armchair, x: 26, y: 5, name: armchair, need: energy}
  - {kind: workbench, x: 30, y: 5, name: workbench}
  - {kind: bed, x: 26, y: 12, height: 2, name: bed, need: energy}
  - {kind: bed, x: 30, y: 12, height: 2, name: bed, need: energy}
  - {kind: piano, x: 28, y: 12, name: piano, need: social, description: One key sticks.}
  - {kind: stove, x: 30, y: 16, name: stove, need: hunger}
  - {kind: planter, x: 2, y: 24}
  - {kind: planter, x: 4, y: 24}
  - {kind: planter, x: 6, y: 24}
  - {kind: planter, x: 2, y: 28}
  - {kind: lemon-tree, x: 2, y: 26, name: lemon tree, description: Three lemons are nearly ripe.}
  - {kind: workbench, x: 5, y: 28, name: potting bench}
  - {kind: fountain, x: 20, y: 14, width: 2, height: 2, name: fountain, description: Coins glint under the water.}
  - {kind: bench, x: 18, y: 13, name: bench, need: energy}
  - {kind: bench, x: 23, y: 13, name: bench, need: energy}
  - {kind: bench, x: 18, y: 18, name: bench, need: energy}
  - {kind: bench, x: 10, y: 13, name: bench, need: energy}
  - {kind: bench, x: 13, y: 17, name: bench, need: energy}
  - {kind: bench, x: 20, y: 23, name: bench, need: energy}
  - {kind: bench, x: 28, y: 23, name: bench, need: energy}
  - {kind: stall, x: 18, y: 2, width: 3, height: 2, name: market stall, need: hunger}
  - {kind: stall, x: 22, y: 2, width: 3, height: 2, name: market stall, need: hunger}
  - {kind: crate, x: 18, y: 6}
  - {kind: crate, x: 24, y: 6}
  - {kind: signpost, x: 14, y: 11, name: noticeboard, description: Someone has lost a grey cat.}
  - {kind: tree, x: 0, y: 1}
  - {kind: tree, x: 9, y: 0}
  - {kind: tree, x: 13, y: 1}
  - {kind: tree, x: 0, y: 13}
  - {kind: tree, x: 13, y: 13}
  - {kind: tree, x: 10, y: 19}
  - {kind: tree, x: 0, y: 19}
  - {kind: tree, x: 26, y: 19}
  - {kind: tree, x: 31, y: 8}
  - {kind: tree, x: 25, y: 0}
  - {kind: pine, x: 4, y: 0}
  - {kind: pine, x: 18, y: 0}
  - {kind: pine, x: 31, y: 0}
  - {kind: pine, x: 31, y: 14}
  - {kind: pine, x: 30, y: 19}
  - {kind: blossom, x: 0, y: 23}
  - {kind: blossom, x: 12, y: 23}
  - {kind: blossom, x: 0, y: 30}
  - {kind: blossom, x: 4, y: 30}
  - {kind: blossom, x: 8, y: 30}
  - {kind: blossom, x: 14, y: 30}
  - {kind: blossom, x: 25, y: 12}
  - {kind: bush, x: 1, y: 7}
  - {kind: bush, x: 9, y: 6}
  - {kind: bush, x: 12, y: 19}
  - {kind: bush, x: 3, y: 20}
  - {kind: bush, x: 26, y: 8}
  - {kind: bush, x: 17, y: 27}
  - {kind: lamp, x: 7, y: 8}
  - {kind: lamp, x: 14, y: 8}
  - {kind: lamp, x: 17, y: 8}
  - {kind: lamp, x: 17, y: 11}
  - {kind: lamp, x: 24, y: 19}
  - {kind: lamp, x: 14, y: 20}
  - {kind: lamp, x: 9, y: 22}
  - {kind: lamp, x: 18, y: 22}
  - {kind: lamp, x: 26, y: 22}
  - {kind: boat, x: 26, y: 26, height: 2}

people:
  - id: maya
    name: Maya
    role: Cafe owner
    bio: I left a ferry's galley to open the Kettle. I know how everyone takes their coffee, and I worry when they skip it.
    goal: Keep everyone fed, and cook picnic food for a fine day.
    x: 5
    y: 4
    home: home
    relationships: {samir: 55, elena: 60, noah: 40}
    memories: [I burnt the first batch of scones yesterday and Samir ate two anyway.]
    routine:
      - {at: "06:30", place: cafe, activity: Warming the ovens}
      - {at: "08:00", place: cafe, activity: Serving the morning crowd}
      - {at: "10:30", place: market, activity: Choosing fruit}
      - {at: "11:15", place: cafe, activity: Cooking lunch}
      - {at: "15:00", place: plaza, activity: Resting her feet}
      - {at: "16:00", place: cafe, activity: Wiping down tables}
      - {at: "19:00", place: waterfront, activity: Watching the light go}
      - {at: "20:30", place: home, activity: Writing the next menu}
      - {at: "22:00", place: home, activity: Sleeping, asleep: true}
  - id: samir
    name: Samir
    role: Shopkeeper
    bio: I can find anything in my shop except my glasses. I like being asked for favours, and pretend that I do not.
    goal: Find out who sent the heron parcel.
    x: 12
    y: 5
    home: cottage
    relationships: {maya: 55, noah: 45, tove: 25}
    memories: [A parcel came last week with nothing on it but a drawing of a heron.]
    routine:
      - {at: "07:00", place: cottage, activity: Making toast}
      - {at: "07:45", place: shop, activity: Counting the stock}
      - {at: "09:30", place: cafe, activity: Stopping for a coffee}
      - {at: "10:00", place: shop, activity: Minding the counter}
      - {at: "13:00", place: park, activity: Eating a sandwich}
      - {at: "14:00", place: shop, activity: Wrapping parcels}
      - {at: "17:30", place: plaza, activity: Looking for a game of chess}
      - {at: "20:00", place: cottage, activity: Doing the accounts}
      - {at: "22:30", place: cottage, activity: Sleeping, asleep: true}
  - id: elena
    name: Elena
    role: Gardener
    bio: I grew every blossom tree here from a cutting. I say little, notice a lot, and distrust forecasts.
    goal: Harvest vegetables of my own growing.
    x: 11
    y: 16
    home: home
    relationships: {maya: 60, tove: 50, noah: 30}
    memories: [The lemon tree flowered for the first time in six years.]
    routine:
      - {at: "06:00", place: garden, activity: Checking for frost}
      - {at: "07:45", place: park, activity: Trimming the borders}
      - {at: "09:00", place: garden, activity: Weeding the beds}
      - {at: "11:00", place: conservatory, activity: Potting seedlings}
      - {at: "12:30", place: cafe, activity: Having soup}
      - {at: "13:30", place: market, activity: Swapping seeds}
      - {at: "15:00", place: garden, activity: Tying up beans}
      - {at: "18:30", place: home, activity: Scrubbing her hands}
      - {at: "21:30", place: home, activity: Sleeping, asleep: true}
  - id: noah
    name: Noah
    role: Teacher
    bio: I teach history, outdoors when I can. I cannot keep a piece of news to myself, and I am writing a book about the town.
    goal: Finish my book about the town.
    x: 20
    y: 17
    home: cottage
    relationships: {samir: 45, maya: 40, elena: 30, tove: 35}
    memories: [The oldest map of Larkmead shows a mill where the fountain is now.]
    routine:
      - {at: "07:00", place: cottage, activity: Marking essays}
      - {at: "07:45", place: plaza, activity: Preparing a lesson}
      - {at: "08:40", place: cafe, activity: Reading the paper}
      - {at: "09:30", place: park, activity: Teaching under the trees}
      - {at: "12:30", place: market, activity: Finding lunch}
      - {at: "14:00", place: shop, activity: Browsing old books}
      - {at: "15:30", place: waterfront, activity: Taking notes for his book}
      - {at: "18:00", place: cafe, activity: Talking to anyone who will listen}
      - {at: "20:30", place: cottage, activity: Playing scales}
      - {at: "23:00", place: cottage, activity: Sleeping, asleep: true}
  - id: tove
    name: Tove
    role: Painter
    bio: I came for one summer to paint herons and never left. I lose track of time, and I am shy about my work.
    goal: Make lanterns to paint by.
    x: 24
    y: 24
    home: studio
    relationships: {elena: 50, noah: 35, samir: 25}
    memories: [I sent Samir a parcel and forgot to put my name on it.]
    routine:
      - {at: "07:30", place: waterfront, activity: Sketching the herons}
      - {at: "09:00", place: studio, activity: Mixing colours}
      - {at: "11:00", place: plaza, activity: Drawing passers-by}
      - {at: "13:00", place: cafe, activity: Remembering to eat}
      - {at: "14:00", place: conservatory, activity: Painting leaves}
      - {at: "16:30", place: studio, activity: Stretching a canvas}
      - {at: "19:00", place: park, activity: Walking off the day}
      - {at: "21:00", place: studio, activity: Washing brushes}
      - {at: "23:30", place: studio, activity: Sleeping, asleep: true}
  - {id: visitor, name: Alex, role: Visitor, bio: New in town., x: 15, y: 12, player: true}

items:
  - {id: coffee, name: coffee, aliases: [cup of coffee], satisfies: energy}
  - {id: parcel, name: parcel, aliases: [package]}
  - {id: seeds, name: seeds}
  - {id: vegetables, name: vegetables}
  - {id: supplies, name: picnic supplies, aliases: [market supplies]}
  - {id: picnic_food, name: picnic food, satisfies: hunger}
  - {id: paper, name: lantern paper}
  - {id: candles, name: candles}
  - {id: lantern, name: lantern}

shops:
  - {place: cafe, stock: {coffee: 30}, restocks: true}
  - {place: shop, stock: {parcel: 10, paper: 4, candles: 4}, prices: {paper: 2, candles: 2}, restocks: true}
  - {place: market, stock: {supplies: 12}, prices: {supplies: 3}}
  - {place: garden, stock: {seeds: 12}}

recipes:
  - {id: plant, phrases: [plant vegetables, plant seeds], doing: Planting vegetables, place: garden, inputs: {seeds: 1}, bed: [empty, planted]}
  - {id: water, phrases: [water vegetables], doing: Watering vegetables, place: garden, bed: [planted, watered], ripens_s: 180}
  - {id: harvest, phrases: [harvest vegetables], doing: Harvesting vegetables, place: garden, bed: [watered, empty], outputs: {vegetables: 1}}
  - id: prepare
    phrases: [prepare picnic food, cook picnic food]
    doing: Preparing picnic food
    place: cafe
    inputs: {vegetables: 1, supplies: 1}
    outputs: {picnic_food: 4}
  - {id: fold, phrases: [fold lanterns, make lanterns], doing: Folding lanterns, place: studio, inputs: {paper: 1, candles: 1}, outputs: {lantern: 4}, seconds: 120}

projects:
  - id: picnic
    name: picnic
    phrases: [organize picnic, organize neighborhood picnic, plan picnic, host picnic]
    helper_steps:
      - {kind: buy, item: supplies}
      - {kind: deliver, item: supplies, person: host}
    stages:
      - {kind: recruit}
      - {kind: plant}
      - {kind: water}
      - {kind: harvest}
      - {kind: receive}
      - {kind: prepare}
      - {kind: invite, place: plaza, guest_count: 3, minutes: 20}
      - {kind: serve, item: picnic_food}
  - id: lanterns
    name: lantern evening
    phrases: [organize lantern evening, hold lantern evening]
    helper_steps:
      - {kind: deliver, item: candles, person: host}
    stages:
      - {kind: recruit}
      - {kind: buy, item: paper}
      - {kind: receive}
      - {kind: fold}
      - {kind: invite, place: waterfront, guest_count: 3, at: "19:30"}
      - {kind: serve, item: lantern}

news:
  - {id: otter, text: An otter has been seen under the pier., known_by: [tove]}
