"""An action in Python: the cafe's owner prices coffee by how much is left.

simyard town run --hours 14 --residents 16 --plugin examples/town/shopkeeper.py:SetPrice
"""

from simyard.town import Action


class SetPrice(Action):
    id, doing, place = "set_price", "Chalking up a new price", "cafe"

    def starting_state(self):
        return {"town.price_changes": 0}

    def is_open(self, me, town):
        return me.id == "maya" and town.price("cafe", "coffee") != fair_price(town)

    def perform(self, me, town):
        town.set_price("cafe", "coffee", price := fair_price(town))
        town.price_changes += 1
        return f"{me.name} set the price of coffee to {price}."


def fair_price(town):
    return 1 + (30 - town.stock("cafe", "coffee")) // 5
