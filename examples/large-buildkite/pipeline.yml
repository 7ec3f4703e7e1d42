# A costly job behind a block step. Every commit on main has a build, so `/sheriff bisect` can start
# the job on any of them by unblocking the step. With more such pairs, the rules need
# `release_guard.own_block_steps`.
steps:
  - label: Unit tests
    command: pytest -rA tests/unit

  - block: Run Kernels
    key: block-kernels
    depends_on: ~

  - label: Kernels
    key: kernels
    depends_on: block-kernels
    command: pytest -rA tests/kernels
    retry:
      manual:
        permit_on_passed: true # so that a bisect can run the last good commit again
