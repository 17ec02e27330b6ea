"""What a tournament found, and the folder that keeps it."""
