# Every default of ci-sheriff. To change one, put only that key in the operator's file (RULES_PATH)
# or in a repository's .github/ci-sheriff.yml. Patterns are RE2 and match anywhere in the text.

# Plan and log, but write nothing to GitHub or CI.
dry_run: false

# Letter case does not matter. null turns a label off.
labels:
  trigger: ci-failure # the bot acts only on issues that have it
  flaky: flaky # read and written: the stricter close rule applies
  keep_open: keep-open # read: never close automatically
  ignore: "sheriff:ignore" # read: leave the issue alone
  possible_duplicate: possible-duplicate # an older open issue has the same failure
  verifying: "sheriff:verifying" # it has passed on main, but not often enough yet
  not_running: "sheriff:not-running" # the test was deleted, or main builds without it
  needs_log: "sheriff:needs-log" # the report shows no test, job or error
  category: "cause:{category}" # the root cause's category, from errors.categories

# An issue whose title matches gets the trigger label from the bot, e.g. '(?i)^\[CI Failure\]'.
title_patterns: []

commands:
  prefix: /sheriff
  bots: [] # logins of bots whose commands count like a person's, such as 'my-agent[bot]'

# Import names that are this project's own code, besides those found in the repository's tree.
packages: []

duplicates:
  seen_before_days: 30 # a matching issue closed this recently is shown as "seen before"
  max_listed: 10 # issues named in one list of the comment

filing:
  enabled: false # file an issue for a failure on main that has none
  after_failures: 2 # failed runs with one cause before it is filed
  per_day: 5 # the most in 24 hours; one more issue lists the rest

pull_requests:
  notes: false # say on a pull request which of its failures main has too

# Extra links beside each test. A url may use {repo}, {branch}, {test}, {file}, {name} and {job}:
#   - name: dashboard
#     url: https://ci.example.com/tests?branch={branch}&q={name}
analytics: []

close:
  enabled: true
  passes: 2 # passes on main after the last failure
  quiet_hours: 24 # one pass is enough if it is still the newest result after this long; null: never
  not_running_days: 14 # main has built this long without the test
  reopen_days: 14 # the same failure within this long of a close reopens the issue, once

suspects:
  # Paths that a job depends on:
  #   - job: '^Kernels'
  #     paths: [csrc/, cmake/]
  path_hints: []
  mention_culprit: false # mention the author once a culprit is confirmed

bisect:
  workflow: null # on GitHub Actions: the file that runs one job at one commit, such as bisect.yml
  auto: false # start without `/sheriff bisect` when a failure repeats
  # The most jobs that bisects and `/sheriff rerun N` may start.
  runs_per_issue: 16
  runs_per_day: 40 # per repository

# `/sheriff rerun` and `/sheriff bisect` start nothing if other jobs might run too.
release_guard:
  # Other jobs that may run, even on an old commit: whole names, or patterns for them.
  safe_jobs: []
  # Buildkite block steps, by key or else label, that hold back the step right after them.
  own_block_steps: []

buildkite:
  # Pipelines to poll, as organization/slug. One counts only if its own repository is this one.
  pipelines: []

# Each entry fires once per issue, when everything under `when` holds:
#   - name: gpu
#     when: {category: gpu}
#     then: {add_labels: [hardware], note: "Runbook: https://wiki.example.com/gpu"}
workflows: []

# A repository's own file may not set these.
operator:
  # Writes per repository beyond these wait for the next hour.
  storm_guard:
    comments_per_hour: 500
    closes_per_hour: 50
    reopenings_per_hour: 10
  # Buildkite organizations to search for each repository's pipelines.
  buildkite_organizations: []
  # Private pipelines (organization/slug) whose logs may be quoted in a public repository.
  disclosed_pipelines: []
  # Test Engine suites by repository, e.g. {acme/shop: [acme/unit-tests]}.
  test_suites: {}

