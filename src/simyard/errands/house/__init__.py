"""A generated home whose doors, cupboards and drawers open, with the places where small things can lie."""
