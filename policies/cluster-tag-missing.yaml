id: cluster-tag-missing
severity: warning
check: cloud_tags.missing

summary: AWS nodes that use the cloud provider get no cluster tag.
why: |
  The AWS cloud provider finds a cluster's instances by their tag. A node without it is "not found"
  and never joins, and a controller on such an instance does not start. Tags on a CloudFormation
  stack can reach instances without appearing in the template, so this is a warning. It is an error
  where no unseen tag can reach them.

  Only instances whose user data shows both a Kubernetes node and the AWS provider are judged.
  Bastions, managed node groups and tag keys that cannot be resolved stay quiet.
fix: |
  Tag the instances with the key `kubernetes.io/cluster/<id>`, or with `KubernetesCluster` and the
  id as its value. On an Auto Scaling group, set `PropagateAtLaunch: true`. In a launch template,
  put the tag under `LaunchTemplateData.TagSpecifications` with `ResourceType: instance`.
examples:
  bad:
    stack.yaml: |
      AWSTemplateFormatVersion: "2010-09-09"
      Resources:
        Worker:
          Type: AWS::EC2::Instance
          Properties:
            ImageId: ami-0123456789abcdef0
            UserData:
              Fn::Base64: |
                #!/bin/bash
                exec /usr/bin/kubelet --cloud-provider=aws
  good:
    stack.yaml: |
      AWSTemplateFormatVersion: "2010-09-09"
      Resources:
        Worker:
          Type: AWS::EC2::Instance
          Properties:
            ImageId: ami-0123456789abcdef0
            Tags:
              - {Key: kubernetes.io/cluster/shop, Value: owned}
            UserData:
              Fn::Base64: |
                #!/bin/bash
                exec /usr/bin/kubelet --cloud-provider=aws
