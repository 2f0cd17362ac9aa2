id: cluster-tag-multiple-groups
severity: warning
check: cloud_tags.multiple_groups

summary: A node has several security groups that carry the cluster tag.
why: |
  The provider opens a load balancer's ports in the one tagged group of each node. With two it
  gives up, so Services of type LoadBalancer fail, though the nodes still join. Tagged groups on
  different instances are fine.
fix: |
  Keep the tag on exactly one group of each node.
examples:
  bad:
    main.tf: |
      resource "aws_security_group" "nodes" {
        tags = { KubernetesCluster = "shop" }
      }
      resource "aws_security_group" "ssh" {
        tags = { Name = "ssh", KubernetesCluster = "shop" }
      }
      resource "aws_instance" "worker" {
        user_data = "kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
        vpc_security_group_ids = [aws_security_group.nodes.id, aws_security_group.ssh.id]
      }
  good:
    main.tf: |
      resource "aws_security_group" "nodes" {
        tags = { KubernetesCluster = "shop" }
      }
      resource "aws_security_group" "ssh" {
        tags = { Name = "ssh" }
      }
      resource "aws_instance" "worker" {
        user_data = "kubelet --cloud-provider=aws"
        tags      = { KubernetesCluster = "shop" }
        vpc_security_group_ids = [aws_security_group.nodes.id, aws_security_group.ssh.id]
      }
