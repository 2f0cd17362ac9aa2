import pytest

from tests.samples import apiserver, edited, flannel_manifest, kubeadm, kubelet, rules

BROKEN = kubeadm(pod="10.41.0.0/17", service="10.41.0.0/16")
COMMENT = "# kubelint-net: ignore[cidr-overlap] on purpose"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/17", f"/17  {COMMENT}"),
        ("/16", f"/16  {COMMENT}"),
        ("  podSubnet", f"  {COMMENT}\n  podSubnet"),
        ("  podSubnet", f"  {COMMENT}\n  # more on that\n  podSubnet"),
        ("apiVersion", "# kubelint-net: ignore-file[cidr-overlap]\napiVersion"),
    ],
)
def test_comment_at_any_place_silences(project, old, new):
    report = project.write(edited(BROKEN, old, new)).json("check")
    assert (report["findings"], report["summary"]["suppressed"]) == ([], 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("networking:", f"networking:  {COMMENT}"),
        ("kind:", f"{COMMENT}\nkind:"),
        ("/17", "/17  # kubelint-net: ignore[public-cidr]"),
        ("/17", "/17  # kubelint-net: ignore[cidr-overlpa]"),
        ("/17", "/17  # kubelint-net: ignore"),
    ],
)
def test_comment_that_misses_is_reported(lint, old, new):
    assert sorted(rules(lint(edited(BROKEN, old, new)))) == ["cidr-overlap", "unused-suppression"]


def test_each_rule_of_a_list_must_be_needed(project):
    files = edited(BROKEN, "/17", "/17 # kubelint-net: ignore[cidr-overlap, public-cidr]")
    (finding,) = project.write(files).findings()
    assert "public-cidr" in finding["message"]
    assert project.findings("--ignore", "public-cidr") == []


def test_comment_above_a_block_holds_inside_it(lint):
    comment = "  # kubelint-net: ignore[pod-cidr-mismatch]\n  net-conf"
    assert (
        lint(kubeadm(pod="10.40.0.0/16") | edited(flannel_manifest(), "  net-conf", comment)) == []
    )


def test_comment_above_a_continued_line_holds_for_all_of_it(lint):
    files = kubelet("--v=2 \\\n  stray")
    assert lint(edited(files, "KUBELET", "# kubelint-net: ignore[stray-argument]\nKUBELET")) == []


def test_trailing_comment_in_an_env_file_is_itself_a_mistake(lint):
    comment = '/16" # kubelint-net: ignore[public-cidr]'
    assert rules(lint(edited(apiserver("11.0.0.0/16"), '/16"', comment))) == ["unquoted-value"]
