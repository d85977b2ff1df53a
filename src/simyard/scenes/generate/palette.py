"""Colours that several things share."""

from simyard.scenes.generate.solids import Glossy, Wood

BLACK, CHARCOAL, GREY, WHITE = "#17181b", "#33363c", "#8b9097", "#f7f6f2"
CHROME, STEEL, BRASS, CHINA = Glossy("#b4bac2"), Glossy("#c3c7cc"), Glossy("#c09a45"), Glossy("#f8f8f6")
WOODS = tuple(Wood(colour) for colour in ("#c2925a", "#a9713f", "#7a4e2d", "#55361f", "#8d4a2b", "#d4b184"))
FABRICS = ("#a8352e", "#35558a", "#6d747d", "#3f6f62", "#b9a583", "#7a4b33", "#c79a35", "#454a54", "#6c4668")
BRIGHTS = ("#c62f2a", "#2461b3", "#e3ad1f", "#2e8b57", "#e0702a", "#7a45a3", "#1f98a3")
CUPBOARDS = (WHITE, "#e9e2d0", "#7f9c8b", "#46607c", "#5d6168", *WOODS[:3])
APPLIANCES = (CHINA, STEEL, CHINA, Glossy("#aeb3b9"))
