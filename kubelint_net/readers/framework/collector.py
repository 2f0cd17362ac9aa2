"""Turn values into facts. A template becomes unknown here, and a malformed value a problem."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from kubelint_net.model.addresses import Address, HostPort, Network
from kubelint_net.model.facts.base import Fact, Precedence, Topic, Unknown
from kubelint_net.model.facts.load_balancers import Pool, PoolRules
from kubelint_net.model.facts.pod_network import PodNetwork, UsesCni
from kubelint_net.model.facts.ranges import ANY_SIZE, Range, Relation, Role, Sizes
from kubelint_net.model.location import Location
from kubelint_net.model.part import POD_NETWORK, Part
from kubelint_net.model.paths import machine, machine_named
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import Problem, Severity, problem
from kubelint_net.syntax.addresses import (
    parse_cidr,
    parse_host_port,
    parse_ip,
    parse_pool,
    parse_url,
)
from kubelint_net.syntax.gaps import Undefined, explain, gap
from kubelint_net.syntax.templates import is_marked, is_placeholder
from kubelint_net.syntax.text import HOLE, Text, quoted
from kubelint_net.syntax.tree import Node
from kubelint_net.syntax.typography import find_typography

T = TypeVar("T")
F = TypeVar("F", bound=Fact)

_NOBODYS_ADDRESS = Pattern(r"\b(?:127\.0\.0\.1|0\.0\.0\.0)\b")
_SAMPLE_ADDRESS = "1.2.3.4"  # also what `kubeadm config print` leaves to be filled in


class Collector:
    """Fills one part. Each parsing method gives nothing for an absent, unknown or wrong value."""

    def __init__(self, part: Part) -> None:
        self.part = part

    def add(self, fact: F) -> F:
        self.part.facts.append(fact)
        self.part.files.add(fact.at.path)
        return fact

    def machine(self, path: str = "") -> str:
        """The one node that it is for: the machine that it surely lands on, or else its path's."""
        if self.part.machine and not self.part.branches:
            return machine_named(self.part.machine)
        return machine(path or self.part.path)

    @property
    def source(self) -> str:
        """For a `ClusterNode` whose machine a carrier names."""
        return min(self.part.entries, default="") if self.part.machine else ""

    def report(self, *mistakes: Problem | None) -> None:
        self.part.problems += filter(None, mistakes)

    def unknown(self, text: Text, topic: Topic, precedence: Precedence | None = None) -> None:
        cause = explain(text)
        damage = _undefined(text, cause) if isinstance(cause, Undefined) else cause.damage
        self.report(None if damage in self.part.problems else damage)
        fact = Unknown(
            at=text.at,
            topic=topic,
            precedence=precedence,
            reason=cause.reason,
            variable=cause.variable,
            reported=bool(damage),
        )
        self.add(fact)

    def pass_over(self, *texts: Text | None) -> None:
        """The tool ignores these values, or another overrides them: so they are not unread."""
        self.part.examined += (place for text in texts if text for place in text.places)

    def known(self, text: Text | None, topic: Topic = Topic.SETTING) -> Text | None:
        """The text, unless it is a template or a placeholder."""
        if text and is_marked(text.value):
            self.unknown(text, topic)
            return None
        return text or None

    def parse(
        self, text: Text | None, parser: Callable[[Text], T], noun: str, topic: Topic
    ) -> T | None:
        if not text:
            return None
        if _NOBODYS_ADDRESS.search(text.value) and any(at.way.fallback_for for at in text.places):
            text = gap(text, "its fallback only stands in for an address that the user gives")
        try:
            parsed = parser(text)
        except ValueError as error:
            mistake = _diagnose(text, noun, str(error))
        else:
            self.part.examined += text.places
            return parsed
        if mistake:
            self.report(mistake)
            self.add(Unknown(at=text.at, topic=topic, reported=True))
        else:
            self.unknown(text, topic)
        return None

    def address(self, text: Text | None, topic: Topic) -> Address | None:
        if text and text.value == _SAMPLE_ADDRESS:
            text = text.as_hole()
        return self.parse(text, lambda t: Address(parse_ip(t.value), t.at), "address", topic)

    def addresses(self, texts: list[Text], topic: Topic) -> tuple[Address, ...]:
        return tuple(found for text in texts if (found := self.address(text, topic)))

    def host_port(self, text: Text | None, topic: Topic = Topic.ENDPOINT) -> HostPort | None:
        if text and is_placeholder(text.value) and not text.value[0].isdigit():
            # `LOAD_BALANCER_DNS` would pass for a name, and `my-api` is one.
            stands_in = is_marked(text.value) or not text.value.islower() or "_" in text.value
            if stands_in:
                self.unknown(text, topic)
                return None
        return self.parse(text, parse_host_port, "host and port", topic)

    def urls(self, text: Text | None, topic: Topic = Topic.SETTING) -> list[HostPort]:
        urls = (self.parse(item.strip(), parse_url, "URL", topic) for item in comma_list(text))
        return [url for url in urls if url]

    def ranges(
        self,
        text: Text | None,
        role: Role,
        owner: str,
        relation: Relation = Relation.DEFINES,
        *,
        single: bool = False,
        refuses_host_bits: bool = False,
        strict: bool = False,
        exclusive: bool = False,
        published: bool = False,
        sizes: Sizes = ANY_SIZE,
        pool: str = "",
    ) -> list[Range]:
        """One range, or a comma list of them unless `single`."""
        topic = role.topic if relation.in_use else Topic.SETTING
        found: list[Range] = []
        for item in [text] if single else comma_list(text):
            cidr = self.parse(item, lambda t: parse_cidr(t.value), "range", topic)
            if not (item and cidr):
                continue
            if cidr.ip != cidr.network.network_address:
                self.report(_host_bits(item, str(cidr.network), owner, refuses_host_bits))
            fact = Range(
                at=item.at,
                role=role,
                network=cidr.network,
                owner=owner,
                relation=relation,
                strict=strict,
                exclusive=exclusive,
                published=published,
                sizes=sizes,
                pool=pool,
            )
            if relation is Relation.DEFINES and any(
                f.network.version == cidr.version for f in found
            ):
                message = (
                    f"{owner} takes one range of each family, and this is a second "
                    f"IPv{cidr.version} one"
                )
                self.report(problem("ip-family-mismatch", item.at, message, "use one larger range"))
                continue
            found.append(self.add(fact))
        return found

    def pool(self, text: Text | None, owner: str, name: str, rules: PoolRules) -> None:
        """A stretch of a load balancer's addresses: a range, or `first-last`."""
        item = text and text.strip()
        networks = self.parse(item, lambda t: parse_pool(t.value), "pool", Topic.POOL)
        if not (item and networks):
            return
        for network in networks:
            piece = Range(
                at=item.at,
                role=Role.LB_POOL,
                network=network,
                owner=owner,
                relation=Relation.INDEPENDENT,
                piece_of=item.value if len(networks) > 1 else "",
            )
            self.add(piece)
        pool = Pool(
            at=item.at,
            name=name,
            owner=owner,
            networks=tuple(networks),
            written=item.value,
            rules=rules,
        )
        self.add(pool)

    def network(self, at: Location, role: Role, network: Network, owner: str) -> None:
        """A range that is in use whatever others there are."""
        self.add(
            Range(at=at, role=role, network=network, owner=owner, relation=Relation.INDEPENDENT)
        )

    def cni(self, network: PodNetwork) -> None:
        """A pod network that is a CNI plugin. A cluster has one, so any other is a rival."""
        self.part.supplies = POD_NETWORK
        self.add(network)
        self.add(UsesCni(at=network.at))

    def interface(self, text: Text | None, role: Role, owner: str, topic: Topic) -> Address | None:
        """An address with a prefix length, whose host bits are meant. Its network is a range."""
        cidr = self.parse(text, lambda t: parse_cidr(t.value), "interface address", topic)
        if not (text and cidr):
            return None
        if cidr.network.num_addresses > 1:
            self.network(text.at, role, cidr.network, owner)
        return Address(cidr.ip, text.at)

    def number(self, text: Text | None, *, quiet: bool = False) -> int | None:
        """With `quiet`, a value that is no number is not even counted as unknown."""
        if text and re.fullmatch("[0-9]{1,9}", text.value):
            return int(text.value)
        if text and not quiet:
            self.unknown(text, Topic.SETTING)
        return None

    def switch(self, node: Node, default: bool, topic: Topic = Topic.SETTING) -> bool | None:
        """A boolean setting. None if it is unknown, which its default must not stand in for."""
        if not (text := node.text):
            return default
        if node.boolean is None:
            self.unknown(text, topic)
        return node.boolean

    def domain(self, text: Text) -> str:
        """In lower case and without a last dot. Empty if it is unknown."""
        if is_marked(text.value) or re.search(r"_|[A-Z]{3}", text.value):
            self.unknown(text, Topic.SETTING)
            return ""
        return text.value.lower().strip(".")

    def link(self, *targets: HostPort | None) -> None:
        """Note what this part dials or serves: another that names the same is its cluster's."""
        self.part.links.update(str(target) for target in targets if target and target.is_routable)


