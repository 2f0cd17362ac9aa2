"""Find a project's inventories, and give each the playbooks that are run with it."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property

from kubelint_net.artifacts.file import File
from kubelint_net.expand.ansible import inventories, settings
from kubelint_net.expand.ansible.calls import PlaybookCall
from kubelint_net.expand.ansible.inventories import Sources, may_be_source, parse_inventory
from kubelint_net.expand.ansible.machines import add_machines, match_machines
from kubelint_net.expand.ansible.playbooks import Playbooks, is_playbook
from kubelint_net.expand.ansible.site import Site
from kubelint_net.expand.carriers import CARRIERS
from kubelint_net.expand.expansion import Expansion
from kubelint_net.model.paths import is_below, upwards
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import side_folder
from kubelint_net.syntax.remembering import all_found

_CARRIER = next(carrier for carrier in CARRIERS if carrier.module == "ansible")
_GROUP_VARS = Pattern(r"(?:(.*)/)?group_vars/")
_IN_ROLE = Pattern(r"(?:(.*?)/)??roles/.+/(?:tasks|handlers|meta|defaults|vars|files)/")
_NOT_PLAYBOOKS = Pattern(r"(?:^|/)(?:group_vars|host_vars|collections|templates|molecule)/")
_STEPS_OF_ALL_EXAMPLES = 40_000
_PLAYED = r"(?m)^[- ] *hosts:(.*(?:\n *- [\w-]+$)*)"


class AnsibleProject:
    def __init__(self, expansion: Expansion) -> None:
        self._expansion, self._workspace = expansion, expansion.workspace
        self._files = [f for f in expansion.files if f.path == f.host and _CARRIER.takes(f)]
        self._plays = [
            file
            for file in self._files
            if file.path.endswith((".yml", ".yaml"))
            and not (_IN_ROLE.match(file.path) or _NOT_PLAYBOOKS.search(file.path))
            and is_playbook(file.text)
        ]
        self._sites: list[Site] = []
        self._by_path: dict[str, Site] = {}
        # Those that only look like an inventory get no playbooks.
        self._unsure: set[Site] = set()
        self._spent_on_examples = 0

    def expand(self) -> None:
        self._find_inventories()
        self._share_playbooks()
        expansion = self._expansion
        expansion.artifacts += self._sites
        sure = (site for site in self._sites if site not in self._unsure)
        played = (site for site in sure if site.playbooks.plays or site.playbooks.role_folders())
        left_out = {site: expansion.hints.described_roles(site) for site in played}
        # An installer's own tree also holds inventories for its tests, which do not show it.
        installers = {site.playbooks for site, roles in left_out.items() if "*" in roles}
        for playbooks in installers:
            expansion.superseded.update(playbooks.all_role_templates())
        for site, roles in left_out.items():
            if not any(is_below(f"{site.playbooks.root}/", each.root) for each in installers):
                self._play(site, roles)

    def _play(self, site: Site, left_out: list[str]) -> None:
        from kubelint_net.expand.ansible.plays import play_all

        is_example = bool(side_folder(site.file.path))
        if is_example and self._spent_on_examples > _STEPS_OF_ALL_EXAMPLES:
            reason = "its playbooks take too many steps to follow for every example"
            self._expansion.unfinished[site.file] = reason
            return
        others = [each for each in self._sites if each.playbooks is site.playbooks]
        self._spent_on_examples += play_all(site, others, left_out, self._expansion) * is_example

    def _find_inventories(self) -> None:
        candidates = list(filter(may_be_source, self._files))
        for config in (file for file in candidates if file.name == settings.NAME):
            self._site_of(inventories.configured(config, self._workspace))
        for call in self._expansion.playbook_calls:
            if site := self._called_with(call):
                site.calls.append(call)
                match_machines(call, site)
        played = " ".join(each for play in self._plays for each in all_found(play.text, _PLAYED))
        groups = set(re.findall(r"[\w.-]+", played)) - {"all"}
        for file in candidates:
            is_free = file.path not in self._by_path and file.name != settings.NAME
            if is_free and (site := self._site_of(inventories.by_content(file, self._workspace))):
                has_signs = re.search("inventor|hosts", file.path) or file.mentions("ansible_")
                if not has_signs and groups.isdisjoint(site.groups):
                    self._unsure.add(site)

    def _site_of(self, sources: Sources | None) -> Site | None:
        if sources is None:
            return None
        if known := next(filter(None, (self._by_path.get(f.path) for f in sources.files)), None):
            return known
        site = Site(sources.files[0], sources.homes, self._expansion)
        parsed = [f for f in sources.files if parse_inventory(f, site, is_sure=sources.is_named)]
        if not parsed:
            return None
        site.file, site.part.path = parsed[0], parsed[0].host
        site.part.files = {file.host for file in parsed}
        self._by_path |= {file.path: site for file in parsed}
        self._by_path |= {
            p: site for folder in sources.folders for p in self._workspace.below(folder)
        }
        self._sites.append(site)
        return site

    def _called_with(self, call: PlaybookCall) -> Site | None:
        if call.written:
            return self._site_of(Sources([call.written], [call.folder]))
        if call.sources:
            return self._site_of(inventories.at_paths(call.sources, self._workspace))
        if call.machines:
            if call.file.path not in self._by_path:
                self._by_path[call.file.path] = Site(call.file, [call.folder], self._expansion)
                self._sites.append(self._by_path[call.file.path])
            add_machines(call, self._by_path[call.file.path])
            return self._by_path[call.file.path]
        config = settings.nearest_config(call.folder, self._workspace)
        return self._site_of(inventories.configured(config, self._workspace) if config else None)

    def _share_playbooks(self) -> None:
        """A playbook is for the inventories whose root is nearest. What is left gets no hosts."""
        sure = [site for site in self._sites if site not in self._unsure]
        roots = {site: self._root(site.homes[0]) for site in self._sites}
        taken = {roots[site] for site in sure}
        called = {play for site in sure for call in site.calls for play in call.playbooks}
        hostless: dict[str, File] = {}
        for file in self._files:
            if (home := self._home_without_hosts(file, taken, called)) is not None:
                hostless.setdefault(home, file)
        shared: dict[str, Playbooks] = {}

        def give(site: Site, root: str | None) -> None:
            if root is not None and root not in shared:
                plays = [p for p in self._plays if self._nearest(p, {*taken, root}) == root]
                shared[root] = Playbooks(root, plays, self._workspace)
            site.use(site.playbooks if root is None else shared[root])

        for site in self._sites:
            give(site, roots[site])
        homes = {
            self._workspace.follow(f"{h}/group_vars".lstrip("/")) for s in sure for h in s.homes
        }
        for home, file in sorted(hostless.items(), key=lambda pair: self._rank(pair[0])):
            root, has_variables = self._root(home), home in self._variable_homes
            is_played = has_variables or self._nearest(file, taken) is None
            if is_played and f"{home}/group_vars".lstrip("/") not in homes:
                site = Site(file, [home], self._expansion)
                site.complete = False
                site.calls = [c for c in self._expansion.playbook_calls if self._is_for(c, root)]
                taken.add(root)
                give(site, root)
                homes.update(f"{each}/group_vars".lstrip("/") for each in site.homes)
                self._sites.append(site)

    @cached_property
    def _variable_homes(self) -> set[str]:
        return {match[1] or "" for f in self._files if (match := _GROUP_VARS.match(f.path))}

    def _rank(self, home: str) -> tuple[int, str]:
        """An inventory's own variables come before those beside the playbooks, which it uses."""
        return (-len(home) if home in self._variable_homes else len(home)), home

    def _is_for(self, call: PlaybookCall, root: str | None) -> bool:
        has_site = any(call in site.calls for site in self._sites)
        return not has_site and any(is_below(p.path, root or "") for p in call.playbooks)

    def _home_without_hosts(
        self, file: File, taken: set[str | None], called: set[File]
    ) -> str | None:
        if match := _GROUP_VARS.match(file.path):
            return None if file.name.startswith(".") else match[1] or ""
        if self._nearest(file, taken) is not None or file in called:
            return None
        if file in self._plays:
            is_nested = posixpath.basename(file.folder) in ("playbooks", "playbook", "plays")
            return posixpath.dirname(file.folder) if is_nested else file.folder
        role = _IN_ROLE.match(file.path)
        return (role[1] or "") if role else None

    def _root(self, folder: str) -> str | None:
        """The nearest folder, from this one upwards, with playbooks or roles in it."""
        for above in upwards(folder):
            has_plays = any(self._nearest(play, {above}) is not None for play in self._plays)
            if has_plays or self._workspace.below(posixpath.join(above, "roles")):
                return above
        return None

    def _nearest(self, file: File, roots: set[str | None]) -> str | None:
        above = (each for each in upwards(file.folder) if each in roots)
        return next((r for r in above if side_folder(f"{r}/") == side_folder(file.path)), None)
