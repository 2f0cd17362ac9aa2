"""The command lines of jq, and of the three programs that are called yq."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.evaluate.budget import Budget, ExhaustedError
from kubelint_net.evaluate.filters import Filtered, Job, UnsupportedError
from kubelint_net.evaluate.filters.invocation import (
    Options,
    edited,
    exported,
    input_of,
    joined,
    printed,
)
from kubelint_net.evaluate.filters.queries import Evaluator
from kubelint_net.evaluate.filters.query_syntax import parse_query
from kubelint_net.evaluate.filters.query_values import bare, is_true
from kubelint_net.evaluate.structures import (
    JSON_LITERAL,
    Data,
    Key,
    PathError,
    as_json,
    as_yaml,
    loaded,
)
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.documents import split_documents
from kubelint_net.syntax.gaps import lost_to
from kubelint_net.syntax.json import parse_json
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.templates import has_template
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_COMMON = "r|raw-output|unwrapScalar c|compact-output e|exit-status n|null-input s|slurp "
_COMMON += "M|monochrome-output|no-colors arg== argjson== "
_YQ = "i|inplace|in-place y|Y|P|yaml-output|yaml-roundtrip|prettyPrint N|no-doc j|tojson "
_YQ += "o|output-format= I|indent= p|input-format="
_CHANGES = Pattern(r"(?<![=!<>])=(?!=)|\bdel\(|\s\*[+dn?]*\s")
_STRING = r'"(?:\\.|[^"\\])*+"'
_VERBS_OF_V3 = {"r": "r", "read": "r", "w": "w", "write": "w", "d": "d", "delete": "d"}
# Besides ours, what Python raises for a value of the wrong type.
_FAILURES = (PathError, MalformedError, TypeError, AttributeError, ValueError, KeyError)


def jq(job: Job) -> Filtered:
    options = Options(job.words, _COMMON)
    query, *paths = options.operands or [job.words[0][:0]]
    return _Invocation(job, options, query, is_yq=False).run(paths)


def yq(job: Job) -> Filtered:
    options = Options(job.words, _COMMON + _YQ)
    words = options.operands
    verb = words[0].value if words else ""
    if verb in _VERBS_OF_V3 and words[2:]:
        query, paths = _query_of_v3(_VERBS_OF_V3[verb], *words[2:4]), words[1:2]
    elif verb in ("m", "merge"):
        query, paths = words[0].standing_for("merge = ."), words[1:]
    else:
        words = words[verb in ("e", "eval", "ea", "eval-all") :]
        has_query = words and not re.fullmatch(r"-|[^\s=]*\w\.(?:ya?ml|json)", words[0].value)
        query, *paths = words if has_query else [job.words[0][:0], *words]
    return _Invocation(job, options, query, is_yq=True).run(paths)


def _query_of_v3(verb: str, path: Text, value: Text | None = None) -> Text:
    text = path.standing_for
    target = Text.join((text("."), path.replace(r"\[\*\]", lambda _: text("[]"))))
    if verb != "w" or value is None:
        return target if verb == "r" else Text.join((text("del("), target, text(")")))
    quote = text("" if JSON_LITERAL.fullmatch(value.value) else '"')
    if target.value.endswith("[+]"):
        return Text.join((target[:-3], text(" += ["), quote, value, quote, text("]")))
    return Text.join((target, text(" = "), quote, value, quote))


@remembered
def _data(text: Text, *, is_yaml: bool) -> list[Data] | None:
    """A script asks one file many things. None if its aliases make it too large."""
    budget = Budget()
    try:
        return [loaded(node, budget) for node in _documents(text, is_yaml=is_yaml)]
    except ExhaustedError:
        return None


def _documents(text: Text, *, is_yaml: bool) -> list[Node]:
    if not is_yaml:
        starts = [found.start() for found in re.finditer(r'(?m)(?<=[]}"]\n)[\[{"]', text.value)]
        try:
            return [parse_json(text)] if text.strip() else []
        except MalformedError:  # one value after another, as jq prints them
            spans = zip([0, *starts], [*starts, len(text)], strict=True)
            return [parse_json(text[start:end]) for start, end in spans]
    from kubelint_net.syntax.yaml import parse_yaml

    if re.search(r"[:-] +\{\{", text.value):  # a template's tag would be taken for a mapping
        raise PathError
    return [node for node in map(parse_yaml, split_documents(text)) if node]


class _Invocation:
    def __init__(self, job: Job, options: Options, query: Text, *, is_yq: bool) -> None:
        self.job, self.options, self.query, self.is_yq = job, options, query, is_yq
        self.is_edit = bool(_CHANGES.search(re.sub(_STRING, "", query.value)))
        self.last: Data = None

    def run(self, paths: list[Text]) -> Filtered:
        if "i" in self.options:
            return edited(self.job, paths[:1], lambda _: self._output(paths), in_place=True)
        output = self._output(paths)
        succeeds = "e" not in self.options or is_true(self.last)
        return Filtered(output, is_edit=self.is_edit, succeeds=succeeds)

    def _output(self, paths: list[Text]) -> Text:
        sources = [] if "n" in self.options else [[path] for path in paths] or [[]]
        texts = [input_of(self.job, each) for each in sources]
        try:
            if self.options.has_unknown:
                raise UnsupportedError
            return self._written(list(self._results(texts)), paths)
        except (UnsupportedError, *_FAILURES) as error:
            cause = error.cause if isinstance(error, UnsupportedError) else None
            raise UnsupportedError(is_edit=self.is_edit, cause=cause) from None

    def _load(self, text: Text) -> list[Data]:
        self.job.budget.spend(characters=len(text))
        try:
            documents = _data(text, is_yaml=self.is_yq)
        except MalformedError as error:
            is_whole_file = text.value == text.origin[0].content and not has_template(text)
            cause = lost_to(error.problem, text) if is_whole_file else None
            raise UnsupportedError(cause=cause) from None
        if documents is None:
            raise UnsupportedError
        return documents

    def _results(self, texts: list[Text]) -> Iterator[Data]:
        place, names, query = self.job.words[0], self._names(), self.query
        files = [self._load(text) or [None] * self.is_yq for text in texts] or [[None]]
        if "s" in self.options:
            files = [[[data for documents in files for data in documents]]]
        picks = r"select\( *(?:fi|fileIndex|file_index) *== *([0-9]) *\)"
        if re.search(picks, query.value):  # with these, files meet in one expression
            names |= {f"$file{index}": documents for index, documents in enumerate(files)}
            query = query.replace(picks, lambda found: place.standing_for(f"$file{found[1]}[]"))
            files = [[None]]
        parsed = parse_query(query)
        for documents in files:
            for index, data in enumerate(documents):
                own: dict[str, Data] = dict.fromkeys(
                    ("di", "documentIndex", "document_index"), bare(index, place)
                )
                yield from Evaluator(self.job, names | own, is_yq=self.is_yq).values(parsed, data)

    def _names(self) -> dict[str, Data]:
        names: dict[str, Data] = {}
        for option, (name, value) in (each for each in self.options.given if len(each[1]) == 2):
            is_text = option == "arg" or value.has_hole
            names[f"${name}"] = value if is_text else loaded(parse_json(value), self.job.budget)
        environment: dict[Key, Data] = {}
        for name in self.query.find_all(r"(?<![\w.])(?:\$ENV|env)\.(\w+)", 1):
            environment[Key.of(name)] = exported(self.job, name.value, name)
        return names | {"env": environment, "$ENV": environment}

    def _written(self, results: list[Data], paths: list[Text]) -> Text:
        options, place, budget = self.options, self.job.words[0], self.job.budget
        names_json = any(path.value.endswith(".json") for path in paths[:1]) and "y" not in options
        form = options.last("o", "j" if names_json or "j" in options or "c" in options else "y")[:1]
        if form not in ("j", "y"):
            raise UnsupportedError
        is_yaml = self.is_yq and form == "y"
        is_compact = "c" in options or options.last("I") == "0"
        texts = []
        for self.last in results:
            if isinstance(self.last, Text) and (is_yaml or "r" in options):
                texts.append(self.last)
            elif is_yaml:
                texts.append(as_yaml(self.last, place, budget))
            else:
                texts.append(as_json(self.last, place, budget, is_compact=is_compact))
        if is_yaml and results and all(isinstance(d, dict) and "kind" in d for d in results):
            texts = [joined(texts, "\n---\n", place)]
        return printed(texts).output or place[:0]
