#!/usr/bin/env python3
from akkad.cli import main

if __name__ == "__main__":
    main()
