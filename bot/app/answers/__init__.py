"""What `triage` finds out about a run, a job, a pull request, or all of main."""
