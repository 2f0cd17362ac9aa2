id: cluster-tag-shared
severity: warning
check: cloud_tags.shared

summary: Two clusters in one network have the same cluster id.
why: |
  Each cluster's provider takes the other's instances and load balancers for its own, and may
  delete them. It is reported only where each has its own control plane, and the files show one
  subnet or VPC.
fix: |
  Give each cluster an id of its own.
examples:
  bad:
    blue/main.tf: |
      resource "aws_instance" "control" {
        user_data = "kube-apiserver; kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
        subnet_id = "subnet-0a1b"
      }
    green/main.tf: |
      resource "aws_instance" "main" {
        user_data = "kube-apiserver; kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
        subnet_id = "subnet-0a1b"
      }
  good:
    blue/main.tf: |
      resource "aws_instance" "control" {
        user_data = "kube-apiserver; kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
        subnet_id = "subnet-0a1b"
      }
    green/main.tf: |
      resource "aws_instance" "main" {
        user_data = "kube-apiserver; kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop-green" }
        subnet_id = "subnet-0a1b"
      }
