"""YAML as people mean it: a name is text whatever it looks like, and a file cannot run away."""

import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from redash_env.errors import RedashError

MAX_BYTES = 250_000
MAX_DEPTH = 12
MAX_VALUES = 50_000  # counted after aliases are expanded
MAX_CHARACTERS = 1_000_000  # likewise

TAG = "tag:yaml.org,2002:"
NULLS = ("", "~", "null")
# Under these keys, 007 is not the number 7 and True is not a flag.
NAME_KEY = re.compile(r"(.*\.)?(about|label|like|name|scenario|side|start|team)", re.IGNORECASE)
NO_SEPARATORS = "write a thousand as 1000, with no comma"
QUOTES = "text that starts with a sign such as > or *, or holds `: `, goes in quotes"


class CarefulComposer(Composer):
    """Vets each node as it is read, before any alias is followed."""

    def __init__(self, loader: Any = None) -> None:
        super().__init__(loader)
        self.warn_double_anchors = False
        self.level = self.values = self.characters = 0
        self.sizes: dict[int, tuple[int, int]] = {}  # of each finished node

    def compose_node(self, parent: Any, index: Any) -> Any:
        event, before = self.parser.peek_event(), (self.values, self.characters)
        is_key = isinstance(parent, MappingNode) and index is None

        def require(holds: object, problem: str) -> None:
            if not holds:
                raise ComposerError(problem=problem, problem_mark=event.start_mark)

        # Otherwise `!= 3` would be read as 3.
        require(getattr(event, "tag", None) is None, "a value cannot start with ! outside quotes")
        require(self.level <= MAX_DEPTH, f"nests deeper than {MAX_DEPTH} levels")
        self.level += 1
        node = super().compose_node(parent, index)
        self.level -= 1
        if isinstance(event, AliasEvent):
            require(id(node) in self.sizes, "an alias is inside its own anchor")
            values, characters = self.sizes[id(node)]
        else:
            values, characters = 1, len(node.value) if isinstance(node, ScalarNode) else 0
        self.values += 0 if is_key else values
        self.characters += characters
        self.sizes.setdefault(id(node), (self.values - before[0], self.characters - before[1]))
        require(self.values <= MAX_VALUES, f"the file holds more than {MAX_VALUES:,} values")
        require(
            self.characters <= MAX_CHARACTERS,
            f"its aliases spell out more than {MAX_CHARACTERS:,} characters",
        )
        if is_key:
            require(isinstance(node, ScalarNode), "a key cannot be a list or hold entries")
            require(node.style or node.value not in NULLS, f"put the name {node.value!r} in quotes")
            # Pasted from a web page, they look like indentation but are part of the key.
            require(node.style or node.value[0] != "\xa0", "indent with plain, not no-break spaces")
        # YAML would read [500, 1,000] as three numbers.
        if isinstance(parent, SequenceNode) and parent.value and isinstance(node, ScalarNode):
            joined = parent.value[-1].end_mark.index + 1 == node.start_mark.index
            require(not (joined and re.fullmatch(r"0\d\d", node.value)), NO_SEPARATORS)
        return as_meant(node, is_key, index.value if isinstance(index, Node) else "")


def doubt_about(number: str) -> str:
    """Why a number cannot be taken as written, if it cannot: to some, 1.000 is a thousand."""
    match = re.fullmatch(r"([-+]?[1-9]\d{0,2})\.000", number)
    return f"{number} could be {match[1]} or {match[1]}000; write one of those" if match else ""


def as_meant(node: Any, is_key: bool, key: str) -> Any:
    node.anchor = None  # or ruamel would give an anchored `true` a class of its own
    if isinstance(node, ScalarNode) and not (is_key and node.tag == f"{TAG}merge"):
        is_name = is_key or (NAME_KEY.fullmatch(key) and node.value not in NULLS)
        if not is_name and (problem := doubt_about(node.value)):
            raise ComposerError(problem=problem, problem_mark=node.start_mark)
        if is_name or str(node.tag).removeprefix(TAG) not in ("bool", "float", "int", "null"):
            node.tag = f"{TAG}str"
    return node


def parse_yaml(content: bytes | str, source: str, key: str = "") -> Any:
    """`key` is what `content` is the value of, if it was typed on the command line."""
    yaml = YAML()
    yaml.Composer = CarefulComposer
    try:
        node = yaml.compose(content)
        return node and yaml.constructor.construct_document(as_meant(node, False, key))
    except MarkedYAMLError as error:
        mark, problem = error.problem_mark or error.context_mark, error.problem or error.context
        problem = f"{error.context}, {problem}" if problem.startswith("but ") else problem
        line = "" if key else f", line {mark.line + 1}"
        raise RedashError(f"{source}{line}: {problem}{advice_on(problem)}") from None
    except YAMLError as error:
        problem = str(error).splitlines()[0]
        raise RedashError(f"{source}: {problem}; save the file as UTF-8 text") from None
    except (ValueError, OverflowError, IndexError, AssertionError) as error:  # as for 0x_
        raise RedashError(f"{source}: cannot be read as YAML: {error}") from None


def advice_on(problem: str) -> str:
    if "'\\t'" in problem:
        return "; indent with spaces, not tabs"
    if "mapping values" in problem:
        return f"; check the indent, and that a plain space follows each colon. Also, {QUOTES}"
    causes = "any token", "comment or a line break", "chomping", "undefined alias"
    return f"; {QUOTES}" if any(cause in problem for cause in causes) else ""
