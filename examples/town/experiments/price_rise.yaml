# How many cups does the cafe lose when coffee costs more? In one arm, Maya sets the price herself.
#   simyard town experiment examples/town/experiments/price_rise.yaml --workers 2
name: A rise in the price of coffee
residents: 16
hours: 14
seeds: 6
actions:
  - id: raise_price
    phrases: [put the price of coffee up by a credit]
    doing: Chalking up a new price
    place: cafe
    conditions: ["me.id == 'maya'", "me.believes('beans')", "town.price('cafe', 'coffee') < 4"]
    effects: {price.cafe.coffee: "town.price('cafe', 'coffee') + 1"}
    evidence: "{name} put the price of coffee up."
    is_news: true
every_arm:
  - {at: "08:00", price: coffee, credits: 1}
arms:
  control: []
  sudden rise:
    - {at: "12:00", price: coffee, credits: 6}
  dearer beans:
    - {at: "09:00", tell: maya, claim: beans, text: The wholesaler has doubled the cost of beans.}
surveys:
  - {id: price, at: "21:00", question: "How much does coffee cost?", number: true, rule: "town.price('cafe', 'coffee')"}
