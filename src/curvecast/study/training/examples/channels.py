"""The last axis of the arrays that hold training curves."""

SCORE, TRAIN_SCORE, STDERR = range(3)
BOTH_SCORES = slice(SCORE, TRAIN_SCORE + 1)
CHANNELS = 3
