"""The sports-medicine tasks, and the one path that trains, saves, scores and explains them."""
