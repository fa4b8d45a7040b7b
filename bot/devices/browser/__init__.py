"""A web game in a browser of our own, driven over the DevTools pipe."""
