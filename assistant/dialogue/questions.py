"""Acts that ask something, each sent to the part that answers it."""

from dataclasses import replace

from assistant.dialogue import forgetting
from assistant.dialogue.answering import yes_or_no
from assistant.dialogue.consequences import derived_about
from assistant.dialogue.context import Answered, Context, Mention
from assistant.dialogue.finding import find
from assistant.dialogue.food_questions import is_about_eating, who_may_eat
from assistant.dialogue.likelihood import more_likely
from assistant.dialogue.meaning import Meaning
from assistant.dialogue.pronouns import AmbiguousError
from assistant.dialogue.recommending import recommend, why_not
from assistant.dialogue.references import References
from assistant.dialogue.requesting import read_request, with_those_named
from assistant.errors import UnclearError
from assistant.knowledge.dishes import ALL_RECIPES, is_recipe, recipes_with
from assistant.knowledge.lexicon import lookup
from assistant.knowledge.reasoner import Reasoner
from assistant.language.frames import Act, Intent, Joined, Node, frames_of, rewrite
from assistant.language.nouns import split_article
from assistant.language.readback import bare, say_term
from assistant.language.words import fold, says_any, word_class
from assistant.logic.formulas import Formula, literals_of
from assistant.logic.syntax import BE, HAVE, OBJECT, SUBJECT, Const, Term, Var, is_ground
from assistant.recipes.cards import card_of, described
from assistant.recipes.wishes import Request, read_aspect
from assistant.replies import Answer, Kind, Reply, reply

MAX_LISTED = 40


