# A whole town, with a project of its own. Try:
#   simyard town ask Oda "Hold a bread tasting" --scenario examples/town/hamlet.yaml
version: 1
name: Millside
terrain:
  - ".............."
  - ".____....____."
  - ".____....____."
  - ".____....____."
  - "..=========..."
  - "..........~~~."
  - "..........~~~."
rooms:
  - {id: bakery, name: Bakery, rects: [[1, 1, 4, 3]], doors: [[2, 3]]}
  - {id: mill, name: Mill, rects: [[9, 1, 4, 3]], doors: [[10, 3]]}
places:
  - {id: green, name: Green, x: 6, y: 5}
  - {id: bakery, name: Bakery, x: 3, y: 2, room: bakery}
  - {id: mill, name: Mill, x: 11, y: 2, room: mill}
things:
  - {kind: stove, name: oven, x: 1, y: 1, need: hunger}
people:
  - {id: oda, name: Oda, role: Baker, x: 3, y: 2, routine: [{place: bakery, activity: Kneading}]}
  - {id: bertil, name: Bertil, role: Miller, x: 11, y: 2, routine: [{place: mill, activity: Grinding}]}
  - {id: sune, name: Sune, role: Angler, x: 9, y: 5, routine: [{place: green, activity: Fishing}]}
  - {id: visitor, name: Alex, x: 6, y: 4, player: true}
items:
  - {id: flour, name: flour}
  - {id: bread, name: bread, satisfies: hunger}
shops:
  - {place: mill, stock: {flour: 5}, prices: {flour: 2}}
recipes:
  - {id: bake, phrases: [bake bread], doing: Baking, place: bakery, inputs: {flour: 1}, outputs: {bread: 3}, seconds: 300}
projects:
  - id: tasting
    name: bread tasting
    phrases: [hold a bread tasting]
    helper_steps: [{kind: deliver, item: flour, person: host}]
    stages:
      - {kind: recruit}
      - {kind: receive}
      - {kind: bake}
      - {kind: invite, place: green, guest_count: 2, minutes: 15}
      - {kind: serve, item: bread}
news:
  - {id: pike, text: There is a pike in the millpond., known_by: [sune]}
