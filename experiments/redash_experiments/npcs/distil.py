"""An NPC as a tactic card.

A choice's worth is the logarithm of the NPC's probability for it, so the rules work hardest where
the NPC is surest. Each draft is fitted to decisions that earlier drafts met, and play picks one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from redash_env import Scenario, load_policy
from redash_env.batch import check_seed
from redash_env.documents import Document
from redash_env.engine.records import NONE
from redash_env.engine.ruleset import Data
from redash_env.policies.base import Masks, Observations, Policy, harmless
from redash_env.policies.loading import shipped_cards
from redash_env.tactics import cards
from redash_env.tactics.choices import read_choices
from redash_experiments.arena import Match, play_match
from redash_experiments.npcs.decisions import gather
from redash_experiments.npcs.questions import Question, Reader, phrases_of, questions_for, spaced
from redash_experiments.npcs.rule_lists import Option, Rule, Section, fit
from redash_experiments.npcs.tiers import TUNING_SEED

MOST_RULES = 20
DIE = 20
LEAST_FACES = 4  # a rarer part of a mixed choice is not worth a roll
TOGETHER = 0.9  # how often the parts must be both legal or both not
PRICE = 0.001  # of a condition or a fallback, in worth for each decision
RARE = 0.002  # an action that the NPC takes less often than this, when it can, is left out
FLOOR = 1e-4  # all chances below this are equally bad
MOST_DECISIONS, MOST_BYTES = 200_000, 1 << 27  # that a draft is fitted to
DRAFTS = 5
TRIES = 6  # at improving each draft
SPARRING = ("tactician", "brawler", "random")  # so that the card meets more than its own play
ALWAYS = Question("", True, "")


class Step(NamedTuple):
    """One of a rule's fallbacks: the faces of a d20 that each choice gets, and its words."""

    name: str  # the choice that was fitted, before any mixing
    faces: dict[str, int]
    words: dict[str, str]


class Entry(NamedTuple):
    heading: str
    questions: list[Question]
    steps: list[Step]


@dataclass(frozen=True)
class Draft:
    scenario: Scenario
    entries: list[Entry]
    fallbacks: dict[str, str]  # under each heading, what is done if no rule applies

    def data(self) -> Data:
        rules = []
        for entry in self.entries:
            steps = [each.faces if len(each.faces) > 1 else min(each.faces) for each in entry.steps]
            when = {question.feature: question.wanted for question in entry.questions}
            rules.append(
                ({"when": when} if when else {}) | {"do": steps if steps[1:] else steps[0]}
            )
        return {"format": cards.FORMAT, "ruleset": self.scenario.ruleset.name, "rules": rules}

    def card(self) -> cards.Card:
        return cards.Card("card", self.scenario, Document.of(self.data(), "the card"))


