import pytest

from tests.readers.maps import cidrs, dns, mapped
from tests.samples import kubespray

PODS = "10.244.0.0/16"
VARIABLES = {
    "pods": PODS,
    "net": {"pods": PODS, "base": "10.244"},
    "pair": f"{PODS},fd00:10::/56",
    "blank": "",
    "switch": "yes",
    "leaders": "kube_control_plane",
    "document": f"cluster-cidr: {PODS}\n",
    "indirect": "{{ net.pods }}",
}


def pod_range(project, expression, **more):
    return cidrs(mapped(project, kubespray(kube_pods_subnet=expression, **VARIABLES, **more)))


@pytest.mark.parametrize(
    "expression",
    [
        "{{ indirect }}",
        "{{ net['pods'] }}",
        "{{ net.base }}.0.0/{{ '8' | int + 8 }}",
        "{{ net.base + '.0.0/16' }}",
        "{{ absent | default(pods) }}",
        "{{ net.absent | d(pods) }}",
        "{{ pods | default('10.9.0.0/16') }}",
        "{{ blank | default(pods, true) }}",
        "{{ absent if absent is defined else pods }}",
        "{% if switch | bool %}{{ pods }}{% else %}10.9.0.0/16{% endif %}",
        "{{ '10.9.0.0/16' if 'false' | bool else pods }}",
        "{{ pair.split(',') | first }}",
        r"{{ '10.244.0.0/24' | regex_replace('/[0-9]+$', '/16') }}",
        "{{ (document | from_yaml)['cluster-cidr'] }}",
        "{{ hostvars['node2'].pods }}",
    ],
)
def test_plain_jinja(project, expression):
    assert pod_range(project, expression) == [PODS]


@pytest.mark.parametrize("prefix", ["", "ansible.utils."])
@pytest.mark.parametrize(
    ("call", "result"),
    [
        ("'10.233.0.0/18' | @ipaddr('net')", "'10.233.0.0/18'"),
        ("'10.233.0.0/18' | @ipaddr(3)", "'10.233.0.3/18'"),
        ("'10.233.0.0/18' | @ipaddr(-1)", "'10.233.63.255/18'"),
        ("'10.233.0.0/24' | @ipaddr(300)", "false"),
        ("'10.233.0.0/18' | @ipaddr(3) | @ipaddr('address')", "'10.233.0.3'"),
        ("'10.233.0.0/18' | @ipaddr('address')", "none"),
        ("'10.233.0.0/18' | @ipaddr('prefix')", "18"),
        ("'10.233.1.0/24' | @ipaddr('10.233.0.0/18')", "'10.233.1.0/24'"),
        ("'10.233.0.0/16' | @ipaddr('10.233.0.0/18')", "none"),
        ("'10.96.0.0/12' | @nthhost(10)", "'10.96.0.10'"),
        ("'10.96.0.5/12' | @nthhost(10)", "'10.96.0.10'"),
        ("'10.96.0.0/30' | @nthhost(10)", "false"),
        ("'10.96.0.0/12' | @next_nth_usable(10)", "'10.96.0.10'"),
        ("'10.96.0.5/12' | @next_nth_usable(10)", "'10.96.0.15'"),
        ("'10.96.0.0/30' | @next_nth_usable(10)", "none"),
        ("'fd00::1' | @ipwrap", "'[fd00::1]'"),
        ("'10.0.0.1' | @ipwrap", "'10.0.0.1'"),
        ("'10.0.0.1' | @ipsubnet", "'10.0.0.1/32'"),
    ],
)
def test_address_filters(project, prefix, call, result):
    expression = f"{{{{ pods if ({call.replace('@', prefix)}) == {result} else '10.9.0.0/16' }}}}"
    assert pod_range(project, expression) == [PODS]


@pytest.mark.parametrize(
    "host", ["groups['kube_control_plane'][0]", "groups[leaders].0", "groups.etcd | first"]
)
def test_another_hosts_address(project, host):
    balancer = {"address": f"{{{{ hostvars[{host}]['ansible_host'] }}}}", "port": 6443}
    cluster = mapped(project, kubespray(loadbalancer_apiserver=balancer, **VARIABLES))
    assert [each["address"] for each in cluster["endpoints"]] == ["192.168.10.11"]


def test_dns_address_is_worked_out(project):
    server = "{{ kube_service_addresses | ipaddr('net') | ipaddr(53) | ipaddr('address') }}"
    assert dns(mapped(project, kubespray(skydns_server=server))) == ["10.233.0.53"]


@pytest.mark.parametrize(
    "expression",
    [
        "{{ ansible_default_ipv4.network | default(pods) }}",
        "{{ ansible_facts['eth1']['ipv4']['network'] | default(pods) }}",
        "{{ hostvars['node2']['ansible_eth1'].ipv4.network | d(pods) }}",
        "{{ pods if ansible_eth1 is defined else '10.9.0.0/16' }}",
        "{{ lookup('file', 'pods.txt') | default(pods, true) }}",
        "{{ lookup('env', 'PODS') }}",
        "{{ pods | site_filter }}",
        "{{ '10.233.0.5/18' | ipaddr('net') }}",
        "{{ '10.233.0.5' | ipaddr('net') }}",
        "{{ '10.233.0/x' | ipaddr('net') }}",
        "{{ 9 ** (9 ** 99) }}",
        "{{ kube_pods_subnet }}",
        "{{ ping }}",
        "{{ 'x' * 10000000000 }}",
        "{{ [pods] * 10000000000 }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{{ pods.__class__.__mro__ }}",
        pytest.param("{{ " + "(" * 3000 + "absent" + ")" * 3000 + " }}", id="deep brackets"),
    ],
)
def test_unknown_and_quiet(project, expression):
    assert pod_range(project, expression, ping="{{ pong }}", pong="{{ ping }}") == []
    assert project.findings() == []


@pytest.mark.parametrize(
    ("expression", "is_default"),
    [
        ("{{ lookup('env', 'PODS') | default('10.244.0.0/16', true) }}", True),
        ("{{ lookup('ansible.builtin.env', 'PODS', default='10.244.0.0/16') }}", True),
        ("{{ lookup('env', 'PODS') or '10.244.0.0/16' }}", True),
        ("{{ pods }}", False),
    ],
)
def test_environment_default_is_marked(project, monkeypatch, expression, is_default):
    monkeypatch.setenv("PODS", "10.9.0.0/16")
    ranges = mapped(project, kubespray(kube_pods_subnet=expression, pods=PODS))["ranges"]
    assert [(r["cidr"], r["default"]) for r in ranges if r["role"] == "pod"] == [(PODS, is_default)]


def test_unsafe_value_is_never_templated(project):
    text = f'pods: {PODS}\nkube_pods_subnet: !unsafe "{{{{ pods }}}}"\n'
    assert cidrs(mapped(project, kubespray() | {"group_vars/all.yml": text})) == []
