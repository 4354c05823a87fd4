"""How a fit ended. A failed fit was undefined at its start, or could not leave it."""

CONVERGED, UNCONVERGED, FAILED = range(3)
STATUS_NAMES = ("converged", "unconverged", "failed")
