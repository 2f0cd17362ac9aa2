"""External cloud controllers, which tell what `--cloud-provider=external` means."""

from __future__ import annotations

from kubelint_net.model.facts.cloud import CloudController
from kubelint_net.readers.manifests.workloads import containers
from kubelint_net.readers.reading import Reading
from kubelint_net.workspace.file import File

_IMAGES = {"provider-aws/cloud-controller-manager": "AWS"}


def read(file: File, reading: Reading) -> None:
    for container in containers(file, reading):
        image = container["image"]
        for name, cloud in _IMAGES.items():
            if name in image.string:
                reading.part(file).add(CloudController(at=image.span.at, cloud=cloud))
