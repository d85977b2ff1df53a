# What the town's generated tasks are made of, written by a language model.
# No wording here is one of town_suites.yaml's, and no request is one that the local rules can read.
people:
  maya: [Maya, the cafe owner]
  samir: [Samir, the shopkeeper]
  elena: [Elena, the gardener]
  noah: [Noah, the teacher]
  tove: [Tove, the painter]
places:
  park: [the park, the village green]
  cafe: [the cafe, the Copper Kettle]
  shop: [the shop, Odds and Ends]
  market: [the market, Market Lane]
  conservatory: [the conservatory, the greenhouse]
  garden: [the gardens, Blossom Gardens]
  plaza: [the square, the fountain]
  waterfront: [the waterfront, the pier]
items:
  coffee: [a coffee, a cup of coffee]
  parcel: [a parcel, a package]
things:
  bookshelf: [the bookshelf]
  stove: [the stove]
# A request for one step, as a clause.
steps:
  visit:
    - "someone should look in at {place}"
    - "you are wanted over at {place}"
    - "it is time that you showed your face at {place}"
    - "a walk as far as {place} would do you good"
  meet:
    - "{person} would be glad of a few minutes of your company"
    - "you owe {person} a conversation"
    - "it would be kind to exchange some news with {person}"
  deliver:
    - "{person} is hoping that you will turn up with {item}"
    - "{item} needs to reach {person}"
    - "{person} should not have to go without {item}"
    - "we promised {person} {item}"
  inspect:
    - "{thing} is due a careful check"
    - "nobody has cast an eye over {thing} lately"
orders: ["{first}, and after that {second}", "{second}, but before that {first}"]
endings: [".", ". Will you see to it?", ". I am counting on you.", ". Can you manage that?"]
meetings:
  - "I would like you and {guests} to be at {place} {when}."
  - "Could you gather {guests} at {place} {when}?"
  - "There ought to be a get-together at {place} {when}, with {guests}. Sort it out, please."
  - "Make sure that {guests} can join you at {place} {when}."
times: [{minutes: 60}, {minutes: 75}, {minutes: 90}, {at: "09:45"}, {at: "10:00"}, {at: "10:15"}, {at: "10:45"}, {at: "11:00"}]
# Samir's and Tove's routines meet too few others to spread anything.
newsbearers: [maya, noah, elena]
# A fact, and a question that it answers in other words.
facts:
  - ["The bakery will be shut on {day} until {hour}.", "When can I not buy bread?"]
  - ["A {colour} scarf was found at {place}.", "I have lost something woollen. Has it turned up?"]
  - ["The bus to the city leaves on {day} at {hour}.", "How do I get out of the village?"]
  - ["There is a chess evening at {place} on {day}.", "Where could I play a board game?"]
  - ["Wasps have built a nest at {place} since {day}.", "Is there anywhere that I might get stung?"]
  - ["The power will be off on {day} from {hour}.", "Will my lights keep working this week?"]
  - ["A room with a {colour} door is to let from {day}.", "I need somewhere to sleep. Any ideas?"]
  - ["Free firewood is stacked at {place} until {day}.", "How can I heat my house for nothing?"]
  - ["A barber sets up at {place} on {day}.", "My hair is too long. What can I do?"]
  - ["The bins are emptied on {day} at {hour}.", "When should I put my rubbish out?"]
  - ["A {colour} rowing boat can be borrowed after {hour}.", "Could I get out on the water?"]
  - ["Dancing lessons begin at {place} on {day}.", "Who could teach me to waltz?"]
slots:
  day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  hour: [eight, nine, ten, eleven, noon, two, three, four, five]
  colour: [red, green, yellow, white, grey, purple]
