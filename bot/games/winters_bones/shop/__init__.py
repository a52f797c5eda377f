"""A settlement's shop: its stock, each mouse's basket, and the card that the mice share."""
