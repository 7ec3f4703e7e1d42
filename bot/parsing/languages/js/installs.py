"""How npm, Yarn, pnpm and Bun give versions. A plain `npm ci` gives none."""

from bot.model.environment import Kind
from bot.parsing.formats.mentions import RELEASE, VERSION, Mention, Says, toolchain

_NAME = r"(?P<name>(?:@[\w.-]+/)?\w[\w.-]*)"
_GROUP = r"(?:dev|optional|peer)?[dD]ependencies:$"  # Dart's pub prints pnpm's rows, without this

INSTALLS = (
    # `npm ls`, `yarn add` and `yarn list`
    Mention(Kind.NPM, rf"[ │|]*(?:[├└]─[─┬]?|[+`]--) {_NAME}@{VERSION}(?: deduped| overridden)?$"),
    Mention(Kind.NPM, rf"[ │|]*(?:[├└]─[─┬]?|[+`]--) {_NAME}@\S+ -> \.", says=Says.OWN),
    Mention(Kind.NPM, rf"npm http (?:fetch GET 200|cache) \S*?/{_NAME}/-/\S+?-{RELEASE}\.tgz"),
    Mention(Kind.NPM, rf"\+ {_NAME}@{VERSION}(?: \(v\S+ available\))?$"),  # npm 6, and Bun
    Mention(Kind.NPM, rf"➤ YN00(?:07|13): │ {_NAME}@npm:{VERSION} "),
    Mention(Kind.NPM, r"➤ YN0085: │ \+ (?P<items>.+)", item=rf"{_NAME}@npm:{VERSION}"),
    Mention(Kind.NPM, _GROUP, row=rf"\+ {_NAME} {VERSION}(?:$| \(| deprecated)", gap=2),
    Mention(Kind.NPM, _GROUP, row=rf"- {_NAME} {VERSION}$", gap=2, says=Says.REMOVED),
    Mention(Kind.NPM, rf"> {_NAME}@\S+ (?:test|build|lint)\b", says=Says.OWN),
    *toolchain(
        "Node",
        rf"node: v{RELEASE}$",
        rf"Now using node v{RELEASE}",
        rf"Found in cache @ \S+[/\\]node[/\\]{RELEASE}[/\\]",
        rf"Acquiring {RELEASE} - \w+ from \S+/node-",
    ),
    *toolchain("npm", rf"npm: {RELEASE}$"),
    *toolchain("Yarn", rf"yarn (?:install|add|run) v{RELEASE}$", rf"➤ YN0000: · Yarn {RELEASE}$"),
    *toolchain("pnpm", rf"Done in \S+ using pnpm v{RELEASE}$"),
)
