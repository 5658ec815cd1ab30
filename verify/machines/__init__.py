"""Rules with a long memory: Turing machines, attention and cycles."""
