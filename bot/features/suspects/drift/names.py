"""What a package is called in code, which is often not what it is installed as."""

import re
import sys

_IMPORTED_AS = dict(
    pair.split("=")
    for pair in """
    pyyaml=yaml scikit-learn=sklearn scikit-image=skimage pillow=pil beautifulsoup4=bs4 attrs=attr
    opencv-python=cv2 opencv-python-headless=cv2 opencv-contrib-python=cv2 protobuf=google.protobuf
    grpcio=grpc pyjwt=jwt pyzmq=zmq pyopenssl=openssl pynacl=nacl pycryptodome=crypto gitpython=git
    pygithub=github pyserial=serial pymongo=bson dnspython=dns djangorestframework=rest_framework
    setuptools=pkg_resources pytest=_pytest pytest-xdist=xdist pytorch=torch mysqlclient=mysqldb
    matplotlib-base=matplotlib pymupdf=fitz websocket-client=websocket apache-airflow=airflow
    hydra-core=hydra msgpack-python=msgpack pywavelets=pywt pytables=tables
    """.split()  # noqa: SIM905
)
_DECORATION = re.compile(r"^python-|-(?:python|binary|cpu|gpu|nightly|cuda\d+x|cu\d+)$")

_JAVA_PACKAGES = {
    "com.google.guava:guava": "com.google.common.",
    "com.h2database:h2": "org.h2.",
    "com.squareup.okhttp3:okhttp": "okhttp3.",
    "joda-time:joda-time": "org.joda.time.",
    "org.projectlombok:lombok": "lombok.",
}
_FILLERS = frozenset({"api", "core", "java", "all", "impl", "jvm", "runtime"})


def modules_of(distribution: str) -> set[str]:
    """In lower case. `google-cloud-storage` may be `google.cloud.storage`."""
    names = {distribution, _DECORATION.sub("", distribution)}
    modules = {name.replace("-", joint) for name in names for joint in "_."}
    modules.add(_IMPORTED_AS.get(distribution, distribution))
    # A backport's frames look like the original's.
    return {name for name in modules if name.partition(".")[0] not in sys.stdlib_module_names}


def holds_class(coordinates: str, qualified: str) -> bool:
    """Whether the artifact's group and all the words of its name are in the class's package."""
    if coordinates in _JAVA_PACKAGES:
        return qualified.startswith(_JAVA_PACKAGES[coordinates])
    group, _, artifact = coordinates.lower().partition(":")
    if artifact.startswith(f"{group}."):  # named after its package
        return qualified.startswith(f"{artifact}.")
    words = [word for word in artifact.partition("_")[0].split("-") if word not in _FILLERS]
    folders, domain = [part for part in qualified.split(".") if part.islower()], group.split(".")
    if not words or not (len(domain) == 1 or folders[:2] == domain[:2] or folders[:1] == words[:1]):
        return False
    return all(word in folders or f"{word}framework" in folders for word in words)
