"""`python -m cardtable` is the `cardtable` command."""

from cardtable.cli.main import main

if __name__ == "__main__":
    main()
