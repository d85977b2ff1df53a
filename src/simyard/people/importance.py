"""How much a memory weighs, from 1 to 10. Weighty ones are recalled first, and bring on a reflection sooner."""

GLIMPSE = 1  # of someone going by, which happens all day
EVERYDAY = 2  # routine and small talk
OWN_WORDS = 3  # what one said or planned, which tells one nothing new
ERRAND_WORK = 4  # one step among several
PERSONAL = 5  # one's background, promises, closures, and what a player says; recall never loses sight of these
OCCASION = 6  # a gathering, or the end of an errand
INSIGHT = 7  # a reflection, or news that a player took the trouble to tell
