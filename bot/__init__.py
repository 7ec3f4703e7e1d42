"""ci-sheriff: a GitHub App that does the routine part of CI duty."""
