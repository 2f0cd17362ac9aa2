- id: kubelint-net
  name: kubelint-net
  description: Check the cluster network settings in all tracked files, on every commit.
  entry: kubelint-net check --tracked-only
  language: python
  # An edit or a deletion can put the fault in a file that the commit does not touch.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: kubelint-net-changed
  name: kubelint-net (changed files)
  description: Read all tracked files, but report only findings with a place in a changed one.
  entry: kubelint-net check --tracked-only
  # "--" keeps a file name that begins with a dash from being read as an option. It is not part of
  # the entry, where it would turn your own options into paths: end your own args with it too.
  args: ["--"]
  language: python
  # Each run reads the whole project, so parallel batches would repeat the work and the findings.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
