"""`python -m verify.certificates PATH…` checks certificates with nothing but Python installed."""

from verify.trusted.__main__ import main

if __name__ == "__main__":
    main()