class Chapter:
    """The decisions of one sort, such as defences, made ready for fitting."""

    def __init__(
        self, npc: Policy, observations: Observations, masks: Masks, price: float, old: list[Entry]
    ) -> None:
        scenario, chances = npc.scenario, npc.probabilities(observations, masks)
        self.scenario, self.masks, self.phrases = scenario, masks, phrases_of(scenario)
        self.worths = np.log(chances + FLOOR).astype(np.float32)
        self.first_target = len(scenario.action_names) - len(scenario.layout.blocks[1:])
        self.choosing = scenario.action_names[-1] in scenario.layout.blocks and bool(
            masks[:, self.first_target :].any()
        )
        reader = Reader(scenario, observations, self.choosing)
        self.heading = self._heading(reader)
        if self.choosing:
            live, options = masks[:, self.first_target :], self._targets(reader)
        else:
            live, options = np.ones((len(masks), 1), bool), self._actions(chances)

        # Of questions that get the same answers, the first is kept.
        distinct = {live[live].tobytes(): (ALWAYS, np.ones_like(live))}
        names = [option.name for option in options]
        old = [entry for entry in old if {step.name for step in entry.steps} <= {*names}]
        asked = [question for entry in old for question in entry.questions]
        keys = {}
        for question in (*asked, *questions_for(self.phrases, reader, live)):
            answers = reader.answer(question)
            keys[question] = answers[live].tobytes()
            distinct.setdefault(keys[question], (question, answers))
        self.start = [
            Rule(
                tuple(sorted({list(distinct).index(keys[each]) for each in entry.questions})),
                tuple(names.index(step.name) for step in entry.steps),
            )
            for entry in old
        ]
        self.questions = [question for question, _ in distinct.values()]
        features = [question.feature for question in self.questions]
        last_legal = harmless(masks)
        defaults = [scenario.action_names[n] for n in np.unique(last_legal)[::-1]]
        self.fallback = ", else ".join(spaced(name).title() for name in defaults)
        if self.choosing:
            self.fallback = "The last fighter listed"
        self.section = Section(
            np.stack([answers for _, answers in distinct.values()], axis=2),
            np.array([features.index(feature) for feature in features]),
            options,
            self.worths[np.arange(len(masks)), last_legal],
            price,
        )

    def _heading(self, reader: Reader) -> str:
        kinds = [
            spaced(name.removeprefix("decision."))
            for name, operand in reader.operands.items()
            if name.startswith("decision.") and reader.read(operand).any()
        ]
        return " or ".join(kinds).capitalize() or "Any decision"

    def _actions(self, chances: NDArray[Any]) -> list[Option]:
        used = chances.sum(axis=0) > RARE * self.masks.sum(axis=0)
        return [
            Option(name, np.where(self.masks[:, [n]], 0, NONE), self.worths[:, [n]].copy("C"))
            for n, name in enumerate(self.scenario.action_names)
            if used[n]
        ]

    def _targets(self, reader: Reader) -> list[Option]:
        legal, worths = self.masks[:, self.first_target :], self.worths[:, self.first_target :]
        ties = np.random.default_rng(0).random(legal.shape)  # which a card breaks at random
        options = []
        for name in self.phrases.targets:
            (choice,) = read_choices(name, self.scenario)
            able = legal & np.isin(self.scenario.layout.blocks[1:], list(choice.weights))
            if choice.only:
                able &= reader.answer(Question(f"target.{choice.only}", True, ""))
            ranks = choice.sign * reader.read(reader.operands[f"target.{choice.rank}"]) + ties
            order = np.where(able, ranks, np.inf).argsort(axis=1)[:, : able.sum(axis=1).max()]
            if order.size:
                ranked = np.where(np.take_along_axis(able, order, 1), order, NONE)
                options.append(Option(name, ranked, np.take_along_axis(worths, order, 1)))
        return options

    def entries(self, rules: Sequence[Rule]) -> list[Entry]:
        deciders, entries = self.section.play(rules).deciders, []
        for place, rule in enumerate(rules):
            reached = (deciders >= place) & self.section.meeting(rule.conditions)[:, 0]
            steps = []
            for name in (self.section.options[option].name for option in rule.options):
                if self.choosing:
                    steps.append(Step(name, {name: DIE}, {name: self.phrases.targets[name]}))
                    continue
                action = self.scenario.action_names.index(name)
                faces = self._mix(action, reached)
                steps.append(Step(name, faces, {each: spaced(each).title() for each in faces}))
                reached &= ~self.masks[:, action]
            entries.append(Entry(self.heading, [self.questions[n] for n in rule.conditions], steps))
        return entries

    def _mix(self, action: int, reached: NDArray[np.bool_]) -> dict[str, int]:
        """The faces for an action and any that the NPC mixes with it.

        A share is the geometric mean of the NPC's chances. That is large only for what it keeps in
        play throughout, and not for what it would choose outright in a few of these decisions.
        """
        names, masks = self.scenario.action_names, self.masks[reached]
        if not masks[:, action].any():
            return {names[action]: DIE}
        together = (masks == masks[:, [action]]).mean(axis=0) >= TOGETHER
        shares = np.exp(self.worths[reached][masks[:, action]].mean(axis=0)) * together
        shares[shares < shares.sum() * LEAST_FACES / DIE] = 0
        if not shares[action]:
            return {names[action]: DIE}
        order = np.argsort(-shares)[: np.count_nonzero(shares)]
        ends = np.rint(DIE * shares[order].cumsum() / shares.sum())
        return {names[n]: int(faces) for n, faces in zip(order, np.diff([0, *ends]), strict=True)}


def draft(
    npc: Policy, observations: Observations, masks: Masks, most: int, old: list[Entry], seed: int
) -> Draft:
    # Actions that are never legal together cannot get in each other's way.
    legal = masks.astype(np.float32)
    sorts = connected_components(legal.T @ legal > 0)[1][masks.argmax(axis=1)]
    chapters = [
        Chapter(npc, observations[sorts == sort], masks[sorts == sort], PRICE * len(masks), old)
        for sort in np.unique(sorts)
    ]
    chapters.sort(key=lambda chapter: not chapter.choosing)  # a target is named first
    sections, start = [each.section for each in chapters], [each.start for each in chapters]
    lists = fit(sections, start, most, TRIES, seed)
    entries = [chapter.entries(rules) for chapter, rules in zip(chapters, lists, strict=True)]
    fallbacks = {chapter.heading: chapter.fallback for chapter in chapters}
    return Draft(npc.scenario, [entry for each in entries for entry in each], fallbacks)


def distil(
    npc: Policy,
    fights: int,
    most: int = MOST_RULES,
    seed: int = 0,
    side: str | None = None,
    play: Callable[..., Match] = play_match,
) -> Draft:
    """The best of some drafts, by a match of so many `fights`. More also buys more decisions."""
    scenario, seed = npc.scenario, check_seed(seed) ^ TUNING_SEED
    rivals = [load_policy(name, scenario) for name in SPARRING if name in shipped_cards(scenario)]
    count = fights * (12 if scenario.has_teams else 4)
    count = min(count, MOST_DECISIONS, MOST_BYTES // scenario.layout.low.nbytes)
    met = [gather(npc, rival, count // 12 + 1, seed, side) for rival in rivals]
    met.append(gather(npc, npc, count // 2, seed, side))
    scored: list[tuple[float, Draft]] = []
    old: list[Entry] = []
    for number in range(DRAFTS):
        observations, masks = map(np.concatenate, zip(*met, strict=True))
        new = draft(npc, observations, masks, most, old, number)
        old = new.entries
        scored.append((play(scenario, new.card(), npc, fights, seed, side).score, new))
        met = [(seen[: len(seen) * 2 // 3], legal[: len(seen) * 2 // 3]) for seen, legal in met]
        met.append(gather(new.card(), npc, count // 3, seed + number + 1, side))
    return max(scored, key=lambda pair: pair[0])[1]
