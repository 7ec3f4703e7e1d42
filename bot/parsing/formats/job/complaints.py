"""What one line of a failed step sounds like, whatever tool printed it."""

import re

# How much a line sounds like a reason for failing. A warning is below both.
COMPLAINT, ERROR = 2, 3

# How Actions, Azure, Buildkite, Travis, Jenkins, GitLab and CircleCI say that a command failed.
EXITS = (
    r"##\[error\](?:Process completed|\w+ exited with code)",
    r"Error: Process completed with exit code",  # as its web page shows that
    r"🚨 Error: The (?:\w+ )*command exited",
    r'The command ".*" (?:failed and )?exited with [1-9]',
    r"ERROR: (?:script returned|Job failed:) exit code",
    r"Build step '.*' marked build as failure",
    r"Exited with code exit status",
)
_EXIT = re.compile("|".join(EXITS))
_MARKER = re.compile(
    r"(?:##\[error\]|::error\b[^\n]{0,300}?::|npm (?:ERR!|error) |\[(?:ERROR|error|warn)\] |🚨 "
    r"|[×╰─▶>│╷╵|]+ )+"
)
# The line calls itself an error.
_ERROR = re.compile(
    r"\W{0,4}(?:(?:error|fatal|critical|failure|failed|fail|panic|err|severe|e)\b(?: ?\[[\w-]+\]"
    r"| [A-Z]+\d+)?\W{0,2}[:\]!]|error\b)|[✖✗✘×❌\u2a2f⛔🚫💥]|::error\b|npm (?:ERR!|error) "
    r"|(?:[^\s:]+:? ){1,3}?\[?(?:error|fatal)(?: \w+)?[:\]]"
    r"|.*\blevel\W{1,3}(?:error|fatal)\b"
    r"|(?-i:.{0,60}?\b(?:ERROR|FATAL|FAIL|FAILED)\b|[\w.$:]*(?:Error|Exception)\b(?:\W{0,2}:|$))"
    r"|\* What went wrong|curl: \(\d",
    re.IGNORECASE,
)
_PLAIN_ERROR = re.compile(
    r"##\[error\]|(?:error|Error|ERROR|fatal|FATAL|E): |🚨 Error: |npm (?:ERR!|error) "
    r"|\* What went wrong|.*(?:Failed to execute goal |: command not found$)"
    r"|.*\b[Ee]xited with (?:status|code) -?[1-9]"
)
_COMPLAINT = re.compile(
    r"(?<![\w/.=-])(?:errors?|fail(?:s|ed|ures?|ing)?|fatal|cannot|can't|(?:could|did|do|does|is"
    r"|are|was|were|has|have|must|should|may)(?: not|n't)|not (?:found|met|allowed|set|up.to.date)"
    r"|unable|no such|no \w+(?: \w+)? (?:found|specified|provided|available)|missing|invalid"
    r"|incorrect(?:ly)?|unexpected|unknown|unrecogni[sz]ed|undefined|unresolved|unsupported|unused"
    r"|illegal|denied|refused|rejected|forbidden|unauthori[sz]ed|mismatch\w*|conflicts?|differs?"
    r"|out.of.(?:date|sync)|outdated|stale|broken|dead|bad|wrong|violations?|vulnerabilit\w+"
    r"|issues? found|found \d+|problems?|exceed\w*|below|less than|too (?:many|few|low|high|long"
    r"|large|big)|must|should be|needs? to|required?s?|would (?:be )?reformat\w*|unformatted"
    r"|misspel\w+|typos?|abort\w*|killed|timed out|expected|dirty|uncommitted"
    r"|insufficient|issue(?=:)|were modified)(?![\w/=-])",
    re.IGNORECASE,
)
_WARNING = re.compile(r"(?i)(?:\S+ ){0,2}?\W{0,3}(?:warn(?:ing)?\b|W: |notice\b)|.*warning:")
_INFO = re.compile(r"(?:\S+\s+){0,3}?\W?(?:INFO|DEBUG)\b|.*\blevel\W{1,3}(?:info|debug)\b")
_PLACE = re.compile(
    r"(?<![\w/.@\\-])[\w./\\@-]++(?<=\w)(?::\d+[: ]|\(\d+[,)]|:\[\d)|^\d+:\d+ +\w|^\^[-^]* \w"
)
_DIFF = re.compile(r"diff --git |Diff in |--- a/|@@ -\d")
_CHANGED_FILE = re.compile(r"(?:modified|deleted|new file): +\S|(?:\?\?|M) \S+$")
# Scripts that are echoed, retries, and tests that are named after an error.
_HARMLESS = re.compile(
    r"\++ |\$ |##\[(?:group|endgroup|debug|warning|command|notice)\]|\[command\]|# |> \S+@\S"
    r"|.*(?:\becho |\bgrep |[Rr]etrying|will retry"
    r"|[Dd]eprecat|Unable to find image|\(ignored\)|PASSED"
    r"|\.\.\. ?(?:ok|Passed|Skipped)$)"
    r"|[✓✔√✅]|ok\s|=== |~~~ |--- (?!FAIL|a/)|travis_|ERROR: pip's dependency resolver"
)
# Frames, pointers into source, and what a tool says after any error.
_ASIDE = re.compile(
    r"at \S.*[:(]|File \"|Line \|$|https?://\S+(?: --|$)|@@ -\d"
    r"|Did you mean|[-=] ?(?:note|help)\b|\.\.\. \d+ more"
    r"|(?i:(?:note|hint|help|tip|info|usage)\W*:|(?:\W|\[\w+\])*(?:see "
    r"|for (?:more|further|details)|learn more|visit |check the"
    r"|try\b|example:|run with |re-run |rerun |to (?:see|view|debug)|get more help"
    r"|you can |after correcting|please (?:see|refer|check|read|report|visit)|\[?help \d"
    r"|(?:a )?complete log|this is probably not|if you ))"
    r"|(?:code|errno|path|syscall|workspace|location|command|signal|cwd) \S+(?: -c .*)?$"
    r"|\S+@\S+ \S+: `|Exit status|Failed at the "
    r"|(?:ERROR|FAIL): \w+ \([\w.]+\)"  # the heading of a test's trace
    r"|.*\breport (?:is available|written|generated)"
)
_SOURCE = re.compile(r">? *\d+ *\|(?: |$)|\|(?:$| +[\^~-]| {3})")
_FINE = re.compile(
    r"(?i)(?<![\w.])(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w+|issues?|problems?|vulnerab\w+"
    r"|violations?)\b|\b(?:errors?|fail\w*)[:=] ?0\b|[a-z]: 0$"
)
_COUNTED = re.compile(r"(?i)\b[1-9]\d* (?:errors?|fail)|\b(?:errors?|fail\w*)[:=] ?[1-9]")
_PROGRESS = re.compile(
    r"(?i)\W*(?:info\W+)?(?:[a-z]{3,}ing\b|(?:all )?done\b|finished|success|completed?\b"
    r"|total time|took |downloaded|added \d|real\s|user\s|sys\s|elapsed|duration|time:)"
    r"|.*\b(?:success\w*|passed|ok)\W*$"
)
_SUMMARY = re.compile(
    r"(?i)(?<![\w.:/-])\d+ (?:[a-z]+ ){0,2}(?:errors?|problems?|warnings?|issues?|files?|links?"
    r"|violations?|offen[sc]es?|vulnerabilit\w+)\b"
    r"|\b(?:session|task|target|job|step) \S+ (?:has )?failed\W*$|\.{5} ?Failed$"
    r"|^Test Suite '.*' failed"
)
# Once the words for failing, counts and tools' nouns are gone, a verdict has nothing left to say.
_EMPTY_WORDS = re.compile(
    r"(?i)\b(?:errors?|fail\w*|fatal|exception|problems?|issues?|warnings?|offenses?|found|detected"
    r"|generated|occurred|encountered|emitted|previous|aborting|exit\w*|code|status|non-?zero|returned"
    r"|build|compilation|command|process|task|job|step|script|run|checks?|tests?|hook|target|recipe"
    r"|execution|went|wrong|what|some|required|jobs|one|more|files?|checked|source|finished|completed|total"
    r"|an?|the|in|with|and|or|to|due|of|for|is|are|was|were|has|have|there|while|running|[hm]|m?s|sec|min)\b"
)


