"""The owners of the page's state. Each is changed only through its methods."""
