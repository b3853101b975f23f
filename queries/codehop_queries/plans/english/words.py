"""What the grammar asks of a sentence's words: what stands at a position, and of which class."""

import re

from codehop_queries.plans.effects import DOINGS
from codehop_queries.plans.english import vocabulary as known
from codehop_queries.plans.english.tokens import Sentence
from codehop_queries.plans.english.vocabulary import NOUNS, VERBS, Noun
from codehop_queries.plans.phrasebook import PARTICIPLES, singular

MOST_WORDS = 4
"""Of plain words that make one name, or that stand before a noun."""
WEB = (Noun(role=("endpoint",)), Noun(("route",)))

_WORD = re.compile(r"\w[\w-]*")


class Words(list[str]):
    """The word of each token. `word` and `text` are empty outside the sentence."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(token.word for token in sentence.tokens)
        self.sentence, self.tokens = sentence, sentence.tokens

    def word(self, at: int) -> str:
        return self[at] if 0 <= at < len(self) else ""

    def text(self, at: int) -> str:
        return self.tokens[at].text if self.word(at) else ""

    def ends(self, at: int, *classes: str) -> list[int]:
        """Where each phrase ends that starts here, and is in one of some `SMALL_WORDS`."""
        return [end for word in classes for _, end in known.SMALL_WORDS[word].at(self, at)]

    def starts(self, word_class: str, at: int) -> bool:
        return bool(self.ends(at, word_class))

    def skip(self, at: int, *classes: str) -> int:
        return max(self.ends(at, *classes), default=at)

    def after_comma(self, at: int) -> int:
        at += self.word(at) == ","
        return at + (self.word(at) in ("and", "or", "nor"))

    def is_plural(self, at: int) -> bool:
        word = self.word(at)
        return singular(word) != word or word in ("middleware", "code", "everything", "children")

    def is_participle(self, at: int) -> bool:
        word = self.word(at)
        return word in PARTICIPLES or (word.endswith("ed") and word not in ("need", "embed"))

    def names_area(self, at: int) -> bool:
        """In "the settings views", the first word is no noun of its own."""
        is_web = self.is_plural(at + 1) and NOUNS.get([self.word(at + 1)]) in WEB
        return is_web and self.is_plain(at) and bool(self.tokens[at].article)

    def is_last_word(self, at: int) -> bool:
        """Whether it is a lone word at a clause's end, as a name in lower case may be."""
        is_lone = self.is_subject(at) and not (self.tokens[at].article or self.is_noun(at))
        return is_lone and self.word(at + 1) in ("", ".", ",")

    def is_bare(self, at: int) -> bool:
        """Whether it is a verb with no ending, which may as well be part of a name."""
        is_inflected = self.is_plural(at) or self.is_participle(at)
        return self.is_verb(at) and not (is_inflected or self.is_noun(at))

    def is_verb(self, at: int) -> bool:
        return any(VERBS.at(self, at)) or any(DOINGS.at(self, at))

    def is_noun(self, at: int) -> bool:
        return any(NOUNS.at(self, at))

    def starts_tail(self, at: int) -> bool:
        ends_name = bool(self.ends(at, "rows", "label")) or any(known.WORKS.at(self, at))
        return ends_name or self.is_verb(at) or self.is_noun(at)

    def is_plain(self, at: int) -> bool:
        """Whether it is a word that the grammar does not need for itself."""
        word = self.word(at)
        return bool(_WORD.fullmatch(word)) and word not in known.ADVICE and word not in known.CLOSED

    def is_subject(self, at: int) -> bool:
        """Whether the word can say what something is about."""
        word, noun = self.word(at), NOUNS.get([self.word(at)])
        is_inflected = (self.is_plural(at) or word.endswith(("ed", "ing"))) and VERBS.get([word])
        is_head = noun and (noun.role or noun.relation or singular(word) != word)
        is_head = is_head and not (word == "request" and self.is_plain(at + 1))
        return self.is_plain(at) and not is_inflected and not is_head
