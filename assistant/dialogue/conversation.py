"""A message on its way down and back: converter, one transaction, reply."""

import json
from collections.abc import Callable
from copy import copy

from assistant.dialogue.context import Context
from assistant.dialogue.hints import is_about_food
from assistant.dialogue.slash import Commands
from assistant.dialogue.turn import Turn
from assistant.errors import UnclearError
from assistant.importing.pasted import pasted_recipe
from assistant.knowledge.base import KnowledgeBase, now
from assistant.knowledge.dishes import ALL_RECIPES
from assistant.knowledge.lexicon import foods
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.scoring import Scorer
from assistant.language.models import Models
from assistant.language.spelling import is_english
from assistant.language.words import fold
from assistant.recipes.index import index_of
from assistant.recipes.recipe import Recipe
from assistant.recipes.shortlist import SHORTLIST
from assistant.replies import Kind, Reply, reply
from assistant.settings import Settings
from kb_store.store import Store


class Conversation:
    def __init__(self, store: Store, models: Models, settings: Settings, report: Callable[[str], None]) -> None:
        self._store, self._models, self._report = store, models, report
        self._base = KnowledgeBase(store)
        self._scorer = Scorer(store, models)
        self._reasoner = Reasoner(self._base, self._scorer, settings, lambda: report(""))
        self._context = Context()
        self._commands = Commands(self._reasoner, self._context, self._scorer, models, report)

    def warm_up(self) -> None:
        """Load the word lists, the rules and the recipe index, which the first message would otherwise wait for."""
        foods()
        self._base.begin("")
        _ = self._base.rules
        is_english("sayso")
        if len(self._base.filed_under(ALL_RECIPES, SHORTLIST + 1)) > SHORTLIST:
            index_of(self._base).warm_up()

    def respond(self, message: str) -> Reply:
        if not message:
            return reply(Kind.OTHER, "Tell me something, or ask. /help lists the commands.")
        before = {name: copy(value) for name, value in vars(self._context).items()}
        try:
            # The slow work of reading happens here, before the base is locked against other processes.
            act = self._prepare(message)
            with self._store.database.transaction():
                self._base.begin(message)
                result = self._explained(act)
                if not self._commands.is_private:
                    self._store.transcript.add(message, json.dumps(result.to_dict(), ensure_ascii=False), now())
                self._report("")
        except BaseException:
            vars(self._context).update(before)
            self._base.forget_caches()
            raise
        self._commands.after_commit()
        return result

    def _explained(self, act: Callable[[], Reply]) -> Reply:
        try:
            return act()
        except UnclearError as error:
            return reply(Kind.CLARIFY, str(error))

    def _prepare(self, message: str) -> Callable[[], Reply]:
        context, self._commands.is_private = self._context, False
        typed = fold(message).removeprefix("the ")
        for number, choice in enumerate(context.choices, 1):
            if typed in (str(number), *choice.words, fold(choice.label).removeprefix("the ")):
                context.choices, context.expects_correction = (), False
                return choice.take
        if message.startswith("/"):
            context.choices = ()
            return self._commands.prepare(message)
        if "\n" in message and (recipe := pasted_recipe(message)):
            return lambda: self._store_pasted(recipe, message)
        readings = self._models.converter.invoke(message)
        if not (is_about_food(message) or self._store.statements.filed_under(ALL_RECIPES, 1)):
            readings = [self._models.converter.as_question(each) for each in readings]
        return lambda: Turn(self._reasoner, context).take(readings)

    def _store_pasted(self, recipe: Recipe, message: str) -> Reply:
        turn = Turn(self._reasoner, self._context)
        turn.learner.add_recipe(recipe, message)
        return turn.finish()
