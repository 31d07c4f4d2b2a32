"""Does one correction stick? python -m benchmarks.repairs

Finds links that sayso gets wrong, both ways, corrects each once in English, all in one base, and restarts.
"""

import tomllib
from itertools import product
from pathlib import Path

from assistant.language.words import with_article
from benchmarks.harness import Bench, bench, share

Link = tuple[str, str, bool]
WANTED_EACH_WAY = 130


def links(name: str, holds: bool) -> list[Link]:
    pairs = (each.partition(": ") for each in _data()[name].split(","))
    return [(specific.strip(), general.strip(), holds) for specific, _, general in pairs]


def imitations() -> list[Link]:
    data = _data()
    return [
        (f"{stuff} {thing}", thing, False) for thing, stuff in product(data["imitated"].split(), data["stuffs"].split())
    ]


def _data() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("links.toml").read_text(encoding="utf-8"))


def question(link: Link) -> str:
    return f"Is {with_article(link[0])} {with_article(link[1])}?"


def correction(link: Link) -> str:
    return f"That's wrong, {with_article(link[0])} is {'' if link[2] else 'not '}{with_article(link[1])}."


def says_yes(run: Bench, link: Link) -> bool:
    return run.say(question(link)).verdict == "yes"


def is_fixed(run: Bench, link: Link) -> bool:
    return run.say(question(link)).verdict == ("yes" if link[2] else "no")


def main() -> None:
    control, candidates = links("true", True) + links("false", False), links("obscure", True) + imitations()
    with bench() as run:
        run.convert_ahead(map(question, control + candidates))
        before = [says_yes(run, each) for each in control]
        for holds in (True, False):
            print(
                f"everyday {holds} links accepted:",
                share(yes for yes, each in zip(before, control, strict=True) if each[2] == holds),
            )
        mistaken = [each for each in candidates if says_yes(run, each) != each[2]]
        wrong = [each for holds in (True, False) for each in [m for m in mistaken if m[2] == holds][:WANTED_EACH_WAY]]
        print(f"{len(wrong)} wrong links: {sum(each[2] for each in wrong)} missed, the rest wrongly accepted")
        run.convert_ahead(map(correction, wrong))
        fixed = [run.say(question(each), correction(each)).kind == "repaired" and is_fixed(run, each) for each in wrong]
        print(
            "fixed by one correction:",
            share(fixed),
            *(correction(each) for each, ok in zip(wrong, fixed, strict=True) if not ok),
        )
        run.session.close()
        print("still fixed after a restart:", share(is_fixed(run, each) for each in wrong))
        changed = [question(each) for each, yes in zip(control, before, strict=True) if says_yes(run, each) != yes]
        print(f"control answers changed: {len(changed)} of {len(control)}", *changed)


if __name__ == "__main__":
    main()