# Matched against "Type: message", or the message alone when the error has no type.
errors:
  # The first category that matches wins; an error that matches none is "other".
  #   generic: unrelated bugs fail like this, so only a shared test makes two of them duplicates.
  #   infrastructure: the machine or the network failed, not the code.
  #   phrases: plain words, in any letter case, that are also looked for in every line of a log,
  #     since they explain whatever fails next.
  categories:
    # Host or GPU memory. Before "gpu", which would also match "CUDA error: out of memory".
    - name: oom
      generic: true
      patterns:
        - '(?i)out of memory|OutOfMemory|\bOOM\b|oom-kill'
        - '^MemoryError|bad_alloc|ALLOC_FAILED|(?i)memory allocation (of .* )?failed'
        - '(?i)free memory on device|memory of devices .* not free|no available memory'
      phrases: [OOMKilled, 'out of memory: kill', heap out of memory, cannot allocate memory,
        killed signal terminated]
    # Faults that a driver or a GPU library reports.
    - name: gpu
      patterns:
        - '(?i)\b(CUDA|HIP|NCCL|RCCL|cuDNN|cuBLAS|XPU) (\w+ )?error|illegal memory access'
        - 'device-side assert|CU(BLAS|DNN)_STATUS_|CUDA_ERROR_'
        - '(?i)\bXid \d+|uncorrectable ECC'
      phrases: [HSA_STATUS_ERROR, CUDBG_EXCEPTION, memory access fault by GPU, GPU hang]
    # Full disks, lost runners, container registries and missing devices.
    - name: infrastructure
      generic: true
      infrastructure: true
      patterns:
        - '(?i)ENOSPC|not enough disk space|agent (was )?lost|pod (was )?(evicted|failed)|spot instance'
        - '(?i)docker daemon|error response from daemon|manifest unknown|ImagePull|toomanyrequests'
        - '(?i)custom container implementation failed|failed to (pull|resolve) (image|reference)'
        - '(?i)no CUDA GPUs are available|failed to initialize NVML|found no NVIDIA driver'
      phrases: [no space left on device, disk quota exceeded, not enough space on the disk,
        runner has received a shutdown signal, lost communication with the server,
        exited with status -1, pod failed to come online]
    # Before "network" and "timeout": a test may well compare such words.
    - name: assertion
      generic: true
      patterns:
        - '^\w*(Assertion\w*|ComparisonFailure|MultipleFailuresError)(:|$)|^Failed: DID NOT'
        - '(?i)^(Error: )?(assertion\b.* failed|expect(ed|ing)?\b|not equal|value of:|should )'
        - '^(Condition never satisfied|An error is expected|test did not panic|panic did not contain)'
        - '^(Failed asserting that|REQUIRE\(|CHECK\(|Assert\.\w+(\(| failed)|XCTAssert\w* failed)'
        - '^(Expectation failed|Failed example:|Doctest failed|match \(=\) failed|got: )'
        - '^(DocTestFailure|FailTest|ExpectationNotMetError|(TestFailed|ComparisonFail|AssertFailed)Exception)(:|$)'
        - '^[^\n]*( did not equal | was not (equal to|true|false)| expected but was)'
        - '^[^\n]*([,;] want\b|\bgot\b.*\bwant\b|\(-(want|got) )|^[^\n:]*\bgot\b.*\bexpected\b'
        - 'expected:? ?[<\[].* but (was|found)|^[^\n:]*(does not contain "|should have \d+ item)'
        - '^(WantedButNotInvoked|ArgumentsAreDifferent|Too(Few|Many)ActualInvocations)(:|$)'
        - 'XPASS\(strict\)|^unexpected success|(?i)snapshots? .*(mismatch|failed)'
    # DNS, routes, and other people's servers.
    - name: network
      generic: true
      infrastructure: true
      patterns:
        - '(?i)could not resolve host|name resolution|name or service not known|no such host'
        - '(?i)network is unreachable|no route to host|TLS handshake timeout|max retries exceeded'
        - 'ENOTFOUND|EAI_AGAIN|ETIMEDOUT|UnknownHostException|gaierror|IncompleteRead'
        - '(?i)\b(429|50[234])\b.*(too many requests|gateway|unavailable|server error|responses)'
        - '(?i)could not (transfer artifact|GET )|failed to fetch http|curl: \((6|7|28|35|56)\)'
        - '(?i)rate limit exceeded|unexpected HTTP status:? 5\d\d|HTTP (error |status )?(429|50[234])'
    # Often the project's own server has died, so this is not held against the infrastructure.
    - name: connection
      generic: true
      patterns:
        - '(?i)connection (refused|reset|closed|aborted|error)|broken pipe|server disconnected'
        - '^\w*Connect(ion)?\w*(Error|Exception)|ECONNRE(FUSED|SET)|socket hang up'
        - '(?i)address already in use|EADDRINUSE|internal ?server ?error'
    # A test's own limit, a runner's, or the CI service's.
    - name: timeout
      generic: true
      patterns:
        - '^\w*Timed?[oO]ut\w*(:|$)|(?i)timed[ -]out|deadline exceeded'
        - '(?i)(^|: )(test )?timeout\b|exceeded (the )?timeout'
        - '(?i)timeout of \d+ ?ms exceeded|(did not|failed to) \w+ in time'
      phrases: ["' has timed out after", exceeded the maximum execution time,
        too long with no output, no output has been received]
    # A module, class or shared library that is missing at run time.
    - name: import
      patterns:
        - '^(LoadError|ImportError|ModuleNotFoundError|NoClassDefFoundError|ClassNotFoundException)'
        - '(?i)cannot find (module|package)|cannot open shared object file|undefined symbol'
        - '(?i)module not found|failed to (resolve import|load url)|no required module provides'
    # A package manager could not resolve, find or build a dependency.
    - name: install
      patterns:
        - '(?i)no matching distribution|could not find a version|ResolutionImpossible'
        - '(?i)no solution found when resolving|failed building wheel|could not install packages'
        - '(?i)ERESOLVE|ERR_PNPM|could not resolve (all )?(dependenc|files)|unable to locate package'
        - '(?i)conflicting dependencies|`npm ci`|no matching version found|failed to select a version'
    # Syntax, type and linker errors.
    - name: compile
      patterns:
        - '^(SyntaxError|IndentationError|TabError)|\berror(\[E\d+\]| TS\d+| C\d{4})'
        - '(?i)compilation (error|fail)|could not compile|undefined reference|cannot find symbol'
        - '(?i)was not declared|undeclared identifier|\.(h|hpp|cuh): No such file|^undefined: '
        - '^(fatal )?error: (no match|no member|expected|invalid|use of|unknown type|identifier|package )'
        - '^error: .*(does not name a type|has no member|incompatible types)|^[Uu]nresolved reference'
        - 'declared (and|but) not used|imported and not used'
    # Signals, panics and sanitizer reports.
    - name: crash
      patterns:
        - '(?i)segfault|stack overflow'
        - 'SIG(SEGV|ABRT|BUS|ILL|FPE)|^Aborted($| \()|(?i)access violation|floating point exception'
        - '(?i)\w+Sanitizer|data race|double free|nil pointer dereference|^panic|terminate called'
        - '^(runtime error|fatal error: (concurrent map|all goroutines)|Killed$|Subprocess aborted)'
        - '(?i)\b(status|code) (134|139)\b'
      phrases: [segmentation fault, core dumped, bus error, illegal instruction, free or corruption,
        stack smashing detected, fatal error has been detected, forked VM terminated]
  # Errors that only say that something else failed. The error behind one is reported in its place.
  wrappers:
    # Processes and workers that died, as their parent sees them.
    - '^(\w*ExceptionGroup|\w*(Engine|Worker|Actor)(Dead|Died)Error|BrokenProcessPool)(:|$)'
    - '^(CalledProcessError|ChildFailedError|Process(Raised|Exited)Exception|RayTaskError)(:|$)'
    - '^(TestsFailedException|MultipleExpectationsNotMetError)(:|$)'
    - '^(_?RemoteTraceback|KeyboardInterrupt|SystemExit|ConftestImportFailure)(:|$)'
    - '(?i)\b(see|check)\b.{0,60}(\babove\b|root cause)|Traceback \(most recent call last\):$'
    - '(?i)\b(server|engine|worker|process|child)\b.{0,40}\b(exited|died|crashed) (unexpectedly|while)'
    - '(?i)(engine|worker)[\w ]{0,20} (initialization failed|failed to start|failed with error)'
    - '(?i)\b(process|script|command|subprocess)\b.{0,200}\b(exit|return(ed)?|error) ?(code|status):? -?\d'
    - '(?i)^\w+: function <.*> failed when called with'
    - '^ImportError: Failed to import test module|^contains \d+ failed subtest'
    - '^\w+: [\w/.]*(/|test)[\w/.]*( \d+/\d+)? failed!?$'
    # Errors that only carry another, and banners above a test's own output.
    - '^(Execution|Completion|InvocationTarget|UndeclaredThrowable)Exception(: )?$'
    - '^(Error regular expression found in output|Required regular expression not found)'
    # The last words of shells, build tools, test runners and CI services.
    - '(?i)^(Error: )?(exited|\w+ \w+ failed) with (error |exit )?(code|status):? \d|^\W*(Error: )?Command failed'
    - '(?i)\b(exited with|failed with exit) (exit )?(status|code):? \d+\W*$'
    - 'There (are|were) (test failures|failing tests)|^(Mojo\w+|Task\w+|Lifecycle\w+)Exception: Execution'
    - '^g?make(\[\d+\])?: \*\*\* |ninja: build stopped|could not compile |ELIFECYCLE|RECURSIVE_RUN_FIRST_FAIL|^(Test|command) failed'
    - '^error: (doctest|test|test run|recipe .*) failed|subprocess-exited-with-error|Lifecycle script'
    - '^(The operation|A task) was canceled|Error compiling objects for extension'
    - '^(race detected during execution of test|test executed panic\(nil\))'
  # Messages that unrelated bugs share, whatever their category.
  generic:
    - '^\w+(: )?$' # a type with no message
    - '(?i)^(segmentation fault|aborted|killed|bus error)( \(core dumped\))?$'
    - '^(called `Option::unwrap\(\)` on a `None` value|index out of bounds: |explicit panic|SIG\w+$)'
    - '^[\w /-]+ \(os error \d+\)$|^(channel closed|deadline has elapsed|entity not found)$'
    - '^(IndexError: \w+ index out of range|SyntaxError: invalid syntax)$'
