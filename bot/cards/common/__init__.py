"""What the cards of every topic are made of."""
