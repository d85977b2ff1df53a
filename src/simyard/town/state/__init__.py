"""What a town is: its scenario and map, which never change, and the rows that do."""