def without_marker(words: str) -> str:
    marker = _MARKER.match(words)
    return words[marker.end() :].strip() if marker else words


def is_exit(words: str) -> bool:
    return bool(_EXIT.match(words))


def is_harmless(words: str) -> bool:
    return bool(_HARMLESS.match(words) or _WARNING.match(words))


def is_marked(words: str) -> bool:
    return bool(_ERROR.match(words))


def is_plainly_an_error(words: str) -> bool:
    """So plainly that no sentence or passing program starts a line so."""
    return bool(_PLAIN_ERROR.match(words))


def is_aside(words: str) -> bool:
    """Whether it can be no reason for failing, though it may stand next to one."""
    if (
        _HARMLESS.match(words)
        or _SOURCE.match(words)
        or _ASIDE.match(plain := without_marker(words))
    ):
        return True
    return not re.search(r"[^\W\d_]{2}", plain) or bool(
        _FINE.search(words) and not _COUNTED.search(words)
    )


def opens_diff(words: str) -> bool:
    return bool(_DIFF.match(words))


def is_summary(words: str) -> bool:
    """It counts what went wrong, or names the part that did."""
    return bool(_SUMMARY.search(words)) and not _PLACE.search(words)


def is_information(raw: str) -> bool:
    return bool(_INFO.match(raw))


def is_progress(words: str) -> bool:
    return bool(_PROGRESS.match(words))


def is_bare_verdict(words: str) -> bool:
    """As "BUILD FAILED in 3s" and "Found 2 errors" are."""
    return not re.search(
        r"[^\W\d_]", _EMPTY_WORDS.sub("", re.sub(r"\d+", " ", without_marker(words)))
    )


def alarm(words: str, *, known: bool) -> float:
    """How much it sounds like a reason for failing. `known`: the rules have a category for it."""
    marked, complains = is_marked(words), known or bool(_COMPLAINT.search(words))
    placed = bool(_PLACE.search(words)) and " " in words
    if _WARNING.match(words) and not words.startswith("##[error]"):
        return 0.5 + 0.5 * complains + 0.5 * placed
    if marked:
        return ERROR + 0.5 * known + 0.5 * placed
    if _DIFF.match(words) or _CHANGED_FILE.match(words):
        return COMPLAINT
    return COMPLAINT * complains + known + (1 if complains else 1.5) * placed
