"""The phone forms of the cards. A rulebook says which of them its box has."""
