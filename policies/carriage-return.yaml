id: carriage-return
severity: error

summary: A Windows line end reaches a program that keeps it.
why: |
  A shell keeps the carriage return in every value and argument of a script or a sourced file,
  so `10.0.0.5:2379` becomes a host that does not exist. In an environment file, one after a
  backslash ends the value instead of continuing it.

  Elsewhere CRLF is ordinary, and is not reported. Nor is a script that Vagrant uploads, since
  it converts them.
fix: |
  Save the file with LF line ends, or run `kubelint-net check --fix`. `*.sh text eol=lf` in
  `.gitattributes` keeps them so.
examples:
  bad:
    init.sh: "kubeadm init --pod-network-cidr=10.244.0.0/16\r\n"
  good:
    init.sh: |
      kubeadm init --pod-network-cidr=10.244.0.0/16
