"""A machine's name and networks, from what its Vagrantfile says."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.machine import Link, Machine
from kubelint_net.evaluate.ruby.objects import to_s
from kubelint_net.expand.vagrant.config import ConfigCall, Plan
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_OTHER_PROVIDERS = Pattern(r"libvirt|vmware|parallels|hyperv|docker|lxc|qemu")
_NAT = "VirtualBox's NAT interface, which is 10.0.2.15 on every machine"


def machine_of(plan: Plan, file: File, *, is_alone: bool) -> Machine:
    networks = (each for each in plan.settings("network") if each.arguments)
    links = [_link(each) for each in networks if str(each.arguments[0]).endswith("_network")]
    providers = " ".join(str(each.arguments[:1]) for each in plan.settings("provider"))
    has_nat = "virtualbox" in providers or not _OTHER_PROVIDERS.search(providers)
    guards = [setting.guard for setting, _ in plan.definitions]
    return Machine(
        file,
        _name(plan, is_alone=is_alone),
        links=links,
        maker="Vagrant",
        alias=plan.name,
        branches=tuple(b for b in next(iter(guards), ()) if all(b in each for each in guards)),
        is_on_demand=any(each.options.get("autostart") is False for each, _ in plan.definitions),
        default_route=_NAT if has_nat else "",
    )


def _name(plan: Plan, *, is_alone: bool) -> Text | None:
    """Its hostname, if that is sure and its own."""
    settings = plan.settings("hostname=", "host_name=")
    given = [each for each in settings if is_alone or any(each is own for own in plan.own)]
    last = [each for each in given if each.guard != given[-1].guard] + given[-1:]
    names = [to_s(each.arguments[0], each.place) for each in last]
    is_sure = len({name.value for name in names}) == 1 and names[0] and not names[0].has_hole
    return names[0] if is_sure else plan.name


def _link(setting: ConfigCall) -> Link:
    """With `auto_config: false` or DHCP, the address only names the network."""
    options, place = setting.options, setting.place
    address = to_s(options.get("ip"), place) or None
    is_static = options.get("auto_config") is not False and str(options.get("type")) != "dhcp"
    netmask = to_s(options.get("netmask") or options.get("libvirt__netmask"), place)
    default = place.standing_for("64" if address and ":" in address.value else "24")
    kind = setting.arguments[0]
    return Link(
        kind[: kind.value.index("_")], address, netmask or default, is_static, setting.guard
    )
