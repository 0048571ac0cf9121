"""The dialogs and cards around the board."""
