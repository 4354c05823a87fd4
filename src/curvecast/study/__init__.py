"""The thesis, the poster, and the training of what ships. The product never imports this."""
