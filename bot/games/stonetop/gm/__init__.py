"""The GM's side of Stonetop: threats, the GM notes, the GM's screen and the lists that a GM consults."""
