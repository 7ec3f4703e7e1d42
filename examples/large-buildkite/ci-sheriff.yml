# A large project on Buildkite, with GPU jobs and several teams. Copy this to .github/ci-sheriff.yml.

title_patterns: ['(?i)^\[CI Failure\]']

buildkite:
  pipelines: [acme/ci, acme/nightly]

# Installed under a name that is not in the repository's tree.
packages: [engine_kernels]

# Main builds many times a day, so passes are cheap.
close:
  passes: 3
  quiet_hours: null

errors:
  categories:
    - name: accuracy # a new category goes before the packaged ones
      generic: true
      patterns: ['(?i)accuracy .* below', 'Tensor-likes are not close']
    - name: infrastructure # a known one gains these patterns
      patterns: ['(?i)model cache is read-only']
  wrappers: ['^SchedulerStopped']

analytics:
  - name: dashboard
    url: https://ci.example.com/tests?branch={branch}&q={name}

suspects:
  path_hints:
    - job: '^Kernels'
      paths: [csrc/, cmake/]
  mention_culprit: true

# GPU jobs are costly.
bisect:
  runs_per_issue: 14
  runs_per_day: 25

# Each costly job has a block step of its own right before it, keyed block-JOB.
release_guard:
  own_block_steps: ['^block-']

workflows:
  - name: kernels
    when: {path: 'engine/kernels/'}
    then:
      add_labels: [kernels]
      mention: [acme/kernels]
  - name: machines
    when: {category: infrastructure}
    then:
      mention: [acme/infra]
      note: "Runbook: https://wiki.example.com/ci/machines"
  - name: release blocker
    when: {job: '^Release', state: failing}
    then: {add_labels: [release-blocker]}
  - name: a person signs off blockers
    when: {label: release-blocker}
    then: {hold: true}
