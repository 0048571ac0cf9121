"""What the readers that need NumPy share. The page loads them only when a picture calls for it."""
