"""Go: `go test`, with or without `-v` and `-json`, and gotestsum."""

from bot.parsing.languages.go import ginkgo, names
from bot.parsing.languages.go.gotest import GoTest
from bot.parsing.languages.go.installs import INSTALLS
from bot.parsing.languages.go.package import junit_error
from bot.parsing.languages.go.sources import GoSources
from bot.parsing.languages.language import Language, Runner, spelled

LANGUAGE = Language(
    "go",
    (".go",),
    r"[\w*.-]+_test\.go",
    runners=(
        Runner("go", GoTest, names.command, "Add `-v` to `go test`", "Add `-count=1` to `go test`"),
        Runner("ginkgo", command=ginkgo.command),
    ),
    spell=spelled(".", case="/{}"),
    read_word=names.in_prose,
    test_in_frame=names.in_frame,
    junit_name=names.in_junit,
    junit_error=junit_error,
    sources=GoSources(),
    installs=INSTALLS,
)
