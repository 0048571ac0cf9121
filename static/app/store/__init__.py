"""What is stored in the browser: its records, their formats and migrations."""
