id: typographic-quote
severity: error

summary: A look-alike character stands where ASCII was meant.
why: |
  Web pages and word processors turn quotes into curly ones, `--` into a long dash and blanks into
  no-break spaces. Some input methods type full-width commas and colons. Programs treat all of
  these as ordinary letters, so a flag goes unrecognised or an address does not parse, on a line
  that looks right.

  Comments may hold any character.
fix: |
  Retype the marked character in ASCII, or run `kubelint-net check --fix`. The rest of the same
  paste is worth a second look.
examples:
  bad:
    etc/kubernetes/apiserver: |
      KUBE_SERVICE_ADDRESSES=“--service-cluster-ip-range=10.254.0.0/16”
  good:
    etc/kubernetes/apiserver: |
      KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range=10.254.0.0/16"
