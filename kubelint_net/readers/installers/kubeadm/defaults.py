"""kubeadm's defaults and limits, which the installers that run it share."""

from kubelint_net.model.facts.ranges import Sizes

TOOL = "kubeadm"
SERVICE_RANGE, DOMAIN, PORT = "10.96.0.0/12", "cluster.local", "6443"
DNS_OFFSET = 10
POD_SIZES, SERVICE_SIZES = Sizes(fewest_bits=4), Sizes(fewest_bits=4, most_bits=20)
MOST_BLOCK_BITS = 16