def comma_list(text: Text | None) -> list[Text]:
    """A template or a password stays whole, since its commas are not the list's."""
    if not text:
        return []
    return (
        [text]
        if "," not in text.value or text.find(r"[{(#<]|ENC\[|:[^/@]{0,100},[^/]{0,100}@")
        else text.split(",")
    )


def _diagnose(text: Text, noun: str, reason: str) -> Problem | None:
    """Why a value did not parse. None for a placeholder."""
    comment = text.find(r"^[0-9a-fA-F.:/,]+\s+([#;].*)", 1)
    if comment:
        message = f"this comment becomes part of the {noun}"
        return problem("unquoted-value", comment.at, message, "move it to a line of its own")
    if is_marked(text.value):
        return None
    if typography := find_typography(text):
        return typography
    if is_placeholder(text.value.strip("\"'")):
        return None
    if stray := text.find(r"""^["']|["']$"""):
        message = f"a quote is part of the {noun}, so the tool gets {quoted(text)}"
        found = problem("unbalanced-quote", stray.at, message, "remove the quote")
        return found.fixed_by(None if text.value[0] in "\"'" else stray.edit(""))
    advice = "remove the blank" if text.value != text.value.strip() else ""
    if text.value.lower() == "none":
        advice = "for a headless Service, write `None`"
    return problem(
        "invalid-address", text.at, f"{quoted(text)} is not a valid {noun}: {reason}", advice
    )


def _undefined(text: Text, cause: Undefined) -> Problem:
    reference = text.find(f"{HOLE}+") or text
    defining = f"define `{cause.variable}`, or give it a default"
    advice = f"did you mean `{cause.meant}`?" if cause.meant else defining
    return problem(
        "undefined-variable", reference.at, f"{cause.reason}, so it is left empty", advice
    )


def _host_bits(text: Text, network: str, owner: str, refused: bool) -> Problem:
    effect = f"{owner} refuses it" if refused else f"{owner} will use {network}"
    return problem(
        "cidr-host-bits",
        text.at,
        f"range {text} does not start on its boundary: {effect}",
        f"write {network}, or a longer prefix if a smaller range was meant",
        Severity.ERROR if refused else None,
    )
