id: cluster-tag-mismatch
severity: error
check: cloud_tags.mismatch

summary: One cluster's instances or config name different cluster ids.
why: |
  The provider looks only for the id in its cloud config or on its own instance, in the same
  case, so the other instances never become nodes. Ids that are decided at deploy time are not
  compared. Subnets may carry several clusters' tags, and ids that each have their own control
  plane are separate clusters.
fix: |
  Use one id in every tag, and in the cloud config.
examples:
  bad:
    main.tf: |
      resource "aws_instance" "control" {
        user_data = "kube-apiserver; kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
      }
      resource "aws_instance" "worker" {
        user_data = "kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "Shop" }
      }
  good:
    main.tf: |
      resource "aws_instance" "control" {
        user_data = "kube-apiserver; kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
      }
      resource "aws_instance" "worker" {
        user_data = "kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
      }
