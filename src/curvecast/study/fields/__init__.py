"""The benchmark across fields."""
