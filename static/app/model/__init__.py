"""What the page knows and does. Nothing here touches the browser."""
