"""Links, frames, QR codes and the clipboard."""