class Questions:
    def __init__(self, reasoner: Reasoner, context: Context) -> None:
        self.reasoner, self.context = reasoner, context
        self.asked = False
        self.message = ""
        self.spoken_of: list[Term] = []
        self.at_hand: list[str] = []
        self._request: Request | None = None
        self._is_follow_up = False

    def answer(self, act: Act, said: str, references: References) -> list[Reply]:
        self.asked = True
        if act.intent is Intent.ASK and fold(said).startswith(("is there ", "are there ")):
            act = rewrite(act, lambda field: field.removeprefix("what "))
        match act.intent:
            case Intent.ASK | Intent.COUNT:
                return [
                    each
                    for whole in act.nodes
                    for node in _separate_questions(whole)
                    for each in self._ask(node, said, references, act.intent is Intent.COUNT)
                ]
            case Intent.WANT | Intent.MORE:
                self._wish(
                    read_request(references, list(act.phrases), said),
                    act.intent is Intent.MORE and not _starts_afresh(self.message),
                )
                return []
            case Intent.LIKELY:
                return [self._keep(more_likely(self.reasoner, act.phrases, self.context.events))]
            case Intent.WHYNOT:
                return [self.why_not(references, act.phrases[0])]
            case Intent.WHY:
                return [self.why()]
            case Intent.SHOW if not references.recipe(act.phrases[0]) and lookup(split_article(act.phrases[0])[1]):
                return self.answer(replace(act, intent=Intent.WANT), said, references)
            case _:
                return [
                    self._describe(term, references) for term in self._named(references, act.phrases[0], act.intent)
                ]

    def pending_request(self) -> Reply | None:
        """A request may run over several sentences, so it is answered at the end of the message."""
        if self._request is None:
            return None
        own, last = self._request, self.context.request if self._is_follow_up else None
        if not any(each.is_wish and each.is_food for each in own.aspects):
            stock = tuple(filter(None, map(read_aspect, dict.fromkeys(self.at_hand))))
            own = replace(own, aspects=Request(aspects=stock).refined(own).aspects)
        answered = self._recommend(last.refined(own) if last else own)
        may_be_new = any(each.is_wish for each in own.aspects) and not says_any(self.message, "narrowing")
        if last and may_be_new and not answered.reply.answers and any(each.is_wish for each in last.aspects):
            # "Is there one with pork?", after desserts. Exclusions and diners stay.
            limits = replace(last, aspects=tuple(each for each in last.aspects if not each.is_wish))
            preface, answered = answered.reply.summary.splitlines()[0], self._recommend(limits.refined(own))
            answered = replace(answered, reply=answered.reply.after([f"{preface} Setting the earlier wish aside:"]))
        return self._keep(answered)

    def _recommend(self, request: Request) -> Answered:
        request = replace(request, unread_warnings=self.context.unread_warnings)
        request = self.context.request = with_those_named(self.reasoner, request, self.message, self.spoken_of)
        answered, top = recommend(self.reasoner, request)
        self.context.mention([Mention(each, SUBJECT) for each in (*top, *request.diners)])
        return answered

    def why(self) -> Reply:
        if self.context.answered is None:
            return reply(Kind.OTHER, "I have not answered anything yet.")
        return self._keep(self.context.answered.ask(self.reasoner.settings.proofs))

    def why_not(self, references: References, phrase: str) -> Reply:
        if self.context.request is None:
            return reply(Kind.OTHER, "Ask me for something to cook first; then I can say why a recipe lost.")
        return self._keep(why_not(self.reasoner, self.context.request, self._recipe(references, phrase)))

    def _recipe(self, references: References, phrase: str) -> Const:
        settled = references.settled.get(fold(phrase))
        found = [settled] if settled else [references.recipe(phrase)]
        options = [each for each in found if each and is_recipe(each)] or recipes_with(
            self.reasoner.base, split_article(phrase)[1]
        )
        if len(options) > 1:
            raise AmbiguousError(phrase, [*options[:9]])
        if not options:
            raise UnclearError(f'I have no recipe called "{phrase}".')
        return options[0]

    def _named(self, references: References, phrase: str, intent: Intent) -> list[Term]:
        terms = references.terms(phrase)
        is_known = any(forgetting.about(self.reasoner.base, term) for term in terms)
        return [self._recipe(references, phrase)] if intent is Intent.SHOW and not is_known else terms

    def _wish(self, request: Request, is_follow_up: bool) -> None:
        """The first part of a message that has an aspect says whether it follows on from the last request."""
        earlier = self._request
        if not (earlier and earlier.aspects) and (request.aspects or not earlier):
            self._is_follow_up = is_follow_up
        if earlier:
            merged = earlier.refined(request)
            request = Request(f"{earlier.said} {request.said}", merged.aspects, (*earlier.diners, *request.diners))
        self._request = request

    def _ask(self, node: Node, said: str, references: References, counting: bool) -> list[Reply]:
        meaning = Meaning(references, node, asking=True)
        formula, gaps = meaning.formula, list(meaning.gaps.values())
        if not gaps:
            is_sweeping = bool({"all", "every", "each", "everyone", "everything", "no"} & set(fold(said).split()))
            return [self._keep(yes_or_no(self.reasoner, formula, is_sweeping=is_sweeping))]
        if is_about_eating(formula) and self._is_request(formula):
            return self._ask_as_request(formula, gaps[0].noun, said, references)
        answered, found = find(self.reasoner, formula, gaps, counting)
        if not found and self._is_request(formula):
            return self._ask_as_request(formula, gaps[0].noun, said, references)
        if not found and (diners := who_may_eat(self.reasoner, formula)):
            return [self._keep(Answered(lambda _: Answered(answered.ask, diners), diners))]
        if fold(said).split()[0] in ("does", "do", "is", "can", "has", "did", "any") and "any" in fold(said):
            answered = replace(answered, reply=replace(answered.reply, verdict="yes" if found else "unknown"))
        references.mentions += [Mention(term, OBJECT if "who" in fold(said) else "at") for term in found[:3]]
        return [self._keep(answered)]

    def _is_request(self, question: Formula) -> bool:
        """ "What can Ada eat?" and "What do I feed the kids?" ask for a recipe, if there are any."""
        parts = list(literals_of(question))
        is_culinary = all(
            each.positive
            and (each.verb.split()[-1] in word_class("feeding") - {HAVE} or is_about_eating(each) or each.get("for"))
            for each in parts
        )
        names_dish = any(is_recipe(term) for each in parts for term in each.args)
        asks_who = any(isinstance(each.subject, Var) and OBJECT in each.roles and each.verb != BE for each in parts)
        return is_culinary and not names_dish and not asks_who and bool(self.reasoner.base.filed_under(ALL_RECIPES, 1))

    def _ask_as_request(self, question: Formula, noun: str, said: str, references: References) -> list[Reply]:
        named = (term for each in literals_of(question) for term in each.args if is_ground(term))
        diners = tuple(term for term in dict.fromkeys(named) if not (isinstance(term, Const) and term.is_general))
        request = read_request(references, [noun] * bool(noun), said)
        self._wish(replace(request, diners=tuple(dict.fromkeys((*diners, *request.diners)))), is_follow_up=False)
        return []

    def _describe(self, term: Term, references: References) -> Reply:
        base = self.reasoner.base
        references.mentions.append(Mention(term, SUBJECT))
        if is_recipe(term) and (card := card_of(base, term)):
            return reply(
                Kind.ANSWER,
                "\n\n".join(filter(None, [f"{described(base, term)}.", card.details])),
                answers=(Answer(term.text),),
            )
        told, derived = forgetting.about(base, term), derived_about(self.reasoner, base.aliases.term(term))
        if not told:
            return reply(Kind.ANSWER, f"I know nothing about {say_term(term)} yet.")
        lines = [f"About {say_term(term)}:", *(f"  - {each.text}" for each in told[:MAX_LISTED])]
        lines += [f"  and {len(told) - MAX_LISTED} more (/list {bare(term)})"] * (len(told) > MAX_LISTED)
        lines += ["It follows that:", *(f"  - {each}" for each in derived[:MAX_LISTED])] * bool(derived)
        return reply(Kind.ANSWER, "\n".join(lines))

    def _keep(self, answered: Answered) -> Reply:
        self.context.answered, self.context.answer_is_latest, self.context.trace = answered, True, ()
        return answered.reply


def _separate_questions(node: Node) -> tuple[Node, ...]:
    """ "Where is the drill and who has the ladder?" is two questions; "who sings and who dances?" could be one."""
    if not isinstance(node, Joined) or node.connective != "AND":
        return (node,)
    wh = word_class("wh") | {"where", "when"}
    asked = [
        {word for f in frames_of(part) for word in fold(" ".join([f.subject, *f.rest])).split()} & wh
        for part in node.parts
    ]
    return node.parts if all(asked) and not set.intersection(*asked) else (node,)


def _starts_afresh(message: str) -> bool:
    words = fold(message).split()
    return any(" ".join(words[start:]).startswith(tuple(word_class("afresh"))) for start in range(3))
