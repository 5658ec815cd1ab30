"""How much a class can shatter: its dimensions, its growth and its size."""
