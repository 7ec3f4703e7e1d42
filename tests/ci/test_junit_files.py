import io
import zipfile

import pytest

from bot.ci import junit_files
from bot.ci.junit_files import MAX_ARTIFACTS, Upload, collect_junit
from bot.github.actions import MAX_ARTIFACT_BYTES
from bot.parsing import archives

XML = b'<?xml version="1.0"?><testsuite name="unit"></testsuite>'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def upload(content, size=1):
    async def download(to):
        return content is not None and to.write_bytes(content) >= 0

    return Upload("results", size, download)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (XML, [XML]),
        (XML.decode().encode("utf-16"), [XML.decode().encode("utf-16")]),
        (zipped({"a/JUNIT.XML": XML, "pom.xml": "<project/>", "out.txt": XML}), [XML]),
        (zipped({"../../outside.xml": XML}), [XML]),
        (zipped({}), []),
        (b"<coverage/>", []),
    ],
    ids=["bare", "utf-16", "zip", "odd name", "empty", "other"],
)
async def test_junit_is_told_by_its_content_and_stays_in_its_folder(tmp_path, content, expected):
    found = await collect_junit([upload(content)], tmp_path)
    assert ([path.read_bytes() for path in found.paths], found.problem) == (expected, None)
    assert list(tmp_path.iterdir()) == list(found.paths)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (upload(None), "it has expired"),
        (upload(XML, MAX_ARTIFACT_BYTES + 1), "larger than the limit of 256 MiB"),
        (upload(zipped({"a.xml": XML})[:-9]), "damaged"),
        (upload(zipped({"a.xml": XML, "b.xml": XML + b"!!"}, 0).replace(b"!!", b"??")), "damaged"),
        (upload(zipped({"a.xml": XML}, zipfile.ZIP_BZIP2)), "neither stored nor deflated"),
        (upload(zipped({"a.xml": XML + b" " * 2**21})), "unpacks to more than"),
        (upload(zipped({f"{n}.xml": XML for n in range(4)})), "more than 3 entries"),
    ],
)
async def test_a_refused_artifact_gives_no_file_and_says_why(tmp_path, monkeypatch, bad, reason):
    monkeypatch.setattr(junit_files, "MAX_UNPACKED_BYTES", 2**21)
    monkeypatch.setattr(archives, "MAX_ENTRIES", 3)
    found = await collect_junit([bad, upload(XML)], tmp_path)
    assert reason in found.problem
    assert [path.name for path in tmp_path.iterdir()] == ["artifact-1.xml"]


async def test_too_many_artifacts_are_a_partial_read(tmp_path):
    found = await collect_junit([upload(XML)] * (MAX_ARTIFACTS + 1), tmp_path)
    assert (len(found.paths), found.problem) == (20, "the job has more than 20 artifacts")
