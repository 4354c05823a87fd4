"""How the learned method scores on LCDB."""
