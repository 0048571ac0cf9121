"""The browser: the only code that imports `js` or `pyscript`."""
