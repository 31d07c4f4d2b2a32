"""List the examples whose frames do not parse: python -m training.lint [FILE...]"""

import sys
from pathlib import Path

from assistant.language.frames import MalformedError, parse_line
from training.examples import read_examples


def main() -> int:
    faults = 0
    for example in read_examples(map(Path, sys.argv[1:])):
        try:
            parse_line(example.line)
        except MalformedError as error:
            faults += 1
            print(f"{example.sentence} >> {example.line}\n    {error}")
    print(f"{faults} malformed")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
