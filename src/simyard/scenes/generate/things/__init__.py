"""The shapes of things. Each function draws a style, a size and colours, and gives parts that face -Y.

None may have a ledge that a body can step onto and go higher from; a test tries each.
"""
